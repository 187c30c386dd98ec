#include "runtime/character/character.hpp"

#include <catch2/catch.hpp>

#include "tests/fixtures/grids.hpp"
#include "tests/runtime/character/plain_overlap.hpp"

namespace brickyard::test {
namespace {

constexpr double hair = 1e-5, frame = 1.0 / 60;
constexpr CharacterInput east{.heading = {1, 0}};

/// Voxels of 5 cm, and a floor whose top is at zero.
struct Yard {
  Catalog catalog{.materials = MaterialTable(built_in_materials())};
  Grid grid;
  std::vector<PosedPiece> pieces;
  Character character{{0, 0, 0}};

  Yard() {
    catalog.materials.put({.name = "grass", .form = Form::billboard});
    add({{-200, -1, -200}, {200, 0, 200}});
  }
  [[nodiscard]] Obstacles obstacles() const { return {catalog, grid, pieces}; }
  [[nodiscard]] Look look(std::string_view material) const {
    return catalog.materials.look(*catalog.materials.find(material));
  }
  void add(const VoxelBox& box, std::string_view material = "concrete") { fill(grid, box, look(material)); }
  void add_piece(const std::vector<VoxelBox>& boxes, const Pose& pose) {
    Grid voxels;
    for (const VoxelBox& box : boxes) fill(voxels, box, look("wood"));
    pieces.push_back({make_debris(DebrisId{pieces.size()}, voxels, catalog), pose});
  }
  /// A wall across the way east, from 1 m to `end` voxels, with a hole.
  void add_wall(int end, int low, int high, int left, int right) {
    add({{20, 0, -60}, {end, 60, left}});
    add({{20, 0, right}, {end, 60, 60}});
    add({{20, 0, left}, {end, low, right}});
    add({{20, high, left}, {end, 60, right}});
  }
  glm::dvec3 run(const CharacterInput& input, double seconds) {
    for (int left = static_cast<int>(std::round(seconds / frame)); left > 0; --left)
      character.move(obstacles(), input, frame);
    return character.feet();
  }

  /// Boxes and single voxels on both sides of the corner of eight chunks, and turned pieces among them.
  void clutter(Dice& dice, int reach, int boxes) {
    for (int made = 0; made < boxes; ++made) {
      VoxelBox box = dice.box(-reach, reach, dice.one_in(3) ? 1 : 12);
      add(box.moved({0, -box.min.y / 2, 0}), dice.one_in(8) ? "grass" : "brick");
    }
    for (const int side : {6, 7, 8, 20}) {
      add_piece({dice.box(-5, 0, side), dice.box(-5, 0, side), {{}, {side, 1, side}}},
                {random_rotation(dice), dice.vector(-0.05, 0.05) * glm::dvec3(reach, reach / 5, reach)});
    }
  }
};

UprightBox moved(UprightBox box, glm::dvec3 by) { return {box.centre + by, box.half_size}; }
Capsule moved(Capsule capsule, glm::dvec3 by) { return {capsule.from + by, capsule.to + by, capsule.radius}; }

/// Returns whether it hit something on its way.
bool check_sweep(const Obstacles& obstacles, const auto& shape, glm::dvec3 motion) {
  const SweepHit hit = sweep(obstacles, shape, motion);
  REQUIRE(plainly_overlaps(obstacles, shape, 0) == hit.began_inside);
  if (hit.began_inside) return false;
  for (int step = 1; step <= 12; ++step) {
    REQUIRE_FALSE(plainly_overlaps(obstacles, moved(shape, motion * hit.fraction * (step / 12.0)), -hair));
  }
  if (!hit.blocked()) return false;
  const auto stopped = moved(shape, motion * hit.fraction);
  REQUIRE(plainly_overlaps(obstacles, moved(stopped, -hit.normal * hair), hair));
  REQUIRE(glm::dot(hit.normal, motion) < 0);
  REQUIRE_FALSE(sweep(obstacles, stopped, hit.normal * 1e-4).blocked());
  REQUIRE(hit.surface(obstacles).has_value() == (hit.outcome == RayOutcome::hit));
  return true;
}

TEST_CASE_METHOD(Yard, "sweeps of boxes and capsules agree with a test of each voxel") {
  Dice dice(6);
  clutter(dice, 24, 30);
  add({{-10, 0, -80}, {10, 10, -70}});
  grid.put({0, 0, -2}, nullptr);
  int hits = 0;
  for (int round = 0; round < 600; ++round) {
    CAPTURE(round);
    const glm::dvec3 at = dice.vector(-1, 1) * glm::dvec3(1.3, 0.5, 1.3) + glm::dvec3(0, 0.5, round % 10 == 0 ? -2 : 0);
    glm::dvec3 motion = dice.vector(-1.5, 1.5);
    if (dice.one_in(3)) motion[dice.between(0, 2)] = 0;
    const Capsule capsule{at, dice.one_in(5) ? at : at + dice.vector(-0.2, 0.2), dice.real(0.01, 0.15)};
    hits += check_sweep(obstacles(), UprightBox{at, dice.vector(0.01, 0.2)}, motion) ? 1 : 0;
    hits += check_sweep(obstacles(), capsule, motion) ? 1 : 0;
  }
  CHECK(hits > 300);
}

TEST_CASE_METHOD(Yard, "a sweep finds one voxel at any speed, and refuses no number") {
  const Capsule ball{{0, 5000, 0}, {0, 5000, 0}, 0.1};
  CHECK(sweep(obstacles(), ball, {0, -10000, 0}).fraction == Approx(0.49999).epsilon(1e-9));
  CHECK(sweep(obstacles(), UprightBox{{0, 5000, 0}}, {0, -10000, 0}).fraction == Approx(0.5));
  for (const double odd : {HUGE_VAL, std::nan(""), 1e300}) {
    CHECK_FALSE(sweep(obstacles(), ball, {0, -odd, 0}).blocked());
    CHECK_FALSE(sweep(obstacles(), UprightBox{{odd, 0, 0}, {1, 1, 1}}, {0, -1, 0}).blocked());
    character.move(obstacles(), {.heading = {odd, 0}}, odd);
    CHECK(glm::length(character.feet()) < hair);
  }
}

TEST_CASE_METHOD(Yard, "a seeded random walk never ends inside a voxel") {
  const int seed = GENERATE(1, 2, 3, 4);
  Dice dice(seed);
  clutter(dice, 50, 90);
  for (const int side : {-61, 60}) {
    add({{side, 0, -61}, {side + 1, 200, 61}});
    add({{-61, 0, side}, {61, 200, side + 1}});
  }
  CharacterInput input;
  double walked = 0;
  for (int step = 0; step < 1500; ++step) {
    CAPTURE(seed, step);
    if (dice.one_in(15)) input = {dice.vector(-1.5, 1.5), dice.one_in(2), dice.one_in(4), dice.one_in(5)};
    if (dice.one_in(100)) pieces[0].pose = {random_rotation(dice), character.feet() + dice.vector(0, 0.4)};
    if (dice.one_in(300)) add(dice.box(-4, 4, 6).moved(character.feet() / catalog.voxel_size));
    const glm::dvec3 before = character.feet();
    character.move(obstacles(), input, dice.real(0.002, 0.05));
    walked += glm::distance(before, character.feet());
    REQUIRE_FALSE(plainly_overlaps(obstacles(), character.box(), -hair));
    REQUIRE_FALSE(plainly_overlaps(obstacles(), UprightBox{character.eye()}, 0.01));
    REQUIRE(character.feet().y > -hair);
    REQUIRE(std::max(std::abs(character.feet().x), std::abs(character.feet().z)) < 3);
  }
  CHECK(walked > 30);
}

TEST_CASE_METHOD(Yard, "a character slides along a wall at full speed, past every seam of bricks and chunks") {
  add({{-200, 0, 4}, {200, 50, 5}});
  add({{-100, 0, -9}, {-60, 9, 4}}, "grass");
  character = Character({-9, 0, 0});
  const CharacterInput slanting{.heading = {0.8, 0.6}};
  double x = run(slanting, 1).x;
  while (x < 9) {
    const glm::dvec3 feet = run(slanting, frame);
    REQUIRE(feet.x - std::exchange(x, feet.x) == Approx(0.8 * 3.2 * frame));
    REQUIRE(std::abs(feet.y) + std::abs(feet.z) < hair);
  }
}

TEST_CASE_METHOD(Yard, "a character takes stairs up and down, and feels what it stands on") {
  for (int step = 0; step < 10; ++step) add({{20 + 5 * step, 0, -20}, {200, 4 + 4 * step, 4}}, "wood");
  add({{0, 0, 4}, {200, 90, 5}});
  CHECK(run({.heading = {1, 0.3}}, 1.6).y == Approx(2));
  CHECK(character.underfoot().value().look() == look("wood"));
  while (character.feet().x > 0.5) {
    run({.heading = {-1, 0}}, frame);
    REQUIRE(character.grounded());
  }
  CHECK(character.underfoot().value().look() == look("concrete"));
}

TEST_CASE_METHOD(Yard, "a character climbs slopes but not cliffs, and jumps onto what is too high to step on") {
  SECTION("a slope") {
    const int rise = GENERATE(1, 4);
    for (int x = 0; x < 40; ++x) add({{20 + x, 0, -20}, {200, rise * (x + 1), 20}});
    CHECK(run(east, 2).y == Approx(rise == 1 ? 2 : 0).margin(hair));
  }
  SECTION("a ledge") {
    add({{20, 0, -20}, {200, 20, 20}});
    CHECK(run(east, 1).x == Approx(0.8));
    run({.heading = {1, 0}, .jump = true}, frame);
    CHECK(run(east, 1).y == Approx(1));
  }
  SECTION("a jump") {
    run({}, frame);
    double top = run({.jump = true}, frame).y;
    while (!character.grounded()) top = std::max(top, run({}, frame).y);
    CHECK(top == Approx(character.settings().jump_height).margin(0.002));
  }
}

TEST_CASE_METHOD(Yard, "a crouching character finds its way into a duct of its own size, and stands up beyond it") {
  add_wall(60, 1, 9, -2, 6);
  CHECK(run(east, 1).x == Approx(0.8));
  CHECK(run({.heading = {1, 0}, .crouch = true}, 1).x > 1.5);
  run({}, 0.5);
  CHECK(character.stance() == Stance::crouching);
  CHECK(character.eye().y < 0.45);
  CHECK(run(east, 2).x > 4);
  CHECK(character.stance() == Stance::standing);
}

TEST_CASE_METHOD(Yard, "a sprint is faster than a walk, and a slide carries on under a beam") {
  add({{20, 15, -60}, {30, 60, 60}});
  character = Character({-6, 0, 0});
  run({.heading = {1, 0}, .sprint = true}, 1);
  CHECK(character.velocity().x == Approx(6));
  run({.crouch = true}, frame);
  CHECK(character.stance() == Stance::sliding);
  CHECK(run({.crouch = true}, 2).x > 3);
  CHECK(character.stance() == Stance::crouching);
}

TEST_CASE_METHOD(Yard, "debris stops a character, and carries one up its slope") {
  const double degrees = GENERATE(20.0, 75.0), c = std::cos(glm::radians(degrees)), s = std::sin(glm::radians(degrees));
  add_piece({{{0, -2, -20}, {60, 0, 20}}}, {{c, s, 0, -s, c, 0, 0, 0, 1}, {1, 0, 0}});
  const glm::dvec3 feet = run(east, 1);
  CHECK(character.grounded());
  CHECK(feet.y == Approx((feet.x - 0.8) * s / c).margin(1e-4));
  CHECK((feet.x > 2.5) == (degrees < 45));
  CHECK(character.underfoot().value().look() == look(degrees < 45 ? "wood" : "concrete"));
}

TEST_CASE_METHOD(Yard,
                 "a chunk that is not resident is a wall and a floor, and one that holds a character stops time") {
  add({{190, 0, 190}, {191, 64, 191}});
  character = Character({1, 0, 1});
  grid.put({0, -1, 0}, nullptr);
  grid.put({1, 0, 0}, nullptr);
  CHECK(glm::distance(run(east, 2), glm::dvec3(3, 0, 1)) < hair);
  CHECK(character.grounded());
  CHECK_FALSE(character.underfoot());
  character = Character({4, 1, 1});
  CHECK(run(east, 1) == glm::dvec3(4, 1, 1));
}

}  // namespace
}  // namespace brickyard::test
