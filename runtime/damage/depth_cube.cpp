#include "runtime/damage/depth_cube.hpp"

#include <algorithm>
#include <cmath>

namespace brickyard {

DepthCube::DepthCube(int resolution) : resolution_(resolution) {
  for (int texel = 0; texel < resolution; ++texel) {
    depth_per_offset_.push_back(static_cast<float>(resolution) / static_cast<float>(2 * texel + 1 - resolution));
  }
}

void DepthCube::draw_on(Face face, Span depth, Span u, Span v) {
  if (depth.high <= std::max({0.0F, u.low, -u.high, v.low, -v.high})) return;
  depth.low = std::max(depth.low, 0.0F);
  const float half = static_cast<float>(resolution_) / 2, nearest = std::max(depth.low, 1e-6F);
  const auto texels = [&](Span side) {
    const auto texel = [&](float slope) { return std::clamp(slope, -1.0F, 1.0F) * half + half - 0.5F; };
    return std::pair(static_cast<int>(std::ceil(texel(side.low / (side.low < 0 ? nearest : depth.high)))),
                     static_cast<int>(std::floor(texel(side.high / (side.high > 0 ? nearest : depth.high)))));
  };
  const auto narrowed = [&](Span within, Span side, int texel) {
    const float one = side.low * depth_per_offset_[texel], other = side.high * depth_per_offset_[texel];
    return Span{std::max(within.low, std::min(one, other)), std::min(within.high, std::max(one, other))};
  };
  const auto [first_u, last_u] = texels(u);
  const auto [first_v, last_v] = texels(v);
  for (int row = first_v; row <= last_v; ++row) {
    const Span in_row = narrowed(depth, v, row);
    float* depths = &depths_[index_of(face, 0, row)];
    for (int column = first_u; column <= last_u; ++column) {
      const Span inside = narrowed(in_row, u, column);
      if (inside.low <= inside.high && inside.high > 0) depths[column] = std::min(depths[column], inside.low);
    }
  }
}

void DepthCube::draw_box(glm::vec3 min, glm::vec3 max) {
  if (clear()) depths_.assign(all_faces.size() * resolution_ * resolution_, unblocked);
  for (int axis = 0; axis < 3; ++axis) {
    const Span u{min[(axis + 1) % 3], max[(axis + 1) % 3]}, v{min[(axis + 2) % 3], max[(axis + 2) % 3]};
    draw_on(face_of(axis, true), {min[axis], max[axis]}, u, v);
    draw_on(face_of(axis, false), {-max[axis], -min[axis]}, u, v);
  }
}

}  // namespace brickyard
