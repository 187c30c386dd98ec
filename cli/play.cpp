#include "bake/compose/stopwatch.hpp"
#include "cli/frame/figures.hpp"
#include "cli/review/breach_tests.hpp"
#include "cli/review/review_file.hpp"
#include "runtime/save/save.hpp"

#ifdef BRICKYARD_PREVIEW
#include "cli/scenario_film.hpp"
#endif

namespace brickyard::cli {
namespace {

namespace fs = std::filesystem;

class Play final : public Command {
  fs::path package_, load_, save_;
  std::vector<fs::path> scenarios_;
  ReviewFile junit_{".xml"};
  int threads_ = 1;

#ifdef BRICKYARD_PREVIEW
  ScenarioFilm film_;

  ScenarioWatcher* film() { return film_.wanted() ? &film_ : nullptr; }
  void offer_film(Usage& usage) {
    std::ranges::move(film_.options(), std::back_inserter(usage.options));
    usage.examples.push_back({"house.bricks collapse.json --frames film --size 640x360", "Watch it come down."});
  }
#else
  static ScenarioWatcher* film() { return nullptr; }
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
    return {};
  }

  Result<Status> answer_for_one(const Result<ScenarioRun>& run, Status status, Console& console) const {
    if (!run) return fail(run.error());
    if (!save_.empty()) BY_CHECK(write_save(run->end, save_));
    console.answer(run->json, run->text + (save_.empty() ? "" : format_row("Saved", save_.string())));
    return status;
  }

  Result<Status> run(Console& console) override {
    BY_TRY(const std::vector<fs::path> files, find_scenarios(scenarios_, console));
    const bool is_one = files.size() == 1 && files == scenarios_;
    BY_CHECK(check_save_path(is_one));
    if (!is_one && film()) return bad_input("--frames draws one scenario, not a folder or several");
    BY_CHECK(junit_.open({save_}));
    BY_TRY(const WorldState start, open_state(package_, load_));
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
