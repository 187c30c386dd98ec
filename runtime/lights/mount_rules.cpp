#include "runtime/lights/mount_rules.hpp"

#include <algorithm>
#include <set>

namespace brickyard {
namespace {

/// A mount whose holder has lost `rubble`, and the voxels of `parts` to those. Null if none of them were its own.
std::shared_ptr<const Mount> after_losing(const Mount& mount, std::span<const Rubble> rubble,
                                          std::span<const std::shared_ptr<const Debris>> parts) {
  const auto suffices = [&](const std::vector<VoxelCoord>& voxels) { return 2 * voxels.size() > mount.whole; };
  const auto held = [&](std::optional<DebrisId> piece, std::vector<VoxelCoord> voxels) {
    const auto next = std::make_shared<Mount>(Mount{.whole = mount.whole, .piece = piece, .pose = mount.pose});
    next->set_voxels(std::move(voxels));
    return next;
  };
  std::vector<VoxelCoord> left = mount.voxels;
  for (const Rubble& lost : rubble) {
    if (mount.bounds.intersection(voxels_of(lost.brick)).empty()) continue;
    std::erase_if(left, [&](VoxelCoord at) { return brick_of(at) == lost.brick && lost.cells.test(cell_of(at)); });
  }
  for (const auto& part : parts) {
    if (mount.bounds.intersection(part->bounds).empty()) continue;
    std::vector<VoxelCoord> taken, stayed;
    for (const VoxelCoord at : left) (part->solid(at) ? taken : stayed).push_back(at);
    if (suffices(taken)) return held(part->id, std::move(taken));
    left = std::move(stayed);
  }
  if (left.size() == mount.voxels.size()) return nullptr;
  return suffices(left) ? held(mount.piece, std::move(left)) : std::make_shared<Mount>();
}

/// Each voxel goes to the one that holds its centre. The steps of an oblique piece may leave that empty, and then a
/// neighbour serves.
std::vector<VoxelCoord> landed(const Mount& mount, const Settled& settled, std::span<const Grid> loose) {
  std::set<VoxelCoord> voxels;
  const auto lands = [&](VoxelCoord at) {
    const auto has_it = [&](const Grid& part) { return part.voxel(at).has_value(); };
    const bool made = settled.placed.cells(brick_of(at)).test(cell_of(at)) || std::ranges::any_of(loose, has_it);
    if (made) voxels.insert(at);
    return made;
  };
  for (const VoxelCoord own : mount.voxels) {
    const auto at = VoxelCoord::of(glm::floor(settled.pose.to_world(glm::dvec3(own.vec()) + 0.5)));
    if (lands(at)) continue;
    for (const Face face : all_faces) {
      if (lands(at + normal_of(face))) break;
    }
  }
  return {voxels.begin(), voxels.end()};
}

/// A lamp that lands face down has its light in the floor. If its back is free, the light goes to that side.
void unbury(Mount& mount, glm::dvec3 baked, Draft& world) {
  constexpr double farthest = 256;  // Voxels. No bake puts a light so far from its fitting.
  const glm::dvec3 middle = glm::dvec3(mount.bounds.min.vec() + mount.bounds.max.vec()) / 2.0;
  const auto is_blocked = [&](glm::dvec3 way) {
    const int steps = 1 + static_cast<int>(2 * glm::length(way));
    for (int step = 1; step <= steps; ++step) {
      const auto at = VoxelCoord::of(glm::floor(middle + way * (static_cast<double>(step) / steps)));
      if (world.firm(at) && !std::ranges::binary_search(mount.voxels, at)) return true;
    }
    return false;
  };
  const glm::dvec3 way = mount.pose.to_world(baked) - middle;
  if (glm::length(way) < farthest && is_blocked(way) && !is_blocked(-way)) mount.pose.position -= 2.0 * way;
}

}  // namespace

MountRules::MountRules(const Catalog& catalog) {
  for (std::uint32_t fitting = 0; fitting < catalog.fittings.size(); ++fitting) {
    const Mount mount = Mount::of(catalog.fittings[fitting]);
    widest_ = std::max(widest_, mount.bounds.size().x);
    baked_.emplace(mount.bounds.min.x, Baked{fitting, mount});
  }
}

void MountRules::follow(const Outcome& outcome, Mounts& mounts) const {
  if (baked_.empty()) return;
  VoxelBox changed;
  for (const Rubble& lost : outcome.rubble) changed = changed.united(voxels_of(lost.brick));
  for (const auto& piece : outcome.detached) changed = changed.united(piece->bounds);
  const auto in_the_world = [&](const Mount& mount) {
    return mount.bounds.intersection(changed).empty() ? nullptr : after_losing(mount, outcome.rubble, outcome.detached);
  };

  for (auto& [fitting, mount] : mounts) {
    std::shared_ptr<const Mount> next = mount->piece ? nullptr : in_the_world(*mount);
    for (const Strike& strike : outcome.struck) {
      if (strike.before->id != mount->piece) continue;
      next = after_losing(*mount, strike.rubble, strike.splinters);
      // A file may give a mount voxels that its piece does not have.
      if (!strike.after && (!next || next->piece == mount->piece)) next = std::make_shared<Mount>();
    }
    if (next) mount = std::move(next);
  }
  if (changed.empty()) return;
  for (auto it = baked_.lower_bound(changed.min.x - widest_); it != baked_.end() && it->first < changed.max.x; ++it) {
    const auto& [fitting, mount] = it->second;
    if (mount.bounds.intersection(changed).empty() || mounts.contains(fitting)) continue;
    if (auto next = in_the_world(mount)) mounts[fitting] = std::move(next);
  }
}

void MountRules::settle(DebrisId piece, const Settled& settled, std::span<const Grid> loose, Draft& world,
                        Mounts& mounts) {
  const Catalog& catalog = world.catalog();
  for (auto& [fitting, mount] : mounts) {
    if (mount->piece != piece) continue;
    Mount next{.pose = {settled.pose.axes * mount->pose.axes, settled.pose.to_world(mount->pose.position)}};
    next.set_voxels(landed(*mount, settled, loose));
    // Landing does it no harm, though it may become fewer voxels.
    next.whole = static_cast<std::uint32_t>(mount->whole * next.voxels.size() / mount->voxels.size());
    const Light& light = catalog.lights[catalog.fittings[fitting].light];
    if (next.lit() && light.kind == LightKind::point) unbury(next, light.position / catalog.voxel_size, world);
    mount = std::make_shared<Mount>(std::move(next));
  }
}

void MountRules::discard(DebrisId piece, Mounts& mounts) {
  for (auto& [fitting, mount] : mounts) {
    if (mount->piece == piece) mount = std::make_shared<Mount>();
  }
}

}  // namespace brickyard
