#include <array>
#include <cmath>

#include <catch2/catch.hpp>

#include "tests/fixtures/random_voxels.hpp"
#include "tests/fixtures/worlds.hpp"
#include "tests/runtime/c/yard.hpp"

namespace brickyard::test {
namespace {

by_hit swept(by_world world, by_sweep sweep) {
  sweep.size = sizeof sweep;
  by_hit hit;
  by::check(by_world_sweep(world, &sweep, &hit));
  return hit;
}

by_hit_kind sight(by_world world, const by_ray& ray) {
  by_hit_kind kind{};
  by::check(by_world_test_rays(world, &ray, 1, &kind));
  return kind;
}

bool is_resident(by_world world, by_box box) {
  bool resident = false;
  by::check(by_world_is_resident(world, box, &resident));
  return resident;
}

TEST_CASE("C reads the level, its voxels and what rays and sweeps meet") {
  const by::World world = loaded();
  by_level level;
  by::check(by_world_get_level(world, &level));
  const auto name = [&](int material) { return std::string(level.materials[material].name); };
  CHECK(level.lights[0].kind == BY_LIGHT_SPOT);
  CHECK(level.lights[0].angle == Approx(1.5708));
  REQUIRE(level.markers[0].property_count == 2);
  CHECK(level.markers[0].properties[0].number == 2);
  CHECK(std::string(level.markers[0].properties[1].text) == "red");
  CHECK(level.markers[0].properties[1].kind == BY_PROPERTY_TEXT);
  by_textures textures;
  by::check(by_world_get_textures(world, &textures));
  CHECK(textures.pixels[2] == 3);
  by_memory memory;
  by::check(by_world_get_memory(world, &memory));
  CHECK(memory.resident_chunks == 4);
  by_voxel voxel;
  by::check(by_world_get_voxel(world, BY_NO_DEBRIS, {-0.43, 0.07, -0.43}, &voxel));
  CHECK(name(voxel.material) == "glass");
  by::check(by_world_get_voxel(world, BY_NO_DEBRIS, {-0.43, 0.11, -0.43}, &voxel));
  CHECK(!voxel.solid);

  const std::array<by_ray, 2> rays = {{{{1, 1, 2}, {0, 0, -9}, 5}, {{1, 1, 2}, {0, 1, 0}, 5}}};
  std::array<by_hit, 2> hits;
  by::check(by_world_cast_rays(world, rays.data(), 2, hits.data()));
  CHECK(hits[0].distance == Approx(1.9));
  CHECK(hits[0].position.z == Approx(0.1));
  CHECK(hits[0].normal.z == 1);
  CHECK(name(hits[0].material) + " under " + name(hits[0].surface_material) == "wood under tile");
  CHECK(hits[1].kind == BY_HIT_NONE);
  hits[0] = swept(
      world, {.shape = BY_SHAPE_CAPSULE, .from = {1, 1, 2}, .to = {1, 1.2, 2}, .radius = 0.25, .motion = {0, 0, -4}});
  CHECK(hits[0].distance == Approx(1.65).margin(1e-4));
  CHECK(swept(world, {.box = {{1, 1, -1}, {1.1, 1.1, 1}}}).kind == BY_HIT_INSIDE);

  std::uint32_t count = 0;
  by::check(by_world_list_bricks(world, BY_NO_DEBRIS, {}, nullptr, 0, &count));
  CHECK(count == 16 + 4 * 3);
  std::vector<by_brick> bricks(1);
  by::check(by_world_list_bricks(world, BY_NO_DEBRIS, {}, bricks.data(), 1, &count));
  CHECK(bricks[0].cells[2] == 0xff);
  CHECK(name(bricks[0].voxels[8].material) == "wood");
  CHECK((bricks[0].voxels[0].anchor && bricks[0].voxels[8].solid && !bricks[0].voxels[511].solid));
  by_veneer veneer;
  by::check(by_world_list_veneers(world, BY_NO_DEBRIS, {}, &veneer, 1, &count));
  CHECK(name(veneer.material) == "tile");
  by_box box;
  by::check(by_world_list_boxes(world, BY_NO_DEBRIS, {0, 1, 0}, &box, 1, &count));
  CHECK(count == 1);
  CHECK(box.max.y == Approx(1.65));
}

TEST_CASE("a ray that ignores what is soft passes through water, and another stops at it") {
  test::PackageBuilder pond;
  pond.catalog.materials.put({.name = "water", .form = Form::fluid});
  const Bytes bytes = pond.box({{0, 0, 0}, {4, 1, 4}}).box({{0, 1, 0}, {4, 5, 4}}, "water").bytes();
  auto def = by::defaults<by_world_def>();
  def.package = {.bytes = bytes.data(), .length = bytes.size()};
  const std::array<by_ray, 2> rays = {{{{0.1, 1, 0.1}, {0, -1, 0}, 5}, {{0.1, 1, 0.1}, {0, -1, 0}, 5, {.soft = true}}}};
  std::array<by_hit, 2> hits;
  by::check(by_world_cast_rays(loaded(def), rays.data(), 2, hits.data()));
  CHECK((hits[0].voxel.y == 4 && hits[1].voxel.y == 0));
  CHECK(sight(loaded(def), {{0.1, 1, 0.1}, {0, -1, 0}, 0.9}) == BY_HIT_SURFACE);
  CHECK(sight(loaded(def), {{0.1, 1, 0.1}, {0, -1, 0}, 0.9, {.soft = true}}) == BY_HIT_NONE);
  CHECK(sight(loaded(def), rays[1]) == BY_HIT_SURFACE);
}

TEST_CASE("a line of sight is blocked just where a ray has a hit") {
  const by::World world = loaded();
  run(world, cut_wall);
  Dice dice(1);
  const auto within = [&](double low, double high) {
    const glm::dvec3 vector = dice.vector(low, high);
    return by_vec3{vector.x, vector.y, vector.z};
  };
  std::vector<by_ray> rays(500);
  for (by_ray& ray : rays) ray = {within(0.1, 1.5), within(-1, 1), dice.real(0.1, 3), {.all_debris = dice.one_in(4)}};
  std::vector<by_hit> hits(rays.size());
  std::vector<by_hit_kind> kinds(rays.size());
  by::check(by_world_cast_rays(world, rays.data(), 500, hits.data()));
  by::check(by_world_test_rays(world, rays.data(), 500, kinds.data()));
  CHECK(std::ranges::equal(kinds, hits, {}, {}, &by_hit::kind));
  CHECK(std::ranges::count(kinds, BY_HIT_NONE) > 100);
  CHECK(std::ranges::count(hits, 1, &by_hit::debris) > 5);
  rays[7].direction = {};
  CHECK(by_world_test_rays(world, rays.data(), 500, kinds.data()) == BY_BAD_INPUT);
  CHECK_THAT(by_last_error(), Catch::StartsWith("by_world_test_rays: ray 7: `direction`"));
}

TEST_CASE("a place is resident once it is pinned, and a line of sight looks past one that is not") {
  const by_world_def def = yard_def();
  by::World world;
  by::check(by_world_create(&def, world.put()));
  const by_box origin{}, all{{-1e9, -1e9, -1e9}, {1e9, 1e9, 1e9}};
  CHECK(!is_resident(world, origin));
  CHECK(is_resident(world, {{0, 50, 0}, {1, 51, 1}}));
  by::check(by_world_set_pins(world, &origin, 1));
  by::check(by_world_wait(world, nullptr));
  CHECK((is_resident(world, origin) && is_resident(world, {{0, 0, 0}, {3, 3, 3}})));
  CHECK((!is_resident(world, {{-1, 0, 0}, {3, 3, 3}}) && !is_resident(world, all)));
  CHECK(is_resident(loaded(), all));
  CHECK(sight(world, {{1, 1, -1}, {0, 0, 1}, 2}) == BY_HIT_SURFACE);
  CHECK(sight(world, {{2, 1, -1}, {0, 0, 1}, 2}) == BY_HIT_NOT_RESIDENT);
  bool resident = false;
  CHECK(by_world_is_resident(world, {{0, NAN, 0}, {}}, &resident) == BY_BAD_INPUT);
  CHECK(by_world_is_resident(world, origin, nullptr) == BY_BAD_INPUT);
}

TEST_CASE("rays, sweeps and characters pass through the debris that they ignore") {
  const by::World world = loaded();
  const std::uint64_t id = run(world, cut_wall).debris_made[0];
  const auto [ignore, ignored] = GENERATE_COPY(table<by_filter, bool>({{by_filter{}, false},
                                                                       {by_filter{.debris = id}, true},
                                                                       {by_filter{.debris = id + 1}, false},
                                                                       {by_filter{.chip_voxels = 1024}, true},
                                                                       {by_filter{.chip_voxels = 1023}, false},
                                                                       {by_filter{.all_debris = true}, true}}));
  const std::uint64_t met = ignored ? BY_NO_DEBRIS : id;
  CHECK(first_hit(world, {1, 1, 1}, {0, 0, -1}, ignore).debris == met);
  CHECK(swept(world, {.box = {{1, 1, 1}, {1.1, 1.1, 1.1}}, .motion = {0, 0, -2}, .ignore = ignore}).debris == met);
  const by_character_def def{.size = sizeof def, .feet = {0.8, 0.05, 1}};
  const by_character_input ahead{.size = sizeof ahead, .z = -1, .ignore = ignore};
  by::Character character;
  by_character_pose pose;
  by::check(by_character_create(&def, character.put()));
  by::check(by_character_move(character, world, &ahead, 0.5, &pose));
  CHECK((pose.feet.z < 0) == ignored);
}

TEST_CASE("a character walks up to a wall, and its copy stays behind") {
  const by::World world = loaded();
  const by_character_def def{.size = sizeof def, .feet = {0.8, 0.3, 2}, .width = 0.6};
  by::Character character, copy;
  by::check(by_character_create(&def, character.put()));
  by::check(by_character_copy(character, copy.put()));
  const by_character_input ahead{.size = sizeof ahead, .z = -1};
  by_character_pose pose;
  by::check(by_character_move(character, world, &ahead, 1, &pose));
  CHECK(pose.feet.z == Approx(0.4).margin(1e-4));
  CHECK(pose.grounded);
  CHECK(pose.underfoot != BY_NO_MATERIAL);
  by::check(by_character_get_pose(copy, &pose));
  CHECK(pose.feet.z == 2);
  by::check(by_character_set_motion(character, {-1, 0.05, 2}, {0, 4, 0}));
  by::check(by_character_move(character, world, &ahead, 0.25, &pose));
  CHECK(pose.feet.x == -1);
  CHECK(pose.feet.y == Approx(0.55).margin(0.05));

  const by_character_def child{.size = sizeof child, .height = 0.8}, odd{.size = sizeof odd, .crouch_height = 3};
  CHECK(by_character_create(&child, copy.put()) == BY_OK);
  CHECK(by_character_create(&odd, copy.put()) == BY_BAD_INPUT);
}

}  // namespace
}  // namespace brickyard::test
