#include "tests/runtime/preview/studio.hpp"

namespace brickyard::preview {
namespace {

using test::must, test::Studio;

constexpr glm::ivec2 frame_size{128, 128};
constexpr Color ruby_color = Color::hex(0xff0000), crumb_color = Color::hex(0x0000ff);

/// A floor one voxel thick, far from the origin, and a camera that sees it edge on: 32 pixels are a metre.
struct Range : Studio {
  static constexpr VoxelCoord middle{1 << 20, 0, -(1 << 20)};
  const glm::dvec3 centre = glm::dvec3(middle.vec()) * voxel_size;
  const Camera camera{.eye = centre + glm::dvec3(0, 0, 9), .target = centre, .height = 4};
  const MaterialId ruby = catalog.materials.put({.name = "ruby", .color = ruby_color});
  std::optional<double> endless_floor;

  Range() {
    test::fill(grid, {middle + glm::ivec3(-80, -1, -80), middle + glm::ivec3(80, 0, 80)}, look("soil"));
    show();
  }
  /// A brick's worth, from 0.8 to 1.6 m above the floor.
  [[nodiscard]] Burst burst() const { return {{{brick_of(middle) + glm::ivec3(0, 1, 0), ruby, BrickMask::full()}}}; }

  /// The pixels of a colour after some more time, as metres from the middle of the floor.
  std::vector<glm::dvec2> seen(double seconds, Color color = ruby_color, Path path = Path::rays) {
    renderer().advance_particles(seconds);
    const Frame frame =
        must(renderer().draw(camera, {.size = frame_size, .path = path, .view = View::albedo, .floor = endless_floor}));
    std::vector<glm::dvec2> places;
    for (int y = 0; y < frame_size.y; ++y) {
      for (int x = 0; x < frame_size.x; ++x) {
        if (test::pixel_of(frame.picture, x, y) == color) places.emplace_back((x - 63.5) / 32, (63.5 - y) / 32);
      }
    }
    return places;
  }
};

glm::dvec2 mean_of(const std::vector<glm::dvec2>& places) {
  REQUIRE(places.size() > 10);
  glm::dvec2 sum(0);
  for (const glm::dvec2& place : places) sum += place;
  return sum / static_cast<double>(places.size());
}

}  // namespace

TEST_CASE_METHOD(Range, "chips start where their voxels were, fall onto a thin floor, lie there, and go") {
  renderer().add_particles(burst());
  CHECK(glm::distance(mean_of(seen(0)), glm::dvec2(0.4, 1.2)) < 0.05);
  CHECK(seen(0, ruby_color, Path::mesh) == seen(0));
  for (const double seconds : {0.3, 0.01, 0.7, 0.6}) {
    for (const glm::dvec2& place : seen(seconds)) REQUIRE(place.y > -0.1);
  }
  CHECK(mean_of(seen(0)).y < 0.05);
  renderer().set_world({});
  CHECK(mean_of(seen(0.4)).y == Approx(-0.72).margin(0.08));
  CHECK(seen(1).empty());
  renderer().add_particles({});
  CHECK(seen(0).empty());
}

TEST_CASE_METHOD(Range, "chips lie on the endless floor") {
  endless_floor = -1;
  renderer().set_world({});
  renderer().add_particles(burst());
  CHECK(mean_of(seen(1.6)).y == Approx(-1).margin(0.05));
}

TEST_CASE_METHOD(Range, "chips fly from a blast, crumbs keep their speed and colour, and each has its own clock") {
  Burst pushed = burst();
  pushed.from = centre + glm::dvec3(3, 1.2, 0.4);
  pushed.speed = 8;
  renderer().add_particles(pushed);
  renderer().advance_particles(0.2);
  const Crumb crumb{centre + glm::dvec3(-1, 1.5, 3), {5, 0, 0}, {ruby, crumb_color}};
  renderer().add_particles({.crumbs = std::vector(200, crumb), .speed = 1});
  CHECK(glm::distance(mean_of(seen(0.2, crumb_color)), glm::dvec2(0, 1.4)) < 0.12);
  CHECK(mean_of(seen(0)).x < -0.2);
  renderer().clear_particles();
  CHECK(seen(0).empty());
}

TEST_CASE_METHOD(Range, "chips hide behind voxels, rest on pieces, are lit, and come in any number") {
  MovingPiece shelf{.id = 1, .position = centre};
  test::fill(shelf.voxels, {{-80, 5, -80}, {80, 6, 80}}, look("wood"));
  test::fill(shelf.voxels, {{-80, 6, 79}, {0, 20, 80}}, look("wood"));
  renderer().set_pieces({shelf});
  for (int bursts = 0; bursts < 100; ++bursts) renderer().add_particles(burst());
  renderer().add_particles({.crumbs = {{glm::dvec3(std::nan(""))}}});
  const std::vector<glm::dvec2> places = seen(1.3);
  CHECK(mean_of(places).y == Approx(0.62).margin(0.05));
  for (const glm::dvec2& place : places) REQUIRE(place.x > 0);

  const Camera close{.eye = centre + glm::dvec3(0.4, 2, 1.5), .target = centre + glm::dvec3(0.4, 0.6, 0.4)};
  const Frame lit = must(renderer().draw(close, {.size = frame_size, .samples = 2}));
  const Color pixel = test::pixel_of(lit.picture, 64, 64);
  CHECK(pixel.r > 3 * pixel.g);
}

TEST_CASE_METHOD(Range, "moving a piece uploads no voxels or meshes, and keeps the shadow map") {
  MovingPiece piece{.id = 1, .position = centre};
  test::Dice dice(3);
  piece.voxels.put({}, test::random_chunk(dice, catalog.materials));
  const auto cost = [&] {
    const std::uint64_t before = renderer().memory().bytes_uploaded;
    piece.position.y += 0.3;
    renderer().set_pieces({piece});
    const Frame frame = must(renderer().draw(camera, {.size = {16, 16}, .path = Path::mesh}));
    return std::pair(renderer().memory().bytes_uploaded - before, frame.times.shadow_map);
  };
  const std::uint64_t first = cost().first;
  const auto [bytes, shadow_seconds] = cost();
  CHECK(bytes < first / 10);
  CHECK(shadow_seconds == 0);
}

}  // namespace brickyard::preview
