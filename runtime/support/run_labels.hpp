#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "formats/voxel/brick_mask.hpp"

namespace brickyard {

/// Numbers the face-connected parts of a stack of 64 x 64 layers, in order of their first voxels by y, z and x.
/// It unites runs along x, and a row or layer that repeats the one before it only makes those runs larger, so a
/// straight wall costs as much as one of its rows.
class RunLabels {
 public:
  /// `rows` is word 64y + z, bit x, for 1 to 64 layers.
  explicit RunLabels(std::span<const std::uint64_t> rows);

  [[nodiscard]] std::uint32_t parts() const { return parts_; }
  /// The part of a voxel that is set.
  [[nodiscard]] std::uint32_t part_at(glm::ivec3 at) const;
  /// Calls `visit(part, box)` for disjoint boxes that cover the voxels. A part's first box starts at its first voxel.
  template <class Visit>
  void for_each_box(Visit&& visit) const {
    for (const Strip& strip : strips_) {
      std::uint32_t run = strip.first_run;
      std::uint64_t lasts = strip.bits & ~(strip.bits >> 1);
      for_each_bit(starts_of(strip.bits), [&](int x) {
        visit(labels_[run++], VoxelBox{{x, strip.y, strip.z}, {std::countr_zero(lasts) + 1, strip.y_end, strip.z_end}});
        lasts &= lasts - 1;
      });
    }
  }

 private:
  /// Equal rows in equal layers.
  struct Strip {
    std::uint64_t bits;
    std::uint32_t first_run;
    std::uint8_t y, y_end, z, z_end;

    [[nodiscard]] std::uint32_t run_at(int x) const {
      return first_run + std::popcount(starts_of(bits) << (63 - x)) - 1;
    }
  };
  struct StripRange {
    std::uint16_t first = 0, end = 0;
  };

  static constexpr std::uint64_t starts_of(std::uint64_t bits) { return bits & ~(bits << 1); }
  StripRange add_strips(const std::uint64_t* layer, int y, int y_end, std::uint32_t& runs);
  void join_layer(StripRange layer, StripRange below);
  void join(const Strip& a, const Strip& b);
  std::uint32_t root(std::uint32_t run);

  std::vector<Strip> strips_;
  std::array<StripRange, chunk_edge> layers_{};
  std::vector<std::uint32_t> labels_;  // Of each run: an earlier run of its part while joining, and then the part.
  std::uint32_t parts_ = 0;
};

}  // namespace brickyard
