#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <utility>

#include <immintrin.h>

#include "formats/io/processor.hpp"

/// Eight numbers at once, with AVX2.
namespace brickyard::lanes {

inline constexpr int width = 8;

using Floats [[gnu::vector_size(32)]] = float;
/// Sums wrap around, and the functions below read them as signed. A truth is all ones or zero.
using Words [[gnu::vector_size(32)]] = std::uint32_t;
/// A bit for each lane.
using Set = std::uint32_t;

inline constexpr Words numbers = {0, 1, 2, 3, 4, 5, 6, 7};

[[BY_AVX2]] inline __m256i raw(Words words) { return reinterpret_cast<__m256i>(words); }
[[BY_AVX2]] inline Words words_of(auto bits) { return reinterpret_cast<Words>(bits); }
[[BY_AVX2]] inline Floats floats_of(Words bits) { return reinterpret_cast<Floats>(bits); }

[[BY_AVX2]] inline Words all(int value) { return words_of(_mm256_set1_epi32(value)); }
[[BY_AVX2]] inline Floats all(float value) { return _mm256_set1_ps(value); }
[[BY_AVX2]] inline Words truncated(Floats floats) { return words_of(_mm256_cvttps_epi32(floats)); }
[[BY_AVX2]] inline Floats to_floats(Words words) { return _mm256_cvtepi32_ps(raw(words)); }

[[BY_AVX2]] inline Words less(Words a, Words b) { return words_of(_mm256_cmpgt_epi32(raw(b), raw(a))); }
[[BY_AVX2]] inline Words less(Floats a, Floats b) { return words_of(a < b); }
[[BY_AVX2]] inline Words negative(Words words) { return words_of(_mm256_srai_epi32(raw(words), 31)); }
[[BY_AVX2]] inline Words least(Words a, Words b) { return words_of(_mm256_min_epi32(raw(a), raw(b))); }
[[BY_AVX2]] inline Floats least(Floats a, Floats b) { return _mm256_min_ps(a, b); }
[[BY_AVX2]] inline Floats most(Floats a, Floats b) { return _mm256_max_ps(a, b); }

// These two heed only the top bit of a truth.

[[BY_AVX2]] inline Set set_of(Words truths) { return _mm256_movemask_ps(floats_of(truths)); }
[[BY_AVX2]] inline Words pick(Words truths, Words yes, Words no) {
  return words_of(_mm256_blendv_ps(floats_of(no), floats_of(yes), floats_of(truths)));
}

/// Each lane gets what the lane that `from` names has.
[[BY_AVX2]] inline Words permuted(Words words, Words from) {
  return words_of(_mm256_permutevar8x32_epi32(raw(words), raw(from)));
}
/// Whether each of `asked` is in the set.
[[BY_AVX2]] inline Words truths_of(Set set, Words asked = numbers) {
  return negative(all(static_cast<int>(set)) << (31 - asked));
}
/// For each lane, the last of the set that is not after it, or else 0.
[[BY_AVX2]] inline Words last_members(Set set) {
  const Words so_far = (all(static_cast<int>(set)) & ((2 << numbers) - 1)) | 1;
  return (words_of(to_floats(so_far)) >> 23) - 127;  // The exponent.
}
/// All of them, if `count` is more.
constexpr Set first_lanes(int count) { return (1U << (count < width ? count : width)) - 1; }

/// For each set, its lanes in order, a byte each.
inline constexpr std::array<std::uint64_t, 1 << width> members = [] {
  std::array<std::uint64_t, 1 << width> table{};
  for (Set set = 1; set < table.size(); ++set) table[set] = table[set & (set - 1)] << 8 | std::countr_zero(set);
  return table;
}();

/// A list that takes any lanes of a `Group`, which is made of vectors, and gives them back in full groups.
template <class Group, int Capacity>
class Queue {
 public:
  [[nodiscard]] int size() const { return size_; }
  /// Gives the size that it had. A group can still be read until lanes are added in its place.
  int clear() { return std::exchange(size_, 0); }

  /// `first` is a multiple of the width. Lanes past the end hold anything.
  [[BY_AVX2]] void read(int first, Group& group) const {
    for (int row = 0; row < rows; ++row) {
      reinterpret_cast<__m256i*>(&group)[row] = _mm256_load_si256(reinterpret_cast<const __m256i*>(&rows_[row][first]));
    }
  }

  [[BY_AVX2]] void add(const Group& group, Set chosen) {
    if (chosen == 0) return;
    const __m256i order = _mm256_cvtepu8_epi32(_mm_cvtsi64_si128(static_cast<std::int64_t>(members[chosen])));
    const int end = std::exchange(size_, size_ + std::popcount(chosen));
    for (int row = 0; row < rows; ++row) {
      const __m256i packed = _mm256_permutevar8x32_epi32(reinterpret_cast<const __m256i*>(&group)[row], order);
      _mm256_storeu_si256(reinterpret_cast<__m256i*>(&rows_[row][end]), packed);
    }
  }

 private:
  static constexpr int rows = sizeof(Group) / sizeof(Words);

  alignas(sizeof(Words)) std::array<std::array<std::uint32_t, Capacity + width>, rows> rows_{};
  int size_ = 0;
};

}  // namespace brickyard::lanes
