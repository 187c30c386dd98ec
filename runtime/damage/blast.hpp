#pragma once

#include "runtime/damage/demolition.hpp"
#include "runtime/damage/near_shadows.hpp"
#include "runtime/damage/strengths.hpp"

namespace brickyard {

/// The voxels in range that block blasts, and the host's boxes.
[[nodiscard]] std::vector<Occluder> find_occluders(Draft& draft, const Blast& blast);
[[nodiscard]] DepthCube bake_depths(std::span<const Occluder> occluders, int resolution);

/// The shadows that the world casts on a piece of debris.
struct OuterShadows {
  const DepthCube& depths;
  glm::mat3 axes;  ///< From the piece's to the world's.

  /// `place` is in voxels from the blast, on the piece's axes.
  [[nodiscard]] bool lit(glm::vec3 place) const;
};

/// Damages each voxel in range that `depths` leaves in the light. Three rules soften the depths:
/// - voxels within one and a half of the centre are always lit, so a charge inside an occluder does something;
/// - so are those up to one voxel behind the depth, so an occluder's own front is hit, and nothing behind it;
/// - the power at each voxel varies by up to a fifth, with the seed, so that the hole has a ragged edge.
/// Bricks beside one of `occluders` are tested against the boxes themselves, and not by the first two rules.
void apply_blast(Demolition& demolition, const Blast& blast, const DepthCube& depths, const Strengths& strengths,
                 std::span<const Occluder> occluders = {}, const OuterShadows* outer = nullptr);

/// Finds the occluders and applies the blast. It returns their depths.
DepthCube explode(Demolition& demolition, const Blast& blast, const Strengths& strengths,
                  const OuterShadows* outer = nullptr);

}  // namespace brickyard
