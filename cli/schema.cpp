#include "formats/schema/schema.hpp"

#include "cli/frame/command.hpp"
#include "formats/io/sink.hpp"

namespace brickyard::cli {
namespace {

class Schema final : public Command {
  std::size_t kind_ = 0;
  std::filesystem::path output_;

  Usage usage() override {
    Option kind =
        choice_by_index("KIND", "level or scenario", {"level", "scenario"}, [this](std::size_t it) { kind_ = it; });
    return {"schema",
            "Print the JSON Schema of levels or of scenarios",
            {required(std::move(kind)), option("-o,--output", "FILE", "Write it there instead", output_)},
            {{"level -o level.schema.json", "For a text editor to complete and check keys."}}};
  }

  Result<Status> run(Console& console) override {
    const std::string text = kind_ == 0 ? level_schema() : scenario_schema();
    if (output_.empty()) {
      console.print(text);
    } else {
      BY_CHECK(write_file(output_, bytes_of(text)));
      console.answer(JsonObject().add("bytes", text.size()), "");
    }
    return Status::done;
  }
};

}  // namespace

std::unique_ptr<Command> schema_command() { return std::make_unique<Schema>(); }

}  // namespace brickyard::cli
