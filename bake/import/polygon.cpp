#include "bake/import/polygon.hpp"

#include <algorithm>
#include <utility>

namespace brickyard {
namespace {

/// The corners seen along the axis that the polygon faces most, so that they run anticlockwise.
std::vector<glm::dvec2> flatten(std::span<const glm::vec3> corners) {
  const glm::dvec3 origin = corners[0];
  glm::dvec3 normal(0);
  for (std::size_t i = 2; i < corners.size(); ++i) {
    normal += glm::cross(glm::dvec3(corners[i - 1]) - origin, glm::dvec3(corners[i]) - origin);
  }
  const glm::dvec3 size = glm::abs(normal);
  const int axis = size.x >= size.y && size.x >= size.z ? 0 : size.y >= size.z ? 1 : 2;
  const int u = (axis + (normal[axis] < 0 ? 2 : 1)) % 3, v = 3 - axis - u;
  std::vector<glm::dvec2> points;
  points.reserve(corners.size());
  for (const glm::vec3& corner : corners) points.emplace_back(corner[u], corner[v]);
  return points;
}

/// The corners that ear clipping has left.
class Ring {
 public:
  explicit Ring(std::span<const glm::vec3> corners) : points_(flatten(corners)), links_(corners.size()) {
    const auto count = static_cast<std::uint32_t>(corners.size());
    for (std::uint32_t at = 0; at < count; ++at) links_[at] = {(at + count - 1) % count, at, (at + 1) % count};
    for (const glm::dvec2& point : points_) noise_ = std::max({noise_, std::abs(point.x), std::abs(point.y)});
    noise_ *= 0x1p-22;
    for (std::uint32_t at = 0; at < count; ++at) {
      if (turn_at(at) <= 0) dents_.push_back(at);
    }
  }

  [[nodiscard]] std::uint32_t next(std::uint32_t at) const { return links_[at][2]; }

  /// Whether the corner can be cut off with the triangle of its neighbours.
  [[nodiscard]] bool is_ear(std::uint32_t at) const {
    const glm::dvec2 a = points_[links_[at][0]], b = points_[at], c = points_[next(at)];
    if (a == b || b == c || a == c) return true;
    const auto blocks = [&](std::uint32_t dent) {
      const glm::dvec2 p = points_[dent];
      return p != a && p != b && p != c && turn(c, a, p) >= 0 && turn(a, b, p) >= 0 && turn(b, c, p) >= 0;
    };
    return turn(a, b, c) > 0 && std::ranges::none_of(dents_, blocks);
  }

  /// From here on, any corner that rounding has left a hair off its line is taken as it lies.
  bool stop_allowing_for_rounding() { return std::exchange(noise_, 0) > 0; }

  CornerTriple clip(std::uint32_t at) {
    const CornerTriple ear = links_[at];
    links_[ear[0]][2] = ear[2];
    links_[ear[2]][0] = ear[0];
    std::erase(dents_, at);
    return ear;
  }

 private:
  /// 1 for a left turn, -1 for a right one, and 0 where the points are in line as nearly as floats can tell.
  [[nodiscard]] int turn(glm::dvec2 a, glm::dvec2 b, glm::dvec2 c) const {
    const glm::dvec2 ab = b - a, ac = c - a;
    const double area = ab.x * ac.y - ab.y * ac.x;
    const double slack = noise_ * (std::abs(ab.x) + std::abs(ab.y) + std::abs(ac.x) + std::abs(ac.y));
    return (area > slack) - (area < -slack);
  }
  [[nodiscard]] int turn_at(std::uint32_t at) const {
    return turn(points_[links_[at][0]], points_[at], points_[next(at)]);
  }

  std::vector<glm::dvec2> points_;
  std::vector<CornerTriple> links_;   // Each corner between its neighbours.
  std::vector<std::uint32_t> dents_;  // Only a corner that is not convex can lie in the way of an ear.
  double noise_ = 0;
};

}  // namespace

void triangulate(std::span<const glm::vec3> corners, std::vector<CornerTriple>& triangles) {
  Ring ring(corners);
  std::uint32_t at = 1;
  bool tangled = false;
  for (std::size_t left = corners.size(), tried = 0; left >= 3; at = ring.next(at)) {
    if (left == 3 || tangled || ring.is_ear(at)) {
      triangles.push_back(ring.clip(at));
      --left;
      tried = 0;
    } else if (++tried == left) {
      tangled = !ring.stop_allowing_for_rounding();
      tried = 0;
    }
  }
}

}  // namespace brickyard
