#include "formats/package/layer_codec.hpp"

#include <algorithm>

#include "formats/package/layer_census.hpp"
#include "formats/package/mask_codec.hpp"

namespace brickyard {
namespace {

constexpr std::size_t masks_limit = 7;
/// A key is broad if it has this many voxels in the average brick that has it.
constexpr std::uint32_t broad_voxels = 16;

BrickMask cells_with_index(const CellKeys& keys, std::size_t index, BrickMask cells) {
  for (std::size_t bit = 0; bit < index_width(keys); ++bit)
    cells &= (index >> bit & 1) != 0 ? index_mask(keys, bit) : ~index_mask(keys, bit);
  return cells;
}

/// Eight bits of each cell's index as a byte, for all cells at once.
class IndexBytes {
 public:
  /// Only those of `cells` are sure to be right.
  IndexBytes(const CellKeys& keys, std::size_t first_bit, const BrickMask& cells) {
    const std::span masks = keys.index_masks().subspan(first_bit * 8);
    for (std::size_t z = 0; z < 8; z += 2) {
      if ((cells.words[z] | cells.words[z + 1]) == 0) continue;
      TwoWords words[8];
      for (std::size_t bit = 0; bit < 8; ++bit)
        words[bit] = bit * 8 < masks.size() ? TwoWords{masks[bit * 8 + z], masks[bit * 8 + z + 1]} : TwoWords{};
      // In three rounds, a bit's place among the masks changes with its cell's x.
      exchange<1>(words, 0x5555555555555555);
      exchange<2>(words, 0x3333333333333333);
      exchange<4>(words, 0x0f0f0f0f0f0f0f0f);
      for (std::size_t x = 0; x < 8; ++x) std::memcpy(&bytes_[x * 64 + z * 8], &words[x], sizeof words[x]);
    }
  }

  /// `bit` is the cell's in word `z` of a mask.
  [[nodiscard]] std::size_t at(int z, int bit) const {
    static constexpr auto places = [] {
      std::array<std::uint16_t, 64> table{};
      for (int i = 0; i < 64; ++i) table[i] = static_cast<std::uint16_t>(i % 8 * 64 + i / 8);
      return table;
    }();
    return (&bytes_[std::size_t{8} * z])[places[bit]];
  }

 private:
  using TwoWords [[gnu::vector_size(16)]] = std::uint64_t;

  template <int Step>
  static void exchange(TwoWords* words, std::uint64_t lower) {
    for (int pair = 0; pair < 4; ++pair) {
      const int x = pair / Step * 2 * Step + pair % Step;
      const TwoWords differing = (words[x] >> Step ^ words[x + Step]) & lower;
      words[x] ^= differing << Step;
      words[x + Step] ^= differing;
    }
  }

  std::array<std::uint8_t, brick_voxels> bytes_;  // By x, z and y.
};

void write_indices(ByteWriter& out, const CellKeys& keys, const BrickMask& cells,
                   std::span<const std::uint32_t> entries) {
  if (keys.uniform()) {
    for (int left = cells.count(); left > 0; --left) out.varint(entries.front());
    return;
  }
  const IndexBytes low(keys, 0, cells);
  std::array<std::uint8_t, std::size_t{3} * brick_voxels> bytes;
  std::uint8_t* next = bytes.data();
  const auto put = [&](std::uint32_t entry) {
    for (; entry >= 0x80; entry >>= 7) *next++ = static_cast<std::uint8_t>(entry | 0x80);
    *next++ = static_cast<std::uint8_t>(entry);
  };
  if (entries.size() > 256) {
    const IndexBytes high(keys, 8, cells);
    cells.for_each([&](int cell) { put(entries[low.at(cell / 64, cell % 64) | high.at(cell / 64, cell % 64) << 8]); });
  } else {
    for (int z = 0; z < 8; ++z) for_each_bit(cells.words[z], [&](int bit) { put(entries[low.at(z, bit)]); });
  }
  out.raw({bytes.data(), next});
}

/// Those of the palette's entries from 1 to `last`, within some slots.
void write_masks(ByteWriter& out, const Chunk& chunk, const LayerSource& source, const LayerCensus& census,
                 std::size_t last, const SlotMask& slots) {
  ChunkMask mask;
  for (std::uint32_t entry = 1; entry <= last; ++entry) {
    slots.for_each([&](int slot) {
      const std::span<const std::uint32_t> entries = census.entries_of(slot);
      const auto found = std::ranges::find(entries, entry);
      mask[slot] = found == entries.end() ? BrickMask{}
                                          : cells_with_index(source.keys_of(chunk.brick(slot)), found - entries.begin(),
                                                             chunk.occupancy(slot));
    });
    write_mask(out, mask);
  }
}

void read_indices(ByteReader& in, const ChunkMask& occupancy, const SlotMask& detailed,
                  std::span<const std::uint64_t> palette, std::vector<CellKeys>& layer) {
  struct Seen {
    std::int16_t slot = -1;
    std::uint16_t index = 0;
  };
  std::vector<Seen> seen(palette.size());
  std::vector<std::uint64_t> own;
  CellIndices indices{};
  detailed.for_each([&](int slot) {
    own.clear();
    occupancy[slot].for_each([&](int cell) {
      const std::size_t entry = in.below(palette.size());
      if (seen[entry].slot != slot) {
        seen[entry] = {static_cast<std::int16_t>(slot), static_cast<std::uint16_t>(own.size())};
        own.push_back(palette[entry]);
      }
      indices[cell] = seen[entry].index;
    });
    layer[slot] = CellKeys(own, indices, occupancy[slot]);
  });
}

}  // namespace

void write_layer(ByteWriter& out, const Chunk& chunk, const LayerSource& source) {
  const LayerCensus census(chunk, source);
  const std::span<const LayerCensus::Entry> palette = census.palette();
  out.varint(palette.size());
  for (const LayerCensus::Entry& entry : palette) out.varint(entry.code);
  if (palette.size() <= 1) return;

  std::size_t masks = 0;
  while (masks < std::min(masks_limit, palette.size() - 1) &&
         palette[masks + 1].voxels >= broad_voxels * palette[masks + 1].bricks) {
    ++masks;
  }
  SlotMask detailed;
  chunk.filled().for_each([&](int slot) {
    if (std::ranges::any_of(census.entries_of(slot), [&](std::uint32_t entry) { return entry > masks; }))
      detailed.set(slot);
  });
  out.varint(masks);
  if (masks > 0) write_masks(out, chunk, source, census, masks, chunk.filled() - detailed);
  if (masks + 1 == palette.size()) return;
  write_mask(out, detailed);
  detailed.for_each([&](int slot) {
    write_indices(out, source.keys_of(chunk.brick(slot)), chunk.occupancy(slot), census.entries_of(slot));
  });
}

std::vector<CellKeys> read_layer(ByteReader& in, const ChunkMask& occupancy, const SlotMask& filled,
                                 const std::function<std::uint64_t(std::uint64_t)>& key_of) {
  const std::size_t size = in.count();
  std::vector<std::uint64_t> palette(in.require(size <= chunk_voxels && (size > 0) == filled.any()) ? size : 0);
  for (std::uint64_t& key : palette) key = key_of(in.varint());
  std::vector<CellKeys> layer(chunk_bricks, CellKeys(palette.empty() ? 0 : palette.front()));
  if (palette.size() <= 1) return layer;

  std::vector<std::uint64_t> sorted = palette;
  std::ranges::sort(sorted);
  in.require(std::ranges::adjacent_find(sorted) == sorted.end());
  const std::size_t masks = in.below(std::min(masks_limit + 1, palette.size()));
  for (std::size_t entry = 1; entry <= masks; ++entry) {
    ChunkMask mask;
    read_mask(in, mask);
    filled.for_each([&](int slot) { layer[slot].set(mask[slot] & occupancy[slot], palette[entry], occupancy[slot]); });
  }
  if (masks + 1 < palette.size()) read_indices(in, occupancy, read_brick_mask(in) & filled, palette, layer);
  return layer;
}

}  // namespace brickyard
