#pragma once

#include <vector>

#include "runtime/damage/crack_stamps.hpp"
#include "runtime/damage/strengths.hpp"
#include "runtime/lights/mount_rules.hpp"
#include "runtime/world/draft.hpp"
#include "runtime/world/state.hpp"

namespace brickyard {

/// What some commands did, for a frame to take in.
struct Effects {
  std::vector<Outcome> outcomes;
  std::vector<ChunkUpdate> updates;  ///< Of two for one chunk, the later counts.
  std::vector<SectionCoord> dirty;   ///< In any order, with repeats.
};

/// What commands do to the worlds of one package. Any thread may call it.
class Rules {
 public:
  explicit Rules(const Catalog& catalog) : strengths_(catalog), stamps_(catalog), mounts_(catalog) {}

  /// Applies a valid command, whole or not at all, and appends its effects. It may wait for the disk.
  void apply(const Command& command, WorldState& state, Effects& effects) const;

 private:
  Result<> change_voxels(const Command& command, WorldState& state, Effects& effects, Outcome& outcome) const;

  Strengths strengths_;
  CrackStamps stamps_;
  MountRules mounts_;
};

}  // namespace brickyard
