#include "bake/vdb/watershed.hpp"

#include <algorithm>
#include <numeric>
#include <unordered_map>

#include <tbb/parallel_sort.h>

namespace brickyard {
namespace {

/// Triangles are taken as this much larger, in voxels, which shuts hairline cracks.
constexpr double overlap = 0.2;
/// A centre that lies on a triangle falls to the side that the voxelizer gives it.
constexpr glm::dvec3 nudge(1e-4, 1e-6, 1e-8);

/// Growing a surface until its holes close, and shrinking it again, rounds every inner corner. So the grown surface
/// only says where the outside starts. From there and from each room, the voxels are claimed in the order of their
/// distance, the farthest first, and never through a triangle. The two meet in the holes, and on the surface itself.
class Watershed {
 public:
  Watershed(DistanceBand band, float radius)
      : band_(std::move(band)),
        radius_(radius),
        outside_(static_cast<Voxel>(band_.near.size() * brick_voxels)),
        inside_(outside_ + 1),
        parents_(outside_ + 2, unclaimed),
        walls_(outside_) {
    for (const DistanceBand::NearBrick& brick : band_.near) numbers_.emplace(brick.at, numbers_.size());
    for (const DistanceBand::NearBrick& brick : band_.near) {
      for (const Face face : all_faces) beside_.push_back(first_of(brick.at + normal_of(face)));
    }
  }

  /// Walls off the steps between centres that the triangle crosses.
  void add_walls(const std::array<glm::dvec3, 3>& corners) {
    const glm::dvec3 normal = glm::cross(corners[1] - corners[0], corners[2] - corners[0]);
    const glm::dvec3 low = glm::min(corners[0], glm::min(corners[1], corners[2])) - overlap;
    const glm::dvec3 high = glm::max(corners[0], glm::max(corners[1], corners[2])) + overlap;
    std::array<glm::dvec3, 3> inward{};
    for (int i = 0; i < 3; ++i) inward[i] = glm::normalize(glm::cross(normal, corners[(i + 1) % 3] - corners[i]));
    const glm::ivec3 first = glm::ceil(low), last = glm::floor(high);
    for (int axis = 0; axis < 3; ++axis) {
      if (normal[axis] == 0) continue;
      const int u = (axis + 1) % 3, v = (axis + 2) % 3;
      glm::dvec3 at;
      for (at[v] = first[v]; at[v] <= last[v]; ++at[v]) {
        for (at[u] = first[u]; at[u] <= last[u]; ++at[u]) {
          at[axis] = corners[0][axis] -
                     (normal[u] * (at[u] - corners[0][u]) + normal[v] * (at[v] - corners[0][v])) / normal[axis];
          const auto within = [&](int i) { return glm::dot(inward[i], at - corners[i]) >= -overlap; };
          if (at[axis] < low[axis] || at[axis] > high[axis] || !within(0) || !within(1) || !within(2)) continue;
          const VoxelCoord before = VoxelCoord::of(glm::floor(at));
          add_wall(before, face_of(axis, true));
          add_wall(before + normal_of(face_of(axis, true)), face_of(axis, false));
        }
      }
    }
  }

  void flood() {
    std::vector<std::pair<float, Voxel>> order;
    parents_[outside_] = outside_;
    parents_[inside_] = inside_;
    for (Voxel voxel = 0; voxel < outside_; ++voxel) {
      if (!band_.near[voxel / brick_voxels].enclosed.test(voxel % brick_voxels) && distance(voxel) > radius_) {
        parents_[voxel] = outside_;
      } else if (distance(voxel) >= 2 * radius_) {
        parents_[voxel] = inside_;
      } else {
        order.emplace_back(-distance(voxel), voxel);
      }
    }
    tbb::parallel_sort(order);
    for (const auto& entry : order) claim(entry.second);
  }

  void write(ByteWriter& answer) {
    LookBrick brick{.cells = BrickMask::full(), .only = Look{}};
    for (const BrickCoord at : band_.deep) {
      brick.at = at;
      brick.write(answer);
    }
    for (Voxel first = 0; first < outside_; first += brick_voxels) {
      brick.at = band_.near[first / brick_voxels].at;
      brick.cells = {};
      for (int cell = 0; cell < brick_voxels; ++cell) {
        if (basin_of(first + cell) != outside_) brick.cells.set(cell);
      }
      if (brick.cells.any()) brick.write(answer);
    }
    LookBrick::end_list(answer);
  }

 private:
  using Voxel = std::uint32_t;  // 512 for each brick of the band. A basin is named by its deepest.
  static constexpr Voxel unclaimed = ~0U;

  [[nodiscard]] Voxel first_of(BrickCoord brick) const {
    const auto known = numbers_.find(brick);
    return known == numbers_.end() ? unclaimed : known->second * brick_voxels;
  }
  [[nodiscard]] float distance(Voxel voxel) const {
    return band_.near[voxel / brick_voxels].distance[voxel % brick_voxels];
  }

  void add_wall(VoxelCoord at, Face face) {
    if (const Voxel first = first_of(brick_of(at)); first != unclaimed) walls_[first + cell_of(at)].insert(face);
  }

  Voxel basin_of(Voxel voxel) {
    while (parents_[voxel] != voxel) voxel = parents_[voxel] = parents_[parents_[voxel]];
    return voxel;
  }

  void claim(Voxel voxel) {
    std::array<Voxel, 6> claimed{};
    std::size_t count = 0;
    for (const Face face : all_faces) {
      const glm::ivec3 step = offset_of(voxel % brick_voxels) + normal_of(face);
      const bool leaves = (step[axis_of(face)] & brick_edge) != 0;
      const Voxel first = leaves ? beside_[voxel / brick_voxels * 6 + index_of(face)] : voxel - voxel % brick_voxels;
      if (walls_[voxel].contains(face) || first == unclaimed || parents_[first + index_of(step)] == unclaimed) continue;
      claimed[count++] = first + index_of(step);
      if (distance(claimed[count - 1]) > distance(claimed[0])) std::swap(claimed[0], claimed[count - 1]);
    }
    parents_[voxel] = count == 0 ? voxel : basin_of(claimed[0]);
    // Between two centres, the clearance is at least this.
    for (std::size_t i = 1; i < count; ++i)
      meet(basin_of(voxel), basin_of(claimed[i]), (distance(voxel) + distance(claimed[i]) - 1) / 2);
  }

  void meet(Voxel a, Voxel b, float clearance) {
    if (a == b || std::min(a, b) >= outside_) return;
    if (b >= outside_ || (a < outside_ && distance(b) > distance(a))) std::swap(a, b);
    const bool is_room = distance(b) > clearance + std::max(clearance, 1.0F);
    parents_[b] = a == outside_ && is_room ? inside_ : a;
  }

  DistanceBand band_;
  float radius_;
  Voxel outside_, inside_;
  std::vector<Voxel> parents_;
  std::vector<FaceSet> walls_;
  std::unordered_map<BrickCoord, Voxel> numbers_;
  std::vector<Voxel> beside_;  // By brick and face, the first voxel of the next brick.
};

}  // namespace

void write_inside(const TriangleSoup& soup, float radius, ByteWriter& answer) {
  Watershed watershed(measure_band(soup, radius), radius);
  for (const glm::uvec3& triangle : soup.triangles) {
    const auto corner = [&](int i) { return glm::dvec3(soup.points[triangle[i]]) - nudge; };
    watershed.add_walls({corner(0), corner(1), corner(2)});
  }
  watershed.flood();
  watershed.write(answer);
}

}  // namespace brickyard
