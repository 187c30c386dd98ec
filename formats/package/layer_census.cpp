#include "formats/package/layer_census.hpp"

#include <algorithm>

namespace brickyard {

LayerCensus::LayerCensus(const Chunk& chunk, const LayerSource& source) {
  entries_.reserve(std::size_t{4} * chunk.filled().count());
  chunk.filled().for_each([&](int slot) {
    const CellKeys& keys = source.keys_of(chunk.brick(slot));
    spans_[slot] = {static_cast<std::uint32_t>(entries_.size()), static_cast<std::uint32_t>(keys.possible().size())};
    count(keys, chunk.occupancy(slot));
  });
  for (Entry& entry : palette_) entry.code = source.code_of(entry.key);
  sort();
}

/// Each bit of the index parts the cells that the bits below it have left together.
void LayerCensus::count(const CellKeys& keys, const BrickMask& occupancy) {
  const std::span<const std::uint64_t> possible = keys.possible();
  if (cells_.size() < possible.size()) cells_.resize(possible.size());
  cells_[0] = occupancy;
  for (std::size_t bit = 0, parts = 1; parts < possible.size(); ++bit, parts *= 2) {
    const BrickMask has_bit = index_mask(keys, bit);
    for (std::size_t index = 0; index < std::min(parts, possible.size() - parts); ++index) {
      const BrickMask both = cells_[index];
      cells_[index] = both - has_bit;
      cells_[index + parts] = both & has_bit;
    }
  }
  const std::size_t first = entries_.size();
  entries_.resize(first + possible.size());
  for (std::size_t index = 0; index < possible.size(); ++index) {
    const int voxels = cells_[index].count();
    if (voxels == 0) continue;
    std::uint32_t number = place_of(possible[index]);
    if (number == 0) number = add(possible[index]);
    entries_[first + index] = number;
    palette_[number - 1].voxels += voxels;
    palette_[number - 1].bricks += 1;
  }
}

inline std::uint32_t& LayerCensus::place_of(std::uint64_t key) {
  for (std::size_t probe = key * 0x9e3779b97f4a7c15 >> 40;; ++probe) {
    std::uint32_t& number = table_[probe & (table_.size() - 1)];
    if (number == 0 || palette_[number - 1].key == key) return number;
  }
}

std::uint32_t LayerCensus::add(std::uint64_t key) {
  if (palette_.size() >= table_.size() / 4) {
    table_.assign(table_.size() * 4, 0);
    for (std::uint32_t number = 1; number <= palette_.size(); ++number) place_of(palette_[number - 1].key) = number;
  }
  palette_.push_back({key});
  return place_of(key) = static_cast<std::uint32_t>(palette_.size());
}

void LayerCensus::sort() {
  std::vector<Entry> sorted = palette_;
  std::ranges::sort(sorted, {}, [](const Entry& entry) { return std::pair(~entry.voxels, entry.code); });
  std::vector<std::uint32_t> places(sorted.size() + 1);
  for (std::uint32_t place = 0; place < sorted.size(); ++place) places[place_of(sorted[place].key)] = place;
  for (std::uint32_t& entry : entries_) entry = places[entry];
  palette_ = std::move(sorted);
}

}  // namespace brickyard
