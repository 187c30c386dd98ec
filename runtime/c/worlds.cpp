#include "runtime/c/hooks.hpp"
#include "runtime/c/objects.hpp"
#include "runtime/c/values.hpp"
#include "runtime/lights/shining.hpp"
#include "runtime/save/save.hpp"

namespace brickyard::c {
namespace {

WorldState first_state(const by_world_def& def) {
  if (def.state.id != 0) {
    const auto is_given = [](const by_source& source) {
      check_reserved(source, "def");
      return source.path || source.bytes || source.read || source.length != 0;
    };
    require(!is_given(def.package) && !is_given(def.save), "def", "has a state, and a package or save too");
    return Held<const StateObject>(def.state)->state;
  }
  const auto package = source_of(def.package, "the package"), save = source_of(def.save, "the save");
  require(package != nullptr, "def", "has neither a package nor a state");
  WorldState untouched(value_of(Package::open(package), BY_INCOMPATIBLE));
  return save ? value_of(read_save(save, std::move(untouched)), BY_INCOMPATIBLE) : untouched;
}

void run_frame(by_world world, std::optional<Duration> budget, by_events* events) {
  const Held<WorldObject> own(world);
  const by_events& happened = own->run_frame(budget);
  if (events) *events = happened;
}

/// A flat box or a point reaches into a voxel too, though it lies between two.
VoxelBox voxels_reached(const by_box& box, const char* name, double voxel_size) {
  const VoxelBox voxels = from_c(box, name).voxels(voxel_size);
  return {voxels.min, VoxelCoord::of(glm::max(voxels.max.vec(), voxels.min.vec() + 1))};
}

}  // namespace

extern "C" {

BY_API by_status by_world_create(const by_world_def* def, by_world* world) {
  return guarded([&] {
    by_world& made = needed(world, "world");
    const by_world_def& asked = sized(def, "def");
    made = enrol(std::make_unique<WorldObject>(first_state(asked), asked));
  });
}

BY_API by_status by_world_destroy(by_world world) {
  return guarded([&] { retire(world.id, WorldObject::kind); });
}

BY_API by_status by_world_set_viewers(by_world world, const by_viewer* viewers, uint32_t count) {
  return guarded([&] {
    std::vector<Viewer> list;
    for (const by_viewer& viewer : items(viewers, count, "viewers")) {
      check_reserved(viewer, "viewers");
      list.push_back({from_c(viewer.position, "position"), not_negative(viewer.radius, "radius")});
    }
    value_of(Held<WorldObject>(world)->world.set_viewers(std::move(list)));
  });
}

BY_API by_status by_world_set_pins(by_world world, const by_box* pins, uint32_t count) {
  return guarded([&] {
    const Held<WorldObject> own(world);
    std::vector<VoxelBox> boxes;
    for (const by_box& box : items(pins, count, "pins"))
      boxes.push_back(voxels_reached(box, "pins", own->voxel_size()));
    if (boxes == own->pinned) return;  // A host may set the same in each frame, and that needs no new plan.
    for (const PinId pin : std::exchange(own->pins, {})) own->world.unpin(pin);
    for (const VoxelBox& box : boxes) own->pins.push_back(own->world.pin(box));
    own->pinned = std::move(boxes);
  });
}

BY_API by_status by_world_is_resident(by_world world, by_box box, bool* resident) {
  return guarded([&] {
    const Held<const WorldObject> own(world);
    needed(resident, "resident") = own->world.grid().known(chunks_in(voxels_reached(box, "box", own->voxel_size())));
  });
}

BY_API by_status by_world_update(by_world world, double budget, by_events* events) {
  return guarded([&] { run_frame(world, budget_of(budget), events); });
}

BY_API by_status by_world_wait(by_world world, by_events* events) {
  return guarded([&] { run_frame(world, std::nullopt, events); });
}

BY_API by_status by_world_get_memory(by_world world, by_memory* memory) {
  return guarded([&] {
    const MemoryUse use = Held<const WorldObject>(world)->world.memory();
    needed(memory, "memory") = {use.resident_chunks, use.resident_bytes, use.changed_bytes, use.index_bytes,
                                use.debris_bytes};
  });
}

BY_API by_status by_world_get_level(by_world world, by_level* level) {
  return guarded([&] { needed(level, "level") = Held<const WorldObject>(world)->level.level(); });
}

BY_API by_status by_world_get_textures(by_world world, by_textures* textures) {
  return guarded([&] { needed(textures, "textures") = Held<const WorldObject>(world)->level.textures(); });
}

BY_API by_status by_world_get_light_state(by_world world, uint32_t index, by_light_state* light) {
  return guarded([&] {
    const Held<const WorldObject> own(world);
    require(index < own->world.catalog().lights.size(), "index", "is past the level's lights");
    const LightState now = state_of_light(*own->world.state(), index, own->pieces);
    needed(light, "light") = {to_c(now.position), to_c(now.axes), to_c(now.piece), now.lit};
  });
}

}  // extern "C"
}  // namespace brickyard::c
