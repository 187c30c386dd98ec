#include "bake/compose/plan.hpp"

#include <catch2/catch.hpp>

#include "tests/bake/scene/level_folder.hpp"

namespace brickyard::test {

TEST_CASE("an update refuses a carve that reaches too many chunks, though nothing new is added") {
  const LevelFolder folder;
  const Scene whole = folder.scene(R"({"type": "box", "size": [1, 1, 1]},
      {"type": "box", "position": [3000, 3000, 3000], "size": [1, 1, 1]},
      {"type": "box", "mode": "carve", "size": [3000, 3000, 3000]})",
                                   R"("voxel_size": 0.05)");
  Scene before = whole;
  before.placements.pop_back();
  Plan plan = make_plan(before).value();
  const Result<> updated = update_plan(plan, whole);
  REQUIRE_FALSE(updated);
  CHECK_THAT(updated.error().message, Catch::Contains("limit of 100 million"));
  CHECK(plan.scene == &before);
}

}  // namespace brickyard::test
