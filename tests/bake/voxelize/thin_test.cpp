#include <catch2/catch.hpp>

#include "bake/voxelize/sheets.hpp"
#include "bake/voxelize/small_sheets.hpp"
#include "tests/bake/voxelize/voxel_set.hpp"
#include "tests/fixtures/meshes.hpp"
#include "tests/fixtures/random_voxels.hpp"

using namespace brickyard;
using namespace brickyard::test;

namespace {

Mesh turned_anyhow(Mesh mesh, Dice& dice) { return turned(std::move(mesh), dice.real(0, 90), dice.real(0, 90)); }

/// The obvious rule 3: the area that is left of a triangle once it is clipped to the voxel.
double area_within(std::vector<glm::dvec3> polygon, VoxelCoord voxel) {
  for (const Face face : all_faces) {
    const auto beyond = [&](glm::dvec3 at) {
      return glm::dot(at - glm::dvec3(voxel.vec()) - 0.5, glm::dvec3(normal_of(face))) - 0.5;
    };
    std::vector<glm::dvec3> clipped;
    for (std::size_t i = 0; i < polygon.size(); ++i) {
      const glm::dvec3 a = polygon[i], b = polygon[(i + 1) % polygon.size()];
      if (beyond(a) <= 0) clipped.push_back(a);
      if (beyond(a) * beyond(b) < 0) clipped.push_back(glm::mix(a, b, beyond(a) / (beyond(a) - beyond(b))));
    }
    polygon = clipped;
  }
  glm::dvec3 twice(0);
  for (std::size_t i = 2; i < polygon.size(); ++i)
    twice += glm::cross(polygon[i - 1] - polygon[0], polygon[i] - polygon[0]);
  return glm::length(twice) / 2;
}

bool is_sealed(const VoxelSet& walls, int reach) {
  VoxelSet seen = {VoxelCoord{}};
  for (std::vector<VoxelCoord> open = {{}}; !open.empty();) {
    const VoxelCoord at = open.back();
    open.pop_back();
    if (glm::length(glm::dvec3(at.vec())) > reach) return false;
    for (const Face face : all_faces) {
      if (const VoxelCoord next = at + normal_of(face); !walls.contains(next) && seen.insert(next).second)
        open.push_back(next);
    }
  }
  return !walls.contains({});
}

}  // namespace

TEST_CASE("a sheet takes the voxels in which it has area") {
  Dice dice(1);
  for (int round = 0; round < 80; ++round) {
    Mesh mesh{.triangles = {{{0, 1, 2}}}};
    for (int i = 0; i < 3; ++i) mesh.positions.emplace_back(glm::dvec3(dice.point(-2000, 2000) * 2 + 1) / 256.0);
    // Many triangles run along an axis, or lie within one layer of voxels.
    const int axis = dice.between(0, 2);
    if (round % 4 == 1) (mesh.positions[1] = mesh.positions[0])[axis] += 5;
    for (glm::vec3& position : mesh.positions) {
      if (round % 4 == 2) position[axis] = glm::fract(position[axis]);
    }
    const Voxelized got(mesh);
    VoxelSet wanted;
    const glm::dvec3 corner = mesh.positions[0],
                     normal = glm::normalize(
                         glm::cross(mesh.positions[1] - mesh.positions[0], mesh.positions[2] - mesh.positions[0]));
    got.prepared.bounds.for_each([&](VoxelCoord at) {
      if (std::abs(glm::dot(normal, glm::dvec3(at.vec()) + 0.5 - corner)) > 1) return;
      if (area_within({mesh.positions.begin(), mesh.positions.end()}, at) > 1e-18) wanted.insert(at);
    });
    REQUIRE((wanted - got.kept).empty());
    REQUIRE((got.kept - wanted).size() <= 1);  // An edge exactly through a voxel's edge leaves a joint to mend.
    REQUIRE(pieces(got.kept).size() == 1);
  }
}

TEST_CASE("small sheets take the same voxels together as one by one") {
  Dice dice(2);
  const VoxelCoord origin = work_origin({-3, 0, 1000});
  const auto together = std::make_unique<WorkGrid>(), alone = std::make_unique<WorkGrid>();
  SmallSheets sheets;
  std::size_t small = 0;
  for (int round = 0; round < 1500; ++round) {
    // On coarse steps, corners and edges touch voxels exactly, and many triangles lie on grid planes or have no area.
    const int step = std::array{1, 64, 128, 256}[round % 4], extent = (round % 5 == 0 ? 640 : 512) / step;
    std::vector<GridPoint> points;
    std::vector<Triangle> triangles;
    std::vector<std::uint32_t> chosen;
    for (std::uint32_t index = 0; index <= round % 23U; ++index) {
      GridPoint touching = dice.point(0, work_edge * subvoxels / step);
      if (dice.one_in(2)) touching[dice.between(0, 2)] = dice.between(0, 1) * work_edge * subvoxels / step;
      const std::array corners = {dice.point(0, extent), dice.point(0, extent), dice.point(0, extent)};
      for (const GridPoint& corner : corners)
        points.push_back(origin.vec() * subvoxels + (touching + corner - corners[0]) * step);
      triangles.push_back({{3 * index, 3 * index + 1, 3 * index + 2}});
      chosen.push_back(index);
    }
    together->fill(whole_work_box, 0);
    alone->fill(whole_work_box, 0);
    const std::vector<std::uint32_t> others = sheets.keep(points, triangles, chosen, origin, *together);
    for (const std::uint32_t index : chosen) {
      if (std::ranges::count(others, index) != 0) continue;
      WorkTriangle placed(points, triangles[index], origin);
      placed.leave_grid_plane();
      keep_sheet(placed, whole_work_box, *alone);
      ++small;
    }
    INFO("round " << round);
    REQUIRE(std::memcmp(together.get(), alone.get(), sizeof(WorkGrid)) == 0);
    REQUIRE((others.empty() || round % 5 == 0));
  }
  CHECK(small > 10'000);
}

TEST_CASE("a sheet on a grid plane takes one layer, behind its normal") {
  Mesh floor;
  add_quad(floor, {{{0, 0, 0}, {0, 0, 9}, {9, 0, 9}, {9, 0, 0}}});
  const VoxelSet below = cells({{0, -1, 0}, {9, 0, 9}});
  CHECK((Voxelized(floor).kept == below));
  add_quad(floor, {{{0, 0, 0}, {9, 0, 0}, {9, 0, 9}, {0, 0, 9}}});
  CHECK((Voxelized(floor).kept == below));
}

TEST_CASE("a sheet through the voxels' edges is still face-connected") {
  Mesh slope;
  add_quad(slope, {{{-6, -6, 0}, {6, 6, 0}, {6, 6, 5}, {-6, -6, 5}}});
  const VoxelSet got = Voxelized(slope).kept;
  CHECK(pieces(got).size() == 1);
  CHECK(got.size() == (12 + 11) * 5);
}

TEST_CASE("a thin panel or wire is one voxel thick wherever it lies") {
  for (const double at : {-0.1, 0.0, 0.35, 0.55, 0.8}) {
    Mesh panel, wire;
    add_box(panel, {0, 0, at}, {12, 12, at + 0.2});
    add_box(wire, {0, at, at}, {12, at + 0.2, at + 0.2});
    CHECK(Voxelized(panel).kept.size() == 144);
    CHECK(Voxelized(wire).kept.size() == 12);
  }
}

TEST_CASE("a speck keeps one voxel") {
  Mesh speck;
  add_box(speck, {3.1, 3.1, 3.1}, {3.3, 3.3, 3.3});
  CHECK((Voxelized(speck).kept == VoxelSet{{3, 3, 3}}));
}

TEST_CASE("thin rooms at any angle are whole, sealed and lean") {
  Dice dice(2);
  for (int round = 0; round < 80; ++round) {
    const double inner = 6, outer = inner + dice.real(0.05, 1.4);
    Mesh room;
    add_box(room, glm::dvec3(-outer), glm::dvec3(outer));
    add_hollow(room, glm::dvec3(-inner), glm::dvec3(inner));
    const Voxelized got(turned_anyhow(room, dice));
    INFO("round " << round);
    REQUIRE(pieces(got.kept).size() == 1);
    REQUIRE(is_sealed(got.kept, 16));
    REQUIRE(static_cast<double>(got.kept.size()) < 1.75 * 6 * (inner + outer) * (inner + outer));
    REQUIRE(got.disagreements == 0);
  }
}

TEST_CASE("a wire at any angle holds what it touches") {
  Dice dice(3);
  for (int round = 0; round < 300; ++round) {
    Mesh mesh;
    const glm::dvec3 aside = dice.vector(-1, 1), thickness = dice.vector(0.03, 1.3);
    add_box(mesh, {-14, -2.5, -2.5}, {-9, 2.5, 2.5});
    add_box(mesh, {9, -2.5, -2.5}, {14, 2.5, 2.5});
    add_box(mesh, {-9, aside.y, aside.z}, {9, aside.y + thickness.y, aside.z + thickness.z});
    const Voxelized got(turned_anyhow(mesh, dice));
    INFO("round " << round);
    REQUIRE(pieces(got.kept).size() == 1);
    REQUIRE(got.disagreements == 0);
  }
}

TEST_CASE("thick parts with a gap between them stay apart") {
  Dice dice(4);
  for (int round = 0; round < 40; ++round) {
    Mesh mesh;
    add_box(mesh, {-9, -6, -6}, {0.3, 6, 6});
    add_box(mesh, {round == 0 ? 1.4 : 2.8, -6, -6}, {10, 6, 6});
    INFO("round " << round);
    REQUIRE(pieces(Voxelized(round == 0 ? mesh : turned_anyhow(mesh, dice)).kept).size() == 2);
  }
}
