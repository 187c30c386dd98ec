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
    std::ranges::sort(dents_, {}, [&](std::uint32_t dent) { return points_[dent].x; });
  }

  [[nodiscard]] std::size_t size() const { return size_; }

  /// Tries each corner once, and again whenever a neighbour of it goes.
  void clip_ears(std::vector<CornerTriple>& triangles) {
    std::vector<std::uint32_t> waiting;
    waiting.reserve(3 * size_);
    for (std::uint32_t at = start_; waiting.size() < size_; at = next(at)) waiting.push_back(at);
    for (std::size_t tried = 0; tried < waiting.size() && size_ >= 3; ++tried) {
      const std::uint32_t at = waiting[tried];
      if (is_clipped(at) || !(size_ == 3 || tangled_ || is_ear(at))) continue;
      triangles.push_back(links_[at]);
      waiting.insert(waiting.end(), {links_[at][0], links_[at][2]});
      clip(at);
    }
  }

  /// For a ring with no ear: first corners a hair off their line are taken as they lie, and then any corner will do.
  void lower_standards() { tangled_ = std::exchange(noise_, 0) == 0; }

 private:
  [[nodiscard]] std::uint32_t next(std::uint32_t at) const { return links_[at][2]; }
  [[nodiscard]] bool is_clipped(std::uint32_t at) const { return next(at) == at; }

  /// Whether the corner can be cut off with the triangle of its neighbours.
  [[nodiscard]] bool is_ear(std::uint32_t at) const {
    const glm::dvec2 a = points_[links_[at][0]], b = points_[at], c = points_[next(at)];
    if (a == b || b == c || a == c) return true;
    const double least = std::min({a.x, b.x, c.x}) - noise_, most = std::max({a.x, b.x, c.x}) + noise_;
    const auto blocks = [&](std::uint32_t dent) {
      const glm::dvec2 p = points_[dent];
      return p != a && p != b && p != c && turn(c, a, p) >= 0 && turn(a, b, p) >= 0 && turn(b, c, p) >= 0 &&
             !is_clipped(dent);
    };
    const auto x_of = [&](std::uint32_t dent) { return points_[dent].x; };
    return turn(a, b, c) > 0 && std::none_of(std::ranges::lower_bound(dents_, least, {}, x_of),
                                             std::ranges::upper_bound(dents_, most, {}, x_of), blocks);
  }

  void clip(std::uint32_t at) {
    const std::uint32_t before = links_[at][0], after = std::exchange(links_[at][2], at);
    links_[before][2] = after;
    links_[after][0] = before;
    start_ = after;
    --size_;
  }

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
  std::vector<CornerTriple> links_;   // Each corner between its neighbours; a clipped one leads to itself.
  std::vector<std::uint32_t> dents_;  // The corners that are not convex, by x: no others can lie in the way of an ear.
  std::size_t size_ = points_.size();
  std::uint32_t start_ = 1;
  double noise_ = 0;
  bool tangled_ = false;
};

}  // namespace

void triangulate(std::span<const glm::vec3> corners, std::vector<CornerTriple>& triangles) {
  Ring ring(corners);
  while (ring.size() >= 3) {
    const std::size_t before = ring.size();
    ring.clip_ears(triangles);
    if (ring.size() == before) ring.lower_standards();
  }
}

}  // namespace brickyard
