#include <glm/gtc/matrix_transform.hpp>

#include "tests/runtime/preview/studio.hpp"

namespace brickyard::preview {
namespace {

using Catch::Contains;
using test::Dice, test::must, test::Studio;

constexpr glm::ivec2 small{96, 72};
constexpr Color red = Color::hex(0xff0000), green = Color::hex(0x00ff00), blue = Color::hex(0x0000ff);

/// The share of pixels whose colour or depth is not that of the CPU's ray.
double share_unlike_cpu(const Frame& frame, const Grid& grid, const Camera& camera) {
  int unlike = 0, hits = 0;
  for (int y = 0; y < small.y; ++y) {
    for (int x = 0; x < small.x; ++x) {
      const RayHit hit = cast_ray(grid, camera.ray_through({x + 0.5, y + 0.5}, small, Studio::voxel_size));
      const float depth = frame.depths[y * small.x + x];
      const bool same = hit ? test::pixel_of(frame.picture, x, y) == HitSurface::at(hit).look().color &&
                                  std::abs(depth - hit.distance) < 0.01
                            : std::isinf(depth);
      unlike += same ? 0 : 1;
      hits += hit ? 1 : 0;
    }
  }
  CHECK(hits > small.x * small.y / 10);
  return static_cast<double>(unlike) / (small.x * small.y);
}

}  // namespace

TEST_CASE("both paths show each pixel the look and depth that the CPU's ray finds, also after an edit") {
  Studio studio;
  Dice dice(5);
  studio.grid = test::random_grid(dice, studio.catalog.materials, {}, 12);
  for (int round = 0; round < 2; ++round) {
    for (const Camera& camera : {Camera{{15, 11, 17}, {0, 0, 0}}, Camera{.eye = {-20, 9, -13}, .height = 22}}) {
      DrawSettings settings{.size = small, .view = View::albedo, .depth = true};
      CHECK(share_unlike_cpu(studio.draw(camera, settings), studio.grid, camera) < 0.002);
      settings.path = Path::mesh;
      CHECK(share_unlike_cpu(studio.draw(camera, settings), studio.grid, camera) < 0.02);
    }
    studio.grid.erase(studio.grid.resident().back());
    test::fill(studio.grid, {{-50, -70, 10}, {60, 30, 40}}, studio.look("wood", blue));
  }
}

TEST_CASE("the mesher can be switched, its triangles are counted, and a wireframe shows them") {
  Studio studio;
  test::fill(studio.grid, {{1, 1, 1}, {11, 11, 11}}, studio.look("wood", red));
  test::fill(studio.grid, {{0, 0, 300}, {1, 1, 301}}, studio.look("wood", red));
  const Camera camera{{0.6, 0.6, 2.5}, {0.6, 0.6, 0}};
  DrawSettings settings{.size = small, .path = Path::mesh, .view = View::albedo};
  const Frame greedy = studio.draw(camera, settings);
  CHECK(greedy.triangles.all == 24);
  CHECK(greedy.triangles.in_frustum == 12);
  settings.wireframe = true;
  const double greedy_wires = test::share_differing(studio.draw(camera, settings).picture, greedy.picture, 30);
  settings.mesher = MeshMethod::faces;
  const Frame faces = studio.draw(camera, settings);
  CHECK(faces.triangles.in_frustum == 1200);
  CHECK(greedy_wires > 0.01);
  CHECK(test::share_differing(faces.picture, greedy.picture, 30) > 3 * greedy_wires);

  const glm::dvec3 afar(0.6, 0.6, -2000);
  CHECK(studio.draw({.eye = afar}, settings).triangles.all == 48 + 12);
  CHECK(studio.draw({.eye = afar, .field_of_view = 1}, settings).triangles.all == 1200 + 12);
  CHECK(studio.draw({.eye = afar, .height = 1}, settings).triangles.all == 1200 + 12);
}

TEST_CASE("meshes that do not fit get coarser") {
  Studio studio({.memory_budget = 100'000});
  test::fill(studio.grid, {{0, 0, 0}, {32, 1, 2000}}, studio.look("wood", red));
  const Camera camera{{1.6, 3, 0}, {1.6, 0, 20}};
  const Frame frame =
      studio.draw(camera, {.size = small, .path = Path::mesh, .view = View::albedo, .mesher = MeshMethod::faces});
  CHECK(frame.triangles.all <= 2 * 100'000 / sizeof(Quad));
  CHECK(Studio::color_at(frame, camera, {1.6, 0.1, 15}) == red);
}

TEST_CASE("textures, billboards and moving pieces look alike in both paths") {
  Studio studio;
  const auto texture = [](std::array<std::uint32_t, 4> abgr) {
    const auto bytes = std::bit_cast<std::array<std::uint8_t, 16>>(abgr);
    return Image{2, 2, {bytes.begin(), bytes.end()}};
  };
  studio.catalog.textures = {texture({0xff0000ff, 0xff00ff00, 0xffff0000, 0xffffffff}),
                             texture({0xff00ffff, 0xff00ffff, 0xff00ffff, 0xff00ffff}),
                             texture({0, 0, 0xff00ff00, 0xff00ff00})};
  studio.catalog.materials.put({.name = "crate", .textures = {.top = TextureId{1}, .side = TextureId{0}}});
  studio.catalog.materials.put({.name = "grass", .form = Form::billboard, .textures = {.side = TextureId{2}}});
  test::fill(studio.grid, {{0, 0, 0}, {1, 1, 1}}, studio.look("crate"));
  test::fill(studio.grid, {{2, 0, 0}, {3, 1, 1}}, studio.look("grass"));
  MovingPiece piece{.id = 1, .axes = glm::rotate(glm::dmat4(1), 0.5, {0, 1, 0}), .position = {-0.2, 0, 0}};
  test::fill(piece.voxels, {{0, 0, 0}, {1, 1, 1}}, studio.look("wood", blue));
  studio.renderer().set_pieces({piece});

  const Camera camera{{0.05, 0.2, 0.55}, {0.05, 0.05, 0.05}};
  std::vector<Image> pictures;
  for (const Path path : {Path::rays, Path::mesh}) {
    const Frame frame = studio.draw(camera, {.size = {160, 120}, .path = path, .view = View::albedo});
    CHECK(Studio::color_at(frame, camera, {0.025, 0.075, 0.1}) == red);
    CHECK(Studio::color_at(frame, camera, {0.075, 0.075, 0.1}) == green);
    CHECK(Studio::color_at(frame, camera, {0.025, 0.025, 0.1}) == blue);
    CHECK(Studio::color_at(frame, camera, {0.05, 0.1, 0.05}) == Color::hex(0xffff00));
    CHECK(Studio::color_at(frame, camera, {0.25, 0.025, 0.05}) == green);
    CHECK(Studio::color_at(frame, camera, {0.25, 0.085, 0.05}) == test::pixel_of(frame.picture, 0, 0));
    CHECK(Studio::color_at(frame, camera, piece.axes * glm::dvec3(0.05) + piece.position) == blue);
    pictures.push_back(frame.picture);
  }
  CHECK(test::share_differing(pictures[0], pictures[1], 2) < 0.003);
}

TEST_CASE("the views for authors show what floats, anchors, veneers, damage and planes") {
  Studio studio;
  test::fill(studio.grid, {{-10, 0, 0}, {0, 80, 8}}, studio.look("brick"));
  test::fill(studio.grid, {{10, 50, 0}, {20, 80, 8}}, studio.look("wood"));
  Chunk& foot = studio.grid.edit({-1, 0, 0});
  const auto slot_at = [](int y) { return slot_of(VoxelCoord{-1, y, 0}); };
  foot.edit(slot_at(0)).add_anchors(BrickMask::full());
  foot.put_veneer({static_cast<std::uint16_t>(slot_at(16)), Face::pos_z, studio.look("tile"), BrickMask::full()});
  BrickMask::full().for_each([&](int cell) { foot.edit(slot_at(32)).set_damage(cell, 200); });
  foot.edit(slot_at(48)).set_plane(BrickMask::full(), CrackPlane::across(2));

  const Camera camera{.eye = {0, 4, 9}, .target = {0, 4, 0}, .height = 9};
  const std::array<glm::dvec3, 6> spots = {
      {{-0.4, 0.4, 0.8}, {-0.4, 2, 0.8}, {-0.4, 3.6, 0.8}, {-0.4, 5.2, 0.8}, {1.5, 7, 0.8}, {-0.4, 7, 0.8}}};
  for (const Path path : {Path::rays, Path::mesh}) {
    // The spots whose colour is not that of the last, plain one.
    const auto marked = [&](View view) {
      const Frame frame = studio.draw(camera, {.size = small, .path = path, .view = view});
      std::vector<int> found;
      for (int spot = 0; spot < 5; ++spot) {
        if (Studio::color_at(frame, camera, spots[spot]) != Studio::color_at(frame, camera, spots[5]))
          found.push_back(spot);
      }
      return found;
    };
    CHECK(marked(View::anchors) == std::vector{0});
    CHECK(marked(View::veneers) == std::vector{1});
    CHECK(marked(View::damage) == std::vector{2});
    CHECK(marked(View::support) == std::vector{0, 4});
    CHECK(marked(View::planes) == std::vector{3});
    CHECK(marked(View::material) == std::vector{4});
    CHECK(marked(View::chunks).size() == 5);
    const Frame cost = studio.draw(camera, {.size = small, .path = path, .view = View::cost});
    CHECK(Studio::color_at(cost, camera, spots[0]) != test::pixel_of(cost.picture, 0, 0));
  }
}

TEST_CASE("a section plane opens a closed room, and caps the walls that it cuts") {
  Studio studio;
  test::fill(studio.grid, {{0, 0, 0}, {40, 1, 40}}, studio.look("wood", red));
  test::fill(studio.grid, {{0, 1, 0}, {8, 30, 40}}, studio.look("wood", green));
  test::fill(studio.grid, {{0, 30, 0}, {40, 31, 40}}, studio.look("wood", blue));
  const Camera camera{.eye = {2, 9, 2}, .target = {2, 0, 2}, .height = 5};
  const SectionPlane section{{0, 2, 0}};
  for (const Path path : {Path::rays, Path::mesh}) {
    const Frame frame = studio.draw(camera, {.size = small, .path = path, .view = View::albedo, .section = section});
    CHECK(Studio::color_at(frame, camera, {2, 0, 2}) == red);
    CHECK(Studio::color_at(frame, camera, {0.4, 2, 2}) == green);
  }
  const Ray ray = camera.ray_through({48, 36}, small, Studio::voxel_size);
  CHECK(must(studio.renderer().pick({&ray, 1}, section))[0].value().distance == Approx(8.9));
}

TEST_CASE("a stereo pair is the two pictures") {
  Studio studio;
  Dice dice(6);
  studio.grid = test::random_grid(dice, studio.catalog.materials, {}, 6);
  const Camera left{{15, 11, 17}, {0, 0, 0}}, right = left.moved_right(2);
  const DrawSettings settings{.size = small, .path = Path::mesh, .view = View::albedo};
  const Image first = studio.draw(left, settings).picture, second = studio.draw(right, settings).picture;
  const std::array<Frame, 2> pair = must(studio.renderer().draw_stereo(left, right, settings));
  CHECK(test::share_differing(pair[0].picture, first, 0) < 0.001);
  CHECK(test::share_differing(pair[1].picture, second, 0) < 0.001);
  CHECK(test::share_differing(first, second, 0) > 0.05);
}

TEST_CASE("an endless floor shows through a hole and through glass, is ruled in metres, and takes shadows") {
  Studio studio;
  constexpr VoxelCoord far{1'000'000, 0, -1'000'000};
  const glm::dvec3 centre = glm::dvec3(far.vec()) * Studio::voxel_size;
  const auto box = [&](glm::ivec3 low, glm::ivec3 high) { return VoxelBox{far + low, far + high}; };
  test::fill(studio.grid, box({-20, 0, -20}, {0, 2, 0}), studio.look("soil", Color::hex(0x5b8a3a)));
  test::carve(studio.grid, box({-8, 0, -8}, {-2, 2, -2}));
  test::fill(studio.grid, box({2, 5, -8}, {8, 6, -2}), studio.look("glass"));
  const Camera above{.eye = centre + glm::dvec3(0, 5, 0), .target = centre, .up = {0, 0, -1}, .height = 4};
  DrawSettings settings{.size = {81, 81}, .path = GENERATE(Path::rays, Path::mesh), .adapt = false, .floor = 0};
  const auto at = [&](const Frame& frame, double x, double z) {
    return Studio::color_at(frame, above, centre + glm::dvec3(x, 0, z));
  };
  const Frame frame = studio.draw(above, settings);
  const Color open = at(frame, 1.5, 1.5);
  CHECK(open.r > open.b);
  CHECK(test::brightness(at(frame, 0, 1.5)) > test::brightness(open) + 5);
  CHECK(at(frame, -1.5, -1.5).g > at(frame, -1.5, -1.5).r + 20);

  settings.floor.reset();
  const Frame bare = studio.redraw(above, settings);
  for (const double x : {-0.5, 0.5}) CHECK(at(frame, x, -0.5).r > at(bare, x, -0.5).r + 10);

  settings.floor = 0;
  test::fill(studio.grid, box({-400, 60, -400}, {400, 61, 400}), studio.look("soil"));
  CHECK(test::brightness(at(studio.draw(above, settings), 1.5, 1.5)) < test::brightness(open) - 20);
}

TEST_CASE("an empty world is all background, and what cannot be drawn is refused") {
  Studio studio;
  for (const Path path : {Path::rays, Path::mesh}) {
    const Frame frame = studio.draw({}, {.size = {3, 1}, .path = path, .view = View::albedo, .depth = true});
    CHECK(frame.depths == std::vector<float>(3, HUGE_VALF));
  }
  const auto refusal = [&](const Camera& camera, const DrawSettings& settings) {
    const Result<Frame> frame = studio.renderer().draw(camera, settings);
    return frame ? "" : frame.error().message;
  };
  CHECK_THAT(refusal({}, {.size = {8192, 8192}}), Contains("limit"));
  CHECK_THAT(refusal({}, {.size = {0, 4}}), Contains("no pixels"));
  CHECK_THAT(refusal({}, {.samples = 0}), Contains("samples"));
  CHECK_THAT(refusal({}, {.light_steps = 0}), Contains("light step"));
  CHECK_THAT(refusal({}, {.ambient = -1}), Contains("ambient"));
  CHECK_THAT(refusal({}, {.floor = NAN}), Contains("floor"));
  CHECK_THAT(refusal({}, {.section = SectionPlane{{}, {}}}), Contains("section"));
  CHECK_THAT(refusal({{1, 2, 3}, {1, 2, 3}}, {}), Contains("two different points"));
  CHECK_THAT(refusal({{1e9, 0, 0}}, {}), Contains("limit"));
  CHECK_THAT(refusal({{NAN, 0, 0}}, {}), Contains("eye"));
  CHECK(!studio.renderer().refine(1));
}

}  // namespace brickyard::preview
