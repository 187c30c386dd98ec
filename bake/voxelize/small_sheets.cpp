#include "bake/voxelize/small_sheets.hpp"

#include <bit>
#include <climits>
#include <utility>

#include "bake/voxelize/lanes.hpp"

// A small triangle lies within a window of 3³ voxels, which are the bits x + 3z + 9y of its lane. Each of the thirteen
// directions that can separate it from a voxel is tested in whole numbers, of which the sign bit is the answer.

namespace brickyard {
namespace {

using LanePoint = std::array<IntLanes, 3>;
using LaneTriangle = std::array<LanePoint, 3>;

constexpr int half_voxel = subvoxels / 2, small_extent = 2 * subvoxels, whole_window = (1 << 27) - 1;

/// The bits of a window's layer at -1, 0 or 1 along an axis.
constexpr int window_layer(int axis, int at) {
  constexpr std::array first = {0b001001001'001001001'001001001, 0b111111111, 0b000000111'000000111'000000111};
  return first[axis] << (at + 1) * std::array{1, 9, 3}[axis];
}

IntLanes magnitude(IntLanes values) { return values < 0 ? -values : values; }
/// `bits` in the lanes whose values are negative.
IntLanes where_negative(IntLanes values, int bits) { return values >> 31 & bits; }

/// From eight points, each in the low lanes of a vector, to a vector for each axis.
LanePoint by_axis(const std::array<FourInts, lane_count>& points) {
  const auto pair = [&](int i) { return __builtin_shufflevector(points[i], points[i + 4], 0, 1, 2, 3, 4, 5, 6, 7); };
  const auto xy = [](IntLanes a, IntLanes b) { return __builtin_shufflevector(a, b, 0, 8, 1, 9, 4, 12, 5, 13); };
  const auto z = [](IntLanes a, IntLanes b) { return __builtin_shufflevector(a, b, 2, 10, 3, 11, 6, 14, 7, 15); };
  const auto low = [](IntLanes a, IntLanes b) { return __builtin_shufflevector(a, b, 0, 1, 8, 9, 4, 5, 12, 13); };
  const auto high = [](IntLanes a, IntLanes b) { return __builtin_shufflevector(a, b, 2, 3, 10, 11, 6, 7, 14, 15); };
  const IntLanes a = pair(0), b = pair(1), c = pair(2), d = pair(3);
  return {low(xy(a, b), xy(c, d)), high(xy(a, b), xy(c, d)), low(z(a, b), z(c, d))};
}

LaneTriangle gather_corners(const std::vector<GridPoint>& points, std::span<const Triangle> triangles,
                            const std::uint32_t* eight) {
  LaneTriangle corners;
#pragma GCC unroll 3
  for (int i = 0; i < 3; ++i) {
    std::array<FourInts, lane_count> own;
    for (int lane = 0; lane < lane_count; ++lane) own[lane] = lanes_of(points[triangles[eight[lane]].corners[i]]);
    corners[i] = by_axis(own);
  }
  return corners;
}

/// Eight triangles, each from the centre of the middle voxel of its window.
class Windows {
 public:
  Windows(const LaneTriangle& corners, VoxelCoord origin) : corners_(corners) {
    LanePoint low, high;
    for (int axis = 0; axis < 3; ++axis) {
      low[axis] = lesser(corners[0][axis], lesser(corners[1][axis], corners[2][axis]));
      high[axis] = greater(corners[0][axis], greater(corners[1][axis], corners[2][axis]));
      is_small &= high[axis] - low[axis] <= small_extent;
    }
    for (int axis = 0; axis < 3; ++axis) {
      // A triangle on a grid plane may take the voxel below it.
      const IntLanes start = ((low[axis] - 1) >> subvoxel_bits) - origin[axis];
      first[axis] = lesser(greater(start, IntLanes{}), IntLanes{} + (work_edge - 3));
      const IntLanes middle = (first[axis] + origin[axis] + 1) * subvoxels + half_voxel;
      for (LanePoint& corner : corners_) corner[axis] = (corner[axis] - middle) & is_small;
      low_[axis] = (low[axis] - middle) & is_small;
      high_[axis] = (high[axis] - middle) & is_small;
    }
  }

  /// None for a triangle that is not small.
  [[nodiscard]] IntLanes voxels() {
    find_normal();
    leave_grid_planes();
    IntLanes missed = missed_by_plane();
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; ++axis) missed |= missed_by_bounds(axis) | missed_by_outline(axis);
    return ~missed & whole_window;
  }

  IntLanes is_small = ~IntLanes{};
  LanePoint first;  ///< The window's first voxel. It lies wholly in the work grid.

 private:
  [[nodiscard]] IntLanes edge(int from, int axis) const {
    return corners_[(from + 1) % 3][axis] - corners_[from][axis];
  }

  void find_normal() {
    for (int w = 0; w < 3; ++w) {
      const int u = (w + 1) % 3, v = (w + 2) % 3;
      normal_[w] = edge(0, u) * edge(1, v) - edge(0, v) * edge(1, u);
    }
  }

  /// As WorkTriangle does.
  void leave_grid_planes() {
    for (int axis = 0; axis < 3; ++axis) {
      const IntLanes lies_on_one = (low_[axis] == high_[axis]) & ((low_[axis] & (subvoxels - 1)) == half_voxel);
      const IntLanes behind = (normal_[axis] < 0 ? 1 : -1) & lies_on_one;
      for (LanePoint* point : {&corners_[0], &corners_[1], &corners_[2], &low_, &high_}) (*point)[axis] += behind;
    }
  }

  [[nodiscard]] IntLanes missed_by_bounds(int axis) const {
    IntLanes missed{};
    for (int at = -1; at <= 1; ++at) {
      const int centre = at * subvoxels;
      missed |= where_negative((centre + half_voxel - 1 - low_[axis]) | (high_[axis] - (centre - half_voxel + 1)),
                               window_layer(axis, at));
    }
    return missed;
  }

  /// Seen along `w`, a voxel must reach past each edge to the inner side. An edge that is seen as a point passes all.
  [[nodiscard]] IntLanes missed_by_outline(int w) const {
    const int u = (w + 1) % 3, v = (w + 2) % 3;
    std::array<IntLanes, 3> at_middle, per_u, per_v;
    for (int i = 0; i < 3; ++i) {
      const IntLanes along_u = normal_[w] < 0 ? edge(i, v) : -edge(i, v),
                     along_v = normal_[w] < 0 ? -edge(i, u) : edge(i, u);
      const IntLanes radius = greater((magnitude(along_u) + magnitude(along_v)) * half_voxel - 1, IntLanes{});
      at_middle[i] = radius - along_u * corners_[i][u] - along_v * corners_[i][v];
      per_u[i] = along_u * subvoxels;
      per_v[i] = along_v * subvoxels;
    }
    IntLanes missed{};
#pragma GCC unroll 9
    for (int cell = 0; cell < 9; ++cell) {
      const int at_u = cell % 3 - 1, at_v = cell / 3 - 1;
      const auto reach = [&](int i) { return at_middle[i] + per_v[i] * at_v + per_u[i] * at_u; };
      missed |= where_negative(reach(0) | reach(1) | reach(2), window_layer(u, at_u) & window_layer(v, at_v));
    }
    return missed;
  }

  /// A triangle with no area misses all.
  [[nodiscard]] IntLanes missed_by_plane() const {
    // Heights count from the voxel's lowest corner, and wrap around so that one comparison tells if they are in range.
    const IntLanes radius = (magnitude(normal_[0]) + magnitude(normal_[1]) + magnitude(normal_[2])) * half_voxel;
    const IntLanes plane = normal_[0] * corners_[0][0] + normal_[1] * corners_[0][1] + normal_[2] * corners_[0][2];
    const WordLanes at_middle = to_word(radius - 1 - plane) + 0x80000000U;
    const IntLanes end = greater(2 * radius - 1, IntLanes{}) + INT_MIN;
    const std::array per = {to_word(normal_[0] * subvoxels), to_word(normal_[1] * subvoxels),
                            to_word(normal_[2] * subvoxels)};
    const auto moved = [&](WordLanes from, int axis, int at) {
      return from + per[axis] * static_cast<unsigned>(at - 1);
    };
    IntLanes met{};
#pragma GCC unroll 27
    for (int bit = 26; bit >= 0; --bit) {
      const WordLanes height = moved(moved(moved(at_middle, 1, bit / 9), 2, bit / 3 % 3), 0, bit % 3);
      met += met - (std::bit_cast<IntLanes>(height) < end);
    }
    return ~met;
  }

  LaneTriangle corners_;
  LanePoint low_, high_, normal_;
};

constexpr int cubes_a_side = work_edge / 2, cube_count = cubes_a_side * cubes_a_side * cubes_a_side;

/// Eight windows, each as its part of a cube of 4³ voxels.
struct CubeParts {
  IntLanes cubes, heights;
  IntLanes lower, upper;  ///< The window's first two layers, and its third.

  CubeParts(const LanePoint& first, IntLanes voxels)
      : cubes(((first[1] >> 1) * cubes_a_side + (first[2] >> 1)) * cubes_a_side + (first[0] >> 1)),
        heights(first[1] & 1) {
    const auto widened = [&](IntLanes layers) {
      const IntLanes rows = (layers & 0x0007'0007) | (layers & 0x0038'0038) << 1 | (layers & 0x01c0'01c0) << 2;
      return rows << ((first[0] & 1) + 4 * (first[2] & 1));
    };
    lower = widened((voxels & 0x1ff) | (voxels << 7 & 0x01ff'0000));
    upper = widened(voxels >> 18);
  }
  [[nodiscard]] std::uint64_t bits(int lane) const {
    return (std::uint64_t{to_word(upper[lane])} << 32 | to_word(lower[lane])) << 16 * heights[lane];
  }
};

void keep_cube(int cube, std::uint64_t bits, WorkGrid& kept) {
  const int x = cube % cubes_a_side * 2, z = cube / cubes_a_side % cubes_a_side * 2,
            y = cube / (cubes_a_side * cubes_a_side) * 2;
  for (int row = 0; row < 16; ++row) kept.set_four_from({x, y + row / 4, z + row % 4}, bits >> 4 * row & 15);
}

}  // namespace

std::vector<std::uint32_t> SmallSheets::keep(const std::vector<GridPoint>& points, std::span<const Triangle> triangles,
                                             std::span<const std::uint32_t> chosen, VoxelCoord origin, WorkGrid& kept) {
  std::vector<std::uint32_t> others;
  if (chosen.empty()) return others;
  cubes_.resize(cube_count);
  used_.resize(cube_count + 1);
  with_lanes([&] {
    std::uint16_t* used_end = used_.data();
    for (std::size_t first = 0; first < chosen.size(); first += lane_count) {
      const std::span some = chosen.subspan(first, std::min<std::size_t>(lane_count, chosen.size() - first));
      std::array<std::uint32_t, lane_count> last;  // Lanes past the end repeat a triangle.
      if (some.size() < lane_count) std::fill(std::ranges::copy(some, last.begin()).out, last.end(), some[0]);
      Windows windows(gather_corners(points, triangles, some.size() < lane_count ? last.data() : some.data()), origin);
      const unsigned small = bits_of(windows.is_small);
      for_each_bit(~small & ((1U << some.size()) - 1), [&](int lane) { others.push_back(some[lane]); });
      if (small == 0) continue;
      const CubeParts parts(windows.first, windows.voxels());
      for (int lane = 0; lane < lane_count; ++lane) {
        const std::uint64_t before = cubes_[parts.cubes[lane]], after = before | parts.bits(lane);
        cubes_[parts.cubes[lane]] = after;
        *used_end = static_cast<std::uint16_t>(parts.cubes[lane]);
        used_end += (before == 0) & (after != 0);
      }
    }
    for (const int cube : std::span(used_.data(), used_end)) keep_cube(cube, std::exchange(cubes_[cube], 0), kept);
  });
  return others;
}

}  // namespace brickyard
