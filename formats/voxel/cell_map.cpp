#include "formats/voxel/cell_map.hpp"

#include <algorithm>
#include <cstring>

#if defined(__SSE2__)
#include <emmintrin.h>
#endif

namespace brickyard {
namespace {

/// One bit of each of 64 indices.
std::uint64_t index_bits(const std::uint16_t* indices, std::size_t bit) {
  std::uint64_t bits = 0;
#if defined(__SSE2__)
  const __m128i to_top = _mm_cvtsi32_si128(static_cast<int>(15 - bit));
  const auto eight = [&](int at) {
    return _mm_sll_epi16(_mm_loadu_si128(reinterpret_cast<const __m128i*>(indices + at)), to_top);
  };
  for (int at = 0; at < 64; at += 16)
    bits |= static_cast<std::uint64_t>(_mm_movemask_epi8(_mm_packs_epi16(eight(at), eight(at + 8)))) << at;
#else
  // The product gathers one bit from each of eight indices into the top byte.
  constexpr std::uint64_t lanes = 0x0001000100010001, gather = 0x0100020004000800;
  for (int at = 0; at < 64; at += 8) {
    std::array<std::uint64_t, 2> halves;
    std::memcpy(halves.data(), indices + at, sizeof halves);
    bits |= ((halves[0] >> bit & lanes) | (halves[1] >> bit & lanes) << 4) * gather >> 56 << at;
  }
#endif
  return bits;
}

}  // namespace

CellKeys::CellKeys(std::span<const std::uint64_t> palette, const CellIndices& indices, const BrickMask& cells)
    : only_(palette.front()) {
  if (palette.size() == 1) return;
  only_ = std::bit_width(palette.size() - 1);
  words_.resize(width() * 8 + palette.size());
  std::ranges::copy(palette, words_.begin() + static_cast<std::ptrdiff_t>(width() * 8));
  for (int z = 0; z < 8; ++z) {
    if (cells.words[z] == 0) continue;
    const std::uint16_t* layer = &indices[std::size_t{64} * z];
    for (std::size_t bit = 0; bit < width(); ++bit) words_[bit * 8 + z] = index_bits(layer, bit) & cells.words[z];
  }
}

void CellKeys::write_index(const BrickMask& cells, std::size_t index) {
  for (std::size_t bit = 0; bit < width(); ++bit) {
    const std::uint64_t value = 0 - (index >> bit & 1);
    for (int z = 0; z < 8; ++z) words_[bit * 8 + z] ^= (words_[bit * 8 + z] ^ value) & cells.words[z];
  }
}

/// Drops the keys that none of `kept` has, and makes the index wide enough for one more.
void CellKeys::make_room(const BrickMask& kept) {
  std::size_t used = 0;
  for_each(kept, [&](std::uint64_t, const BrickMask&) { ++used; });
  CellKeys wider(std::bit_width(used));
  wider.words_.reserve(wider.width() * 8 + (std::size_t{1} << wider.width()));
  wider.words_.resize(wider.width() * 8);
  for_each(kept, [&](std::uint64_t key, const BrickMask& cells) {
    wider.write_index(cells, wider.palette().size());
    wider.words_.push_back(key);
  });
  *this = std::move(wider);
}

void CellKeys::set(const BrickMask& cells, std::uint64_t key, const BrickMask& live) {
  if (cells.none() || (uniform() && key == only_)) return;
  const BrickMask kept = live - cells;
  if (kept.none()) {
    *this = CellKeys(key);
    return;
  }
  if (!uniform()) {
    if (const auto known = std::ranges::find(palette(), key); known != palette().end()) {
      write_index(cells, known - palette().begin());
      return;
    }
  }
  if (uniform() || palette().size() == std::size_t{1} << width()) make_room(kept);
  write_index(cells, palette().size());
  words_.push_back(key);
}

void CellKeys::set(const BrickMask& cells, std::span<const std::uint64_t> keys, const CellIndices& indices,
                   const BrickMask& live) {
  CellKeys result(keys, indices, cells);
  for_each(live - cells, [&](std::uint64_t key, const BrickMask& own) { result.set(own, key, live); });
  *this = std::move(result);
}

}  // namespace brickyard
