#include "tests/fixtures/samples.hpp"

#include <catch2/catch.hpp>

#include "bake/scene/load.hpp"
#include "formats/io/source.hpp"
#include "formats/level/read.hpp"
#include "formats/level/write.hpp"

using namespace brickyard;

TEST_CASE("the sample levels load with no finding, and saving one changes nothing") {
  int levels = 0;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(test::samples_folder())) {
    if (!entry.path().string().ends_with(".level.json")) continue;
    INFO(entry.path());
    ++levels;
    const Result<Scene> scene = load_scene(entry.path());
    if (!scene) FAIL(scene.error().message);
    CHECK(scene->findings.empty());
    const Bytes saved = read_file(entry.path()).value();
    CHECK(level_text(read_level(entry.path()).value()) == std::string(saved.begin(), saved.end()));
  }
  CHECK(levels > 0);
}
