#pragma once

#include <functional>
#include <limits>
#include <vector>

#include "formats/voxel/coordinates.hpp"

namespace brickyard {

/// How far a point light sees in each direction: six square faces of texels. Places are in voxels from the light,
/// and a depth is measured along its face's axis, so that a look-up needs no root.
class DepthCube {
 public:
  static constexpr float unblocked = std::numeric_limits<float>::infinity();

  /// A stretch of one axis.
  struct Span {
    float low, high;
  };

  /// `resolution` is even.
  explicit DepthCube(int resolution);

  [[nodiscard]] int resolution() const { return resolution_; }
  [[nodiscard]] std::size_t texels() const { return all_faces.size() * resolution_ * resolution_; }
  /// Calls `visit(first, end)` with the numbers of each row of texels that a box reaches into.
  void for_each_row(glm::vec3 min, glm::vec3 max, const std::function<void(std::size_t, std::size_t)>& visit) const;

  /// Whether nothing was drawn.
  [[nodiscard]] bool clear() const { return depths_.empty(); }
  /// The depth of the nearest box in the texel that holds `place`, which is not the light's own.
  [[nodiscard]] float depth_towards(glm::vec3 place) const {
    if (clear()) return unblocked;
    const glm::vec3 size = glm::abs(place);
    const auto on = [&](int axis, float along, float u, float v) {
      const float half = static_cast<float>(resolution_) / 2, scale = half / std::abs(along);
      const auto texel = [&](float side) { return std::min(static_cast<int>(side * scale + half), resolution_ - 1); };
      return depths_[index_of(face_of(axis, along > 0), texel(u), texel(v))];
    };
    if (size.x >= size.y && size.x >= size.z) return on(0, place.x, place.y, place.z);
    return size.y >= size.z ? on(1, place.y, place.z, place.x) : on(2, place.z, place.x, place.y);
  }

  /// The least and the greatest depth of the texels that a box reaches into.
  [[nodiscard]] Span depths_over(glm::vec3 min, glm::vec3 max) const;

  /// Brings each texel whose middle ray meets the box as near as that.
  void draw_box(glm::vec3 min, glm::vec3 max);

 private:
  [[nodiscard]] std::size_t index_of(Face face, int u, int v) const {
    return (static_cast<std::size_t>(face) * resolution_ + v) * resolution_ + u;
  }
  template <class Visit>
  void for_each_sight(glm::vec3 min, glm::vec3 max, Visit&& visit) const;

  int resolution_;
  std::vector<float> depth_per_offset_;  // For the middle ray of each row or column.
  std::vector<float> depths_;
};

}  // namespace brickyard
