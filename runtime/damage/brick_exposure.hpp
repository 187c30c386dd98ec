#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include "runtime/damage/demolition.hpp"
#include "runtime/damage/noise.hpp"

namespace brickyard {

/// What the power at a voxel is multiplied by. Each brick reads a stretch from a start of its own.
inline constexpr int ragged_starts = 1024;
inline constexpr auto ragged_factors = [] {
  constexpr float raggedness = 0.2F;
  std::array<float, ragged_starts + brick_voxels> factors{};
  Noise noise(0);
  for (float& factor : factors) factor = 1 + raggedness * static_cast<float>(noise.between(-1024, 1024)) / 1024;
  return factors;
}();

/// What a blast does to the voxels of one brick, a row at a time.
class BrickExposure {
 public:
  /// `corner` is that of the brick `at`. It and the radius are in voxels from the blast.
  BrickExposure(BrickCoord at, glm::vec3 corner, float radius, std::uint32_t seed)
      : first_(corner + 0.5F),
        per_voxel_(1 / radius),
        factors_(&ragged_factors[scramble(scramble(scramble(seed + at.x) + at.y) + at.z) % ragged_starts]) {
    for (int cell = 0; cell < 64; ++cell) {
      const float x = first_.x + static_cast<float>(cell & 7), y = first_.y + static_cast<float>(cell >> 3);
      squares_[cell] = x * x + y * y;
    }
  }

  /// Sets the damage of `cells`. `at_centre` is what their material would take there.
  void expose(const BrickMask& cells, float at_centre) {
    for_each_bit(rows_of(cells), [&](int row) {
      const float height = first_.z + static_cast<float>(row >> 3);
      const auto chosen = static_cast<int>(cells.words[row >> 3] >> (row & 7) * brick_edge);
      // No cell depends on another, so that the compiler can do all at once.
#pragma GCC unroll 1
      for (int x = 0; x < brick_edge; ++x) {
        static constexpr std::array<int, brick_edge> bits = {1, 2, 4, 8, 16, 32, 64, 128};
        const float falloff = 1 - std::sqrt(squares_[(row & 7) * brick_edge + x] + height * height) * per_voxel_;
        const float damage = at_centre * falloff * factors_[row * brick_edge + x];
        // As integers, the bits of floats that are not negative have the floats' order, and the others are negative.
        const int clamped = std::min(std::max(std::bit_cast<int>(damage), 0), std::bit_cast<int>(float{full_damage}));
        damage_[row * brick_edge + x] |=
            static_cast<int>(std::bit_cast<float>(clamped)) & -int{(chosen & bits[x]) != 0};
      }
    });
  }

  void write(BrickDamage& damage) const {
    for (int cell = 0; cell < brick_voxels; ++cell) damage[cell] = static_cast<Damage>(damage_[cell]);
  }

 private:
  /// Bit y + 8z for each row that has a cell.
  static std::uint64_t rows_of(const BrickMask& cells) {
    constexpr std::uint64_t low_bits = 0x7f * BrickMask::first_column, gather_tops = 0x0002040810204081;
    std::uint64_t rows = 0;
    for (int z = 0; z < brick_edge; ++z) {
      const std::uint64_t tops = (((cells.words[z] & low_bits) + low_bits) | cells.words[z]) & ~low_bits;
      rows |= tops * gather_tops >> 56 << 8 * z;
    }
    return rows;
  }

  glm::vec3 first_;
  float per_voxel_;
  const float* factors_;
  std::array<float, 64> squares_;  // Of the distance within a layer.
  alignas(32) std::array<int, brick_voxels> damage_{};
};

}  // namespace brickyard
