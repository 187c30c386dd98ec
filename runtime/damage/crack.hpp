#pragma once

#include <map>
#include <vector>

#include "runtime/damage/crack_stamps.hpp"
#include "runtime/damage/noise.hpp"
#include "runtime/damage/strengths.hpp"
#include "runtime/world/draft.hpp"

namespace brickyard {

/// Where a bullet enters or leaves solid voxels.
struct Crossing {
  VoxelCoord voxel;
  Face face = Face::pos_x;  ///< The voxel's own, with air beyond it.
  glm::ivec3 outwards{0};   ///< Along the path, towards that air.
  Power power = 0;          ///< What the bullet had when it met the voxel.
};

/// Gathers the cracks of one shot, from a draft that does not change meanwhile.
class Cracks {
 public:
  Cracks(Draft& draft, const Strengths& strengths, const CrackStamps& stamps, std::uint32_t seed)
      : draft_(draft), strengths_(strengths), stamps_(stamps), noise_(seed) {}

  /// Stamps a picture into the surface around a crossing, unless this shot has cracked that surface nearby.
  void add(const Crossing& crossing);
  /// The damage to each voxel: that of its deepest crack, which is less than a whole voxel takes.
  [[nodiscard]] std::map<VoxelCoord, int> take() { return std::move(damage_); }

 private:
  /// One side of a plane through a voxel.
  struct Surface {
    VoxelCoord origin;
    CrackPlane plane;
    Face side = Face::pos_x;  // Along the plane's axis.
  };

  Surface surface_at(const Crossing& crossing);
  std::optional<VoxelCoord> voxel_on(const Surface& surface, int u, int v);
  void stamp(const Surface& surface, Power power);

  Draft& draft_;
  const Strengths& strengths_;
  const CrackStamps& stamps_;
  Noise noise_;
  std::vector<Surface> cracked_;
  std::map<VoxelCoord, int> damage_;
};

}  // namespace brickyard
