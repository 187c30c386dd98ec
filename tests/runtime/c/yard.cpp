#include "tests/runtime/c/yard.hpp"

#include "tests/fixtures/worlds.hpp"

namespace brickyard::test {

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

by::World loaded(const by_world_def& def) {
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

by_hit first_hit(by_world world, by_vec3 from, by_vec3 way, const by_filter& ignore) {
  const by_ray ray{.origin = from, .direction = way, .ignore = ignore};
  by_hit hit;
  by::check(by_world_cast_rays(world, &ray, 1, &hit));
  return hit;
}

}  // namespace brickyard::test
