#pragma once

#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "runtime/c/event_view.hpp"
#include "runtime/c/handles.hpp"
#include "runtime/c/level_view.hpp"
#include "runtime/mesh/grid_changes.hpp"

namespace brickyard::c {

/// What a mesher has yet to hear of. One that was never updated needs nothing.
using UnheardChanges = std::optional<GridChanges>;

struct StateObject final : Object {
  using Handle = by_state;
  static constexpr HandleKind kind = HandleKind::state;

  explicit StateObject(WorldState own) : state(std::move(own)) {}

  WorldState state;
};

/// A world, with all that the host has told of it.
struct WorldObject final : Object {
  using Handle = by_world;
  static constexpr HandleKind kind = HandleKind::world;

  WorldObject(WorldState start, const by_world_def& def);

  [[nodiscard]] double voxel_size() const { return world.catalog().voxel_size; }
  /// Into `pieces`. Refuses an id that no piece has.
  [[nodiscard]] std::size_t index_of_piece(std::uint64_t id) const;
  [[nodiscard]] const PosedPiece& piece(std::uint64_t id) const { return pieces[index_of_piece(id)]; }
  /// Gives the command's number.
  std::uint64_t submit(const Command& command);
  /// With no budget, it waits until the world is not busy.
  const by_events& run_frame(std::optional<Duration> budget);

  std::unique_ptr<Tasks> tasks;
  World world;
  LevelView level;
  by_log_fn* log;
  void* context;
  std::vector<VoxelBox> pinned;
  std::vector<PinId> pins;  ///< Of those.
  std::map<DebrisId, Motion> motions;
  std::vector<PosedPiece> pieces;                      ///< In order of id.
  std::vector<std::weak_ptr<UnheardChanges>> unheard;  ///< One for each mesher.

 private:
  void follow_debris(const Events& events);

  std::map<CommandId, by_command> waiting_;  // For their outcomes.
  std::optional<EventView> view_;
};

}  // namespace brickyard::c
