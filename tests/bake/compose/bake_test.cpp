#include <numbers>

#include <catch2/catch.hpp>

#include "bake/import/blocks.hpp"
#include "runtime/surface/flatness.hpp"
#include "tests/bake/compose/baked.hpp"
#include "tests/fixtures/meshes.hpp"
#include "tests/fixtures/random_voxels.hpp"

using namespace brickyard;
using namespace brickyard::test;
using Catch::Contains;

namespace {

/// The plane of a solid voxel's flattest exposed face, and of equals the first.
CrackPlane voxel_plane(VoxelCoord at, const auto& solid) {
  std::optional<PlaneFit> best;
  for (const Face face : all_faces) {
    if (solid(at + normal_of(face))) continue;
    const std::optional<PlaneFit> fit = face_plane(at, face, solid);
    if (fit && (!best || fit->error < best->error)) best = fit;
  }
  return best ? best->plane : CrackPlane{};
}

/// The obvious second stage, a voxel at a time.
struct PlainLevel {
  struct Cell {
    Look look;
    bool pinned = false;
    std::map<Face, Look> veneers;
  };
  std::map<VoxelCoord, Cell> cells;

  void apply(const Placement& placement, const VoxelBox& box, Look look) {
    box.for_each([&](VoxelCoord at) {
      if (placement.operation == Operation::add) cells[at] = {look};
      if (placement.operation == Operation::carve) cells.erase(at);
      if (!cells.contains(at)) return;
      if (placement.operation == Operation::paint) cells[at].look = look;
      if (placement.operation == Operation::anchor) cells[at].pinned = true;
      for (const Face face : all_faces) {
        if (placement.operation == Operation::veneer && placement.faces.contains(face)) cells[at].veneers[face] = look;
      }
    });
  }
};

std::string refusal(const Scene& scene) {
  MemorySink sink;
  const auto outcome = bake(scene, sink);
  return outcome ? "" : outcome.error().message;
}

}  // namespace

TEST_CASE("objects apply in their order, as they would a voxel at a time") {
  Dice dice(GENERATE(1, 2, 3, 4));
  Scene scene = unit_scene();
  scene.ground = -6;
  PlainLevel plain;
  for (int step = 0; step < 40; ++step) {
    const VoxelBox box = dice.box(-12, 6, 14);
    Placement& placement = place(scene, box, std::array{"wood", "brick", "steel"}[dice.between(0, 2)],
                                 static_cast<Operation>(std::max(0, dice.between(-2, 4))));
    placement.faces = {};
    for (int i = 0; i < 3; ++i) placement.faces.insert(all_faces[dice.between(0, 5)]);
    plain.apply(placement, box, scene.catalog.materials.look(placement.material));
  }
  const Baked got(scene);
  REQUIRE(got.voxels.size() == plain.cells.size());
  std::map<std::pair<VoxelCoord, Face>, Look> veneers;
  for (const auto& [at, cell] : plain.cells) {
    REQUIRE(got.voxels.at(at).look == cell.look);
    REQUIRE(got.voxels.at(at).anchor ==
            (cell.pinned || at.y <= -6 || scene.catalog.materials[cell.look.material].anchor));
    for (const auto& [face, look] : cell.veneers) {
      if (!plain.cells.contains(at + normal_of(face))) veneers[{at, face}] = look;
    }
  }
  CHECK((got.veneers == veneers));
}

TEST_CASE("baked crack planes equal the flatness check of each voxel") {
  Dice dice(GENERATE(1, 2, 3, 4, 5, 6));
  Scene scene = unit_scene();
  for (int part = 0; part < 3; ++part) {
    Mesh wall;
    add_box(wall, dice.vector(-14, -4), glm::dvec3(12, 12, 0) + dice.vector(-3, 1));
    place(scene, dice.one_in(3) ? wall : turned(wall, dice.one_in(2) ? 0 : dice.real(0, 90), dice.real(0, 90)));
    place(scene, dice.box(-12, 4, 12), "wood", dice.one_in(2) ? Operation::add : Operation::carve);
  }
  const Baked got(scene);
  std::vector<bool> solid(chunk_voxels);
  const auto place_of = [](VoxelCoord at) { return (at.x & 63) | (at.y & 63) << 6 | (at.z & 63) << 12; };
  for (const auto& [at, voxel] : got.voxels) solid[place_of(at)] = true;
  int flat = 0;
  for (const auto& [at, voxel] : got.voxels) {
    REQUIRE(voxel.plane == voxel_plane(at, [&](VoxelCoord other) { return solid[place_of(other)]; }));
    flat += voxel.plane ? 1 : 0;
  }
  CHECK(flat > 300);
}

TEST_CASE("an oblique wall's planes have its slope, and a pole has none") {
  Scene scene = unit_scene();
  Mesh wall;
  add_box(wall, {-20, -20, -2}, {20, 20, 2});
  place(scene, turned(wall, 0, 30));
  place(scene, VoxelBox{{50, 0, 0}, {51, 20, 1}});
  const Baked got(scene);
  CHECK_FALSE(got.voxels.at({50, 10, 0}).plane);
  for (const auto& [at, voxel] : got.voxels) {
    if (!voxel.plane || glm::length(glm::dvec3(at.vec())) > 12) continue;
    REQUIRE(std::abs(glm::dot(voxel.plane.normal(), glm::dvec3(0.5, 0, std::sqrt(0.75)))) >
            std::cos(glm::radians(8.0)));
  }
}

TEST_CASE("a package has the same bytes on any number of threads") {
  Scene scene = unit_scene();
  scene.catalog.voxel_size = 0.1;
  place(scene, turned(office_block(8, 1, 1), 5, 25));
  place(scene, sphere({-6, 3, 0}, 3, 140));
  place(scene, sphere({-6, 3, 7}, 3, 140)).fill = Fill::shell;
  CHECK((package_on_threads(scene, 1) == package_on_threads(scene, 6)));
}

TEST_CASE("a mesh of many blocks takes the voxels that its pieces do") {
  const Mesh ball = sphere({20.3, 5.1, -7.7}, 40, 140);
  REQUIRE(ball.positions.size() > block_items);
  const auto voxels_in = [](const Scene& scene) {
    MemorySink sink;
    return bake(scene, sink).value().package.info.totals;
  };
  Scene solid = unit_scene(), shell = unit_scene(), pieces = unit_scene();
  place(solid, ball);
  CHECK(static_cast<double>(voxels_in(solid).voxels) == Approx(std::numbers::pi * 40 * 40 * 40 * 4 / 3).epsilon(0.002));
  place(shell, ball).fill = Fill::shell;
  for (auto first = ball.triangles.begin(); first != ball.triangles.end();) {
    const auto end = std::ranges::next(first, block_items / 2, ball.triangles.end());
    place(pieces, {.positions = ball.positions, .triangles = {std::exchange(first, end), end}}).fill = Fill::shell;
  }
  CHECK(voxels_in(shell).voxels == voxels_in(pieces).voxels);
  CHECK(voxels_in(shell).bounds == VoxelBox{{-20, -35, -48}, {61, 46, 33}});
}

TEST_CASE("an asset alone stands on its lowest layer of voxels") {
  for (const auto& [bottom, layer] : {std::pair{-64.4, -64}, {-64.6, -65}, {3.0, 3}}) {
    Scene scene = unit_scene();
    scene.ground_at_lowest = true;
    Mesh mesh;
    add_box(mesh, {0, bottom + 1, 0}, {3, 9, 3});
    add_box(mesh, {100, bottom, 0}, {103, 9, 3});
    place(scene, mesh);
    const Baked got(scene);
    CHECK(got.report.package.info.totals.anchors == 9);
    CHECK(got.voxels.at({100, layer, 0}).anchor);
  }
}

TEST_CASE("findings name floating pieces, open meshes and broken budgets") {
  Scene scene = unit_scene();
  scene.ground = 0;
  scene.budgets.voxels = 10;
  place(scene, VoxelBox{{0, 0, 0}, {2, 90, 2}});
  place(scene, VoxelBox{{-9, 60, 5}, {1, 70, 6}}).object = "ledge";
  Mesh tent;
  add_quad(tent, {{{-20, 0, 0.5}, {-10, 0, 0.5}, {-10, 99, 0.5}, {-20, 99, 0.5}}});
  add_quad(tent, {{{20, 0, 20.5}, {30, 0, 20.5}, {30, 5, 20.5}, {20, 5, 20.5}}});
  place(scene, tent).object = "tent";
  const std::vector<Finding> findings = Baked(scene).report.findings;
  REQUIRE(findings.size() == 3);
  CHECK((findings[0].rule == "budget" && findings[0].severity == Severity::error));
  CHECK((findings[1].rule == "open-mesh" && findings[1].object == "tent"));
  CHECK((findings[2].rule == "floating" && findings[2].object == "ledge" && findings[2].voxels == 100U));
}

TEST_CASE("a level past a limit is refused with its size and a hint") {
  Scene scene = unit_scene();
  SECTION("one object's extent") { place(scene, VoxelBox{{0, 0, 0}, {200000, 1, 1}}); }
  SECTION("coordinates") { place(scene, VoxelBox{{9000000, 0, 0}, {9000008, 8, 8}}); }
  SECTION("volume") { place(scene, VoxelBox{{0, 0, 0}, {9000, 9000, 9000}}); }
  SECTION("surface") {
    for (int floor = 0; floor < 9; ++floor) place(scene, VoxelBox{{0, floor, 0}, {100000, floor + 1, 100000}});
  }
  CHECK_THAT(refusal(scene), Contains("a.level.json") && Contains("limit") && Contains(" m") && !Contains("mesh"));
  for (Placement& placement : scene.placements) placement.file = "a.obj";
  CHECK_THAT(refusal(scene), Contains("a mesh in centimetres"));
}

TEST_CASE("a vast anchor volume costs only the chunks that hold voxels") {
  Scene scene = unit_scene();
  place(scene, VoxelBox{{0, 0, 0}, {4, 4, 4}});
  place(scene, VoxelBox{{-60000, -60000, -60000}, {60000, 2, 60000}}, "wood", Operation::anchor);
  CHECK(Baked(scene).report.package.info.totals.anchors == 32);
}

TEST_CASE("a bake can be cancelled") {
  Scene scene = unit_scene();
  place(scene, VoxelBox{{0, 0, 0}, {400, 4, 4}});
  MemorySink sink;
  const auto outcome = bake(scene, sink, [](std::size_t done, std::size_t) { return done < 2; });
  CHECK_THAT(outcome.error().message, Contains("cancelled"));
}
