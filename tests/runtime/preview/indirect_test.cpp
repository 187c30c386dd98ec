#include <glm/gtc/matrix_transform.hpp>

#include "runtime/preview/light/cascades.hpp"
#include "tests/runtime/preview/studio.hpp"

namespace brickyard::preview {
namespace {

using test::linear, test::mean_light, test::Studio;

constexpr Color half_white = Color::hex(0xbcbcbc), white = Color::hex(0xffffff), black{};
constexpr std::array indirect_qualities = {Quality::good, Quality::best, Quality::reference};
const VoxelBox chamber{{1, 1, 1}, {35, 15, 21}};

/// Lavapipe compiles its shaders again for a picture whose sides are not powers of two.
DrawSettings settled(Quality quality, double exposure = 1) {
  return {.size = {16, 16},
          .samples = quality == Quality::reference ? 16 : 4,
          .quality = quality,
          .light_steps = DrawSettings::until_settled,
          .adapt = false,
          .exposure = exposure};
}

DrawSettings live(Quality quality) { return {.size = {16, 16}, .quality = quality, .adapt = false}; }

/// The thinnest walls around the chamber, once that is turned about its middle.
void wall_askew(Studio& studio, const glm::dmat3& axes) {
  const glm::dvec3 half = glm::dvec3(chamber.size()) / 2.0;
  const auto within = [&](VoxelCoord at) {
    return glm::all(glm::lessThan(glm::abs((glm::dvec3(at.vec() - chamber.min.vec()) + 0.5 - half) * axes), half));
  };
  chamber.grown(12).for_each([&](VoxelCoord at) {
    const VoxelBox voxel{at, at + glm::ivec3(1)};
    bool borders = false;
    if (!within(at)) voxel.grown(1).for_each([&](VoxelCoord other) { borders = borders || within(other); });
    if (borders) test::fill(studio.grid, voxel, studio.look("drywall"));
  });
}

}  // namespace

TEST_CASE("a closed furnace has the radiance of its closed form, also as the probes scroll through it") {
  Studio studio;
  studio.catalog.materials.put({.name = "ember", .optics = {.emission = 0.25F}});
  test::wall_in(studio.grid, chamber, studio.look("ember", half_white));
  const double albedo = linear(half_white).g;
  const Approx radiance = Approx(0.25 * albedo / (1 - albedo)).epsilon(0.03);
  studio.show();
  for (const Quality quality : indirect_qualities) {
    CAPTURE(quality);
    const Frame frame = studio.redraw({{3, 1, 1.8}, {0, 0.5, 0}}, settled(quality));
    CHECK(frame.settled);
    CHECK(mean_light(frame).g == radiance);
  }

  studio.grid = {};
  test::wall_in(studio.grid, {{1, 1, 1}, {500, 25, 21}}, studio.look("ember", half_white));
  Camera walker{{1, 1, 1.8}, {1, 0.5, 0}};
  studio.draw(walker, settled(Quality::good));
  for (int stride = 0; stride < 24; ++stride) {
    walker = walker.moved_right(1.5);
    CHECK(mean_light(studio.redraw(walker, live(Quality::good))).g == radiance);
  }
}

TEST_CASE("a sealed room under the sun is black, and brightens within twelve frames of a breach") {
  Studio studio;
  studio.catalog.lights = {{.kind = LightKind::sun, .intensity = 4}};
  const Camera camera{{2.2, 0.9, 1.3}, {0, 0.5, 0}, {0, 1, 0}, 100};
  wall_askew(studio, glm::rotate(glm::dmat4(1), 0.5, {0.3, 1, 0.4}));
  studio.show();
  for (const Quality quality : indirect_qualities) {
    CHECK(mean_light(studio.redraw(camera, settled(quality, 1000))) == glm::dvec3(0));
  }

  // These walls lie on the probes' own grid.
  Grid sealed;
  test::wall_in(sealed, chamber, studio.look("drywall"));
  studio.grid = sealed;
  test::carve(studio.grid, {{22, 15, 6}, {32, 16, 16}});
  const double daylight = mean_light(studio.draw(camera, settled(Quality::reference))).g;
  REQUIRE(daylight > 0.05);
  for (const Quality quality : {Quality::good, Quality::best}) {
    CAPTURE(quality);
    studio.show();
    studio.renderer().set_world(sealed);
    CHECK(mean_light(studio.redraw(camera, settled(quality, 1000))) == glm::dvec3(0));
    DrawSettings readable = live(quality);
    readable.ambient = 0.5;
    CHECK(mean_light(studio.redraw(camera, readable)).g > 0.05);

    studio.renderer().set_world(studio.grid);
    Frame frame;
    for (int drawn = 0; drawn < 12; ++drawn) frame = studio.redraw(camera, live(quality));
    CHECK_FALSE(frame.settled);
    // By now the light has bounced five times or more, and white walls owe the rest to later bounces.
    CHECK(mean_light(frame).g > 0.6 * daylight);
    CHECK(mean_light(studio.redraw(camera, settled(quality))).g == Approx(daylight).epsilon(0.1));
  }
  studio.renderer().set_world(sealed);
  CHECK(mean_light(studio.redraw(camera, settled(Quality::good))).g < 0.03 * daylight);
}

TEST_CASE("a far room that lies between the probes has its bounced light") {
  Studio studio;
  // The lamp faces down, and the camera looks through a keyhole at the wall above it.
  studio.catalog.lights = {{.kind = LightKind::sun, .intensity = 0},
                           {.kind = LightKind::area, .position = {0.8, 0.7, 0.8}}};
  test::wall_in(studio.grid, {{3, 3, 3}, {13, 13, 45}}, studio.look("drywall", half_white));
  test::carve(studio.grid, {{7, 9, 45}, {9, 11, 46}});
  test::fill(studio.grid, {{0, 0, -400}, {1, 1, -399}}, studio.look("soil"));
  const Camera camera{.eye = {0.8, 1, 65}, .target = {0.8, 1, 0}, .field_of_view = 0.15};
  const double reference = mean_light(studio.draw(camera, settled(Quality::reference))).g;
  REQUIRE(reference > 0.02);
  CHECK(mean_light(studio.redraw(camera, settled(Quality::good))).g == Approx(reference).epsilon(0.2));
}

TEST_CASE("walls bleed their colours onto a white floor, as much with probes as in the reference") {
  Studio studio;
  studio.catalog.materials.put({.name = "panel", .optics = {.emission = 8}});
  test::wall_in(studio.grid, chamber, studio.look("drywall", half_white));
  test::fill(studio.grid, {{1, 1, 0}, {35, 15, 1}}, studio.look("drywall", Color::hex(0xe01010)));
  test::fill(studio.grid, {{1, 1, 21}, {35, 15, 22}}, studio.look("drywall", Color::hex(0x10e010)));
  test::fill(studio.grid, {{15, 15, 8}, {21, 16, 14}}, studio.look("panel", white));
  const Camera camera{.eye = {1.8, 1, 1.1}, .target = {1.8, 0, 1.1}, .height = 1.9};
  const glm::dvec3 reference = mean_light(studio.draw(camera, settled(Quality::reference)));
  for (const Quality quality : indirect_qualities) {
    CAPTURE(quality);
    const Frame frame = studio.redraw(camera, settled(quality));
    const glm::dvec3 by_red = mean_light(frame, {0, 0}, {16, 3}), by_green = mean_light(frame, {0, 13}, {16, 16});
    CHECK(by_red.r > 1.08 * by_red.g);
    CHECK(by_green.g > 1.08 * by_green.r);
    CHECK(mean_light(frame).g == Approx(reference.g).epsilon(0.1));
  }
}

TEST_CASE("a glow lights a floor by its form factor, which pixels remember unless their surface is new or has moved") {
  Studio studio;
  studio.catalog.materials.put({.name = "panel", .optics = {.emission = 50}});
  test::wall_in(studio.grid, chamber, studio.look("soil", black));
  const Look floor = studio.look("soil", half_white);
  test::fill(studio.grid, {{1, 0, 1}, {35, 1, 21}}, floor);
  const Grid unlit = studio.grid;
  test::fill(studio.grid, {{17, 15, 10}, {19, 16, 12}}, studio.look("panel", white));
  Camera camera{.eye = {1.8, 1, 1.1}, .target = {1.8, 0, 1.1}, .height = 0.4};
  const double form_factor = 2 * 2 / (glm::pi<double>() * 14 * 14);
  studio.show();
  for (const Quality quality : indirect_qualities) {
    CAPTURE(quality);
    CHECK(mean_light(studio.redraw(camera, settled(quality))).g ==
          Approx(50 * form_factor * linear(half_white).g).epsilon(0.06));
  }

  // The glow goes out and the camera moves on, so all the light that a pixel then has is remembered.
  test::fill(studio.grid, {{10, 5, 7}, {14, 6, 15}}, floor);
  MovingPiece piece{.id = 1, .position = {2.2, 0.5, 0.7}};
  test::fill(piece.voxels, {{0, 0, 0}, {4, 1, 8}}, floor);
  studio.renderer().set_pieces({piece});
  camera.height = 1.6;
  const Frame before = studio.draw(camera, settled(Quality::best));
  studio.renderer().set_world(unlit);
  piece.position.z += 0.05;
  studio.renderer().set_pieces({piece});
  const Camera moved = camera.moved_right(0.1);
  const Frame after = studio.redraw(moved, live(Quality::best));
  const auto kept = [&](glm::dvec3 point) {
    return linear(Studio::color_at(after, moved, point)).g / linear(Studio::color_at(before, camera, point)).g;
  };
  CHECK(kept({1.85, 0.1, 1.05}) == Approx(0.75).margin(0.1));
  CHECK(kept({1.25, 0.1, 1.05}) < 0.25);  // The filter brings it a little from the floor around it.
  CHECK(kept({2.35, 0.6, 1.05}) == 0);
}

TEST_CASE("cascades follow their focus within a level, and the last holds all of it") {
  const VoxelBox bounds{{-900, -3, -500}, {700, 200, 100}};
  const glm::ivec3 window(14, 8, 14);
  test::Dice dice(11);
  for (int round = 0; round < 200; ++round) {
    const glm::dvec3 focus = dice.point(-1000, 1000);
    const glm::dvec3 nearest = glm::clamp(focus, glm::dvec3(bounds.min.vec()), glm::dvec3(bounds.max.vec()));
    const std::vector<Cascade> cascades = plan_cascades(bounds, focus, 16, window);
    const auto holds = [](const Cascade& cascade, glm::dvec3 voxels) {
      const glm::dvec3 place = (voxels - 0.5) / std::exp2(cascade.level);
      return place == glm::clamp(place, glm::dvec3(cascade.low), glm::dvec3(cascade.high - 1)) &&
             place == glm::clamp(place, cascade.fade_low + 2.0, cascade.fade_high - 2.0);
    };
    for (const Cascade& cascade : cascades) {
      CHECK(glm::all(glm::lessThanEqual(cascade.high - cascade.low, window)));
      CHECK(holds(cascade, nearest));
    }
    CHECK((holds(cascades.back(), bounds.min.vec()) && holds(cascades.back(), bounds.max.vec())));
  }
}

}  // namespace brickyard::preview
