#include <set>

#include <catch2/catch.hpp>

#include "bake/compose/bake.hpp"
#include "bake/generate/dungeon/plan.hpp"
#include "formats/level/objections.hpp"
#include "runtime/world/metres.hpp"
#include "tests/bake/generate/dungeon/walked.hpp"
#include "tests/bake/scene/level_folder.hpp"
#include "tests/fixtures/random_voxels.hpp"
#include "tests/fixtures/worlds.hpp"

namespace brickyard::test {
namespace {

/// From the least grid up, with shares that are often at an end of their range.
DungeonObject any_dungeon(int seed, int most_cells, int most_floors) {
  Dice dice(seed);
  const auto share = [&] { return std::clamp(dice.real(-0.2, 1.2), 0.0, 1.0); };
  DungeonObject keys{.seed = seed, .floors = dice.between(1, most_floors)};
  keys.cell = dice.one_in(2) ? 8 : dice.real(8, 16);
  for (const int axis : {0, 2}) keys.size[axis] = dice.between(*keys.floors > 1 ? 3 : 2, most_cells) * keys.cell + 2.1;
  keys.size.y = 1 + *keys.floors * dice.real(5, 7.5);
  keys.density = share();
  keys.loops = share();
  keys.secrets = dice.between(0, 4);
  return keys;
}

/// The fewest links from the start to each room, or -1. It relaxes every link until nothing changes.
std::vector<int> plain_depths(const dungeon::Plan& plan, bool breaches) {
  std::vector<int> depths(plan.rooms.size(), -1);
  depths[0] = 0;
  for (std::vector<int> before; before != depths;) {
    before = depths;
    for (const dungeon::Link& link : plan.links) {
      if (link.kind == dungeon::LinkKind::secret_wall && !breaches) continue;
      for (const auto& [from, to] : {std::pair(link.from.room, link.to.room), {link.to.room, link.from.room}}) {
        if (before[from] >= 0 && depths[to] < 0) depths[to] = before[from] + 1;
      }
    }
  }
  return depths;
}

/// No two rooms or flights share a cell, and each link joins its rooms.
bool lies_on_its_grid(const dungeon::Plan& plan) {
  std::set<std::array<int, 3>> taken;
  bool sound = true;
  const auto take = [&](dungeon::Cell at, int floor) {
    sound &= dungeon::Rectangle{{0, 0}, plan.grid.cells}.contains(at) && taken.insert({at.x, at.y, floor}).second;
  };
  for (const dungeon::Room& room : plan.rooms) room.cells.for_each([&](dungeon::Cell at) { take(at, room.floor); });
  for (const dungeon::Link& link : plan.links) {
    const dungeon::Room &from = plan.rooms[link.from.room], &to = plan.rooms[link.to.room];
    const bool is_stairs = link.kind == dungeon::LinkKind::stairs;
    sound &= from.cells.contains(link.from.cell) && to.cells.contains(link.to.cell);
    sound &= link.from.ahead() == (is_stairs ? link.to.ahead() : link.to.cell) && to.floor == from.floor + is_stairs;
    for (int floor = from.floor; is_stairs && floor <= to.floor; ++floor) take(link.from.ahead(), floor);
  }
  return sound;
}

Scene dungeon_scene(const LevelObject& object, double voxel_size) {
  const Level level{.voxel_size = voxel_size, .ground = std::nullopt, .objects = {object}};
  Result<Scene> scene = load_scene(level, "a.level.json");
  if (!scene) FAIL(scene.error().message);
  return *std::move(scene);
}

/// A bake with no finding, so nothing in it floats.
std::shared_ptr<const Package> clean_package(const Scene& scene) {
  MemorySink sink;
  const BakeReport report = bake(scene, sink).value();
  for (const Finding& finding : report.findings) FAIL_CHECK(finding.message);
  CHECK(report.floating_pieces == 0);
  return Package::open(open_memory(sink.take(), "a.bricks")).value();
}

std::vector<Marker> markers_of_type(const Catalog& catalog, const std::string& type) {
  std::vector<Marker> found;
  std::ranges::copy_if(catalog.markers, std::back_inserter(found),
                       [&](const Marker& marker) { return marker.properties.at("type") == Property(type); });
  return found;
}

bool is_secret(const Marker& marker) { return std::get<bool>(marker.properties.at("secret")); }

bool is_entered(const Marker& room, const std::vector<glm::dvec3>& places) {
  return std::ranges::any_of(places, [&](glm::dvec3 feet) {
    const glm::dvec3 waist = glm::transpose(room.axes) * (feet + glm::dvec3(0, 1, 0) - room.position);
    return glm::all(glm::greaterThan(waist, glm::dvec3(0)) && glm::lessThan(waist, room.size));
  });
}

/// Walks down from the spawn, sets off grenades before, in and behind each secret wall, and walks back up from the
/// goal. Returns how many secret rooms there were.
int explore(const LevelObject& object, double voxel_size) {
  INFO("seed " << std::get<DungeonObject>(object.details).seed << " at " << voxel_size);
  World world{WorldState(clean_package(dungeon_scene(object, voxel_size)))};
  const Catalog& catalog = world.catalog();
  const std::vector<Marker> rooms = markers_of_type(catalog, "room");
  const Grid whole = whole_grid(*world.state());
  const auto before = walked_from(markers_of_type(catalog, "spawn").at(0).position, {catalog, whole});
  for (const Marker& room : rooms) {
    INFO(room.name << " at " << room.position.x << ", " << room.position.y << ", " << room.position.z);
    CHECK(is_entered(room, before) != is_secret(room));
  }

  for (const Marker& door : markers_of_type(catalog, "door")) {
    if (!is_secret(door)) continue;
    const int across = std::abs(door.size.x - brick_edge * voxel_size) < 1e-9 ? 0 : 2;
    CHECK(door.size[across] == Approx(brick_edge * voxel_size));
    for (const double side : {0.0, 0.5, 1.0}) {
      glm::dvec3 share(0.5, 0.4, 0.5);
      share[across] = side;
      const glm::dvec3 at = door.position + door.axes * (door.size * share);
      const Grenade& grenade = catalog.weapons.grenade;
      apply(world, Metres(voxel_size).blast(at, grenade.radius, grenade.power).value());
    }
  }
  const Grid breached = whole_grid(*world.state());
  const glm::dvec3 goal = markers_of_type(catalog, "goal").at(0).position;
  const auto after = walked_from(std::ranges::min(before, {}, [&](glm::dvec3 at) { return glm::distance(at, goal); }),
                                 {catalog, breached});
  for (const Marker& room : rooms) {
    INFO(room.name << " at " << room.position.x << ", " << room.position.y << ", " << room.position.z);
    CHECK(is_entered(room, after));
  }
  return static_cast<int>(std::ranges::count_if(rooms, is_secret));
}

}  // namespace

TEST_CASE("every dungeon's graph is connected, and only its secret rooms need a breach") {
  for (int seed = 0; seed < 3000; ++seed) {
    INFO("seed " << seed);
    const DungeonObject keys = seed % 3 == 0 ? DungeonObject{.seed = seed} : any_dungeon(seed, 3 + seed % 9, 6);
    REQUIRE_FALSE(objection_to({.details = keys}));
    const dungeon::Plan plan = dungeon::plan_of(keys);
    const std::vector<int> walking = plain_depths(plan, false), breaching = plain_depths(plan, true);
    bool sound = lies_on_its_grid(plan);
    std::vector<int> secrets(plan.grid.floors);
    for (std::size_t i = 0; i < plan.rooms.size(); ++i) {
      const dungeon::Room& room = plan.rooms[i];
      sound &= breaching[i] >= 0 && walking[i] == (room.is_secret ? -1 : room.depth);
      secrets[room.floor] += room.is_secret ? 1 : 0;
    }
    REQUIRE(sound);
    REQUIRE(std::ranges::max(secrets) <= keys.secrets);
    REQUIRE(plan.rooms[plan.goal].floor == plan.grid.floors - 1);
    REQUIRE(walking[plan.goal] >= (seed % 3 == 0 ? 8 : 1));
    if (seed % 3 == 0) REQUIRE(std::ranges::min(secrets) > 0);
  }
}

TEST_CASE("the character walks to every room of a dungeon, and to the secret ones after a breach") {
  int secrets = explore({.details = DungeonObject{.size = {38, 13, 29}, .seed = 1}}, 0.1);
  secrets += explore({.details = DungeonObject{.size = {26, 15, 26}, .seed = 2, .cell = 8}}, 0.25);
  secrets += explore({.details = DungeonObject{.size = {29, 6, 20}, .seed = 3}}, 0.05);
  secrets += explore(
      {.details = any_dungeon(4, 4, 2), .position = {-9.03, -40, 1}, .rotation = {0, 90, 0}, .mirror = true}, 0.17);
  CHECK(secrets >= 4);
}

TEST_CASE("the character walks sixty more dungeons", "[.]") {
  constexpr std::array voxel_sizes = {0.1, 0.25, 0.05, 0.125, 0.2, 0.07, 0.16};
  for (int seed = 100; seed < 160; ++seed) {
    const double voxel_size = voxel_sizes[seed % voxel_sizes.size()];
    const bool is_usual = voxel_size == 0.1;
    explore({.details = is_usual ? DungeonObject{.seed = seed} : any_dungeon(seed, voxel_size < 0.1 ? 3 : 5, 3)},
            voxel_size);
  }
}

TEST_CASE("a dungeon's seed gives the pinned voxels") {
  const DungeonObject keys{.size = {38, 13, 38}, .seed = 2147483647, .room_styles = {}, .corridor_styles = {}};
  CHECK(clean_package(dungeon_scene({.details = keys, .rotation = {0, 180, 0}}, 0.2))->info().state ==
        0xea6341292837c8cc);
}

TEST_CASE("nothing floats in a dungeon that is turned off the grid") {
  const glm::dvec3 rotation(0, GENERATE(30, 45, -67), 0);
  const DungeonObject keys{.size = {29, 7, 20}, .seed = 3};
  CHECK(clean_package(dungeon_scene({.details = keys, .rotation = rotation}, 0.2))->info().totals.voxels > 0);
}

TEST_CASE("a later style leaves a dungeon's fittings as they are, and its secret walls weak") {
  const LevelFolder folder;
  const auto census = [&](const std::string& style) {
    const Scene scene = folder.scene(
        R"({"type": "dungeon", "id": "a", "size": [29, 7, 20], "seed": 1, "room_styles": [], "corridor_styles": []},)" +
            style,
        R"("voxel_size": 0.25, "materials": {"secret wall": {"strength": 20}},
           "styles": {"own": {"rules": [{"material": "tile"}]}})");
    std::map<std::string, int> counts;
    for_each_voxel(whole_grid(WorldState(clean_package(scene))), [&](VoxelCoord, const Voxel& voxel) {
      ++counts[scene.catalog.materials[voxel.look.material].name];
    });
    return counts;
  };
  std::map<std::string, int> styled = census(R"({"type": "style", "on": "a", "style": "own"})");
  styled["stone"] += styled.at("tile");
  styled.erase("tile");
  CHECK(styled == census(""));
  CHECK(styled.size() == 7);
}

TEST_CASE("a dungeon's markers hold its graph, whatever the voxel size and the styles") {
  const Catalog fine = dungeon_scene({.details = DungeonObject{.seed = 5}, .name = "respawn caves"}, 0.05).catalog;
  const Scene coarse =
      dungeon_scene({.details = DungeonObject{.seed = 5, .lights = false, .room_styles = {"ice"}}}, 0.25);
  CHECK((coarse.catalog.lights.empty() && !fine.lights.empty() && coarse.spawns.size() == 1));
  const std::vector<Marker> rooms = markers_of_type(fine, "room"), others = markers_of_type(coarse.catalog, "room");
  REQUIRE(rooms.size() == others.size());
  std::vector<std::set<int>> neighbours(rooms.size() + 1);
  for (const Marker& door : markers_of_type(fine, "door")) {
    const auto end = [&](const char* key) { return static_cast<int>(std::get<double>(door.properties.at(key))); };
    neighbours.at(end("from")).insert(end("to"));
    neighbours.at(end("to")).insert(end("from"));
  }
  for (std::size_t i = 0; i < rooms.size(); ++i) {
    std::string listed;
    for (const int id : neighbours[i + 1]) listed += (listed.empty() ? "" : " ") + std::to_string(id);
    CHECK(rooms[i].properties.at("id") == Property(static_cast<double>(i + 1)));
    CHECK(rooms[i].properties.at("neighbours") == Property(listed));
    CHECK(rooms[i].properties.at("dungeon") == Property("respawn caves"));
    CHECK(glm::distance(rooms[i].position, others[i].position) < 0.25);
  }
  CHECK(std::ssize(markers_of_type(fine, "reward")) == std::ranges::count_if(rooms, is_secret));
}

TEST_CASE("a dungeon that cannot be built is refused with the cause") {
  using Catch::Contains;
  const LevelFolder folder;
  const auto refusal = [&](const std::string& keys) { return folder.refusal(R"({"type": "dungeon", )" + keys + "}"); };
  CHECK_THAT(refusal(R"("floors": 4)"), Contains("it takes 21 m to hold 4 floors"));
  CHECK_THAT(refusal(R"("size": [28, 13, 90])"), Contains("it takes 29 m along x and z to hold 2 floors"));
  CHECK_THAT(refusal(R"("size": [900, 7, 900])"), Contains("9801 cells, past the limit of 4096"));
  CHECK_THAT(refusal(R"("size": [30, 1e8, 30])"), Contains("limit"));
  CHECK_THAT(refusal(R"("size": [30, 900, 30])"), Contains("149 floors, past the limit of 64"));
  CHECK_THAT(refusal(R"("seed": 2147483648)"), Contains("limit"));
  CHECK_THAT(refusal(R"("mode": "carve")"), Contains("brings its own rock"));
  CHECK_THAT(folder.refusal(R"({"type": "dungeon"})", R"("voxel_size": 0.3)"),
             Contains("root.level.json:2:1: dungeon 1: a voxel size of 0.3 m is outside the limits"));
}

}  // namespace brickyard::test
