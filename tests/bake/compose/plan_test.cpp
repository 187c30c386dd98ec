#include "bake/compose/plan.hpp"

#include <catch2/catch.hpp>

#include "bake/compose/chunk_baker.hpp"
#include "bake/compose/mesh_shelf.hpp"
#include "formats/package/chunk_codec.hpp"
#include "formats/package/index.hpp"
#include "tests/bake/compose/baked.hpp"
#include "tests/bake/scene/level_folder.hpp"
#include "tests/fixtures/meshes.hpp"
#include "tests/fixtures/random_voxels.hpp"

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

TEST_CASE("a plan that sheds its meshes bakes what one that holds them does") {
  Dice dice(3);
  Scene whole = unit_scene();
  whole.ground_at_lowest = true;
  while (whole.placements.size() < std::max(Plan::held_limit, 2 * MeshShelf::room) + 100) {
    Mesh box;
    add_box(box, {0, 0, 0}, dice.one_in(50) ? glm::dvec3(150, 0.5, 3) : dice.vector(0.5, 9));
    if (dice.one_in(10)) box.triangles.pop_back();
    const Operation operation =
        std::array{Operation::add, Operation::carve, Operation::paint}[dice.between(0, 5) % 4 % 3];
    place(whole, turned(box, dice.real(0, 90), dice.real(0, 90)), dice.one_in(2) ? "wood" : "brick", operation)
        .transform[3] = {dice.vector(-130, 130), 1};
  }
  place(whole, {{-4000, 0, -4000}, {4000, 2, 4000}}, "wood", Operation::carve);
  Scene half = whole;
  half.placements.resize(whole.placements.size() / 2);
  Plan holding = make_plan(half).value();
  REQUIRE(update_plan(holding, whole));
  const Plan shedding = make_plan(whole).value();
  const auto held_in = [](const Plan& plan) {
    return std::ranges::count_if(plan.meshes, [](const PlannedMesh& mesh) { return mesh.held != nullptr; });
  };
  CHECK(held_in(holding) == std::ssize(whole.placements));
  CHECK(held_in(shedding) == 1);  // The last is too wide.

  const auto baker = std::make_unique<ChunkBaker>();
  const auto chunks_of = [&](const Plan& plan) {
    std::vector<std::pair<ChunkCoord, Bytes>> chunks;
    for (const Plan::Job& job : plan.jobs) {
      const Chunk chunk = baker->bake(plan, job).chunk;
      if (!chunk.empty()) chunks.emplace_back(job.chunk, encode_chunk(chunk, whole.catalog.materials));
    }
    return chunks;
  };
  const auto chunks = chunks_of(shedding);
  CHECK(chunks.size() > 100);
  CHECK(std::ranges::is_sorted(shedding.jobs, stored_before, &Plan::Job::chunk));
  CHECK((chunks == chunks_of(holding)));
  CHECK((package_on_threads(whole, 1) == package_on_threads(whole, 6)));
}

}  // namespace brickyard::test
