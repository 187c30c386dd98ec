#include <catch2/catch.hpp>

#include "runtime/mesh/texture_array.hpp"
#include "tests/fixtures/grids.hpp"
#include "tests/runtime/mesh/plain_mesh.hpp"

namespace brickyard::test {
namespace {

MeshSet meshed(const Grid& grid, MesherOptions options = {}) {
  MeshSet set(mesh_materials(), options);
  set.update(grid);
  return set;
}

const SectionMesh& first_mesh(const MeshSet& set) { return set.meshes().begin()->second; }

}  // namespace

TEST_CASE("both meshers draw exactly the exposed faces, wound outward and shaded alike") {
  const int seed = GENERATE(range(0, 3));
  Dice dice(seed);
  const Grid grid = random_scene(dice, seed == 0 ? 1 : 5);
  UnitFaces wanted = exposed_faces(grid, mesh_materials());
  REQUIRE(wanted.size() > 5000);
  CHECK((drawn_faces(meshed(grid)) == wanted));
  CHECK((drawn_faces(meshed(grid, {MeshMethod::faces})) == wanted));
  for (auto& [place, face] : wanted) face.occlusion = {};
  CHECK((drawn_faces(meshed(grid, {.occlusion = false})) == wanted));
}

TEST_CASE("every face keeps its colour, however many a brick has") {
  const int colors = GENERATE(2, 3, 17, 256, 257, 512);
  Grid grid;
  for (int cell = 0; cell < brick_voxels; ++cell) {
    const VoxelCoord at = VoxelCoord::of(offset_of(cell) - 8);
    fill(grid, {at, at + glm::ivec3(1)}, {stone, Color::hex(cell % colors)});
  }
  CHECK((drawn_faces(meshed(grid)) == exposed_faces(grid, mesh_materials())));
}

TEST_CASE("a plain wall's face is one quad a section") {
  Grid grid;
  fill(grid, {{-3, 0, 0}, {197, 60, 3}}, {});
  const MeshSet set = meshed(grid);
  CHECK(set.meshes().size() == 16);
  for (const auto& [section, mesh] : set.meshes()) {
    CHECK(std::ranges::count(mesh.opaque, Facing::pos_z, &Quad::facing) == 1);
  }
}

TEST_CASE("a veneer merges over whatever lies under it") {
  Grid grid;
  for (int x = 0; x < 8; ++x) fill(grid, {{x, 0, 0}, {x + 1, 8, 1}}, {stone, Color::hex(x)});
  grid.edit({}).put_veneer({0, Face::neg_z, {turf}, BrickMask::full()});
  const MeshSet set = meshed(grid);
  CHECK(std::ranges::count(first_mesh(set).opaque, Facing::neg_z, &Quad::facing) == 1);
  CHECK(std::ranges::count(first_mesh(set).opaque, Facing::pos_z, &Quad::facing) == 8);
}

TEST_CASE("top, sides and bottom take their own textures, upright and unmirrored") {
  Grid grid;
  fill(grid, {{1, 1, 1}, {4, 3, 4}}, {turf});
  const MeshSet set = meshed(grid);
  REQUIRE(first_mesh(set).opaque.size() == 6);
  for (const Quad& quad : first_mesh(set).opaque) {
    CHECK(quad.texture == (quad.facing == Facing::pos_y ? 0 : quad.facing == Facing::neg_y ? 2 : 1));
    if (quad.texture != 1) continue;
    const glm::vec3 right = glm::cross(glm::vec3(0, 1, 0), quad.normal());
    for (const Vertex& vertex : quad.vertices()) {
      CHECK(vertex.uv == glm::vec2(glm::dot(glm::vec3(vertex.position) - 2.5F, right) + 1.5F, 3 - vertex.position.y));
    }
  }
}

TEST_CASE("a billboard is two crossed quads, and hides nothing") {
  Grid grid;
  fill(grid, {{2, 2, 2}, {3, 3, 3}}, {stone});
  fill(grid, {{2, 3, 2}, {3, 4, 3}}, {weed});
  const MeshSet set = meshed(grid);
  REQUIRE(first_mesh(set).opaque.size() == 8);
  std::set<VoxelCoord> corners;
  for (const Quad& quad : std::span(first_mesh(set).opaque).last(2)) {
    CHECK((quad.billboard() && quad.texture == 1));
    const std::array<Vertex, 4> v = quad.vertices();
    const glm::vec3 wound =
        glm::cross(glm::vec3(v[1].position - v[0].position), glm::vec3(v[2].position - v[0].position));
    CHECK(glm::dot(glm::normalize(wound), quad.normal()) == Approx(1));
    for (const Vertex& vertex : v) corners.insert(VoxelCoord::of(vertex.position));
  }
  CHECK((corners.size() == 8 && *corners.begin() == VoxelCoord{2, 3, 2} && *corners.rbegin() == VoxelCoord{3, 4, 3}));
}

TEST_CASE("a texture array holds textures of any size, within its memory") {
  const std::vector<Image> textures = {{1, 1, {9, 8, 7, 255}}, {2, 1, {200, 0, 0, 255, 0, 99, 0, 0}}};
  const TextureArray array = TextureArray::of(textures);
  CHECK((array.edge == 2 && array.layers == 2));
  CHECK(array.pixels == Bytes{9,   8, 7, 255, 9, 8,  7, 255, 9,   8, 7, 255, 9, 8,  7, 255,
                              200, 0, 0, 255, 0, 99, 0, 0,   200, 0, 0, 255, 0, 99, 0, 0});
  CHECK(TextureArray::of(textures, 8).pixels == Bytes{9, 8, 7, 255, 199, 0, 0, 127});
}

}  // namespace brickyard::test
