#include "runtime/debris/collider.hpp"

#include <algorithm>

#include "runtime/debris/boxes.hpp"

namespace brickyard {
namespace {

/// No side of a small piece is longer.
constexpr int small_edge = 4;
/// A cuboid fills this much of its bounds, so that a few bullet holes do not make a hull of it.
constexpr double cuboid_share = 0.95;

using Boxes = std::vector<VoxelBox>;

double volume_of(const VoxelBox& box) {
  const glm::dvec3 size = box.size();
  return size.x * size.y * size.z;
}

/// Some voxels, counted and bounded.
struct Tally {
  double voxels = 0;
  VoxelBox bounds;

  Tally& operator+=(const Tally& other) { return *this = {voxels + other.voxels, bounds.united(other.bounds)}; }
  [[nodiscard]] bool is_cuboid() const { return voxels >= cuboid_share * volume_of(bounds); }
  /// How mixed solid and air are within the bounds. Unlike the volume of the air, it falls when a table's top is
  /// parted from its legs.
  [[nodiscard]] double impurity() const { return voxels > 0 ? voxels * (1 - voxels / volume_of(bounds)) : 0; }
};

Tally tally_of(const Boxes& boxes) {
  Tally tally;
  for (const VoxelBox& box : boxes) tally += {volume_of(box), box};
  return tally;
}

struct Parting {
  double gain = 0;
  int axis = 0, plane = 0;
};

/// The plane across an axis that leaves the least impurity on its two sides.
Parting best_parting(const Boxes& boxes) {
  const Tally whole = tally_of(boxes);
  Parting best;
  for (int axis = 0; axis < 3 && !whole.is_cuboid(); ++axis) {
    const int first = whole.bounds.min[axis];
    std::vector<Tally> layers(whole.bounds.size()[axis]);
    for (const VoxelBox& box : boxes) {
      VoxelBox slice = box;
      for (; slice.min[axis] < box.max[axis]; ++slice.min[axis]) {
        slice.max[axis] = slice.min[axis] + 1;
        layers[slice.min[axis] - first] += {volume_of(slice), slice};
      }
    }
    std::vector<Tally> from = layers;
    for (std::size_t layer = from.size() - 1; layer > 0; --layer) from[layer - 1] += from[layer];
    Tally before;
    for (int layer = 1; layer < std::ssize(layers); ++layer) {
      const double gain = whole.impurity() - (before += layers[layer - 1]).impurity() - from[layer].impurity();
      if (gain > best.gain) best = {gain, axis, first + layer};
    }
  }
  return best;
}

/// Takes out what lies beyond the plane.
Boxes take_beyond(Boxes& boxes, const Parting& parting) {
  Boxes beyond;
  for (VoxelBox& box : boxes) {
    VoxelBox far = box;
    far.min[parting.axis] = std::max(far.min[parting.axis], parting.plane);
    box.max[parting.axis] = std::min(box.max[parting.axis], parting.plane);
    if (!far.empty()) beyond.push_back(far);
  }
  std::erase_if(boxes, [](const VoxelBox& box) { return box.empty(); });
  return beyond;
}

/// In each octant, the corners that are farthest along the diagonal, nearly along each axis, and between two axes.
std::vector<VoxelCoord> hull_of(const Boxes& boxes) {
  constexpr std::int64_t far = 1 << 12;
  constexpr std::array<glm::i64vec3, 7> weights = {
      {{1, 1, 1}, {far, 1, 1}, {1, far, 1}, {1, 1, far}, {1, far, far}, {far, 1, far}, {far, far, 1}}};
  std::vector<VoxelCoord> hull;
  for (int octant = 0; octant < 8; ++octant) {
    const glm::ivec3 high(octant & 1, octant >> 1 & 1, octant >> 2);
    const auto corner = [&](const VoxelBox& box) { return box.min + box.size() * high; };
    for (const glm::i64vec3& weight : weights) {
      const glm::i64vec3 direction = weight * glm::i64vec3(2 * high - 1);
      hull.push_back(corner(std::ranges::max(boxes, {}, [&](const VoxelBox& box) {
        const VoxelCoord at = corner(box);
        return at.x * direction.x + at.y * direction.y + at.z * direction.z;
      })));
    }
  }
  std::ranges::sort(hull);
  hull.erase(std::unique(hull.begin(), hull.end()), hull.end());
  return hull;
}

Boxes boxes_of(const Debris& debris, const MaterialTable& materials) {
  const Grid grid = debris.grid();
  Boxes boxes;
  for (const ChunkCoord chunk : grid.resident()) {
    cover<5>(voxels_of(chunk).intersection(debris.bounds)).for_each([&](SectionCoord at) {
      const Boxes own = *merged_boxes(grid, materials, at);
      boxes.insert(boxes.end(), own.begin(), own.end());
    });
  }
  return boxes;
}

}  // namespace

std::vector<ConvexPart> collider_of(const Debris& debris, const MaterialTable& materials) {
  const bool small = glm::all(glm::lessThanEqual(debris.bounds.size(), glm::ivec3(small_edge)));
  if (small || Tally{static_cast<double>(debris.voxels), debris.bounds}.is_cuboid()) return {{debris.bounds}};
  std::vector<Boxes> groups = {boxes_of(debris, materials)};
  if (groups.front().empty()) return {{debris.bounds}};

  std::vector<Parting> partings = {best_parting(groups.front())};
  while (groups.size() < convex_parts_limit) {
    const auto best = std::ranges::max_element(partings, {}, &Parting::gain) - partings.begin();
    if (partings[best].gain < 1) break;
    groups.push_back(take_beyond(groups[best], partings[best]));
    partings[best] = best_parting(groups[best]);
    partings.push_back(best_parting(groups.back()));
  }
  std::vector<ConvexPart> parts;
  for (const Boxes& group : groups) {
    const Tally tally = tally_of(group);
    parts.push_back({tally.bounds, tally.is_cuboid() ? std::vector<VoxelCoord>() : hull_of(group)});
  }
  return parts;
}

}  // namespace brickyard
