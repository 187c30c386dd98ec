#pragma once

#include <array>

#include <immintrin.h>

#include "formats/io/processor.hpp"
#include "runtime/query/ray_walk.hpp"

namespace brickyard {

/// A ray's search of one mask within its chunk: of the bricks, or of the voxels of the brick that it is in.
struct MaskSearch {
  RayTimes next;  ///< As in the chunk's `CellWalk`.
  RayTime end;    ///< When it leaves the chunk, the grid or its range.
  RayTimes period;
  RayTime time;  ///< Where the search starts. It ends on the set cell, or else on the way out of the mask.
  const BrickMask* mask;
  int forward;  ///< In an index, the three bits of each axis along which the ray runs toward higher coordinates.
  int found;    ///< The index of the set cell, or -1.
};

/// What `CellWalk` does, for four rays at once with AVX2.
class FourRays {
 public:
  using Searches = std::array<MaskSearch*, 4>;

  /// The cells are 2^Shift voxels wide. A search may be listed more than once.
  template <int Shift>
  [[BY_AVX2]] static void search(const Searches& searches) {
    FourRays rays(searches);
    Lanes ahead = rays.refine<3>();
    if constexpr (Shift == 0) {
      rays.end_ = least(rays.end_, rays.leaving());
      ahead = rays.refine<0>();
    }
    rays.seek<Shift>(ahead, searches);
  }

 private:
  using Lanes = __m256i;

  [[BY_AVX2]] explicit FourRays(const Searches& s) {
    static_assert(offsetof(MaskSearch, end) == 24 && offsetof(MaskSearch, time) == offsetof(MaskSearch, period) + 24);
    transpose({&s[0]->next, &s[1]->next, &s[2]->next, &s[3]->next}, next_, end_);
    transpose({&s[0]->period, &s[1]->period, &s[2]->period, &s[3]->period}, period_, time_);
  }

  /// Three words and the one that follows them, from each place to a lane.
  [[BY_AVX2]] static void transpose(const std::array<const void*, 4>& places, Lanes* axes, Lanes& fourth) {
    Lanes rows[4];
    for (int i = 0; i < 4; ++i) rows[i] = _mm256_loadu_si256(static_cast<const Lanes*>(places[i]));
    const Lanes even_low = _mm256_unpacklo_epi64(rows[0], rows[1]), even_high = _mm256_unpacklo_epi64(rows[2], rows[3]);
    const Lanes odd_low = _mm256_unpackhi_epi64(rows[0], rows[1]), odd_high = _mm256_unpackhi_epi64(rows[2], rows[3]);
    axes[0] = _mm256_permute2x128_si256(even_low, even_high, 0x20);
    axes[1] = _mm256_permute2x128_si256(odd_low, odd_high, 0x20);
    axes[2] = _mm256_permute2x128_si256(even_low, even_high, 0x31);
    fourth = _mm256_permute2x128_si256(odd_low, odd_high, 0x31);
  }

  [[BY_AVX2]] static Lanes pick(Lanes where, Lanes yes, Lanes no) {
    return _mm256_castpd_si256(
        _mm256_blendv_pd(_mm256_castsi256_pd(no), _mm256_castsi256_pd(yes), _mm256_castsi256_pd(where)));
  }
  [[BY_AVX2]] static Lanes least(Lanes a, Lanes b) { return pick(a > b, b, a); }
  [[BY_AVX2]] [[nodiscard]] Lanes leaving() const { return least(least(next_[0], next_[1]), next_[2]); }

  /// Returns, in the form of an index, how many cells lie ahead on each axis.
  template <int Shift>
  [[BY_AVX2]] Lanes refine() {
    Lanes ahead{};
    for (int axis = 2; axis >= 0; --axis) {
      for (int bit = 2; bit >= 0; --bit) {
        const Lanes earlier = next_[axis] - (period_[axis] << (Shift + bit)), is_ahead = earlier > time_;
        next_[axis] = pick(is_ahead, earlier, next_[axis]);
        ahead = ahead + ahead - is_ahead;
      }
    }
    return ahead;
  }

  /// Rays that are done walk on, unheeded, so that a step never waits for the word that the last one read.
  template <int Shift>
  [[BY_AVX2]] void seek(Lanes ahead, const Searches& s) {
    const Lanes forward{s[0]->forward, s[1]->forward, s[2]->forward, s[3]->forward};
    Lanes layers[8];
    for (int half = 0; half < 8; half += 4) {
      const auto words = [&](int i) { return &s[i]->mask->words[half]; };
      transpose({words(0), words(1), words(2), words(3)}, layers + half, layers[half + 3]);
    }
    Lanes open = ~Lanes{}, found = open, stopped = end_;
    do {
      const Lanes index = ahead ^ forward;
      const Lanes odd = index << 57, upper_pair = index << 56;  // Bits of z. Choosing by them is quicker than a gather.
      const Lanes words =
          pick(index << 55, pick(upper_pair, pick(odd, layers[7], layers[6]), pick(odd, layers[5], layers[4])),
               pick(upper_pair, pick(odd, layers[3], layers[2]), pick(odd, layers[1], layers[0])));
      const Lanes hit = _mm256_sllv_epi64(words, ~index & 63) & open;  // Only the top bits count.
      found = pick(hit, index, found);
      stopped = pick(hit, time_, stopped);

      const Lanes y_before_x = next_[1] < next_[0], z_before_x = next_[2] < next_[0], z_before_y = next_[2] < next_[1];
      const Lanes not_x = y_before_x | z_before_x, is_y = y_before_x & ~z_before_y, is_z = z_before_x & z_before_y;
      time_ = pick(is_z, next_[2], pick(y_before_x, next_[1], next_[0]));
      next_[0] += period_[0] << Shift & ~not_x;
      next_[1] += period_[1] << Shift & is_y;
      next_[2] += period_[2] << Shift & is_z;
      ahead += ~not_x - ((is_y & 8) | (is_z & 64));
      open = ~hit & open & (time_ < end_);
    } while (_mm256_movemask_pd(_mm256_castsi256_pd(open)) != 0);
    for (int i = 0; i < 4; ++i) {
      s[i]->time = stopped[i];
      s[i]->found = static_cast<int>(found[i]);
    }
  }

  Lanes next_[3], period_[3], time_, end_;
};

}  // namespace brickyard
