#include "bake/compose/stopwatch.hpp"
#include "cli/frame/figures.hpp"
#include "cli/output_guard.hpp"
#include "cli/review/breach_tests.hpp"
#include "cli/review/review_file.hpp"
#include "runtime/save/save.hpp"

#ifdef BRICKYARD_PREVIEW
#include "cli/scenario_film.hpp"
#include "formats/io/paths.hpp"
#endif

namespace brickyard::cli {
namespace {

namespace fs = std::filesystem;

class Play final : public Command {
  fs::path package_, load_, save_;
  std::vector<fs::path> scenarios_;
  ReviewFile junit_{".xml", junit_start};
  int threads_ = 1;

#ifdef BRICKYARD_PREVIEW
  ScenarioFilm film_;

  ScenarioWatcher* film() { return film_.wanted() ? &film_ : nullptr; }
  [[nodiscard]] Result<> check_film() const { return film_.check_options(); }
  void offer_film(Usage& usage) {
    std::ranges::move(film_.options(), std::back_inserter(usage.options));
    usage.examples.push_back({"house.bricks collapse.json --frames film --size 640x360", "Watch it come down."});
  }
#else
  static ScenarioWatcher* film() { return nullptr; }
  static Result<> check_film() { return {}; }
  static void offer_film(Usage& /*usage*/) {}
#endif

  Usage usage() override {
    Usage usage{
        "play",
        "Shoot, blast and check a level, as scenarios say",
        {argument("PACKAGE", "A baked level (.bricks)", package_),
         arguments("SCENARIO", "The steps to run (.json), or a folder of such files", scenarios_), load_option(load_),
         option("--save", "FILE", "Write the state at the end", save_),
         junit_.option("--junit", "Also write a test for each scenario, for a build server"), threads_option(threads_)},
        {{"house.bricks breach.json", "What each step did. The status is 1 if an expectation fails."},
         {"house.bricks breach.json --save breached.save", "Keep the result, for --load here or in dump."},
         {"house.bricks tests/ --junit breaches.xml", "Run each scenario of a folder on the whole house."}}};
    offer_film(usage);
    return usage;
  }

  [[nodiscard]] Result<> check_save_path(bool is_one) const {
    if (!is_one && !save_.empty()) return bad_input("--save takes the end of one scenario, not of a folder or several");
    for (const fs::path& input : {package_, scenarios_.front()}) {
      if (std::error_code none; fs::equivalent(save_, input, none)) {
        return bad_input(save_.string() + ": the save would replace an input; give it a name of its own");
      }
    }
    if (extension_of(save_) == ".bricks")
      return bad_input(save_.string() + ": this is the name of a package; give the save another name");
    return check_output_place(save_, FileKind::save);
  }

  Result<Status> answer_for_one(const Result<ScenarioRun>& run, Status status, Console& console) const {
    if (!run) return fail(run.error());
    console.answer(run->json, run->text);
    if (save_.empty()) return status;
    BY_CHECK(write_save(run->end, save_));
    if (!console.wants_json()) console.print(format_row("Saved", save_.string()));
    return status;
  }

  /// The report must not go on telling of an earlier run.
  Result<Status> fail_all(const Error& error) {
    BreachTests tests(package_.string());
    tests.add(package_, fail(error), 0);
    if (junit_) BY_CHECK(junit_.write(tests.junit()));
    return fail(error);
  }

  Result<Status> run(Console& console) override {
    std::error_code ignored;
    const bool is_one = scenarios_.size() == 1 && !fs::is_directory(scenarios_.front(), ignored);
    BY_CHECK(check_film());
    BY_CHECK(check_save_path(is_one));
    if (!is_one && film()) return bad_input("--frames draws one scenario, not a folder or several");
    BY_CHECK(junit_.open({save_}));
    const Result<std::vector<fs::path>> files = find_scenarios(scenarios_, console);
    const Result<WorldState> start = files ? open_state(package_, load_) : fail(files.error());
    return start ? play_all(*files, *start, is_one, console) : fail_all(start.error());
  }

  Result<Status> play_all(std::span<const fs::path> files, const WorldState& start, bool is_one, Console& console) {
    std::optional<ThreadPool> pool;
    if (threads_ > 1) pool.emplace(threads_);

    BreachTests tests(package_.string());
    Result<ScenarioRun> last = ScenarioRun{start};
    for (const fs::path& file : files) {
      Stopwatch watch;
      last = run_scenario(file, start, pool ? &*pool : nullptr, console, film());
      const std::string line = tests.add(file, last, watch.lap());
      if (!is_one && !last) console.tell("error: " + last.error().message);
      if (!is_one && !console.wants_json()) console.print(line);
    }
    if (junit_) BY_CHECK(junit_.write(tests.junit()));
    if (is_one) return answer_for_one(last, tests.status(), console);
    console.answer(tests.json(), tests.summary());
    return tests.status();
  }
};

}  // namespace

std::unique_ptr<Command> play_command() { return std::make_unique<Play>(); }

}  // namespace brickyard::cli
