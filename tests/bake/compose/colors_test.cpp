#include <set>

#include <catch2/catch.hpp>

#include "tests/bake/compose/baked.hpp"
#include "tests/fixtures/meshes.hpp"
#include "tests/fixtures/random_voxels.hpp"

using namespace brickyard;
using namespace brickyard::test;

namespace {

constexpr Color red = Color::hex(0xff0000), blue = Color::hex(0x0000ff);

/// 16 x 16 voxels that face +z, with a texture of `edge` texels a side.
template <class Texels>
Mesh picture(int edge, Texels texel_at) {
  Image image{edge, edge, {}};
  for (int i = 0; i < edge * edge; ++i) {
    const glm::u8vec4 texel = texel_at(i % edge, i / edge);
    image.pixels.insert(image.pixels.end(), {texel.r, texel.g, texel.b, texel.a});
  }
  Mesh mesh{.uvs = {{0, 1}, {1, 1}, {1, 0}, {0, 0}},
            .surfaces = {{.texture = std::make_shared<Image>(image), .colored = true}}};
  add_quad(mesh, {{{0, 0, 0.5}, {16, 0, 0.5}, {16, 16, 0.5}, {0, 16, 0.5}}});
  return mesh;
}

void add_colored_box(Mesh& mesh, glm::dvec3 low, glm::dvec3 high, Color color) {
  add_box(mesh, low, high);
  for (MeshTriangle& triangle : std::span(mesh.triangles).last(12))
    triangle.surface = static_cast<std::uint32_t>(mesh.surfaces.size());
  mesh.surfaces.push_back({.tint = glm::vec4(color.r, color.g, color.b, 255) / 255.0F, .colored = true});
}

std::set<Color> colors_in(const Baked& baked) {
  std::set<Color> colors;
  for (const auto& [at, voxel] : baked.voxels) colors.insert(voxel.look.color);
  return colors;
}

}  // namespace

TEST_CASE("a texture stands upright, and its holes are air") {
  Scene scene = unit_scene();
  Mesh mesh =
      picture(64, [](int x, int y) { return glm::u8vec4(y < 32 ? 255 : 0, 0, y < 32 ? 0 : 255, x < 32 ? 255 : 0); });
  mesh.surfaces[0].cutoff = 0.5F;
  place(scene, mesh);
  const Baked got(scene);
  CHECK(got.report.package.info.totals.bounds == VoxelBox{{0, 0, 0}, {8, 16, 1}});
  CHECK(got.voxels.at({3, 14, 0}).look.color == red);
  CHECK(got.voxels.at({3, 1, 0}).look.color == blue);
}

TEST_CASE("a pattern finer than a voxel does not sparkle") {
  Scene scene = unit_scene();
  place(scene, picture(128, [](int x, int y) { return glm::u8vec4(glm::ivec3((x + y) % 2 * 255), 255); }));
  CHECK((colors_in(Baked(scene)) == std::set{Color::hex(0xbcbcbc)}));
}

TEST_CASE("an asset keeps to its number of colours") {
  Dice dice(1);
  Scene scene = unit_scene();
  place(scene, picture(16, [&](int, int) { return glm::u8vec4(dice.point(0, 255), 255); })).colors = 5;
  CHECK(colors_in(Baked(scene)).size() == 5);
}

TEST_CASE("each closed part has its own colour throughout, and what lies on top shows") {
  Scene scene = unit_scene();
  Mesh mesh;
  add_colored_box(mesh, {0, 0, 0}, {10, 5.8, 10}, red);
  add_colored_box(mesh, {20, 0, 0}, {30, 6, 10}, blue);
  add_colored_box(mesh, {2, 5.8, 2}, {8, 5.95, 8}, blue);
  add_box(mesh, {40, 0, 0}, {50, 6, 10});
  place(scene, mesh, "wood");
  const Baked got(scene);
  CHECK(got.voxels.at({5, 3, 5}).look.color == red);
  CHECK(got.voxels.at({25, 3, 5}).look.color == blue);
  CHECK(got.voxels.at({5, 5, 5}).look.color == blue);
  CHECK(got.voxels.at({0, 5, 5}).look.color == red);
  CHECK(got.voxels.at({45, 3, 5}).look == scene.catalog.materials.look(scene.placements[0].material));
}

TEST_CASE("each surface's material goes to the voxels that show it, and a part's to its core") {
  Mesh mesh;
  add_box(mesh, {0, 0, 0}, {8, 8.3, 8});
  add_box(mesh, {10, 0, 0}, {18, 8, 8});
  mesh.surfaces.resize(2);
  for (std::size_t at = 10; at < 24; ++at) mesh.triangles[at].surface = 1;
  Scene scene = unit_scene();
  const MaterialTable& table = scene.catalog.materials;
  const Look wood = table.look(*table.find("wood")), glass = table.look(*table.find("glass"));
  place(scene, mesh).surfaces = {{wood, wood.material}, {glass, glass.material}};
  const Baked baked(scene);
  CHECK(baked.voxels.size() == 1024);
  CHECK(baked.voxels.at({4, 7, 4}).look == glass);
  CHECK(baked.voxels.at({4, 6, 4}).look == wood);
  CHECK(baked.voxels.at({0, 4, 4}).look == wood);
  CHECK(baked.voxels.at({14, 4, 4}).look == glass);
}

TEST_CASE("a glow map gives its colour and the patch's material only where it is lit") {
  Mesh mesh;
  add_quad(mesh, {{{0, 0, 1}, {16, 0, 1}, {16, 16, 1}, {0, 16, 1}}});
  for (const glm::vec3& position : mesh.positions) mesh.glow_uvs.emplace_back(position / 16.F);
  const auto map = std::make_shared<const Image>(Image{2, 1, {0, 0, 0, 255, 255, 0, 0, 255}});
  mesh.surfaces[0] = {.tint = {0, 0, 1, 1}, .colored = true, .glow = {map, glm::vec3(1), {Wrap::clamp, Wrap::clamp}}};
  Scene scene = unit_scene();
  const MaterialId wood = *scene.catalog.materials.find("wood"), tile = *scene.catalog.materials.find("tile");
  place(scene, mesh).surfaces = {{{wood}, tile}};
  const Baked baked(scene);
  CHECK(baked.voxels.at({1, 8, 0}).look == Look{wood, Color::hex(0x0000ff)});
  CHECK(baked.voxels.at({14, 8, 0}).look == Look{tile, Color::hex(0xff0000)});
}
