#include "runtime/mesh/mesh.hpp"

#include <algorithm>
#include <numbers>

namespace brickyard {
namespace {

/// A quad's lowest corner and its two sides.
struct Frame {
  glm::ivec3 corner, across{0}, up{0};
  bool mirrored = false;  // Seen from the front, `across` runs to the left of `up`.
};

Frame frame_of(const Quad& quad) {
  Frame frame{{quad.at[0], quad.at[1], quad.at[2]}};
  if (quad.billboard()) {
    const bool other = quad.facing == Facing::other_diagonal;
    return {frame.corner + glm::ivec3(0, 0, other), {1, 0, other ? -1 : 1}, {0, 1, 0}};
  }
  const auto face = static_cast<Face>(quad.facing);
  const int axis = axis_of(face);
  frame.corner[axis] += is_positive(face);
  frame.across[width_axis(axis)] = quad.width;
  frame.up[height_axis(axis)] = quad.height;
  frame.mirrored = is_positive(face) != (axis == 2);
  return frame;
}

}  // namespace

glm::vec3 Quad::normal() const {
  if (!billboard()) return normal_of(static_cast<Face>(facing));
  return glm::vec3(facing == Facing::diagonal ? -1 : 1, 0, 1) / std::numbers::sqrt2_v<float>;
}

std::array<Vertex, 4> Quad::vertices() const {
  const Frame frame = frame_of(*this);
  const auto vertex = [&](int u, int v) {
    return Vertex{frame.corner + frame.across * u + frame.up * v,
                  {(frame.mirrored ? 1 - u : u) * width, (1 - v) * height},
                  occlusion >> 2 * (u + 2 * v) & 3,
                  damage};
  };
  std::array corners = {vertex(0, 0), vertex(1, 0), vertex(1, 1), vertex(0, 1)};
  if (frame.mirrored) std::swap(corners[1], corners[3]);
  // A dark corner on the shared edge would smear across the quad.
  if (corners[0].occlusion + corners[2].occlusion > corners[1].occlusion + corners[3].occlusion) {
    std::ranges::rotate(corners, corners.begin() + 1);
  }
  return corners;
}

}  // namespace brickyard
