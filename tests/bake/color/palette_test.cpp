#include "bake/color/palette.hpp"

#include <catch2/catch.hpp>

#include "bake/color/color_matcher.hpp"
#include "bake/color/sampling.hpp"
#include "bake/color/shader.hpp"
#include "tests/fixtures/random_voxels.hpp"

using namespace brickyard;

TEST_CASE("few colours are kept exactly, and many are reduced evenly") {
  const std::vector<Color> few = {Color::hex(0x000001), Color::hex(0x000002), Color::hex(0xff0000)};
  CHECK(reduce_colors({few[2], few[0], few[1], few[0], few[0]}, 3) == few);

  std::vector<Color> greys(256);
  for (int grey = 0; grey < 256; ++grey) greys[grey] = Color::hex(grey * 0x010101);
  const std::vector<Color> palette = reduce_colors(greys, 16);
  REQUIRE(palette.size() == 16);
  for (const Color grey : greys) CHECK(std::abs(palette[nearest_color(palette, grey)].g - grey.g) <= 8);
}

TEST_CASE("a matcher finds what a plain search finds, as palettes come and go") {
  test::Dice dice(1);
  const auto any_color = [&] { return Color::hex(static_cast<std::uint32_t>(dice.bits()) & 0xe3c7f1); };
  ColorMatcher matcher;
  for (const int size : {1, 7, 64, 300}) {
    std::vector<Color> palette(size);
    std::ranges::generate(palette, any_color);
    matcher.use(palette);
    std::vector<Texel> texels(5000);
    std::ranges::generate(texels, [&] { return Texel(dice.point(0, 255) & 0xe3, dice.bits() & 255); });
    std::vector<std::uint32_t> found(texels.size()), wanted;
    matcher.find_nearest(texels, found);
    for (const Texel texel : texels)
      wanted.push_back(static_cast<std::uint32_t>(nearest_color(palette, {texel.r, texel.g, texel.b})));
    REQUIRE(found == wanted);
  }
}

TEST_CASE("a shader gives a batch what it gives each point") {
  test::Dice dice(2);
  const auto any_wrap = [&] { return static_cast<Wrap>(dice.bits() % 3); };
  Image image{7, 5, Bytes(std::size_t{7} * 5 * 4)};
  for (std::size_t at = 0; at < image.pixels.size(); ++at)
    image.pixels[at] = at % 4 == 3 && !dice.one_in(9) ? 255 : static_cast<std::uint8_t>(dice.bits());
  const MipChain chain(std::make_shared<Image>(image));
  for (int round = 0; round < 60; ++round) {
    Mesh mesh{.triangles = {{{0, 1, 2}}}};
    mesh.surfaces[0] = {.tint = glm::vec4(dice.one_in(2) ? 1 : 0.5), .wrap = {any_wrap(), any_wrap()}};
    for (int corner = 0; corner < 3; ++corner) mesh.uvs.emplace_back(dice.vector(-3, 3));
    const Shader shader(mesh, 0, {dice.vector(0, 64), dice.vector(0, 64), dice.vector(0, 64)},
                        dice.one_in(8) ? nullptr : &chain, nullptr);
    PointBatch points{.count = PointBatch::limit};
    for (auto& column : points.places)
      std::ranges::generate(column, [&] { return static_cast<float>(dice.bits() % 64); });
    PointBatch::Column<Texel> texels, wanted;
    shader.near(points, texels);
    for (std::size_t at = 0; at < points.count; ++at)
      wanted[at] = shader.near({points.places[0][at], points.places[1][at], points.places[2][at]});
    REQUIRE((texels == wanted));
  }
}

TEST_CASE("every sRGB value comes back from linear light") {
  for (int value = 0; value < 256; ++value)
    REQUIRE(Srgb::tables().texel(Srgb::tables().linear(Texel(glm::ivec4(value)))) == Texel(glm::ivec4(value)));
}

TEST_CASE("a texture is averaged in linear light, and holes lend it no colour") {
  const auto mean = [](Bytes pixels) {
    const MipChain chain(std::make_shared<Image>(Image{2, 1, std::move(pixels)}));
    return sample(chain.level_for(1), {0.2F, 0.2F}, {});
  };
  CHECK(mean({0, 0, 0, 255, 255, 255, 255, 255}) == Texel(188, 188, 188, 255));
  CHECK(mean({200, 0, 0, 255, 0, 255, 0, 0}) == Texel(200, 0, 0, 128));
}

TEST_CASE("a texture repeats, mirrors or is clamped") {
  const Image image{2, 1, {10, 0, 0, 255, 90, 0, 0, 255}};
  const auto red = [&](float u, Wrap wrap) { return int{sample(image, {u, 0.5F}, {wrap, wrap}).r}; };
  CHECK(red(0.5F, Wrap::clamp) == 50);
  CHECK(red(1.25F, Wrap::repeat) == 10);
  CHECK(red(-0.25F, Wrap::repeat) == 90);
  CHECK(red(1.25F, Wrap::mirror) == 90);
  CHECK(red(-7, Wrap::clamp) == 10);
  CHECK(red(3e38F, Wrap::repeat) == 50);
}
