#pragma once

#include "bake/compose/plan.hpp"

namespace brickyard {

/// How many voxels styles may add around what the other objects do.
[[nodiscard]] int swelling_of(const Scene& scene);

/// What an update does to the placements of a plan.
struct Succession {
  /// `fresh` are the meshes of those with no origin.
  Succession(const Plan& last, const Origins& origins, std::span<const PlannedMesh> fresh);

  /// For each step of the last plan, the one that it becomes, unless it goes or leaves its order.
  std::vector<std::optional<std::uint32_t>> successors;
  ChunkBox changed;  ///< Around all other placements, old and new.
};

/// Gives a plan whose meshes are binned its `jobs`, `steps` and `changed`. Only the jobs within `changed` are listed
/// anew, and the rest are those of the last plan.
void list_jobs(Plan& plan, const Plan& last, const Succession& succession);

}  // namespace brickyard
