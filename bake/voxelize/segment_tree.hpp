#pragma once

#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>
#include <vector>

#include "bake/voxelize/snapped_mesh.hpp"

namespace brickyard {

struct Segment {
  glm::dvec3 from, to;  ///< Different.

  [[nodiscard]] glm::dvec3 way() const { return to - from; }
  [[nodiscard]] glm::dvec3 middle() const { return (from + to) / 2.0; }
  [[nodiscard]] double distance_to(const glm::dvec3& point) const {
    return glm::distance(point,
                         from + way() * std::clamp(glm::dot(point - from, way()) / glm::dot(way(), way()), 0.0, 1.0));
  }
};

/// Finds the segments near a point. The middle of each range of `order_` parts it, and has the range's box.
class SegmentTree {
 public:
  /// The segments must outlast it.
  explicit SegmentTree(std::span<const Segment> segments)
      : segments_(segments), order_(segments.size()), boxes_(segments.size()) {
    std::iota(order_.begin(), order_.end(), 0);
    build(0, order_.size());
  }

  /// Offers the number of each segment within `reach` to `accept`, until that gives true.
  template <class Accept>
  bool any_near(const glm::dvec3& point, double reach, Accept&& accept) const {
    return search(0, order_.size(), point, reach, accept);
  }

 private:
  void build(std::size_t first, std::size_t end) {
    if (first == end) return;
    const std::size_t middle = (first + end) / 2;
    const std::span range = std::span(order_).subspan(first, end - first);
    auto& [low, high] = boxes_[middle] = {glm::dvec3(HUGE_VAL), glm::dvec3(-HUGE_VAL)};
    for (const std::uint32_t i : range) {
      low = glm::min(low, glm::min(segments_[i].from, segments_[i].to));
      high = glm::max(high, glm::max(segments_[i].from, segments_[i].to));
    }
    const int axis = dominant_axis(high - low);
    std::ranges::nth_element(range, range.begin() + std::ssize(range) / 2, {},
                             [&](std::uint32_t i) { return segments_[i].middle()[axis]; });
    build(first, middle);
    build(middle + 1, end);
  }

  template <class Accept>
  bool search(std::size_t first, std::size_t end, const glm::dvec3& point, double reach, Accept& accept) const {
    const std::size_t middle = (first + end) / 2;
    if (first == end || glm::distance(point, glm::clamp(point, boxes_[middle].first, boxes_[middle].second)) > reach)
      return false;
    return (segments_[order_[middle]].distance_to(point) <= reach && accept(order_[middle])) ||
           search(first, middle, point, reach, accept) || search(middle + 1, end, point, reach, accept);
  }

  std::span<const Segment> segments_;
  std::vector<std::uint32_t> order_;
  std::vector<std::pair<glm::dvec3, glm::dvec3>> boxes_;
};

}  // namespace brickyard
