#pragma once

#include <algorithm>
#include <cmath>

#include "bake/voxelize/work_triangle.hpp"

// Where the lines through voxel centres cross a triangle, exactly. Every centre counts as moved by (e, e², e³) for a
// vanishing e, so none lies on a surface, and lines along all three axes agree on which centres are inside.

namespace brickyard {

/// The lines along `Axis` that pass through the triangle's bounds and through `clip`.
template <int Axis>
struct LineRange {
  static constexpr int u = axis_u<Axis>, v = axis_v<Axis>;
  int first_u, end_u, first_v, end_v;

  LineRange(const WorkTriangle& triangle, const WorkBox& clip)
      : first_u(std::max(centre_from(triangle.low[u]), clip.min[u])),
        end_u(std::min(centre_from(triangle.high[u]), clip.max[u])),
        first_v(std::max(centre_from(triangle.low[v]), clip.min[v])),
        end_v(std::min(centre_from(triangle.high[v]), clip.max[v])) {}
  [[nodiscard]] bool empty() const { return first_u >= end_u || first_v >= end_v; }
};

/// Calls `row(v, first_u, end_u)` for those of the lines that pass through the triangle, which is not seen edge on.
template <int Axis, class Row>
void for_each_line_row(const WorkTriangle& triangle, const LineRange<Axis>& lines, Row&& row) {
  constexpr int u = axis_u<Axis>, v = axis_v<Axis>;
  const auto [first_u, end_u, first_v, end_v] = lines;

  // A line is within an edge where a u + b v + c >= 0. All three are integers that a double holds.
  std::array<double, 3> a, b, c;
  const double turn = (triangle.normal[Axis] > 0) == (Axis == 2) ? 1 : -1;
  for (int i = 0; i < 3; ++i) {
    const GridPoint &from = triangle.corners[i], &to = triangle.corners[i == 2 ? 0 : i + 1];
    const double along_u = turn * (from[v] - to[v]), along_v = turn * (to[u] - from[u]);
    const double first = u < v ? along_u : along_v, second = u < v ? along_v : along_u;
    a[i] = along_u * subvoxels;
    b[i] = along_v * subvoxels;
    c[i] = -along_u * from[u] - along_v * from[v] - ((first != 0 ? first : second) > 0 ? 0 : 1);
  }
  for (int line_v = first_v; line_v < end_v; ++line_v) {
    double first = first_u, last = end_u - 1;
    for (int i = 0; i < 3; ++i) {
      if (a[i] == 0) continue;  // The bounds have seen to it.
      const double meets = -(b[i] * line_v + c[i]) / a[i];
      first = a[i] > 0 ? std::max(first, meets) : first;
      last = a[i] < 0 ? std::min(last, meets) : last;
    }
    first = std::ceil(first);
    if (first <= last) row(line_v, static_cast<int>(first), static_cast<int>(last) + 1);
  }
}

/// How far along lines of one axis a triangle's plane lies.
template <int Axis>
class Depth {
 public:
  explicit Depth(const WorkTriangle& triangle) : triangle_(triangle) {
    const glm::dvec3 slope = triangle.normal * (-1 / triangle.normal[Axis]);
    const glm::dvec3 corner = glm::dvec3(triangle.corners[0]) * (1.0 / subvoxels);
    per_u_ = slope[u];
    per_v_ = slope[v];
    start_ = corner[Axis] - per_u_ * corner[u] - per_v_ * corner[v];
    error_ = 0x1p-48 * glm::dot(glm::abs(slope), glm::abs(corner) + double{work_edge});
  }

  /// In voxels, nearly.
  [[nodiscard]] double at(int line_u, int line_v) const { return start_ + per_v_ * line_v + per_u_ * line_u; }

  /// Narrows a row of lines to about those on which the plane lies from `least` to `most`, and loses none of them.
  void narrow(int line_v, double least, double most, int& first_u, int& end_u) const {
    const double first = at(first_u, line_v), last = at(end_u - 1, line_v);
    least -= 1 + error_;
    most += 1 + error_;
    if (std::max(first, last) < least || std::min(first, last) > most) return void(end_u = first_u);
    const auto lines_outside = [&](double depth) {
      const double beyond = std::max(least - depth, depth - most);
      return beyond > 0 ? static_cast<int>(std::min<double>(beyond / std::abs(per_u_), work_edge)) : 0;
    };
    first_u += lines_outside(first);
    end_u -= lines_outside(last);
  }

  /// Calls `visit(u, centre)` for a row of lines, with the first centre past the plane, exactly; or with anything at or
  /// below 0, or at or above `work_edge`, if that is so.
  template <class Visit>
  void for_each_first_past(int line_v, int first_u, int end_u, Visit&& visit) const {
    // In 2⁻³² voxels. The doubt covers `error_` and what each step cuts off. A depth that stays 0 is always in doubt.
    constexpr std::uint32_t doubt = 512;
    const double start = at(first_u, line_v);
    const bool fits = error_ < 0x1p-24;  // Then no depth in the work grid's lines is past 2²⁴.
    std::int64_t depth = fits ? static_cast<std::int64_t>(start * 0x1p32) : 0;
    const std::int64_t step = fits ? static_cast<std::int64_t>(per_u_ * 0x1p32) : 0;
    for (int line_u = first_u; line_u < end_u; ++line_u, depth += step) {
      const bool is_clear = static_cast<std::uint32_t>(depth + doubt) > 2 * doubt;
      visit(line_u, is_clear ? static_cast<int>(depth >> 32) + 1 : first_past(line_u, line_v));
    }
  }

 private:
  static constexpr int u = axis_u<Axis>, v = axis_v<Axis>;

  [[nodiscard, gnu::noinline]] int first_past(int line_u, int line_v) const {
    int centre = static_cast<int>(std::clamp(std::ceil(at(line_u, line_v)), 0.0, double{work_edge}));
    while (centre > 0 && is_past(work_coord<Axis>(centre - 1, line_u, line_v))) --centre;
    while (centre < work_edge && !is_past(work_coord<Axis>(centre, line_u, line_v))) ++centre;
    return centre;
  }

  [[nodiscard]] bool is_past(WorkCoord centre) const {
    const glm::dvec3& normal = triangle_.normal;
    __int128_t height = 0;
    for (int axis = 0; axis < 3; ++axis) {
      height +=
          __int128_t{static_cast<std::int64_t>(normal[axis])} * (centre[axis] * subvoxels - triangle_.corners[0][axis]);
    }
    const bool in_front = height != 0 ? height > 0
                                      : (normal.x != 0   ? normal.x
                                         : normal.y != 0 ? normal.y
                                                         : normal.z) > 0;
    return in_front == (normal[Axis] > 0);
  }

  const WorkTriangle& triangle_;
  double start_, per_u_, per_v_, error_;
};

/// Whether the triangle may pass between two centres of `clip` that are neighbours along `Axis`.
template <int Axis>
bool may_cross(const WorkTriangle& triangle, const WorkBox& clip) {
  return triangle.high[Axis] >= clip.min[Axis] * subvoxels && triangle.low[Axis] <= (clip.max[Axis] - 1) * subvoxels;
}

/// Calls `visit(centre, depth)` wherever the triangle passes between a centre of `clip` and the one before it along
/// `Axis`, which is in `clip` too. `depth` is where, in voxels.
template <int Axis, class Visit>
void for_each_crossing(const WorkTriangle& triangle, const WorkBox& clip, Visit&& visit) {
  const LineRange<Axis> lines(triangle, clip);
  if (lines.empty() || triangle.normal[Axis] == 0 || !may_cross<Axis>(triangle, clip)) return;
  const Depth<Axis> depth(triangle);
  const int first = clip.min[Axis] + 1, end = clip.max[Axis];
  for_each_line_row(triangle, lines, [&](int v, int first_u, int end_u) {
    if (end_u - first_u > 4) depth.narrow(v, first - 1, end - 1, first_u, end_u);
    depth.for_each_first_past(v, first_u, end_u, [&](int u, int past) {
      if (past >= first && past < end) visit(work_coord<Axis>(past, u, v), depth.at(u, v));
    });
  });
}

/// What a crossing along `axis` adds to the winding number.
inline int winding_step(const WorkTriangle& triangle, int axis) { return triangle.normal[axis] < 0 ? 1 : -1; }

}  // namespace brickyard
