#pragma once

#include <algorithm>
#include <array>
#include <bit>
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

  [[nodiscard]] static float depth_of(glm::vec3 place) {
    return std::bit_cast<float>(std::max(size_bits(place.x), std::max(size_bits(place.y), size_bits(place.z))));
  }

  /// `resolution` is even.
  explicit DepthCube(int resolution);

  [[nodiscard]] int resolution() const { return resolution_; }
  [[nodiscard]] std::size_t texels() const { return all_faces.size() * resolution_ * resolution_; }
  /// Calls `visit(first, end)` with the numbers of each row of texels that a box reaches into.
  template <class Visit>
  void for_each_row(glm::vec3 min, glm::vec3 max, Visit&& visit) const {
    for (const Sight& sight : sights_of(min, max)) {
      for (int row = sight.first.y; row <= sight.last.y; ++row) {
        visit(index_of(sight.face, sight.first.x, row), index_of(sight.face, sight.last.x, row) + 1);
      }
    }
  }
  /// The number of the texel that holds `place`; any for the light's own. It has no branch, so that the compiler can do
  /// several at once.
  [[nodiscard]] int texel_towards(glm::vec3 place) const {
    const int x = std::bit_cast<int>(place.x), y = std::bit_cast<int>(place.y), z = std::bit_cast<int>(place.z);
    const int on_z = -int{size_bits(place.z) > size_bits(place.y)};
    const int on_x = -int{size_bits(place.x) >= std::max(size_bits(place.y), size_bits(place.z))};
    const auto pick = [&](int for_x, int for_y, int for_z) {
      return (for_x & on_x) | (((for_z & on_z) | (for_y & ~on_z)) & ~on_x);
    };
    const float half = static_cast<float>(resolution_) / 2, scale = half / (depth_of(place) + 0x1p-60F);
    const auto texel = [&](int side) {
      return std::min(static_cast<int>(std::bit_cast<float>(side) * scale + half), resolution_ - 1);
    };
    return index_of(pick(0, 2, 4) + int{pick(x, y, z) < 0}, texel(pick(y, z, x)), texel(pick(z, x, y)));
  }

  /// Whether nothing was drawn.
  [[nodiscard]] bool clear() const { return depths_.empty(); }
  /// The depth of the nearest box in a texel. The cube is not clear.
  [[nodiscard]] float depth_at(int texel) const { return depths_[texel]; }
  [[nodiscard]] float depth_towards(glm::vec3 place) const {
    return clear() ? unblocked : depth_at(texel_towards(place));
  }

  /// The least and the greatest depth of the texels that a box reaches into.
  [[nodiscard]] Span depths_over(glm::vec3 min, glm::vec3 max) const;

  /// Brings each texel whose middle ray meets the box as near as that.
  void draw_box(glm::vec3 min, glm::vec3 max);

 private:
  /// A box as one face of the cube sees it.
  struct Sight {
    int face;
    Span depth, u, v;
    glm::ivec2 first, last;  // The texels that it reaches into.
  };
  /// Of the faces that see a box.
  struct Sights {
    std::array<Sight, all_faces.size()> all;
    int count = 0;

    [[nodiscard]] const Sight* begin() const { return all.data(); }
    [[nodiscard]] const Sight* end() const { return all.data() + count; }
  };

  /// Those of a float without its sign. They have the order of the floats, and are compared with no branch.
  [[nodiscard]] static int size_bits(float number) { return std::bit_cast<int>(number) & INT32_MAX; }
  /// `face` is the number of a `Face`.
  [[nodiscard]] int index_of(int face, int u, int v) const { return (face * resolution_ + v) * resolution_ + u; }
  [[nodiscard]] Sights sights_of(glm::vec3 min, glm::vec3 max) const;

  int resolution_;
  std::vector<float> depth_per_offset_;  // For the middle ray of each row or column.
  std::vector<float> depths_;
};

}  // namespace brickyard
