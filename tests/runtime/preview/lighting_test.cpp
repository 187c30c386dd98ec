#include "tests/runtime/preview/studio.hpp"

namespace brickyard::preview {
namespace {

using test::brightness, test::must, test::Studio;

constexpr glm::ivec2 square{64, 64};
constexpr Color grey = Color::hex(0x808080);
const Camera from_above{.eye = {0, 9, 0}, .target = {0, 0, 0}, .height = 8};
const Light no_sun{.kind = LightKind::sun, .intensity = 0};

void lay_floor(Studio& studio) { test::fill(studio.grid, {{-50, -1, -50}, {50, 0, 50}}, studio.look("soil", grey)); }

double light_at(const Frame& frame, glm::dvec3 point) {
  return test::linear(Studio::color_at(frame, from_above, point)).g;
}

}  // namespace

TEST_CASE("the sun casts shadows in both paths, through glass and not through a piece") {
  Studio studio;
  lay_floor(studio);
  const glm::dvec3 up = glm::normalize(glm::dvec3(1, 1, 0));
  studio.catalog.lights = {{.kind = LightKind::sun, .axes = {{up.y, -up.x, 0}, up, {0, 0, 1}}}};
  test::fill(studio.grid, {{15, 20, -30}, {25, 21, -20}}, studio.look("wood"));
  test::fill(studio.grid, {{15, 20, -5}, {25, 21, 5}}, studio.look("glass"));
  MovingPiece piece{.id = 1, .position = {1.5, 2, 2}};
  test::fill(piece.voxels, {{0, 0, 0}, {10, 1, 10}}, studio.look("wood"));
  for (const Path path : {Path::rays, Path::mesh}) {
    studio.renderer().set_pieces({piece});
    const Frame frame = studio.draw(from_above, {.size = square, .path = path, .adapt = false});
    const double sunny = light_at(frame, {-2, 0, 0});
    CHECK(light_at(frame, {0, 0, -2.5}) < 0.5 * sunny);
    CHECK(light_at(frame, {0, 0, 0}) == Approx(sunny).epsilon(0.05));
    CHECK(light_at(frame, {0, 0, 2.5}) < 0.5 * sunny);
    studio.renderer().set_pieces({});
    const Frame later = must(studio.renderer().draw(from_above, {.size = square, .path = path, .adapt = false}));
    CHECK(light_at(later, {0, 0, 2.5}) == Approx(sunny).epsilon(0.05));
  }
}

TEST_CASE("a lamp is as bright as its intensity says, a spot keeps to its cone, and the budget keeps the brightest") {
  Studio studio({.light_budget = 1});
  lay_floor(studio);
  const auto lit_by = [&](std::vector<Light> lights) {
    lights.push_back(no_sun);
    studio.catalog.lights = lights;
    return studio.draw(from_above, {.size = square, .adapt = false});
  };
  const Frame dark = lit_by({});
  const auto gain = [&](const Frame& frame, glm::dvec3 point) {
    return light_at(frame, point) - light_at(dark, point);
  };
  const double albedo = test::linear(grey).g;

  const Frame point = lit_by({{.position = {0, 1, 0}, .intensity = 0.5F}});
  CHECK(gain(point, {}) == Approx(0.5 * albedo).epsilon(0.15));
  CHECK(gain(point, {1.5, 0, 0}) > 0.01);
  const Frame spot = lit_by({{.kind = LightKind::spot, .position = {0, 1, 0}}});
  CHECK(gain(spot, {}) > 0.1);
  CHECK(gain(spot, {1.5, 0, 0}) == 0);
  CHECK(gain(lit_by({{.kind = LightKind::area, .position = {0, 1, 0}}}), {}) > 0.1);
  CHECK(gain(lit_by({{.kind = LightKind::area, .position = {0, 1, 0}, .axes = glm::dmat3(-1)}}), {}) == 0);

  const Frame two =
      lit_by({{.position = {-2, 1, 0}, .intensity = 0.5F, .range = 2}, {.position = {2, 1, 0}, .range = 2}});
  CHECK(gain(two, {2, 0, 0}) > 0.1);
  CHECK(gain(two, {-2, 0, 0}) == 0);
}

TEST_CASE("glass tints what is behind it, damage darkens and emission glows") {
  Studio studio;
  lay_floor(studio);
  studio.catalog.materials.put({.name = "lamp", .optics = {.emission = 3}});
  test::fill(studio.grid, {{-30, 5, -5}, {-20, 6, 5}}, studio.look("glass", Color::hex(0xff2020)));
  test::fill(studio.grid, {{20, -1, -5}, {30, 0, 5}}, studio.look("lamp", grey));
  Brick& struck = studio.grid.edit({0, -1, 0}).edit(slot_of(VoxelCoord{0, -1, 16}));
  struck.occupancy().for_each([&](int cell) { struck.set_damage(cell, 250); });
  for (const Path path : {Path::rays, Path::mesh}) {
    const Frame frame = studio.draw(from_above, {.size = square, .path = path, .depth = true});
    const Color floor = Studio::color_at(frame, from_above, {}),
                pane = Studio::color_at(frame, from_above, {-2.5, 0, 0});
    CHECK(pane.r > pane.g + 20);
    CHECK(pane.g > floor.g / 3);
    CHECK(frame.depths[32 * square.x + 12] == Approx(8.4));
    CHECK(brightness(Studio::color_at(frame, from_above, {0.4, 0, 2})) < 0.7 * brightness(floor));
    CHECK(brightness(Studio::color_at(frame, from_above, {2.5, 0, 0})) > brightness(floor) + 40);
  }
}

TEST_CASE("a draft shows a sealed room with no lights, and refining a picture equals drawing it with more samples") {
  Studio studio;
  test::wall_in(studio.grid, {{1, 1, 1}, {39, 39, 39}}, studio.look("drywall"));
  const Camera camera{{3.5, 2, 3.5}, {0, 0.5, 0}};
  const Frame draft = studio.draw(camera, {.size = square, .samples = 4});
  const int left = brightness(Studio::color_at(draft, camera, {0.1, 1.5, 1.5}));
  const int right = brightness(Studio::color_at(draft, camera, {1.5, 1.5, 0.1}));
  CHECK(std::min(left, right) > 80);
  CHECK(left != right);
  const int open_floor = brightness(Studio::color_at(draft, camera, {1.5, 0.1, 1.5}));
  CHECK(brightness(Studio::color_at(draft, camera, {0.15, 0.1, 0.15})) < open_floor - 10);

  studio.catalog.lights = {{.position = {2, 3, 2}}};
  for (const Quality quality : {Quality::draft, Quality::reference}) {
    const Frame frame = studio.draw(camera, {.size = {16, 16}, .samples = 4, .quality = quality});
    studio.draw(camera, {.size = {16, 16}, .quality = quality});
    const Ray elsewhere{{9000, 0, 0}};
    must(studio.renderer().pick({&elsewhere, 1}));
    const Frame refined = must(studio.renderer().refine(3));
    CHECK(refined.samples == 4);
    CHECK(test::share_differing(refined.picture, frame.picture, 0) == 0);
  }
}

}  // namespace brickyard::preview
