#include "runtime/damage/depth_cube.hpp"

namespace brickyard {

DepthCube::DepthCube(int resolution) : resolution_(resolution) {
  for (int texel = 0; texel < resolution; ++texel) {
    depth_per_offset_.push_back(static_cast<float>(resolution) / static_cast<float>(2 * texel + 1 - resolution));
  }
}

DepthCube::Sights DepthCube::sights_of(glm::vec3 min, glm::vec3 max) const {
  const float half = static_cast<float>(resolution_) / 2;
  const Span x{min.x, max.x}, y{min.y, max.y}, z{min.z, max.z};
  const std::array<Span, 5> spans = {x, y, z, x, y};
  Sights sights;
  for (int axis = 0; axis < 3; ++axis) {
    const Span along = spans[axis], u = spans[axis + 1], v = spans[axis + 2];
    const float aside = std::max({0.0F, u.low, -u.high, v.low, -v.high});
    for (const bool positive : {true, false}) {
      Span depth = positive ? along : Span{-along.high, -along.low};
      if (depth.high <= aside) continue;
      depth.low = std::max(depth.low, 0.0F);
      // Of an edge's two slopes, at its two ends, the one that lies farther out counts.
      const float nearest = std::max(depth.low, 1e-6F), farthest = depth.high;
      const auto texel = [&](float slope) {
        return std::min(static_cast<int>(std::min(std::max(slope, -1.0F), 1.0F) * half + half), resolution_ - 1);
      };
      const auto first = [&](Span side) { return texel(std::min(side.low / nearest, side.low / farthest)); };
      const auto last = [&](Span side) { return texel(std::max(side.high / nearest, side.high / farthest)); };
      sights.all[sights.count++] = {
          static_cast<int>(face_of(axis, positive)), depth, u, v, {first(u), first(v)}, {last(u), last(v)}};
    }
  }
  return sights;
}

DepthCube::Span DepthCube::depths_over(glm::vec3 min, glm::vec3 max) const {
  if (clear()) return {unblocked, unblocked};
  int low = size_bits(unblocked), high = 0;
  for_each_row(min, max, [&](int first, int end) {
    for (int texel = first; texel < end; ++texel) {
      low = std::min(low, size_bits(depths_[texel]));
      high = std::max(high, size_bits(depths_[texel]));
    }
  });
  return {std::bit_cast<float>(low), std::bit_cast<float>(high)};
}

void DepthCube::draw_box(glm::vec3 min, glm::vec3 max) {
  if (clear()) depths_.assign(texels(), unblocked);
  const auto narrowed = [&](Span within, Span side, int texel) {
    const float one = side.low * depth_per_offset_[texel], other = side.high * depth_per_offset_[texel];
    return Span{std::max(within.low, std::min(one, other)), std::min(within.high, std::max(one, other))};
  };
  for (const Sight& sight : sights_of(min, max)) {
    for (int row = sight.first.y; row <= sight.last.y; ++row) {
      const Span in_row = narrowed(sight.depth, sight.v, row);
      float* depths = &depths_[index_of(sight.face, 0, row)];
      for (int column = sight.first.x; column <= sight.last.x; ++column) {
        const Span inside = narrowed(in_row, sight.u, column);
        if (inside.low <= inside.high && inside.high > 0) depths[column] = std::min(depths[column], inside.low);
      }
    }
  }
}

}  // namespace brickyard
