#include "bake/voxelize/thin_parts.hpp"

#include <climits>
#include <vector>

#include "bake/voxelize/crossings.hpp"

namespace brickyard {
namespace {

/// Points of a part that lie in cells of the lattice with no kept corner.
class Witnesses {
 public:
  /// `kind` tells apart the cells that start at one centre. `offset` is from there, in subvoxels.
  void add(WorkCoord cell, int kind, GridPoint offset) { all_.push_back({{cell, kind}, offset}); }

  /// Keeps one corner of each cell: the nearest to the middle of its points.
  void settle(WorkGrid& kept) {
    std::ranges::sort(all_, {}, &Witness::cell);
    for (std::size_t first = 0, end = 0; first < all_.size(); first = end) {
      GridPoint low = all_[first].offset, high = low;
      for (; end < all_.size() && all_[end].cell == all_[first].cell; ++end) {
        low = glm::min(low, all_[end].offset);
        high = glm::max(high, all_[end].offset);
      }
      kept.set(all_[first].cell.first + glm::ivec3(glm::greaterThanEqual(low + high, GridPoint(subvoxels))));
    }
    all_.clear();
  }

 private:
  struct Witness {
    std::pair<WorkCoord, int> cell;
    GridPoint offset;
  };
  std::vector<Witness> all_;
};

/// Whether the triangle lies across an axis with every centre just behind its bounds kept, as on any thick and
/// straight wall. Each cell that it meets then has one of them for a corner.
bool is_backed(const WorkTriangle& triangle, const WorkBox& region, const WorkGrid& kept) {
  const int axis = triangle.flat_axis();
  if (axis < 0) return false;
  WorkBox behind;
  for (int i = 0; i < 3; ++i) {
    behind.min[i] = centre_from(triangle.low[i]);
    behind.max[i] = centre_from(triangle.high[i]);
  }
  (triangle.normal[axis] > 0 ? behind.min : behind.max)[axis] += triangle.normal[axis] > 0 ? -1 : 1;
  if (behind.empty()) return false;
  behind = behind.intersection(region);
  if (behind.empty()) return true;
  const WorkRow wanted = work_row(behind.min.x, behind.max.x);
  WorkRow all = wanted;
  for (int y = behind.min.y; y < behind.max.y; ++y) {
    for (int z = behind.min.z; z < behind.max.z; ++z) all &= kept[y][z];
  }
  return all == wanted;
}

/// Whether the triangle is small, and every centre around it that is not in front of its plane is kept. Each cell that
/// it meets then has one of those for a corner.
bool is_small_and_backed(const WorkTriangle& triangle, const WorkBox& region, const WorkGrid& kept) {
  const WorkBox around{WorkCoord::of((triangle.low - 1) >> subvoxel_bits),
                       WorkCoord::of((triangle.high >> subvoxel_bits) + 2)};
  if (glm::any(glm::greaterThan(around.size(), glm::ivec3(5)))) return false;
  const WorkBox box = around.intersection(region);
  if (box.empty()) return true;
  const glm::ivec3 normal(triangle.normal), start = box.min.vec() * subvoxels - triangle.corners[0];
  // Heights above the plane are scaled by the normal's length, and counted from that of the box's first centre.
  const std::int64_t first =
      std::int64_t{normal.x} * start.x + std::int64_t{normal.y} * start.y + std::int64_t{normal.z} * start.z;
  const glm::ivec3 size = box.size();
  const unsigned wanted = (1U << size.x) - 1;
  int lowest_air = INT_MAX;
  for (int y = 0; y < size.y; ++y) {
    for (int z = 0; z < size.z; ++z) {
      const unsigned air = ~kept.eight_from(box.min + glm::ivec3(0, y, z)) & wanted;
      const int x = normal.x > 0 ? std::countr_zero(air | 32) : 31 - std::countl_zero(air | 1);
      lowest_air = std::min(lowest_air, air == 0 ? INT_MAX : normal.x * x + normal.y * y + normal.z * z);
    }
  }
  return first + std::int64_t{lowest_air} * subvoxels > 0;
}

template <int Axis>
void witness_segments(const WorkTriangle& triangle, const WorkBox& region, const WorkGrid& kept, Witnesses& witnesses) {
  const int inward = triangle.normal[Axis] > 0 ? -1 : 0;
  for_each_crossing<Axis>(triangle, region, [&](WorkCoord centre, double depth) {
    WorkCoord inner = centre;
    inner[Axis] += inward;
    if (kept.test(inner)) [[likely]] {
      return;
    }
    WorkCoord before = centre;
    before[Axis] -= 1;
    if (kept.test(before) || kept.test(centre)) return;
    GridPoint offset(0);
    // The bias keeps a depth of exactly half a subvoxel from rounding differently in two chunks.
    offset[Axis] = static_cast<int>(std::floor((depth - before[Axis]) * subvoxels + 0.5 + 1e-6));
    witnesses.add(before, Axis, offset);
  });
}

/// A surface that meets a square and none of its sides does so with an edge.
template <int Axis>
void witness_squares(GridPoint from, GridPoint to, const WorkBox& region, const WorkGrid& kept, Witnesses& witnesses) {
  constexpr int u = axis_u<Axis>, v = axis_v<Axis>;
  const int first = std::max(centre_from(std::min(from[Axis], to[Axis])), region.min[Axis]);
  const int end = std::min(centre_from(std::max(from[Axis], to[Axis])), region.max[Axis]);
  for (int layer = first; layer < end; ++layer) {
    const double gone = layer * subvoxels - from[Axis], whole = to[Axis] - from[Axis];
    const int at_u = from[u] + static_cast<int>(std::ceil(gone * (to[u] - from[u]) / whole));
    const int at_v = from[v] + static_cast<int>(std::ceil(gone * (to[v] - from[v]) / whole));
    const int cell_u = centre_from(at_u) - 1, cell_v = centre_from(at_v) - 1;
    if (cell_u < region.min[u] || cell_u + 1 >= region.max[u] || cell_v < region.min[v] || cell_v + 1 >= region.max[v])
      continue;
    int corners = 0;
    for (int i = 0; i < 4; ++i) corners += kept.test(work_coord<Axis>(layer, cell_u + i % 2, cell_v + i / 2)) ? 1 : 0;
    if (corners > 0) continue;
    witnesses.add(work_coord<Axis>(layer, cell_u, cell_v), Axis,
                  work_coord<Axis>(0, at_u - cell_u * subvoxels, at_v - cell_v * subvoxels).vec());
  }
}

/// A surface that meets a cube and none of its squares lies within it.
void witness_cube(const WorkTriangle& triangle, const WorkBox& region, const WorkGrid& kept, Witnesses& witnesses) {
  const WorkCoord cell = WorkCoord::of((triangle.low - 1) >> subvoxel_bits);
  if (cell.vec() != (triangle.high - 1) >> subvoxel_bits || !region.contains(cell) ||
      !region.contains(cell + glm::ivec3(1)))
    return;
  const WorkRow rows =
      kept[cell.y][cell.z] | kept[cell.y][cell.z + 1] | kept[cell.y + 1][cell.z] | kept[cell.y + 1][cell.z + 1];
  if ((rows >> cell.x & 3) == 0) witnesses.add(cell, 0, (triangle.low + triangle.high) / 2 - cell.vec() * subvoxels);
}

}  // namespace

void keep_thin_parts(std::span<const WorkTriangle> triangles, const WorkBox& region, WorkGrid& kept) {
  std::vector<const WorkTriangle*> doubtful;
  const WorkTriangle* backed = nullptr;
  for (const WorkTriangle& triangle : triangles) {
    const bool twin = backed != nullptr && backed->low == triangle.low && backed->high == triangle.high &&
                      glm::dot(backed->normal, triangle.normal) > 0;
    if (twin || is_backed(triangle, region, kept)) {
      backed = &triangle;
    } else if (!is_small_and_backed(triangle, region, kept)) {
      doubtful.push_back(&triangle);
    }
  }

  Witnesses witnesses;
  for (const WorkTriangle* triangle : doubtful) {
    witness_segments<0>(*triangle, region, kept, witnesses);
    witness_segments<1>(*triangle, region, kept, witnesses);
    witness_segments<2>(*triangle, region, kept, witnesses);
  }
  witnesses.settle(kept);
  for (const WorkTriangle* triangle : doubtful) {
    for (int i = 0; i < 3; ++i) {
      const GridPoint from = triangle->corners[i], to = triangle->corners[i == 2 ? 0 : i + 1];
      if (VoxelCoord::of(from) > VoxelCoord::of(to)) continue;  // Another triangle has it the other way.
      witness_squares<0>(from, to, region, kept, witnesses);
      witness_squares<1>(from, to, region, kept, witnesses);
      witness_squares<2>(from, to, region, kept, witnesses);
    }
  }
  witnesses.settle(kept);
  for (const WorkTriangle* triangle : doubtful) witness_cube(*triangle, region, kept, witnesses);
  witnesses.settle(kept);
}

}  // namespace brickyard
