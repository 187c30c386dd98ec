#include "formats/schema/schema.hpp"

#include "cli/text_output.hpp"

namespace brickyard::cli {
namespace {

class Schema final : public Command {
  std::size_t kind_ = 0;
  std::filesystem::path output_;

  Usage usage() override {
    Option kind =
        choice_by_index("KIND", "The kind of file", {"level", "scenario"}, [this](std::size_t it) { kind_ = it; });
    return {"schema",
            "Print the JSON Schema of levels or of scenarios",
            {required(std::move(kind)), option("-o,--output", "FILE", "Write it there instead", output_)},
            {{"level -o level.schema.json", "For a text editor to complete and check keys."}}};
  }

  Result<Status> run(Console& console) override {
    return print_or_write(kind_ == 0 ? level_schema() : scenario_schema(), output_, console);
  }
};

}  // namespace

std::unique_ptr<Command> schema_command() { return std::make_unique<Schema>(); }

}  // namespace brickyard::cli
