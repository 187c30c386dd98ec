#include "tests/runtime/preview/studio.hpp"

namespace brickyard::preview {

using test::linear, test::Studio;

TEST_CASE("glass and fluids bend the eye's rays by Snell's law") {
  Studio studio;
  studio.catalog.materials.put({.name = "neon", .optics = {.emission = 1}});
  test::fill(studio.grid, {{-40, -1, -10}, {40, 0, 10}}, studio.look("soil", Color{}));
  test::fill(studio.grid, {{-1, -1, -10}, {1, 0, 10}}, studio.look("neon", Color::hex(0xff0000)));
  const Camera camera{.eye = {4, 4, 0}, .target = {0, 0, 0}, .height = 2};
  for (const auto& [form, index] : {std::pair(Form::cube, 1.8F), std::pair(Form::fluid, 1.33F)}) {
    studio.catalog.materials.put(
        {.name = "slab", .form = form, .optics = {.roughness = 0, .opacity = 0.01F, .refractive_index = index}});
    test::fill(studio.grid, {{-40, 5, -10}, {40, 20, 10}}, studio.look("slab"));
    const Frame frame = studio.draw(camera, {.size = {64, 64}, .adapt = false});
    // A ray at 45 degrees crosses 1.5 m of the slab, and then 0.5 m of air.
    const double entry = 1.5 * std::tan(std::asin(std::sqrt(0.5) / index)) + 0.5;
    CHECK(Studio::color_at(frame, camera, {entry, 2, 0}).r > 200);
    for (const double aside : {-0.16, 0.16}) CHECK(Studio::color_at(frame, camera, {entry + aside, 2, 0}).r < 100);
  }
}

TEST_CASE("a mirror shows what lies at the mirrored angle, roughness spreads that, and glass tints the sunlight") {
  Studio studio;
  studio.catalog.materials.put({.name = "neon", .optics = {.emission = 0.8F}});
  test::wall_in(studio.grid, {{-20, 0, -10}, {20, 20, 10}}, studio.look("soil", Color{}));
  test::fill(studio.grid, {{-21, 8, -2}, {-20, 12, 2}}, studio.look("neon", Color::hex(0x00ff00)));
  const Camera camera{{1, 0.5, 0}, {0, 0, 0}, {0, 1, 0}, 40};
  const Color silver = Color::hex(0xbcbcbc);
  DrawSettings settings{.size = {16, 16}, .samples = 8, .quality = Quality::reference, .adapt = false};
  const auto mirrored = [&](float roughness) {
    studio.catalog.materials.put({.name = "metal", .optics = {.roughness = roughness, .metalness = 1}});
    test::fill(studio.grid, {{-20, -1, -10}, {20, 0, 10}}, studio.look("metal", silver));
    const Frame frame = studio.draw(camera, settings);
    return std::pair(test::mean_light(frame, {7, 7}, {9, 9}).g, test::mean_light(frame, {6, 11}, {10, 14}).g);
  };
  const auto [image, beside] = mirrored(0);
  CHECK(image == Approx(0.8 * linear(silver).g).epsilon(0.03));
  CHECK(beside == 0);
  const auto [rough_image, rough_beside] = mirrored(0.4F);
  CHECK(rough_image < 0.6 * image);
  CHECK(rough_beside > 0.005);

  // Under a skylight in a black room, the floor has the sun's light alone, but for a little of the sky's.
  studio.catalog.lights = {{.kind = LightKind::sun, .intensity = 100}};
  studio.catalog.materials.put({.name = "ruby", .optics = {.opacity = 0.5F, .refractive_index = 1}});
  const Color tint = Color::hex(0xff8040);
  test::fill(studio.grid, {{-20, -1, -10}, {20, 0, 10}}, studio.look("soil", silver));
  test::fill(studio.grid, {{-5, 20, -5}, {5, 21, 5}}, studio.look("ruby", tint));
  settings.exposure = 0.01;
  const glm::dvec3 sunlit = test::mean_light(studio.draw({.eye = {0, 1, 0}, .height = 0.6}, settings));
  for (int channel = 0; channel < 3; ++channel) {
    CHECK(sunlit[channel] == Approx(0.75 * linear(tint)[channel] * linear(silver).g).epsilon(0.05).margin(0.012));
  }
}

}  // namespace brickyard::preview
