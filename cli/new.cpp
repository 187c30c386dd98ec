#include <fmt/format.h>

#include "bake/templates/templates.hpp"
#include "cli/frame/command.hpp"
#include "cli/frame/figures.hpp"
#include "formats/io/paths.hpp"

namespace brickyard::cli {
namespace {

namespace fs = std::filesystem;

/// "maps/bank" is "maps/bank.level.json", and the folder "maps/bank/" holds "bank.level.json".
fs::path level_path(fs::path typed) {
  if (extension_of(typed) == ".json") return typed;
  if (std::error_code ignored; !typed.has_filename() || fs::is_directory(typed, ignored))
    typed /= (fs::absolute(typed, ignored) / "").lexically_normal().parent_path().filename();
  return typed += extension_of(typed) == ".level" ? ".json" : ".level.json";
}

class New final : public Command {
  fs::path level_;
  std::size_t template_ = 0;
  bool force_ = false;

  Usage usage() override {
    std::vector<std::string_view> names;
    for (const LevelTemplate& it : level_templates()) names.push_back(it.name);
    return {"new",
            "Write a level to start from, with the files that it needs",
            {argument("LEVEL", "The level to write; .level.json is added to a bare name", level_),
             choice_by_index("--template", fmt::format("What to start from (default: {})", names.front()), names,
                             [this](std::size_t index) { template_ = index; }),
             flag("--force", "Replace files that exist", force_)},
            {{"bank/bank.level.json", "One room, in a new folder."},
             {"study/house.level.json --template house", "A whole building to take apart."}}};
  }

  Result<Status> run(Console& console) override {
    const LevelTemplate& chosen = level_templates()[template_];
    BY_TRY(const std::vector<fs::path> paths, write_template(chosen, level_path(level_), force_));
    const std::vector<std::string> files(paths.begin(), paths.end());
    std::string text =
        files.front() + '\n' + format_row("Template", fmt::format("{}. {}", chosen.name, chosen.summary));
    for (std::size_t i = 1; i < files.size(); ++i) text += format_row(i == 1 ? "With" : "", files[i]);
    text += format_row("Next", "open it with brickyard-editor, or make a package of it with brickyard bake");
    console.answer(JsonObject().add("level", files.front()).add("template", chosen.name).add("files", files), text);
    return Status::done;
  }
};

}  // namespace

std::unique_ptr<Command> new_command() { return std::make_unique<New>(); }

}  // namespace brickyard::cli
