#include <cmath>
#include <cstring>
#include <thread>

#include <brickyard/brickyard.hpp>
#include <catch2/catch.hpp>

#include "tests/fixtures/worlds.hpp"

namespace brickyard::test {
namespace {

/// A floor whose top is at 5 cm, and on it a wall of 1.6 by 1.6 m whose tiled front is at z = 0.1 m.
const Bytes& yard() {
  static const Bytes bytes = [] {
    PackageBuilder level;
    level.box({{-64, 0, -64}, {64, 1, 64}}).box({{0, 1, 0}, {32, 33, 2}}, "wood");
    level.veneer({{0, 1, 1}, {32, 33, 2}}, Face::pos_z, "tile").box({{-9, 1, -9}, {-8, 2, -8}}, "glass");
    level.catalog.lights.push_back({.name = "lamp", .kind = LightKind::spot, .position = {1, 2, 3}, .angle = 90});
    level.catalog.fittings.push_back({.voxels = {{20, 30, 1}}});
    level.catalog.textures.push_back({1, 1, {1, 2, 3, 4}});
    level.catalog.markers.push_back({.name = "spawn", .properties = {{"rank", 2.0}, {"team", std::string("red")}}});
    return level.bytes();
  }();
  return bytes;
}

by_world_def yard_def() {
  auto def = by::defaults<by_world_def>();
  def.package = {.bytes = yard().data(), .length = yard().size()};
  return def;
}

by::World loaded(const by_world_def& def = yard_def()) {
  by::World world;
  by::check(by_world_create(&def, world.put()));
  const by_viewer viewer{{0, 0, 0}, 20};
  by::check(by_world_set_viewers(world, &viewer, 1));
  by::check(by_world_finish(world, nullptr));
  return world;
}

by_events run(by_world world, by_command command) {
  command.size = sizeof command;
  by_events events;
  by::check(by_world_submit(world, &command, nullptr));
  by::check(by_world_finish(world, &events));
  return events;
}

by_hit first_hit(by_world world, by_vec3 from, by_vec3 way) {
  const by_ray ray{from, way, INFINITY};
  by_hit hit;
  by::check(by_world_cast_rays(world, &ray, 1, &hit));
  return hit;
}

constexpr by_command cut_wall{.kind = BY_CARVE, .box = {{0, 0.05, 0}, {1.6, 0.85, 0.1}}};

TEST_CASE("a firm ray passes through water, and another stops at it") {
  test::PackageBuilder pond;
  pond.catalog.materials.put({.name = "water", .form = Form::fluid});
  const Bytes bytes = pond.box({{0, 0, 0}, {4, 1, 4}}).box({{0, 1, 0}, {4, 5, 4}}, "water").bytes();
  auto def = by::defaults<by_world_def>();
  def.package = {.bytes = bytes.data(), .length = bytes.size()};
  const std::array<by_ray, 2> rays = {{{{0.1, 1, 0.1}, {0, -1, 0}, 5}, {{0.1, 1, 0.1}, {0, -1, 0}, 5, true}}};
  std::array<by_hit, 2> hits;
  by::check(by_world_cast_rays(loaded(def), rays.data(), 2, hits.data()));
  CHECK((hits[0].voxel.y == 4 && hits[1].voxel.y == 0));
}

TEST_CASE("a handle that is zero, destroyed or of another kind is refused") {
  by_world stale = loaded();
  const by::World world = loaded();
  by::State state;
  by::check(by_state_create(world, state.put()));
  for (const by_world wrong : {by_world{}, stale, by_world{by_state(state).id}, by_world{~0ULL}}) {
    CHECK(by_world_update(wrong, 0, nullptr) == BY_BAD_HANDLE);
    CHECK(by_world_destroy(wrong) == BY_BAD_HANDLE);
  }
  const auto def = by::defaults<by_mesher_def>();
  by::Mesher orphan;
  by::check(by_mesher_create(loaded(), &def, orphan.put()));
  by_mesh mesh;
  CHECK(by_mesher_build(orphan, {}, &mesh) == BY_BAD_HANDLE);
}

TEST_CASE("readers share a handle, a change has it alone, and a destroyed one is refused on every thread") {
  const by::World world = loaded();
  const by_character_def def{.size = sizeof def};
  std::atomic<std::uint64_t> latest = 0;
  std::atomic<int> faults = 0;
  const auto work = [&] {
    for (int round = 0; round < 5000; ++round) {
      by_character own;
      by_character_pose pose;
      by_memory memory;
      faults += by_character_create(&def, &own) != BY_OK || by_world_get_memory(world, &memory) != BY_OK;
      const by_character other{latest.exchange(own.id)};
      const by_status read = by_character_get_pose({latest}, &pose);
      faults += read != BY_OK && read != BY_BAD_HANDLE && read != BY_WRONG_PHASE;
      while (by_character_destroy(other) == BY_WRONG_PHASE) std::this_thread::yield();
      faults += by_character_get_pose(other, &pose) != BY_BAD_HANDLE;
    }
  };
  std::array<std::thread, 3> threads = {std::thread(work), std::thread(work), std::thread(work)};
  for (std::thread& thread : threads) thread.join();
  CHECK(faults == 0);
  CHECK(by_character_destroy({latest}) == BY_OK);

  by::State state;
  by::check(by_state_create(world, state.put()));
  by_write_fn* const from_within = [](void* context, const void*, std::uint64_t) {
    const by_state held = *static_cast<by::State*>(context);
    by_state_info info;
    return by_state_get_info(held, &info) == BY_OK && by_state_destroy(held) == BY_WRONG_PHASE;
  };
  CHECK(by_state_write(state, from_within, &state) == BY_OK);
  CHECK(by_state_write(state, [](void*, const void*, std::uint64_t) -> bool { throw 1; }, nullptr) == BY_MACHINE);
}

TEST_CASE("bad arguments and files give a status and a message") {
  by_world_def def = by::defaults<by_world_def>();
  by_world none{};
  CHECK(by_world_create(&def, &none) == BY_BAD_INPUT);
  def.package.path = "no such.bricks";
  CHECK(by_world_create(&def, &none) == BY_BAD_INPUT);
  CHECK_THAT(by_last_error(), Catch::StartsWith("by_world_create: no such.bricks: cannot open"));
  def = yard_def();
  def.package.length /= 2;
  CHECK(by_world_create(&def, &none) == BY_DAMAGED);
  def = yard_def();
  def.save.length = 9;
  CHECK(by_world_create(&def, &none) == BY_BAD_INPUT);
  def = yard_def();
  for (const std::size_t size : {std::size_t{0}, sizeof def - 8, sizeof def + 8}) {
    def.size = static_cast<std::uint32_t>(size);
    CHECK(by_world_create(&def, &none) == BY_BAD_INPUT);
  }
  CHECK(by_world_create(nullptr, &none) == BY_BAD_INPUT);
  CHECK(none.id == 0);

  const by::World world = loaded();
  const by_vec3 nan{0, NAN, 0};
  const by_viewer viewer{nan, 1};
  const by_ray ray{{}, {0, 0, 1}, NAN};
  by_hit hit;
  std::uint32_t count = 0;
  CHECK(by_world_set_viewers(world, &viewer, 1) == BY_BAD_INPUT);
  CHECK(by_world_set_pins(world, nullptr, 1) == BY_BAD_INPUT);
  CHECK(by_world_update(world, NAN, nullptr) == BY_BAD_INPUT);
  CHECK(by_world_cast_rays(world, &ray, 1, &hit) == BY_BAD_INPUT);
  CHECK(by_world_sweep_box(world, {}, nan, &hit) == BY_BAD_INPUT);
  CHECK_THAT(by_last_error(), Catch::StartsWith("by_world_sweep_box: `motion` is not finite"));
  by_light_state light;
  CHECK(by_world_get_light(world, 1, &light) == BY_BAD_INPUT);
  CHECK(by_world_list_bricks(world, BY_NO_DEBRIS, {INT32_MAX, 0, 0}, nullptr, 0, &count) == BY_BAD_INPUT);
  CHECK(by_world_list_boxes(world, 7, {}, nullptr, 0, &count) == BY_BAD_HANDLE);
  CHECK(by_world_submit_bytes(world, "\1\0", 2, nullptr) == BY_DAMAGED);
  for (const by_command& command : {by_command{},
                                    {.kind = BY_SHOT},
                                    {.kind = BY_BLAST, .position = nan},
                                    {.kind = BY_BLAST, .range = 1e9},
                                    {.kind = BY_PLACE, .material = 1 << 16},
                                    {.kind = BY_BLAST, .resolution = 3},
                                    {.kind = BY_DISCARD},
                                    {.kind = BY_SETTLE, .debris = 5}}) {
    CHECK_THROWS_AS(run(world, command), by::Error);
  }
}

TEST_CASE("hooks read, run tasks and log, and a call from within a frame is in the wrong phase") {
  struct Host {
    by_world world{};
    bool readable = true;
    std::vector<std::pair<by_task_fn*, void*>> tasks;
    std::string log;
    by_status from_within = BY_OK;
  } host;
  auto def = by::defaults<by_world_def>();
  def.package = {.path = "archive/yard", .length = yard().size(), .context = &host};
  def.package.read = [](void* context, std::uint64_t offset, void* into, std::uint64_t size) {
    std::memcpy(into, yard().data() + offset, size);
    return static_cast<Host*>(context)->readable;
  };
  def.context = &host;
  def.enqueue = [](void* context, by_task_fn* work, void* task) {
    static_cast<Host*>(context)->tasks.emplace_back(work, task);
  };
  def.log = [](void* context, by_status, const char* message) {
    Host& own = *static_cast<Host*>(context);
    own.log += message;
    own.from_within = by_world_destroy(own.world);
  };
  const auto run_tasks = [&] {
    for (const auto& [work, task] : std::exchange(host.tasks, {})) work(task);
  };
  const auto pin = [&](by_box box) {
    by::check(by_world_set_pins(host.world, &box, 1));
    for (by_events events{.busy = true}; events.busy; run_tasks()) by::check(by_world_update(host.world, 1, &events));
  };
  by::check(by_world_create(&def, &host.world));
  CHECK(first_hit(host.world, {1, 1, 1}, {0, 0, -1}).kind == BY_HIT_UNKNOWN);
  pin({{1, 1, 1}, {2, 2, 2}});
  CHECK(first_hit(host.world, {1, 1, 1}, {0, 0, -1}).kind == BY_HIT);

  host.readable = false;
  pin({{-2, 1, 1}, {-1, 2, 2}});
  CHECK_THAT(host.log, Catch::Contains("archive/yard: the read hook failed"));
  CHECK(host.from_within == BY_WRONG_PHASE);
  std::uint32_t count = 0;
  CHECK(by_world_list_boxes(host.world, BY_NO_DEBRIS, {-1, 0, 0}, nullptr, 0, &count) == BY_NOT_RESIDENT);

  const by_command carve{.size = sizeof carve, .kind = BY_CARVE};
  by::check(by_world_submit(host.world, &carve, nullptr));
  CHECK(by_world_repair(host.world, nullptr, 0) == BY_WRONG_PHASE);
  by::check(by_world_update(host.world, 0, nullptr));
  CHECK(!host.tasks.empty());
  CHECK(by_world_destroy(host.world) == BY_OK);
  run_tasks();
}

TEST_CASE("C reads the level, its voxels and what rays and sweeps meet") {
  const by::World world = loaded();
  by_level level;
  by::check(by_world_get_level(world, &level));
  const auto name = [&](int material) { return std::string(level.materials[material].name); };
  CHECK(level.lights[0].kind == BY_SPOT_LIGHT);
  CHECK(level.lights[0].angle == Approx(1.5708));
  REQUIRE(level.markers[0].property_count == 2);
  CHECK(level.markers[0].properties[0].number == 2);
  CHECK(std::string(level.markers[0].properties[1].text) == "red");
  CHECK(level.markers[0].properties[1].kind == BY_TEXT);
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
  CHECK(hits[1].kind == BY_MISS);
  by::check(by_world_sweep_capsule(world, {1, 1, 2}, {1, 1.2, 2}, 0.25, {0, 0, -4}, hits.data()));
  CHECK(hits[0].distance == Approx(1.65).margin(1e-4));
  by::check(by_world_sweep_box(world, {{1, 1, -1}, {1.1, 1.1, 1}}, {}, hits.data()));
  CHECK(hits[0].kind == BY_HIT_INSIDE);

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

TEST_CASE("triangles face outward in either handedness and winding, and follow commands") {
  auto def = by::defaults<by_mesher_def>();
  def.left_handed = GENERATE(false, true);
  def.clockwise = GENERATE(false, true);
  const by::World world = loaded();
  by::Mesher mesher;
  by::check(by_mesher_create(world, &def, mesher.put()));
  const by_mesh* meshes = nullptr;
  std::uint32_t count = 0, transparent = 0;
  by::check(by_mesher_update(mesher, {}, &meshes, &count));
  for (const by_mesh& mesh : std::span(meshes, count)) {
    transparent += mesh.index_count - mesh.opaque_index_count;
    const auto corner = [&](std::uint32_t index) {
      const float* at = mesh.vertices[mesh.indices[index]].position;
      return glm::vec3(at[0], at[1], at[2]);
    };
    for (std::uint32_t first = 0; first < mesh.index_count; first += 3) {
      const float* normal = mesh.vertices[mesh.indices[first]].normal;
      const glm::vec3 cross = glm::cross(corner(first + 1) - corner(first), corner(first + 2) - corner(first));
      REQUIRE((glm::dot(cross, glm::vec3(normal[0], normal[1], normal[2])) > 0) == (def.left_handed == def.clockwise));
    }
  }
  CHECK(transparent == 5 * 6);
  by_mesh one;
  by::check(by_mesher_build(mesher, {{-1, 0, -1}, 2}, &one));
  CHECK(one.origin.z == Approx(def.left_handed ? 3.2 : -3.2));

  by::check(by_mesher_update(mesher, {}, &meshes, &count));
  CHECK(count == 0);
  run(world, cut_wall);
  by::check(by_mesher_update(mesher, {}, &meshes, &count));
  CHECK(std::ranges::count(std::span(meshes, count), 0, &by_mesh::index_count) == 1);
  by::check(by_mesher_build_debris(mesher, 0, &one));
  CHECK(one.index_count >= 36);
}

TEST_CASE("debris is hit, saved and settled where the host has moved it, with its light") {
  const by::World world = loaded();
  const by_events cut = run(world, cut_wall);
  REQUIRE(cut.debris_made_count == 1);
  CHECK(cut.outcomes[0].removed == 32 * 16 * 2);
  CHECK(cut.outcomes[0].detached == 32 * 16 * 2);
  const std::uint64_t id = cut.debris_made[0];
  CHECK(std::vector(cut.lights_changed, cut.lights_changed + cut.lights_changed_count) == std::vector{0U});
  const auto light_in = [](by_world own) {
    by_light_state light;
    by::check(by_world_get_light(own, 0, &light));
    return light;
  };
  CHECK(light_in(world).debris == id);
  by_debris piece;
  by::check(by_debris_get(world, id, &piece));
  CHECK(piece.centre.y == Approx(1.25));
  std::uint32_t points = 0;
  by::check(by_debris_list_hulls(world, id, nullptr, 0, &points));
  CHECK(points == 8);

  piece.motion = {.position = {0, -0.75, 1}, .rotation = {0, 3, 0, 0}};
  by::check(by_debris_move(world, id, &piece.motion));
  CHECK(first_hit(world, {-1, 0.5, 3}, {0, 0, -1}).debris == id);
  CHECK(light_in(world).position.z == Approx(-2));
  const by_events shot =
      run(world, {.kind = BY_SHOT, .position = {-1.02, 0.52, 3}, .direction = {0, 0, -1}, .power = 500});
  REQUIRE(shot.outcomes[0].strike_count == 1);
  CHECK(shot.outcomes[0].strikes[0].absorbed > 0);
  CHECK(shot.debris_changed_count == 1);

  by::State state;
  by::Bytes save;
  by::check(by_state_create(world, state.put()));
  by::check(by_state_write(state, by::append, &save));
  CHECK(by_state_write(state, [](void*, const void*, std::uint64_t) { return false; }, nullptr) == BY_MACHINE);
  by_world_def from_save = yard_def();
  from_save.save = {.bytes = save.data(), .length = save.size()};
  for (const by_world_def& def : {from_save, by_world_def{.size = sizeof(by_world_def), .state = state}}) {
    CHECK(first_hit(loaded(def), {-0.1, 0.2, 3}, {0, 0, -1}).distance == Approx(2));
    CHECK(light_in(loaded(def)).position.y == Approx(1.25));
  }

  const by_events settled = run(world, {.kind = BY_SETTLE, .range = 0.2, .debris = id});
  CHECK(settled.debris_gone[0] == id);
  CHECK(first_hit(world, {-0.1, 0.07, 3}, {0, 0, -1}).distance == Approx(2));
  CHECK(by_debris_get(world, id, &piece) == BY_BAD_HANDLE);
  CHECK(light_in(world).debris == BY_NO_DEBRIS);
  CHECK(light_in(world).position.y == Approx(1.2));
  CHECK(run(world, {.kind = BY_CARVE, .box = {{-2, 0.5, 0}, {0, 1, 2}}}).lights_changed_count == 1);
  CHECK(!light_in(world).lit);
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
  CHECK(pose.underfoot >= 0);
  by::check(by_character_get_pose(copy, &pose));
  CHECK(pose.feet.z == 2);
  by::check(by_character_place(character, {-1, 0.05, 2}, {0, 4, 0}));
  by::check(by_character_move(character, world, &ahead, 0.25, &pose));
  CHECK(pose.feet.x == -1);
  CHECK(pose.feet.y == Approx(0.55).margin(0.05));

  const by_character_def child{.size = sizeof child, .height = 0.8}, odd{.size = sizeof odd, .crouch_height = 3};
  CHECK(by_character_create(&child, copy.put()) == BY_OK);
  CHECK(by_character_create(&odd, copy.put()) == BY_BAD_INPUT);
}

}  // namespace
}  // namespace brickyard::test
