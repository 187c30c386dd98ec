#include "bake/voxelize/joints.hpp"

#include <algorithm>
#include <cstring>
#include <vector>

#include "bake/voxelize/lanes.hpp"

namespace brickyard {
namespace {

/// Distances are along the longest axis, in subvoxels: a surface passes through a voxel if it is within half of one.
constexpr double within_voxel = subvoxels / 2.0, far = subvoxels;

/// Two kept voxels that are diagonal neighbours. The voxels between them are `from` moved along some of the axes on
/// which they differ, and are numbered by those axes' bits.
struct Joint {
  WorkCoord from;
  glm::ivec3 step;
  int lowest_y = 0;
  bool required = false;  // Else both have their centres inside, and only the surface can say if they belong together.
  std::array<float, 8> distances{};

  [[nodiscard]] int axes() const { return (step.x != 0 ? 1 : 0) | (step.y != 0 ? 2 : 0) | (step.z != 0 ? 4 : 0); }
  [[nodiscard]] WorkCoord between(int axes) const {
    return from + step * glm::ivec3(axes & 1, axes >> 1 & 1, axes >> 2);
  }
  template <class Visit>
  void for_each_between(Visit&& visit) const {
    for (int all = axes(), some = (all - 1) & all; some != 0; some = (some - 1) & all) visit(some);
  }
};

/// The widest of the gaps along the thirteen directions that can separate a cube from a triangle.
double distance(const WorkTriangle& triangle, WorkCoord voxel) {
  const GridPoint centre = voxel.vec() * subvoxels;
  const std::array<glm::dvec3, 3> corners = {triangle.corners[0] - centre, triangle.corners[1] - centre,
                                             triangle.corners[2] - centre};
  const GridPoint outside = glm::max(triangle.low - centre, centre - triangle.high);
  double widest = std::max({0, outside.x, outside.y, outside.z});
  const auto measure = [&](const glm::dvec3& direction) {
    const double a = glm::dot(direction, corners[0]), b = glm::dot(direction, corners[1]),
                 c = glm::dot(direction, corners[2]);
    const double gap = std::max(std::min({a, b, c}), -std::max({a, b, c}));
    if (gap > 0)
      widest = std::max(widest, gap / (std::abs(direction.x) + std::abs(direction.y) + std::abs(direction.z)));
  };
  measure(triangle.normal);
  for (int i = 0; i < 3 && widest < far; ++i) {
    const glm::dvec3 edge = corners[(i + 1) % 3] - corners[i];
    measure({0, edge.z, -edge.y});
    measure({edge.z, 0, -edge.x});
    measure({edge.y, -edge.x, 0});
  }
  return widest;
}

/// Of a row `a`, the next along z, and the two above those: the squares across y, z and x, and the cubes, that have two
/// opposite corners and no other.
template <class Row>
std::array<Row, 4> diagonals_between(Row a, Row b, Row c, Row d) {
  const Row ab = a ^ b, ac = a ^ c, along = a ^ a >> 1;
  // In a cube, one of the four rows is set at x, and its opposite at x + 1.
  const Row single = (ab ^ c ^ d) & ~((a & b) | (c & d));
  return {ab & ab >> 1 & along, ac & ac >> 1 & along, ab & ac & ~(a ^ d),
          single & single >> 1 & ((a & d >> 1) | (b & c >> 1) | (c & b >> 1) | (d & a >> 1))};
}

/// The first and the last 64 voxels of a row, and those of the next. Any two neighbours are together in one word.
using SplitRows [[gnu::vector_size(32)]] = std::uint64_t;

SplitRows split_rows(const WorkGrid::Layer& layer, int z) {
  using RowBytes [[gnu::vector_size(32)]] = std::uint8_t;
  RowBytes bytes;
  std::memcpy(&bytes, &layer[z], sizeof bytes);
  return reinterpret_cast<SplitRows>(__builtin_shufflevector(bytes, bytes, 0, 1, 2, 3, 4, 5, 6, 7, 2, 3, 4, 5, 6, 7, 8,
                                                             9, 16, 17, 18, 19, 20, 21, 22, 23, 18, 19, 20, 21, 22, 23,
                                                             24, 25));
}

class JointFinder {
 public:
  JointFinder(const WorkGrid& centres, const WorkGrid& kept, const WorkBox& region)
      : centres_(centres), kept_(kept), inner_(region.grown(-1)) {}

  /// In order of their lowest layer.
  std::vector<Joint> find() && {
    if (inner_.empty()) return {};
    bool quiet = false;  // The layer has no diagonal within itself.
    for (int y = inner_.min.y; y + 1 < inner_.max.y; ++y) {
      const bool repeats =
          std::memcmp(&kept_[y][inner_.min.z], &kept_[y + 1][inner_.min.z], sizeof(WorkRow) * inner_.size().z) == 0;
      if (quiet && repeats) continue;
      diagonals_ = 0;
      scan_layers(y);
      quiet = repeats && diagonals_ == 0;
    }
    return std::move(joints_);
  }

 private:
  /// Few rows have a diagonal, so vector code looks for those first.
  void scan_layers(int y) {
    std::array<bool, work_edge> has_any;
    with_lanes([&] {
      for (int z = inner_.min.z; z + 1 < inner_.max.z; z += 2) {
        const auto found = diagonals_between(split_rows(kept_[y], z), split_rows(kept_[y], z + 1),
                                             split_rows(kept_[y + 1], z), split_rows(kept_[y + 1], z + 1));
        const SplitRows any = found[0] | found[1] | found[2] | found[3];
        has_any[z] = (any[0] | any[1]) != 0;
        has_any[z + 1] = (any[2] | any[3]) != 0;
      }
    });
    for (int z = inner_.min.z; z + 1 < inner_.max.z; ++z) {
      if (has_any[z]) scan_rows(y, z);
    }
  }

  void scan_rows(int y, int z) {
    const WorkRow a = kept_[y][z], b = kept_[y][z + 1], c = kept_[y + 1][z], d = kept_[y + 1][z + 1];
    const auto [across_y, across_z, across_x, cubes] = diagonals_between(a, b, c, d);
    const auto squares = [&](WorkRow found, glm::ivec3 u, glm::ivec3 v) {
      for_each_work_bit(found, [&](int x) {
        const WorkCoord at{x, y, z};
        kept_.test(at) ? consider(at, u + v) : consider(at + u, v - u);
      });
    };
    squares(across_y, {1, 0, 0}, {0, 0, 1});
    squares(across_z, {1, 0, 0}, {0, 1, 0});
    squares(across_x, {0, 1, 0}, {0, 0, 1});
    for_each_work_bit(cubes, [&](int x) {
      const int up = static_cast<int>((c | d) >> x & 1), ahead = static_cast<int>((b | d) >> x & 1);
      consider({x, y + up, z + ahead}, {1, 1 - 2 * up, 1 - 2 * ahead});
    });
  }

  void consider(WorkCoord from, glm::ivec3 step) {
    ++diagonals_;
    const WorkCoord to = from + step;
    if (!inner_.contains(from) || !inner_.contains(to)) return;
    Joint joint{from, step, std::min(from.y, to.y), !centres_.test(from) || !centres_.test(to)};
    if (is_bypassed(joint) || (!joint.required && is_thick(from) && is_thick(to))) return;
    joint.distances.fill(far);
    joints_.push_back(joint);
  }

  /// Whether the layer on either side of a square already joins its two voxels.
  [[nodiscard]] bool is_bypassed(const Joint& joint) const {
    const glm::ivec3 across = 1 - glm::abs(joint.step);
    for (const glm::ivec3 aside : {across, -across}) {
      bool joined = false;
      joint.for_each_between([&](int axes) { joined = joined || kept_.test(joint.between(axes) + aside); });
      if (joined && kept_.test(joint.from + aside) && kept_.test(joint.from + joint.step + aside)) return true;
    }
    return false;
  }

  /// Whether the voxel is one of 2³ that all have their centres inside.
  [[nodiscard]] bool is_thick(WorkCoord at) const {
    for (int i = 0; i < 4; ++i) {
      const int y = at.y - i % 2, z = at.z - i / 2;
      const WorkRow all = centres_[y][z] & centres_[y][z + 1] & centres_[y + 1][z] & centres_[y + 1][z + 1];
      if (((all & all >> 1) >> (at.x - 1) & 3) != 0) return true;
    }
    return false;
  }

  const WorkGrid &centres_, &kept_;
  WorkBox inner_;
  std::vector<Joint> joints_;
  int diagonals_ = 0;
};

void measure_distances(const WorkTriangle& triangle, std::span<Joint> joints) {
  const WorkBox near =
      WorkBox{WorkCoord::of(triangle.low >> subvoxel_bits), WorkCoord::of((triangle.high >> subvoxel_bits) + 2)};
  const WorkBox starts = near.grown(1);
  const double reach = 2.0 * subvoxels * glm::dot(glm::abs(triangle.normal), glm::dvec3(1));
  for (auto joint = std::ranges::lower_bound(joints, starts.min.y, {}, &Joint::lowest_y);
       joint != joints.end() && joint->lowest_y < near.max.y; ++joint) {
    if (!starts.contains(joint->from)) continue;
    if (std::abs(glm::dot(triangle.normal, glm::dvec3(joint->from.vec() * subvoxels - triangle.corners[0]))) > reach)
      continue;
    joint->for_each_between([&](int axes) {
      if (!near.contains(joint->between(axes))) return;
      joint->distances[axes] =
          std::min(joint->distances[axes], static_cast<float>(distance(triangle, joint->between(axes))));
    });
  }
}

/// A path goes along one axis and then along another. Across a square its two voxels are one and the same.
void take_nearest_path(const Joint& joint, WorkGrid& kept) {
  std::pair<int, int> best;
  float least = 4 * far;
  joint.for_each_between([&](int first) {
    joint.for_each_between([&](int second) {
      const auto bits = [](int axes) { return std::popcount(static_cast<unsigned>(axes)); };
      if (bits(first) != 1 || bits(second) != bits(joint.axes()) - 1 || (second & first) == 0) return;
      const float a = joint.distances[first], b = joint.distances[second];
      if (a + b >= least || (!joint.required && std::max(a, b) >= within_voxel)) return;
      least = a + b;
      best = {first, second};
    });
  });
  kept.set(joint.between(best.first));
  kept.set(joint.between(best.second));
}

}  // namespace

void mend_joints(const std::function<std::span<const WorkTriangle>()>& triangles, const WorkGrid& centres,
                 const WorkBox& region, WorkGrid& kept) {
  std::vector<Joint> joints = JointFinder(centres, kept, region).find();
  if (joints.empty()) return;
  for (const WorkTriangle& triangle : triangles()) measure_distances(triangle, joints);
  for (const Joint& joint : joints) take_nearest_path(joint, kept);
}

}  // namespace brickyard
