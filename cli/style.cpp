#include "bake/generate/style/built_in.hpp"
#include "cli/text_output.hpp"
#include "formats/io/source.hpp"

namespace brickyard::cli {
namespace {

class Style final : public Command {
  BuiltInStyle style_{};
  std::filesystem::path output_;
  bool force_ = false;

  Usage usage() override {
    return {
        "style",
        "Print a built-in style, as a file that a level can include",
        {required(choice<BuiltInStyle>("NAME", "The style", {built_in_styles.begin(), built_in_styles.end()}, style_)),
         option("-o,--output", "FILE", "Write it there instead", output_),
         flag("--force", "Replace a file that exists", force_)},
        {{"crypt -o styles/crypt.json", "A copy to change."}}};
  }

  Result<Status> run(Console& console) override {
    if (!force_ && !start_of_file(output_).empty())
      return bad_input(output_.string() + ": this file exists; --force replaces it");
    return print_or_write(std::string(built_in_style_text(style_)), output_, console);
  }
};

}  // namespace

std::unique_ptr<Command> style_command() { return std::make_unique<Style>(); }

}  // namespace brickyard::cli
