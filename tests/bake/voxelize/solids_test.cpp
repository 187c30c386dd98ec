#include <catch2/catch.hpp>

#include "tests/bake/voxelize/voxel_set.hpp"
#include "tests/fixtures/meshes.hpp"
#include "tests/fixtures/random_voxels.hpp"

using namespace brickyard;
using namespace brickyard::test;

namespace {

using Exact = glm::vec<3, std::int64_t>;

/// The sign of a · b, where ties go by the least nudge of the centre, along x, then y, then z.
int nudged_sign(Exact slope, Exact offset) {
  const __int128_t value =
      __int128_t{slope.x} * offset.x + __int128_t{slope.y} * offset.y + __int128_t{slope.z} * offset.z;
  for (const __int128_t term : {value, __int128_t{slope.x}, __int128_t{slope.y}, __int128_t{slope.z}}) {
    if (term != 0) return term > 0 ? 1 : -1;
  }
  return 0;
}

/// The obvious rule 1: a ray from the centre along +z, against every triangle.
bool is_inside(const PreparedMesh& mesh, VoxelCoord voxel) {
  const Exact centre = Exact(voxel.vec()) * std::int64_t{subvoxels} + std::int64_t{subvoxels / 2};
  int winding = 0;
  for (const Triangle& triangle : mesh.solids.at(0).triangles) {
    const auto corner = [&](int i) { return Exact(mesh.points[triangle.corners[i % 3]]); };
    const Exact normal(area_normal(mesh.points, triangle));
    const int facing = normal.z > 0 ? 1 : -1;
    bool crosses = normal.z != 0 && nudged_sign(normal, centre - corner(0)) == -facing;
    for (int i = 0; i < 3 && crosses; ++i) {
      const Exact edge = corner(i + 1) - corner(i);
      crosses = nudged_sign({-edge.y, edge.x, 0}, centre - corner(i)) == facing;
    }
    winding += crosses ? facing : 0;
  }
  return winding > 0;
}

void add_tetrahedron(Mesh& mesh, std::array<glm::dvec3, 4> corners) {
  if (glm::dot(glm::cross(corners[1] - corners[0], corners[2] - corners[0]), corners[3] - corners[0]) > 0)
    std::swap(corners[0], corners[1]);
  const auto a = static_cast<std::uint32_t>(mesh.positions.size());
  mesh.positions.insert(mesh.positions.end(), corners.begin(), corners.end());
  for (const auto& face : {std::array{a, a + 1, a + 2}, {a, a + 3, a + 1}, {a + 1, a + 3, a + 2}, {a + 2, a + 3, a}})
    mesh.triangles.push_back({face});
}

Mesh cube() {
  Mesh mesh;
  add_box(mesh, {-4, -4, -4}, {4, 4, 4});
  return mesh;
}

const VoxelSet cube_cells = cells({{-4, -4, -4}, {4, 4, 4}});

}  // namespace

TEST_CASE("closed parts take the centres that a ray from each finds inside") {
  Dice dice(1);
  for (int round = 0; round < 60; ++round) {
    // Corners on half voxels put many centres exactly on faces and edges.
    const auto corner = [&] { return round % 2 == 0 ? glm::dvec3(dice.point(-28, 28)) / 2.0 : dice.vector(-14, 14); };
    Mesh mesh;
    for (int part = 0; part < 3; ++part) add_tetrahedron(mesh, {corner(), corner(), corner(), corner()});
    const Voxelized got(mesh);
    VoxelSet wanted;
    got.prepared.bounds.for_each([&](VoxelCoord at) {
      if (is_inside(got.prepared, at)) wanted.insert(at);
    });
    REQUIRE((got.centres == wanted));
    REQUIRE(got.disagreements == 0);
  }
}

TEST_CASE("a chunk deep in a part of the largest size knows what is inside") {
  Dice dice(2);
  const auto voxelizer = std::make_unique<Voxelizer>();
  for (int round = 0; round < 20; ++round) {
    Mesh mesh;
    const glm::dvec3 far = dice.vector(-1, 1) * 8e6;
    const auto corner = [&] { return far + dice.vector(-0.49, 0.49) * double{extent_limit}; };
    add_tetrahedron(mesh, {corner(), corner(), corner(), corner()});
    PreparedMesh prepared = prepare_mesh(std::make_shared<Mesh>(mesh), glm::dmat4(1)).value();
    const glm::dvec3 on_face =
        (glm::dvec3(mesh.positions[0]) + glm::dvec3(mesh.positions[1]) + glm::dvec3(mesh.positions[2])) / 3.0;
    const ChunkCoord chunk =
        chunk_of(VoxelCoord::of(round % 2 == 0 ? on_face : glm::mix(on_face, glm::dvec3(mesh.positions[3]), 0.3)));
    prepared.bin({chunk, chunk + glm::ivec3(1)});
    REQUIRE(voxelizer->voxelize(prepared, chunk));
    for (int trial = 0; trial < 2000; ++trial) {
      const WorkCoord at = WorkCoord::of(dice.point(0, work_edge - 1));
      REQUIRE(voxelizer->centres().test(at) == is_inside(prepared, work_origin(chunk) + at.vec()));
    }
  }
}

TEST_CASE("boxes on the grid give their own voxels, even where they meet only at edges") {
  Dice dice(3);
  for (int round = 0; round < 20; ++round) {
    Mesh mesh;
    VoxelSet wanted;
    for (int part = 0; part < 60; ++part) {
      const VoxelBox box = dice.box(-5, 4, 1 + round % 4);
      add_box(mesh, box.min.vec(), box.max.vec());
      wanted.merge(cells(box));
    }
    REQUIRE((Voxelized(mesh).kept == wanted));
  }
}

TEST_CASE("a cavity stays air, and an inward box with nothing around it is a room") {
  const VoxelSet inside = cells({{-2, -2, -2}, {2, 2, 2}});
  Mesh walls = cube(), room;
  add_hollow(walls, {-2, -2, -2}, {2, 2, 2});
  CHECK((Voxelized(walls).kept == cube_cells - inside));
  CHECK((Voxelized(walls, Fill::solid).kept == cube_cells));

  add_hollow(room, {-4, -4, -4}, {4, 4, 4});
  add_box(room, {-1, -4, -1}, {1, -3, 1});
  const VoxelSet got = Voxelized(room).kept;
  CHECK((cube_cells - got).size() == 512 - 4);
  CHECK(pieces(got).size() == 1);
}

TEST_CASE("a box stays solid with T-junctions, a fin or a face twice") {
  Mesh mesh = cube();
  SECTION("its top is three strips") {
    mesh.triangles.resize(10);
    for (const auto& [from, to] : {std::pair{-4.0, -1.3}, {-1.3, 2.1}, {2.1, 4.0}}) {
      add_quad(mesh, {{{from, 4, -4}, {from, 4, 4}, {to, 4, 4}, {to, 4, -4}}});
    }
    CHECK(Voxelized(turned(mesh, 17, 31)).prepared.open_parts == 0);
  }
  SECTION("a sheet shares one of its edges") { add_quad(mesh, {{{4, 4, -4}, {4, 4, 4}, {9, 4, 4}, {9, 4, -4}}}); }
  SECTION("its top is there twice") { add_quad(mesh, {{{-4, 4, -4}, {-4, 4, 4}, {4, 4, 4}, {4, 4, -4}}}); }
  CHECK((Voxelized(mesh).centres == cube_cells));
}

TEST_CASE("the fill decides what becomes of an open box and a closed one") {
  Mesh open = cube();
  open.triangles.resize(10);
  CHECK((Voxelized(open).kept == cube_cells - cells({{-3, -3, -3}, {3, 4, 3}})));
  CHECK(Voxelized(open).prepared.open_parts == 1);
  CHECK((Voxelized(open, Fill::solid).kept == cube_cells));
  CHECK((Voxelized(cube(), Fill::shell).kept == cube_cells - cells({{-3, -3, -3}, {3, 3, 3}})));
}

TEST_CASE("any number of parts may overlap") {
  const int copies = GENERATE(10, 256, 3000);
  Mesh mesh;
  for (int copy = 0; copy < copies; ++copy) add_box(mesh, glm::dvec3(-4), glm::dvec3(4));
  CHECK((Voxelized(mesh).centres == cube_cells));
}

TEST_CASE("a mirrored part is still solid") {
  glm::dmat4 mirror(1);
  mirror[0][0] = -1;
  CHECK(prepare_mesh(std::make_shared<Mesh>(cube()), mirror)->solid_voxels == Approx(512));
}

TEST_CASE("a sphere keeps its volume") {
  CHECK(static_cast<double>(Voxelized(sphere({0.3, 1.7, -2.1}, 20, 64)).kept.size()) == Approx(33510).epsilon(0.005));
}
