#include <glm/gtc/matrix_transform.hpp>

#include "runtime/preview/show_ledger.hpp"
#include "tests/fixtures/worlds.hpp"
#include "tests/runtime/preview/studio.hpp"

namespace brickyard::preview {
namespace {

using test::carve, test::Dice, test::must, test::Studio;

/// From in and around the box; some run along an axis or a plane, and some are short.
std::vector<Ray> random_rays(Dice& dice, const VoxelBox& box, int count) {
  const glm::dvec3 low = box.min.vec(), size = box.size();
  std::vector<Ray> rays(count);
  for (Ray& ray : rays) {
    ray.origin = low + size * dice.vector(-0.3, 1.3);
    ray.direction = (low + size * dice.vector(0, 1) - ray.origin) / 50.0;
    for (int axis = 0; axis < 2; ++axis) {
      if (dice.one_in(5)) ray.direction[dice.between(0, 2)] = 0;
    }
    if (dice.one_in(5)) ray.range = dice.real(0, 40);
  }
  return rays;
}

std::optional<Pick> cpu_pick(const Grid& world, std::span<const MovingPiece> pieces, const Ray& ray) {
  std::optional<Pick> nearest;
  const auto offer = [&](const RayHit& hit, std::optional<std::uint64_t> piece) {
    if (hit && (!nearest || hit.distance < nearest->distance)) nearest = Pick{piece, hit.voxel, hit.face, hit.distance};
  };
  offer(cast_ray(world, ray), std::nullopt);
  for (const MovingPiece& piece : pieces) {
    const glm::dvec3 origin = (ray.origin - piece.position / Studio::voxel_size) * piece.axes;
    offer(cast_ray(piece.voxels, {origin, ray.direction * piece.axes, ray.range}), piece.id);
  }
  return nearest;
}

/// Floats may take a ray past the other side of an edge, so two in a thousand may differ.
void compare_with_cpu(Studio& studio, std::span<const Ray> rays, std::span<const MovingPiece> pieces = {}) {
  const std::vector<std::optional<Pick>> picks = must(studio.renderer().pick(rays));
  std::size_t hits = 0, differing = 0, piece_hits = 0;
  for (std::size_t index = 0; index < rays.size(); ++index) {
    const std::optional<Pick>&gpu = picks[index], cpu = cpu_pick(studio.grid, pieces, rays[index]);
    hits += cpu ? 1 : 0;
    piece_hits += cpu && cpu->piece ? 1 : 0;
    const bool same = gpu && cpu ? gpu->piece == cpu->piece && gpu->voxel == cpu->voxel && gpu->face == cpu->face &&
                                       gpu->distance == Approx(cpu->distance).epsilon(1e-3).margin(1e-2)
                                 : !gpu && !cpu;
    differing += same ? 0 : 1;
  }
  CHECK(hits > rays.size() / 10);
  CHECK(differing <= rays.size() / 500);
  if (!pieces.empty()) CHECK(piece_hits > rays.size() / 50);
}

}  // namespace

TEST_CASE("the GPU's hits are the CPU's, near the origin and at the limit of coordinates") {
  Studio studio;
  Dice dice(1);
  for (const ChunkCoord middle : {ChunkCoord{}, ChunkCoord{131064, -131064, 8}}) {
    studio.grid = test::random_grid(dice, studio.catalog.materials, middle, 24);
    studio.show();
    compare_with_cpu(studio, random_rays(dice, studio.grid.bounds(), 4000));
  }
}

TEST_CASE("the GPU's hits follow edits, and chunks that come and go") {
  Studio studio;
  Dice dice(2);
  studio.grid = test::random_grid(dice, studio.catalog.materials, {}, 16);
  for (int round = 0; round < 30; ++round) {
    const VoxelBox edited = dice.box(-60, 20, 50);
    if (dice.one_in(2)) {
      carve(studio.grid, edited);
    } else {
      test::fill(studio.grid, edited, studio.look(dice.one_in(3) ? "glass" : "wood"));
    }
    if (round % 5 == 4) studio.grid.erase(studio.grid.resident().back());
    if (round == 20) test::fill(studio.grid, {{3000, 0, 0}, {3010, 9, 9}}, studio.look("wood"));
    studio.renderer().set_world(studio.grid);
    if (round == 0) studio.show();
    compare_with_cpu(studio, random_rays(dice, edited.grown(30), 1000));
  }
}

TEST_CASE("an edit uploads its own bricks and no others") {
  Studio studio;
  Dice dice(3);
  studio.grid = test::random_grid(dice, studio.catalog.materials, {}, 4);
  bricks_in(voxels_of(ChunkCoord{})).for_each([&](BrickCoord at) {
    studio.grid.edit({}).fill(slot_of(at), dice.mask(), studio.look("brick"));
  });
  studio.show();
  const auto upload = [&] {
    const std::uint64_t before = studio.renderer().memory().bytes_uploaded;
    studio.renderer().set_world(studio.grid);
    must(studio.renderer().upload({}));
    return studio.renderer().memory().bytes_uploaded - before;
  };
  CHECK(upload() > 50'000);
  CHECK(upload() == 0);
  carve(studio.grid, {{9, 9, 9}, {14, 14, 14}});
  CHECK(upload() < 4000);  // One brick, and the chunk's table of 2 kB.

  const std::size_t settled = studio.renderer().memory().brick_bytes;
  for (int round = 0; round < 400; ++round) {
    studio.grid.edit({}).remove(round, dice.mask());
    upload();
  }
  CHECK(studio.renderer().memory().brick_bytes < 2 * settled);
  studio.grid = {};
  upload();
  CHECK(studio.renderer().memory().brick_bytes == 2048);  // The sector of air.
}

TEST_CASE("rays find the nearest of the world and its moving pieces") {
  Studio studio;
  Dice dice(4);
  studio.grid = test::random_grid(dice, studio.catalog.materials, {}, 10);
  studio.show();
  std::vector<MovingPiece> pieces;
  for (std::uint64_t id = 10; id < 16; ++id) {
    pieces.push_back({id});
    pieces.back().voxels.put(ChunkCoord::of(dice.point(-2000, 2000)),
                             test::random_chunk(dice, studio.catalog.materials));
  }
  for (int round = 0; round < 3; ++round) {
    for (MovingPiece& piece : pieces) {
      const VoxelBox own = piece.voxels.bounds();
      carve(piece.voxels, dice.box(0, 40, 20).moved(own.min.vec()));
      piece.axes = glm::rotate(glm::dmat4(1), dice.real(0, 6), dice.vector(0.1, 1));
      piece.position = dice.vector(-10, 10) - piece.axes * glm::dvec3(own.min.vec()) * Studio::voxel_size;
    }
    pieces.erase(pieces.begin());
    studio.renderer().set_pieces(pieces);
    compare_with_cpu(studio, random_rays(dice, studio.grid.bounds(), 3000), pieces);
  }
}

TEST_CASE("a scene that is too large gets coarser far from the eye, and stays exact near it") {
  Studio studio({.memory_budget = 300'000});
  constexpr int length = 200 * chunk_edge;
  test::fill(studio.grid, {{0, 0, 0}, {length, 3, 64}}, studio.look("soil"));
  for (const int x : {30, length - 30}) carve(studio.grid, {{x, 0, 30}, {x + 1, 3, 31}});
  const auto drop_at = [&](double x) {
    const Ray ray{{x + 0.5, 20, 30.5}, {0, -1, 0}};
    return must(studio.renderer().pick({&ray, 1}))[0];
  };
  studio.show();
  for (const auto& [near, far] : {std::pair(30, length - 30), std::pair(length - 30, 30)}) {
    must(studio.renderer().upload({near * Studio::voxel_size, 1, 3}));
    const GpuMemoryUse memory = studio.renderer().memory();
    CHECK(memory.brick_bytes <= 300'000);
    CHECK(memory.chunks == 200);
    CHECK(memory.exact_chunks < 100);
    CHECK(!drop_at(near));
    CHECK(drop_at(far).value().distance == Approx(16.5).margin(0.51));
  }
}

TEST_CASE("a chunk that is no longer resident stays in sight, coarsely, until it is known to be air") {
  Studio studio;
  test::fill(studio.grid, {{0, 0, 0}, {64, 4, 64}}, studio.look("soil", Color::hex(0xff0000)));
  const Camera camera{{3, 9, 3}, {3, 0, 3}};
  const auto middle = [&] {
    return test::pixel_of(studio.draw(camera, {.size = {8, 8}, .view = View::albedo}).picture, 4, 4);
  };
  CHECK(middle() == Color::hex(0xff0000));
  studio.grid.put({}, nullptr);
  CHECK(middle() == Color::hex(0xff0000));
  CHECK(studio.renderer().memory().exact_chunks == 0);
  studio.grid.erase({});
  CHECK(middle() != Color::hex(0xff0000));
}

TEST_CASE("a package that is too large for the host's memory is shown whole, and exactly near the eye") {
  test::PackageBuilder builder;
  builder.box({{0, 0, 0}, {40 * chunk_edge, 4, 64}});
  Studio studio;
  must(show_ledger(studio.renderer(), builder.state().ledger, {}, 20'000));
  const Ray far{{2000.5, 10, 30.5}, {0, -1, 0}};
  CHECK(must(studio.renderer().pick({&far, 1}))[0].value().distance == Approx(6));
  const GpuMemoryUse memory = studio.renderer().memory();
  CHECK(memory.chunks == 40);
  CHECK(memory.exact_chunks > 0);
  CHECK(memory.exact_chunks < 20);
}

}  // namespace brickyard::preview
