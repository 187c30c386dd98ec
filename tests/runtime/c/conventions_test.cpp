#include <array>
#include <atomic>
#include <cmath>
#include <cstring>
#include <thread>

#include <catch2/catch.hpp>

#include "runtime/replication/message.hpp"
#include "tests/fixtures/scratch_folder.hpp"
#include "tests/runtime/c/yard.hpp"

namespace brickyard::test {
namespace {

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

TEST_CASE("a save does not replace a package") {
  const ScratchFolder folder;
  const by_world_def def = yard_def();
  const std::string bytes(static_cast<const char*>(def.package.bytes), def.package.length);
  const std::string path = folder.write("a.bricks", bytes);
  by_world world{};
  by_state state{};
  REQUIRE(by_world_create(&def, &world) == BY_OK);
  REQUIRE(by_state_create(world, &state) == BY_OK);
  CHECK(by_state_save(state, path.c_str()) == BY_BAD_INPUT);
  CHECK(folder.read("a.bricks") == bytes);
  by_state_destroy(state);
  by_world_destroy(world);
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

}  // namespace
}  // namespace brickyard::test
