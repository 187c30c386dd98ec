#pragma once

#include <cstring>

#include "formats/voxel/brick_mask.hpp"
#include "runtime/query/lanes.hpp"

namespace brickyard::lanes {

using Masks = std::array<const BrickMask*, width>;

/// Eight rays, each on its way through the 8³ cells of its own mask, with its axes mirrored as in `EightRays`.
/// Times are whole ticks from now. The lowest bits of a crossing's time hold what it adds to the index of the cell.
class MaskWalks {
 public:
  /// A ray makes one crossing in so many, on average.
  static constexpr float ticks_a_cell = 0x1p25F;

  [[BY_AVX2]] MaskWalks() : exit_(truncated(all(never))), gap_(exit_) {}

  /// Along one axis: the cell that they are in, whether it is mirrored, the ticks until they leave it, and those that
  /// each further cell takes.
  [[BY_AVX2]] void aim(int axis, Words cell, Words mirror, Floats wait, Floats period) {
    next_[axis] = (truncated(least(wait, all(never))) & ~stride_bits) | 1 << 3 * axis;
    step_[axis] = truncated(least(period, all(never))) & ~stride_bits;
    const Words in_time = less(wait + period * to_floats(7 - cell), all(never));
    exit_ = least(exit_, pick(in_time, next_[axis] + step_[axis] * (7 - cell), exit_));
    index_ |= cell << 3 * axis;
    mirrors_ |= mirror & 7 << 3 * axis;
  }

  /// For each of `chosen`, the mirrored index of the first set cell on its way. It is -1 if there is none.
  [[BY_AVX2]] Words run(const Masks& masks, Set chosen) {
    // Rays that are done walk on, unheeded, so that a step never waits for the words that the last one read.
    Words open = truths_of(chosen), found = all(-1), now = soonest();
    do {
      const Words bit = index_ ^ mirrors_;
      const Words hit = words_at(masks, bit >> 5 & 15) << (~bit & 31) & open;
      found = pick(hit, index_, found);
      open = ~hit & open & less(now, exit_);
      index_ += now & stride_bits;
      for (int axis = 0; axis < 3; ++axis) next_[axis] += step_[axis] & words_of(next_[axis] == now);
      const Words then = soonest();
      gap_ = least(gap_, then - now);
      now = then;
    } while (set_of(open) != 0);
    return found;
  }

  /// After `run`: the least time between two crossings, less all that rounding to ticks may have made of it.
  [[BY_AVX2]] [[nodiscard]] Floats closest_call() const { return to_floats(gap_) - 4096; }

 private:
  static constexpr float never = 32 * ticks_a_cell;  // A mask is left within 24 cells.
  static constexpr std::uint32_t stride_bits = 127;

  [[BY_AVX2]] [[nodiscard]] Words soonest() const { return least(least(next_[0], next_[1]), next_[2]); }

  /// One of the 16 words of each mask. On many processors, a gather is slower than this.
  [[BY_AVX2]] static Words words_at(const Masks& masks, Words places) {
    std::array<std::uint32_t, width> place;
    _mm256_storeu_si256(reinterpret_cast<__m256i*>(place.data()), raw(places));
    asm("" : "+m"(place));  // Else each is taken out of the vector, which is slower too.
    std::array<std::uint32_t, width> word;
    for (int lane = 0; lane < width; ++lane) {
      std::memcpy(&word[lane], reinterpret_cast<const char*>(masks[lane]) + std::size_t{4} * place[lane], 4);
    }
    return Words{word[0], word[1], word[2], word[3], word[4], word[5], word[6], word[7]};
  }

  Words next_[3], step_[3];
  Words index_{}, mirrors_{};
  Words exit_, gap_;
};

}  // namespace brickyard::lanes
