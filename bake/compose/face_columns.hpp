#pragma once

#include <array>
#include <vector>

#include "bake/compose/level_faces.hpp"
#include "bake/voxelize/work_triangle.hpp"
#include "runtime/surface/flatness.hpp"

namespace brickyard {

/// The 25 columns around a doubtful face, as five rows of five bytes. Bit i of a byte is a face at the height i - 4. A
/// column with none of those has its face at 4, or the face would not be doubtful.
struct ColumnPatch {
  std::array<std::uint64_t, 5> rows{};

  [[nodiscard]] FaceHeights heights(int axis) const;
};

/// The faces near the doubtful ones, sorted into columns along their axis, so that a few words hold all that a fit
/// needs.
class FaceColumns {
 public:
  template <int Axis>
  void gather(const LevelFaces& faces);

  template <int Axis>
  [[nodiscard]] ColumnPatch around(WorkCoord face) const {
    constexpr std::uint64_t five_bytes = 0x0101010101;
    const unsigned lowest = face[Axis] - flatness_depth, shift = lowest % 8;
    const std::uint64_t from_lower = (255U >> shift) * five_bytes, from_upper = from_lower ^ 255 * five_bytes;
    const std::size_t first =
        place_of(lowest / 8, face[axis_v<Axis>] - flatness_radius, face[axis_u<Axis>] - flatness_radius);
    ColumnPatch patch;
    for (int row = 0; row < 5; ++row) {
      patch.rows[row] = (eight_at(first + place_of(0, row, 0)) >> shift & from_lower) |
                        (eight_at(first + place_of(1, row, 0)) << (8 - shift) & from_upper);
    }
    return patch;
  }

 private:
  /// A byte holds the eight voxels of one column that lie in one slab.
  static constexpr std::size_t place_of(std::size_t slab, std::size_t v, std::size_t u) {
    return (slab * work_edge + v) * work_edge + u;
  }
  [[nodiscard]] std::uint64_t eight_at(std::size_t place) const {
    std::uint64_t bytes = 0;
    std::memcpy(&bytes, &bytes_[place], sizeof bytes);
    return bytes;
  }
  void add_eight(std::size_t place, std::uint64_t bytes);

  std::array<std::uint8_t, std::size_t{work_edge} * work_edge * work_edge / 8> bytes_{};
  std::vector<std::uint16_t> written_;  // The places of `bytes_` from which eight may not be zero.
};

}  // namespace brickyard
