#include "runtime/lights/mount.hpp"

#include "formats/package/catalog_codec.hpp"

namespace brickyard {

Mount Mount::of(const Fitting& fitting) {
  Mount mount{.whole = static_cast<std::uint32_t>(fitting.voxels.size())};
  if (fitting.loose) mount.piece = DebrisId{*fitting.loose};
  mount.set_voxels(fitting.voxels);
  return mount;
}

void Mount::set_voxels(std::vector<VoxelCoord> left) {
  voxels = std::move(left);
  bounds = {};
  for (const VoxelCoord at : voxels) bounds = bounds.united(voxels_of(at));
}

void write_mounts(ByteWriter& out, const Mounts& mounts) {
  out.varint(mounts.size());
  for (const auto& [fitting, mount] : mounts) {
    out.varint(fitting);
    write_fitting_voxels(out, mount->voxels);
    if (!mount->lit()) continue;
    out.varint(mount->whole);
    out.varint(mount->piece ? static_cast<std::uint64_t>(*mount->piece) + 1 : 0);
    const auto& [axes, position] = mount->pose;
    for (const glm::dvec3& vector : {axes[0], axes[1], axes[2], position}) {
      for (int axis = 0; axis < 3; ++axis) out.put(vector[axis]);
    }
  }
}

Mounts read_mounts(ByteReader& in, const Catalog& catalog) {
  Mounts mounts;
  for (std::size_t left = in.count(2); left > 0 && in.ok(); --left) {
    const auto mount = std::make_shared<Mount>();
    mounts[in.below<std::uint32_t>(catalog.fittings.size())] = mount;
    mount->set_voxels(read_fitting_voxels(in));
    if (!mount->lit()) continue;
    mount->whole = in.below<std::uint32_t>(2 * mount->voxels.size());
    if (const std::uint64_t number = in.varint(); number > 0) mount->piece = DebrisId{number - 1};
    auto& [axes, position] = mount->pose;
    for (glm::dvec3* vector : {&axes[0], &axes[1], &axes[2], &position}) {
      for (int axis = 0; axis < 3; ++axis) in.require(std::abs((*vector)[axis] = in.get<double>()) < 1e15);
    }
    in.require(is_rotation(axes) && mount->whole >= mount->voxels.size());
  }
  return mounts;
}

}  // namespace brickyard
