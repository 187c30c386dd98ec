#include "formats/voxel/cell_map.hpp"

#include <algorithm>
#include <cstring>

namespace brickyard {

CellKeys::CellKeys(std::span<const std::uint64_t> palette, const CellIndices& indices, const BrickMask& cells)
    : only_(palette.front()) {
  if (palette.size() == 1) return;
  only_ = std::bit_width(palette.size() - 1);
  words_.resize(width() * 8 + palette.size());
  std::ranges::copy(palette, words_.begin() + static_cast<std::ptrdiff_t>(width() * 8));
  for (int z = 0; z < 8; ++z) {
    for (int y = 0; y < 8; ++y) {
      const std::uint64_t row = cells.words[z] & BrickMask::first_row << 8 * y;
      if (row == 0) continue;
      std::array<std::uint64_t, 2> halves;
      std::memcpy(halves.data(), &indices[z * 64 + y * 8], sizeof halves);
      for (std::size_t bit = 0; bit < width(); ++bit) {
        // The product gathers one bit from each of eight 16-bit indices into the top byte.
        constexpr std::uint64_t lanes = 0x0001000100010001, gather = 0x0100020004000800;
        const std::uint64_t spread = (halves[0] >> bit & lanes) | (halves[1] >> bit & lanes) << 4;
        words_[bit * 8 + z] |= (spread * gather >> 56 << 8 * y) & row;
      }
    }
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
