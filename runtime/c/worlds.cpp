#include "runtime/c/hooks.hpp"
#include "runtime/c/objects.hpp"
#include "runtime/c/values.hpp"
#include "runtime/save/save.hpp"

namespace brickyard::c {
namespace {

WorldState first_state(const by_world_def& def) {
  const auto package = source_of(def.package, "the package"), save = source_of(def.save, "the save");
  if (def.state.id != 0) {
    require(!package && !save, "a world starts from a state or from a package, not from both");
    return Held<const StateObject>(def.state)->state;
  }
  require(package != nullptr, "a world needs a package");
  WorldState untouched(value_of(Package::open(package)));
  return save ? value_of(read_save(save, std::move(untouched))) : untouched;
}

void run_frame(by_world world, std::optional<Duration> budget, by_events* events) {
  const Held<WorldObject> own(world);
  const by_events& happened = own->run_frame(budget);
  if (events) *events = happened;
}

}  // namespace

extern "C" {

BY_API by_status by_world_create(const by_world_def* def, by_world* world) {
  return guarded([&] {
    by_world& made = needed(world);
    made = {enrol(std::make_unique<WorldObject>(first_state(sized(def)), sized(def)))};
  });
}

BY_API by_status by_world_destroy(by_world world) { return destroy<WorldObject>(world); }

BY_API by_status by_world_set_viewers(by_world world, const by_viewer* viewers, uint32_t count) {
  return guarded([&] {
    std::vector<Viewer> list;
    for (const by_viewer& viewer : items(viewers, count)) list.push_back({from_c(viewer.position), viewer.radius});
    value_of(Held<WorldObject>(world)->world.set_viewers(std::move(list)));
  });
}

BY_API by_status by_world_set_pins(by_world world, const by_box* pins, uint32_t count) {
  return guarded([&] {
    const Held<WorldObject> own(world);
    std::vector<VoxelBox> boxes;
    for (const by_box& box : items(pins, count)) boxes.push_back(from_c(box).voxels(own->voxel_size()));
    for (const PinId pin : std::exchange(own->pins, {})) own->world.unpin(pin);
    for (const VoxelBox& box : boxes) own->pins.push_back(own->world.pin(box));
  });
}

BY_API by_status by_world_update(by_world world, double seconds, by_events* events) {
  return guarded([&] {
    const std::chrono::duration<double> budget(std::min(not_negative(seconds), 1e6));
    run_frame(world, std::chrono::duration_cast<Duration>(budget), events);
  });
}

BY_API by_status by_world_finish(by_world world, by_events* events) {
  return guarded([&] { run_frame(world, std::nullopt, events); });
}

BY_API by_status by_world_level(by_world world, by_level* level) {
  return guarded([&] { needed(level) = Held<const WorldObject>(world)->level.level(); });
}

}  // extern "C"
}  // namespace brickyard::c
