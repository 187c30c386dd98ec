#include <catch2/catch.hpp>

#include "runtime/mesh/grid_changes.hpp"
#include "tests/fixtures/grids.hpp"
#include "tests/fixtures/random_worlds.hpp"
#include "tests/runtime/mesh/plain_mesh.hpp"

namespace brickyard::test {
namespace {

MeshSet::LevelOf random_levels(Dice& dice) {
  return [salt = dice.bits()](ChunkCoord at) { return Dice(std::hash<ChunkCoord>()(at) + salt).between(0, 3); };
}

/// Whether a voxel is within what the mesh of its chunk shows as solid.
class Bulk {
 public:
  Bulk(const Grid& grid, MeshSet::LevelOf level_of) : grid_(grid), level_of_(std::move(level_of)) {}

  bool operator()(VoxelCoord at) {
    const Chunk* chunk = grid_.find(chunk_of(at)).chunk;
    if (!chunk) return false;
    auto [known, is_new] = levels_.try_emplace(chunk_of(at));
    if (is_new) known->second = level_of_(chunk_of(at));
    const int size = 1 << known->second;
    const VoxelCoord first = VoxelCoord::of(at.vec() & -size);
    return (chunk->occupancy(slot_of(at)) & BrickMask::of({first, first + glm::ivec3(size)}, brick_of(at))).any();
  }

 private:
  const Grid& grid_;
  MeshSet::LevelOf level_of_;
  std::map<ChunkCoord, int> levels_;
};

}  // namespace

TEST_CASE("meshes that follow edits at chunk corners equal a full remesh") {
  Dice dice(GENERATE(1, 2));
  Grid grid = random_scene(dice, 5);
  MeshSet set(mesh_materials());
  MeshSet::LevelOf levels;
  std::map<MeshSection, SectionMesh> uploaded;
  for (int step = 0; step < 80; ++step) {
    const VoxelBox box = dice.box(-2, 1, 2).moved(dice.point(0, 1) * (dice.one_in(3) ? 32 : 0));
    if (dice.one_in(2)) {
      fill(grid, box, {static_cast<MaterialId>(dice.between(0, 4))});
    } else {
      bricks_in(box).for_each(
          [&](BrickCoord at) { grid.edit(chunk_of(at)).remove(slot_of(at), BrickMask::of(box, at)); });
    }
    set.mark(box);
    if (step >= 40 && step % 10 == 0) levels = random_levels(dice);
    for (const MeshSection& section : set.update(grid, levels)) {
      uploaded.erase(section);
      if (set.meshes().contains(section)) uploaded[section] = set.meshes().at(section);
    }
    MeshSet full(mesh_materials());
    full.update(grid, levels);
    REQUIRE((uploaded == full.meshes()));
  }
  CHECK(set.update(grid, levels).empty());
}

TEST_CASE("a world's dirty sections are all that its meshes need to follow") {
  Dice dice(3);
  const Scaffold scaffold(dice, 40);
  World world(scaffold.builder().state());
  std::ignore = world.pin(world.state()->ledger.bounds().grown(200));
  world.finish();
  MeshSet set(world.catalog().materials);
  set.update(world.grid());
  std::size_t remade = 0;
  for (int step = 0; step < 40; ++step) {
    REQUIRE(world.submit(scaffold.random_command(dice)));
    for (const SectionCoord section : world.finish().dirty) set.mark(section);
    remade += set.update(world.grid()).size();
    MeshSet full(world.catalog().materials);
    full.update(world.grid());
    REQUIRE((set.meshes() == full.meshes()));
  }
  CHECK(remade > 10);
}

TEST_CASE("meshes that follow a world's events and an eye equal a full remesh") {
  Dice dice(GENERATE(1, 2));
  PackageBuilder level;  // It crosses into other regions at 0 and at 1024.
  for (int x = -192; x < 1200; x += 64) level.box({{x, 0, 0}, {x + (x == 960 ? 64 : dice.between(60, 64)), 2, 2}});
  level.box({{1100, 0, -200}, {1101, 1, -199}}).box({{0, 0, -300}, {1, 1, -299}});
  World world(level.state());
  MeshSet set(world.catalog().materials);
  std::map<MeshSection, SectionMesh> uploaded;
  glm::dvec3 eye(900, 0, 200);
  double reach = 100;
  for (int step = 0; step < 120; ++step) {
    eye = dice.one_in(20) ? glm::dvec3(dice.real(-200, 1200), 0, dice.real(0, 200)) : eye + dice.vector(-30, 30);
    if (dice.one_in(10)) reach = dice.one_in(4) ? HUGE_VAL : dice.real(20, 120);
    REQUIRE(world.set_viewers({{eye * world.catalog().voxel_size, dice.real(1, 16)}}));
    if (const VoxelBox box = dice.box(-2, 2, 90).moved({dice.between(-200, 1200), 0, 0}); dice.one_in(4)) {
      REQUIRE(world.submit(Carve{box}));
    } else if (dice.one_in(8)) {
      REQUIRE(world.submit(Place{box.intersection({{-999, 0, 0}, {9999, 2, 2}}), level.look("wood"), true}));
    }
    GridChanges changes;
    changes.add(dice.one_in(2) ? world.finish() : world.update({}));
    const bool hurried = dice.one_in(3);
    for (const MeshSection& section : set.follow(world.grid(), changes, eye, reach, [&] { return hurried; })) {
      uploaded.erase(section);
      if (set.meshes().contains(section)) uploaded[section] = set.meshes().at(section);
    }
    if (hurried) continue;
    MeshSet full(world.catalog().materials);
    full.update(world.grid(), [&](ChunkCoord at) { return level_of_detail(at, eye, reach); });
    // A mesh that was made beside a chunk is kept when that is dropped.
    REQUIRE(std::ranges::equal(uploaded, full.meshes(), [](const auto& kept, const auto& fresh) {
      return kept.first == fresh.first && (kept.second == fresh.second || !fresh.second.complete);
    }));
  }
}

TEST_CASE("only the chunks near another level are due when the eye has moved") {
  DetailWatch detail;
  detail.move({}, 1000);
  for (int x = 0; x < 100; ++x) std::ignore = detail.watch({x, 0, 0});
  CHECK(!detail.due());
  detail.move({30, 0, 0}, 1000);
  std::map<int, int> levels;
  while (const std::optional<ChunkCoord> due = detail.due()) levels[due->x] = detail.watch(*due);
  CHECK(levels == std::map<int, int>{{16, 0}, {31, 1}});
}

TEST_CASE("meshes that run out of time catch up later, whatever happens meanwhile") {
  Dice dice(4);
  Grid grid = random_scene(dice, 5);
  MeshSet set(mesh_materials()), full(mesh_materials());
  MeshSet::LevelOf levels;
  std::map<MeshSection, SectionMesh> uploaded;
  int late = 0;
  for (int step = 0; step < 60 || set.behind(); ++step) {
    if (step < 60 && step % 6 == 0) {
      const VoxelBox box = dice.box(-3, 1, 3);
      fill(grid, box, {static_cast<MaterialId>(dice.between(0, 4))});
      set.mark(box);
      levels = random_levels(dice);
    }
    for (const MeshSection& section : set.update(grid, levels, [&] { return dice.one_in(2); })) {
      uploaded.erase(section);
      if (set.meshes().contains(section)) uploaded[section] = set.meshes().at(section);
    }
    late += set.behind() ? 1 : 0;
  }
  full.update(grid, levels);
  CHECK((uploaded == full.meshes()));
  CHECK(late > 20);
}

TEST_CASE("a mesh beside a chunk that is not resident is made again when that arrives") {
  Grid grid;
  fill(grid, {{60, 0, 0}, {70, 2, 2}}, {});
  const auto later = grid.share({1, 0, 0});
  grid.put({1, 0, 0}, nullptr);
  MeshSet set(mesh_materials());
  const MeshSection near = MeshSection::at({1, 0, 0}), far = MeshSection::at({2, 0, 0});
  set.update(grid);
  CHECK((!set.meshes().at(near).complete && set.meshes().at(near).opaque.size() == 6));

  grid.put({1, 0, 0}, later);
  CHECK(set.update(grid) == std::vector{near, far});
  CHECK((set.meshes().at(near).complete && set.meshes().at(near).opaque.size() == 5));

  grid.put({1, 0, 0}, nullptr);
  CHECK(set.update(grid) == std::vector{far});
}

TEST_CASE("no mix of levels has a crack, or a face with nothing behind it") {
  Dice dice(GENERATE(range(0, 3)));
  const Grid grid = random_scene(dice, 2);
  const MeshSet::LevelOf levels = random_levels(dice);
  MeshSet set(mesh_materials());
  set.update(grid, levels);
  const UnitFaces drawn = drawn_faces(set);
  Bulk solid(grid, levels);
  int cracks = 0;
  grid.bounds().grown(8).for_each([&](VoxelCoord at) {
    if (!solid(at)) return;
    for (const Face face : all_faces) cracks += !solid(at + normal_of(face)) && !drawn.contains({at, face});
  });
  CHECK(cracks == 0);
  CHECK(std::ranges::all_of(drawn, [&](const auto& face) { return solid(face.first.first); }));
}

TEST_CASE("a far wall keeps its paint on each side, its windows and its thin parts") {
  Grid grid;
  fill(grid, {{0, 0, 2}, {64, 64, 3}}, {stone});
  fill(grid, {{8, 8, 2}, {16, 16, 3}}, {glass});
  Chunk& chunk = grid.edit({});
  chunk.filled().for_each([&](int slot) {
    if (slot != 9) chunk.put_veneer({static_cast<std::uint16_t>(slot), Face::neg_z, {turf}, BrickMask::full()});
  });
  SectionMesh mesh;
  Mesher(mesh_materials()).build(grid, MeshSection::coarse({}, GENERATE(1, 2, 3)), mesh);
  CHECK((mesh.opaque.size() == 16 && mesh.transparent.size() == 2));
  for (const Quad& quad : mesh.opaque) CHECK(quad.material == (quad.facing == Facing::neg_z ? turf : stone));
}

TEST_CASE("detail halves with each doubling of distance") {
  const auto level = [](double x) { return level_of_detail({}, {64 + x, 9, 9}, 100); };
  CHECK(std::array{level(-9), level(100), level(101), level(399), level(401), level(1e9)} ==
        std::array{0, 0, 1, 2, 3, 3});
}

}  // namespace brickyard::test
