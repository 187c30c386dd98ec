#include "runtime/damage/depth_cube.hpp"

#include <algorithm>

namespace brickyard {
namespace {

/// A box as one face of the cube sees it.
struct Sight {
  Face face;
  DepthCube::Span depth, u, v;
  glm::ivec2 first, last;  // The texels that it reaches into.
};

}  // namespace

DepthCube::DepthCube(int resolution) : resolution_(resolution) {
  for (int texel = 0; texel < resolution; ++texel) {
    depth_per_offset_.push_back(static_cast<float>(resolution) / static_cast<float>(2 * texel + 1 - resolution));
  }
}

template <class Visit>
void DepthCube::for_each_sight(glm::vec3 min, glm::vec3 max, Visit&& visit) const {
  const float half = static_cast<float>(resolution_) / 2;
  for (const Face face : all_faces) {
    const int axis = axis_of(face);
    const Span u{min[(axis + 1) % 3], max[(axis + 1) % 3]}, v{min[(axis + 2) % 3], max[(axis + 2) % 3]};
    Span depth = is_positive(face) ? Span{min[axis], max[axis]} : Span{-max[axis], -min[axis]};
    if (depth.high <= std::max({0.0F, u.low, -u.high, v.low, -v.high})) continue;
    depth.low = std::max(depth.low, 0.0F);
    const auto texel = [&](float offset, bool outer) {
      const float slope = std::clamp(offset / (outer ? std::max(depth.low, 1e-6F) : depth.high), -1.0F, 1.0F);
      return std::min(static_cast<int>(slope * half + half), resolution_ - 1);
    };
    visit(Sight{face,
                depth,
                u,
                v,
                {texel(u.low, u.low < 0), texel(v.low, v.low < 0)},
                {texel(u.high, u.high > 0), texel(v.high, v.high > 0)}});
  }
}

void DepthCube::for_each_row(glm::vec3 min, glm::vec3 max,
                             const std::function<void(std::size_t, std::size_t)>& visit) const {
  for_each_sight(min, max, [&](const Sight& sight) {
    for (int row = sight.first.y; row <= sight.last.y; ++row) {
      visit(index_of(sight.face, sight.first.x, row), index_of(sight.face, sight.last.x, row) + 1);
    }
  });
}

DepthCube::Span DepthCube::depths_over(glm::vec3 min, glm::vec3 max) const {
  if (clear()) return {unblocked, unblocked};
  Span found{unblocked, 0};
  for_each_sight(min, max, [&](const Sight& sight) {
    for (int row = sight.first.y; row <= sight.last.y; ++row) {
      for (int column = sight.first.x; column <= sight.last.x; ++column) {
        const float depth = depths_[index_of(sight.face, column, row)];
        found = {std::min(found.low, depth), std::max(found.high, depth)};
      }
    }
  });
  return found;
}

void DepthCube::draw_box(glm::vec3 min, glm::vec3 max) {
  if (clear()) depths_.assign(texels(), unblocked);
  const auto narrowed = [&](Span within, Span side, int texel) {
    const float one = side.low * depth_per_offset_[texel], other = side.high * depth_per_offset_[texel];
    return Span{std::max(within.low, std::min(one, other)), std::min(within.high, std::max(one, other))};
  };
  for_each_sight(min, max, [&](const Sight& sight) {
    for (int row = sight.first.y; row <= sight.last.y; ++row) {
      const Span in_row = narrowed(sight.depth, sight.v, row);
      float* depths = &depths_[index_of(sight.face, 0, row)];
      for (int column = sight.first.x; column <= sight.last.x; ++column) {
        const Span inside = narrowed(in_row, sight.u, column);
        if (inside.low <= inside.high && inside.high > 0) depths[column] = std::min(depths[column], inside.low);
      }
    }
  });
}

}  // namespace brickyard
