// Levels and scenarios. What is taken must be written so that it reads back the same.

#include "formats/io/source.hpp"
#include "formats/level/read.hpp"
#include "formats/level/write.hpp"
#include "formats/scenario/write.hpp"
#include "tests/fixtures/samples.hpp"
#include "tests/fuzz/targets.hpp"

namespace brickyard::fuzz {
namespace {

constexpr auto nowhere = "no such folder/input";

bool run_level(ByteView input) {
  const Result<JsonDocument> document = parse_json(input, nowhere);
  if (!document) return false;
  if (const Result<Level> level = level_from(*document)) {
    promise(parse_level(bytes_of(level_text(*level)), nowhere) == *level, "a level reads back as it was written");
    return true;
  }
  const Result<Scenario> scenario = read_scenario(*document);
  if (!scenario) return false;
  const std::string text = scenario_text(scenario->steps);
  const Result<Scenario> again = parse_json(bytes_of(text), nowhere).and_then(read_scenario);
  promise(again && scenario_text(again->steps) == text, "a scenario reads back as it was written");
  return true;
}

/// The samples' scenarios, and their levels cut down to one object of each type.
std::vector<Bytes> level_seeds() {
  std::vector<Bytes> seeds;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(test::samples_folder())) {
    if (entry.path().string().ends_with(".scenario.json")) seeds.push_back(read_file(entry.path()).value());
    if (!entry.path().string().ends_with(".level.json")) continue;
    Level level = self_contained(read_level(entry.path()).value());
    std::map<std::size_t, LevelObject> firsts;
    for (LevelObject& object : std::exchange(level.objects, {})) {
      if (object.on.empty()) firsts.try_emplace(object.details.index(), std::move(object));
    }
    for (auto& [type, object] : firsts) level.objects.push_back(std::move(object));
    const std::string text = level_text(level);
    seeds.emplace_back(text.begin(), text.end());
  }
  return seeds;
}

}  // namespace

const FuzzTarget level_target{run_level, level_seeds};

}  // namespace brickyard::fuzz
