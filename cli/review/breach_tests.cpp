#include "cli/review/breach_tests.hpp"

#include <set>

#include <fmt/format.h>

#include "bake/scene/sources.hpp"
#include "cli/frame/figures.hpp"
#include "cli/frame/program.hpp"
#include "formats/io/paths.hpp"
#include "formats/io/text.hpp"
#include "formats/json/reader.hpp"

namespace brickyard::cli {
namespace {

namespace fs = std::filesystem;

/// A file that cannot be parsed counts, so that a slip in a test fails it and does not hide it.
bool is_scenario(const fs::path& file, Console& console) {
  const std::string name = fold_case(file.filename().string());
  if (name.ends_with(".scenario.json")) return true;
  if (!name.ends_with(".json") || has_level_name(file)) return false;
  const Result<JsonDocument> document = read_json(file);
  if (!document || JsonReader(*document).root().object().find("steps")) return true;
  console.tell("note: " + file.string() + " has no \"steps\", and is not run");
  return false;
}

Result<std::vector<fs::path>> scenarios_in(const fs::path& folder, Console& console) {
  std::vector<fs::path> files;
  std::error_code error;
  constexpr auto follow_links = fs::directory_options::follow_directory_symlink;
  std::set<fs::path> entered = {identity_of(folder)};
  for (fs::recursive_directory_iterator at(folder, follow_links, error), end; !error && at != end;
       at.increment(error)) {
    std::error_code ignored;
    const bool is_hidden = at->path().filename().string().starts_with('.'), is_folder = at->is_directory(ignored);
    if (is_hidden || (is_folder && !entered.insert(identity_of(at->path())).second)) {
      at.disable_recursion_pending();
    } else if (!is_folder) {
      files.push_back(at->path());
    }
  }
  if (error) return bad_input(folder.string() + ": " + error.message());
  std::ranges::sort(files);
  std::erase_if(files, [&](const fs::path& file) { return !is_scenario(file, console); });
  if (files.empty()) return bad_input(folder.string() + ": this folder holds no scenario");
  return files;
}

}  // namespace

Result<std::vector<fs::path>> find_scenarios(std::span<const fs::path> paths, Console& console) {
  std::vector<fs::path> all;
  for (const fs::path& path : paths) {
    std::error_code ignored;
    BY_TRY(const std::vector<fs::path> files,
           fs::is_directory(path, ignored) ? scenarios_in(path, console) : std::vector{path});
    all.insert(all.end(), files.begin(), files.end());
  }
  return all;
}

std::string BreachTests::add(const fs::path& scenario, const Result<ScenarioRun>& run, double seconds) {
  JUnitCase& test = suite_.cases.emplace_back(JUnitCase{.name = scenario.string(), .seconds = seconds});
  const Status status = !run ? status_of(run.error()) : run->failures.empty() ? Status::done : Status::check_failed;
  worst_ = std::max(worst_, status);
  passed_ += status == Status::done ? 1 : 0;
  scenarios_.push_back(run ? run->json : JsonObject().add("error", run.error().message));
  scenarios_.back().add("file", test.name).add("ok", status == Status::done);
  if (!run) {
    test.error = run.error().message;
    return fmt::format("ERROR   {}\n", test.name);
  }
  test.failures = run->failures;
  test.output = run->text;
  return fmt::format("{:<8}{}: {} of {} held, in {}\n", status == Status::done ? "ok" : "FAILED", test.name,
                     run->expectations - run->failures.size(), format_count(run->expectations, "expectation"),
                     format_seconds(seconds));
}

JsonObject BreachTests::json() const {
  return JsonObject().add("passed", passed_).add("failed", scenarios_.size() - passed_).add("scenarios", scenarios_);
}

std::string BreachTests::summary() const {
  return fmt::format("{} of {} passed\n", passed_, format_count(scenarios_.size(), "scenario"));
}

}  // namespace brickyard::cli
