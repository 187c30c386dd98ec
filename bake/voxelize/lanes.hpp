#pragma once

#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <cstring>

#if defined(__SSE4_1__)
#include <smmintrin.h>
#endif

#include <glm/glm.hpp>

#include "formats/io/processor.hpp"

// Eight voxels at a time, for code under `with_lanes`. Each lane gets exactly what one number would, so
// most functions have a twin for one number, and a template serves both.

namespace brickyard {

/// Calls `work`, whose functions may pass vectors of 32 bytes to each other. That is safe only between functions that
/// are compiled for the same instructions, and Clang would give the wider ones to `work` but not to all that it calls.
template <class Work>
void with_lanes(Work&& work) {
#if defined(__clang__)
  work();
#else
  with_best_instructions(work);
#endif
}

inline constexpr int lane_count = 8;

using FloatLanes [[gnu::vector_size(4 * lane_count)]] = float;
/// A comparison gives these: all bits where it holds, and none where it does not.
using IntLanes [[gnu::vector_size(4 * lane_count)]] = std::int32_t;
using WordLanes [[gnu::vector_size(4 * lane_count)]] = std::uint32_t;
using FourReals [[gnu::vector_size(32)]] = double;
using FourInts [[gnu::vector_size(16)]] = int;

inline constexpr IntLanes lane_numbers = {0, 1, 2, 3, 4, 5, 6, 7};

template <class Lanes>
Lanes load_lanes(const void* from) {
  Lanes lanes;
  std::memcpy(&lanes, from, sizeof lanes);
  return lanes;
}
void store_lanes(void* to, auto lanes) { std::memcpy(to, &lanes, sizeof lanes); }

/// A lane for each axis, and a spare one.
inline FourInts lanes_of(const glm::ivec3& point) {
  using TwoWords [[gnu::vector_size(16)]] = std::uint64_t;
  return std::bit_cast<FourInts>(TwoWords{load_lanes<std::uint64_t>(&point), static_cast<std::uint32_t>(point.z)});
}

/// Toward zero.
inline std::int32_t to_int(float value) { return static_cast<std::int32_t>(value); }
inline IntLanes to_int(FloatLanes values) { return __builtin_convertvector(values, IntLanes); }
inline float to_float(std::int32_t value) { return static_cast<float>(value); }
inline FloatLanes to_float(IntLanes values) { return __builtin_convertvector(values, FloatLanes); }
inline std::uint32_t to_word(std::int32_t value) { return static_cast<std::uint32_t>(value); }
inline WordLanes to_word(IntLanes values) { return __builtin_convertvector(values, WordLanes); }

auto lesser(auto a, auto b) { return b < a ? b : a; }
auto greater(auto a, auto b) { return a < b ? b : a; }

inline float rounded_down(float value) { return std::floor(value); }
inline FloatLanes rounded_down(FloatLanes values) {
#if defined(__SSE4_1__)
  return __builtin_shufflevector(_mm_floor_ps(__builtin_shufflevector(values, values, 0, 1, 2, 3)),
                                 _mm_floor_ps(__builtin_shufflevector(values, values, 4, 5, 6, 7)), 0, 1, 2, 3, 4, 5, 6,
                                 7);
#else
  for (int lane = 0; lane < lane_count; ++lane) values[lane] = std::floor(values[lane]);
  return values;
#endif
}

/// The word of four bytes that has this index.
inline std::uint32_t word_at(const void* words, std::uint32_t index) {
  return load_lanes<std::uint32_t>(static_cast<const std::uint8_t*>(words) + std::size_t{4} * index);
}
inline WordLanes words_at(const void* words, const std::uint32_t* indices) {
  const auto at = [&](int lane) { return word_at(words, indices[lane]); };
  return WordLanes{at(0), at(1), at(2), at(3), at(4), at(5), at(6), at(7)};
}

/// For each byte, the positions of its set bits, and then zeros.
inline constexpr auto set_bit_places = [] {
  std::array<std::array<std::uint32_t, lane_count>, 1 << lane_count> places{};
  for (std::size_t bits = 0; bits < places.size(); ++bits) {
    for (std::uint32_t bit = 0, count = 0; bit < lane_count; ++bit) {
      if ((bits >> bit & 1) != 0) places[bits][count++] = bit;
    }
  }
  return places;
}();

/// A bit for each lane in which a comparison holds.
inline unsigned bits_of(IntLanes holds) {
#if defined(__SSE4_1__)
  const auto half = [&](auto four) { return static_cast<unsigned>(_mm_movemask_ps(reinterpret_cast<__m128>(four))); };
  return half(__builtin_shufflevector(holds, holds, 0, 1, 2, 3)) |
         half(__builtin_shufflevector(holds, holds, 4, 5, 6, 7)) << 4;
#else
  unsigned bits = 0;
  for (int lane = 0; lane < lane_count; ++lane) bits |= holds[lane] & 1U << lane;
  return bits;
#endif
}

}  // namespace brickyard
