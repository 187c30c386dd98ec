#include <cmath>
#include <cstring>
#include <thread>

#include <brickyard/brickyard.hpp>
#include <catch2/catch.hpp>

#include "runtime/replication/message.hpp"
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
  by::check(by_world_wait(world, nullptr));
  return world;
}

by_events run(by_world world, by_command command) {
  command.size = sizeof command;
  by_events events;
  by::check(by_world_submit(world, &command, nullptr));
  by::check(by_world_wait(world, &events));
  return events;
}

by_hit swept(by_world world, by_sweep sweep) {
  sweep.size = sizeof sweep;
  by_hit hit;
  by::check(by_world_sweep(world, &sweep, &hit));
  return hit;
}

by_mesh_changes remeshed(by_mesher mesher, double budget = 0) {
  const by_view view{.size = sizeof view, .budget = budget};
  by_mesh_changes changes;
  by::check(by_mesher_update(mesher, &view, &changes));
  return changes;
}

by_hit first_hit(by_world world, by_vec3 from, by_vec3 way, const by_filter& ignore = {}) {
  const by_ray ray{.origin = from, .direction = way, .ignore = ignore};
  by_hit hit;
  by::check(by_world_cast_rays(world, &ray, 1, &hit));
  return hit;
}

constexpr by_command cut_wall{.kind = BY_COMMAND_CARVE, .box = {{0, 0.05, 0}, {1.6, 0.85, 0.1}}};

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
      faults += read != BY_OK && read != BY_BAD_HANDLE && read != BY_IN_USE;
      while (by_character_destroy(other) == BY_IN_USE) std::this_thread::yield();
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
    return by_state_get_info(held, &info) == BY_OK && by_state_destroy(held) == BY_IN_USE;
  };
  CHECK(by_state_write(state, from_within, &state) == BY_OK);
  CHECK(by_state_write(state, [](void*, const void*, std::uint64_t) -> bool { throw 1; }, nullptr) == BY_SYSTEM_ERROR);
}

TEST_CASE("bad arguments and files give a status and a message") {
  by_world_def def = by::defaults<by_world_def>();
  by_world none{};
  CHECK(by_world_create(&def, &none) == BY_BAD_INPUT);
  def.package.path = "no such.bricks";
  CHECK(by_world_create(&def, &none) == BY_NO_FILE);
  CHECK_THAT(by_last_error(), Catch::StartsWith("by_world_create: no such.bricks: cannot open"));
  def = yard_def();
  def.package.length /= 2;
  CHECK(by_world_create(&def, &none) == BY_DAMAGED);
  def = yard_def();
  def.save = def.package;
  CHECK(by_world_create(&def, &none) == BY_INCOMPATIBLE);
  def.save = {.length = 9};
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
  CHECK_THAT(by_last_error(), Catch::StartsWith("by_world_cast_rays: ray 0: `range`"));
  const by_sweep sweep{.size = sizeof sweep, .motion = nan};
  CHECK(by_world_sweep(world, &sweep, &hit) == BY_BAD_INPUT);
  CHECK_THAT(by_last_error(), Catch::StartsWith("by_world_sweep: `motion` is not finite"));
  by_light_state light;
  CHECK(by_world_get_light_state(world, 1, &light) == BY_BAD_INPUT);
  CHECK(by_world_list_bricks(world, BY_NO_DEBRIS, {INT32_MAX, 0, 0}, nullptr, 0, &count) == BY_BAD_INPUT);
  CHECK(by_world_list_boxes(world, 7, {}, nullptr, 0, &count) == BY_GONE);
  CHECK(by_world_submit_bytes(world, "\1\0", 2, nullptr) == BY_DAMAGED);
  CHECK(by_world_submit_bytes(world, "\2\0", 2, nullptr) == BY_INCOMPATIBLE);
  for (const by_command& command : {by_command{},
                                    {.kind = BY_COMMAND_SHOT},
                                    {.kind = BY_COMMAND_BLAST, .position = nan},
                                    {.kind = BY_COMMAND_BLAST, .radius = 1e9},
                                    {.kind = BY_COMMAND_PLACE, .material = BY_NO_MATERIAL},
                                    {.kind = BY_COMMAND_BLAST, .resolution = 3},
                                    {.kind = BY_COMMAND_DISCARD},
                                    {.kind = BY_COMMAND_SETTLE, .debris = 5}}) {
    CHECK_THROWS_AS(run(world, command), by::Error);
  }
}

TEST_CASE("the library tells its version, that of its rules, and its debris") {
  CHECK(by_version() == std::to_string(BY_VERSION_MAJOR) + '.' + std::to_string(BY_VERSION_MINOR) + '.' +
                            std::to_string(BY_VERSION_PATCH));
  CHECK(by_rules_version() == rules_version);
  const by::World world = loaded();
  const std::uint64_t made = run(world, cut_wall).debris_made[0];
  std::uint64_t listed = BY_NO_DEBRIS;
  std::uint32_t count = 0;
  REQUIRE(by_world_list_debris(world, &listed, 1, &count) == BY_OK);
  CHECK((count == 1 && listed == made));
}

TEST_CASE("a reserved field must be zero, so that a later version can give it a meaning") {
  const by::World world = loaded();
  const auto spoiled = [](auto given) {
    reinterpret_cast<std::uint8_t*>(&given.reserved)[sizeof given.reserved - 1] = 1;
    return given;
  };
  const auto refused = [](by_status status) {
    return status == BY_BAD_INPUT && std::strstr(by_last_error(), "reserved");
  };
  by_world_def def = yard_def();
  def.package = spoiled(def.package);
  const by_viewer viewer = spoiled(by_viewer{});
  const by_command carve = spoiled(by_command{.size = sizeof carve, .kind = BY_COMMAND_CARVE});
  const by_ray ray = spoiled(by_ray{.direction = {1, 0, 0}});
  const by_motion motion = spoiled(by_motion{.rotation = {0, 0, 0, 1}});
  const by_character_def walker = spoiled(by::defaults<by_character_def>());
  by_hit hit;
  CHECK(refused(by_world_create(&def, by::World().put())));
  by::State state;
  REQUIRE(by_state_create(world, state.put()) == BY_OK);
  const by_world_def from_state{.size = sizeof from_state, .save = spoiled(by_source{}), .state = state};
  CHECK(refused(by_world_create(&from_state, by::World().put())));
  CHECK(refused(by_world_set_viewers(world, &viewer, 1)));
  CHECK(refused(by_world_submit(world, &carve, nullptr)));
  CHECK(refused(by_world_cast_rays(world, &ray, 1, &hit)));
  CHECK(refused(by_debris_set_motion(world, run(world, cut_wall).debris_made[0], &motion)));
  CHECK(refused(by_character_create(&walker, by::Character().put())));
}

TEST_CASE("hooks read, run tasks and log, and a call from within a frame finds the world in use") {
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
  CHECK(first_hit(host.world, {1, 1, 1}, {0, 0, -1}).kind == BY_HIT_NOT_RESIDENT);
  pin({{1, 1, 1}, {2, 2, 2}});
  CHECK(first_hit(host.world, {1, 1, 1}, {0, 0, -1}).kind == BY_HIT_SURFACE);

  const by_box same{{1, 1, 1}, {2, 2, 2}};
  by::check(by_world_set_pins(host.world, &same, 1));
  by::check(by_world_update(host.world, 0, nullptr));
  CHECK(host.tasks.empty());
  host.readable = false;
  pin({{-2, 1, 1}, {-1, 2, 2}});
  CHECK_THAT(host.log, Catch::Contains("archive/yard: the read hook failed"));
  CHECK(host.from_within == BY_IN_USE);
  std::uint32_t count = 0;
  CHECK(by_world_list_boxes(host.world, BY_NO_DEBRIS, {-1, 0, 0}, nullptr, 0, &count) == BY_NOT_RESIDENT);

  const by_command carve{.size = sizeof carve, .kind = BY_COMMAND_CARVE};
  by::check(by_world_submit(host.world, &carve, nullptr));
  CHECK(by_world_repair(host.world, nullptr, 0) == BY_BUSY);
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

TEST_CASE("triangles face outward in either handedness and winding, and follow commands") {
  auto def = by::defaults<by_mesher_def>();
  def.left_handed = GENERATE(false, true);
  def.clockwise = GENERATE(false, true);
  const by::World world = loaded();
  by::Mesher mesher;
  by::check(by_mesher_create(world, &def, mesher.put()));
  std::uint32_t transparent = 0;
  const by_mesh_changes whole = remeshed(mesher);
  for (const by_mesh& mesh : std::span(whole.meshes, whole.mesh_count)) {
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

  CHECK(one.complete);
  CHECK(remeshed(mesher).mesh_count == 0);
  run(world, cut_wall);
  const by_mesh_changes cut = remeshed(mesher);
  CHECK(std::ranges::count(std::span(cut.meshes, cut.mesh_count), 0, &by_mesh::index_count) == 1);
  by::check(by_mesher_build_debris(mesher, 1, &one));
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
    by::check(by_world_get_light_state(own, 0, &light));
    return light;
  };
  CHECK(light_in(world).debris == id);
  by_debris piece;
  by::check(by_debris_get(world, id, &piece));
  CHECK(piece.center_of_mass.y == Approx(1.25));
  std::uint32_t points = 0;
  by::check(by_debris_list_hulls(world, id, nullptr, 0, &points));
  CHECK(points == 8);

  piece.motion = {.position = {0, -0.75, 1}, .rotation = {0, 3, 0, 0}};
  by::check(by_debris_set_motion(world, id, &piece.motion));
  CHECK(first_hit(world, {-1, 0.5, 3}, {0, 0, -1}).debris == id);
  CHECK(light_in(world).position.z == Approx(-2));
  const by_events shot =
      run(world, {.kind = BY_COMMAND_SHOT, .position = {-1.02, 0.52, 3}, .direction = {0, 0, -1}, .power = 500});
  REQUIRE(shot.outcomes[0].strike_count == 1);
  CHECK(shot.outcomes[0].strikes[0].absorbed > 0);
  CHECK(shot.debris_changed_count == 1);

  by::State state;
  by::Bytes save;
  by::check(by_state_create(world, state.put()));
  by::check(by_state_write(state, by::append, &save));
  CHECK(by_state_write(state, [](void*, const void*, std::uint64_t) { return false; }, nullptr) == BY_SYSTEM_ERROR);
  by_world_def from_save = yard_def();
  from_save.save = {.bytes = save.data(), .length = save.size()};
  for (const by_world_def& def : {from_save, by_world_def{.size = sizeof(by_world_def), .state = state}}) {
    CHECK(first_hit(loaded(def), {-0.1, 0.2, 3}, {0, 0, -1}).distance == Approx(2));
    CHECK(light_in(loaded(def)).position.y == Approx(1.25));
  }

  const by_events settled = run(world, {.kind = BY_COMMAND_SETTLE, .drop = 0.2, .debris = id});
  CHECK(settled.debris_gone[0] == id);
  CHECK(first_hit(world, {-0.1, 0.07, 3}, {0, 0, -1}).distance == Approx(2));
  CHECK(by_debris_get(world, id, &piece) == BY_GONE);
  CHECK(light_in(world).debris == BY_NO_DEBRIS);
  CHECK(light_in(world).position.y == Approx(1.2));
  CHECK(run(world, {.kind = BY_COMMAND_CARVE, .box = {{-2, 0.5, 0}, {0, 1, 2}}}).lights_changed_count == 1);
  CHECK(!light_in(world).lit);
}

TEST_CASE("a mesher with a budget leaves the rest for later calls") {
  const by::World world = loaded();
  const auto def = by::defaults<by_mesher_def>();
  by::Mesher hasty, patient;
  by::check(by_mesher_create(world, &def, hasty.put()));
  by::check(by_mesher_create(world, &def, patient.put()));
  std::uint32_t calls = 0, meshes = 0;
  for (by_mesh_changes changes{.busy = true}; changes.busy; ++calls) {
    changes = remeshed(hasty, 1e-12);
    meshes += changes.mesh_count;
  }
  CHECK(calls == 4);
  CHECK(meshes == remeshed(patient).mesh_count);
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

TEST_CASE("an outcome tells its command, though that came as bytes, and the pieces that it made") {
  const by::World world = loaded();
  const by_outcome cut = run(world, cut_wall).outcomes[0];
  REQUIRE((cut.piece_count == 1 && cut.pieces[0] == 1));
  CHECK(cut.command->box.max.y == Approx(0.85));
  const by_command blast{
      .size = sizeof blast, .kind = BY_COMMAND_BLAST, .position = {0.6, 1.25, 0}, .power = 1e6, .radius = 0.5};
  const by_command discard{.size = sizeof discard, .kind = BY_COMMAND_DISCARD, .debris = 1};
  by::Bytes bytes;
  by::check(by_world_encode(world, &blast, by::append, &bytes));
  by::check(by_world_submit_bytes(world, bytes.data(), bytes.size(), nullptr));
  by::check(by_world_submit(world, &discard, nullptr));
  const by_outcome* outcomes = run(world, discard).outcomes;
  CHECK((outcomes[0].number == 1 && outcomes[0].command->kind == BY_COMMAND_BLAST));
  CHECK(outcomes[0].command->position.x == Approx(0.6));
  CHECK(outcomes[0].command->radius == Approx(0.5));
  REQUIRE(outcomes[0].strikes[0].splinter_count > 0);
  CHECK(outcomes[0].strikes[0].splinters[0] == 2);
  CHECK((outcomes[1].status == BY_OK && outcomes[2].status == BY_GONE));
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
