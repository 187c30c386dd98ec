#pragma once

#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "formats/io/bytes.hpp"
#include "formats/package/catalog.hpp"
#include "runtime/debris/debris_id.hpp"
#include "runtime/debris/pose.hpp"

namespace brickyard {

/// What has become of a light's fitting.
struct Mount {
  std::vector<VoxelCoord> voxels;  ///< Those that are left, in order, in their holder's space. None once it is out.
  std::uint32_t whole = 0;         ///< It is lit while it has more than half of so many.
  std::optional<DebrisId> piece;   ///< Their holder, unless that is the world.
  Pose pose;                       ///< From the level as baked to the holder's space, in voxels.
  VoxelBox bounds;                 ///< Of `voxels`.

  /// As the package has it.
  [[nodiscard]] static Mount of(const Fitting& fitting);
  [[nodiscard]] bool lit() const { return !voxels.empty(); }
  void set_voxels(std::vector<VoxelCoord> left);
};

/// By the place of a fitting in the catalog. One that is not here is whole, in the world, and where it was baked.
using Mounts = std::map<std::uint32_t, std::shared_ptr<const Mount>>;

/// docs/save-format.md has the bytes.
void write_mounts(ByteWriter& out, const Mounts& mounts);
/// Whether their pieces exist is for the caller to check.
[[nodiscard]] Mounts read_mounts(ByteReader& in, const Catalog& catalog);

}  // namespace brickyard
