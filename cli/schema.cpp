#include "formats/schema/schema.hpp"

#include "cli/text_output.hpp"
#include "formats/io/source.hpp"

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
    const std::string schema = kind_ == 0 ? level_schema() : scenario_schema(), start = start_of_file(output_);
    if (!start.empty() && start.find("json-schema.org") == std::string::npos)
      return bad_input(output_.string() + ": this file is no schema, and would be replaced");
    return print_or_write(schema, output_, console);
  }
};

}  // namespace

std::unique_ptr<Command> schema_command() { return std::make_unique<Schema>(); }

}  // namespace brickyard::cli
