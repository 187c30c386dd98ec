#include "formats/package/layer_codec.hpp"

#include <algorithm>
#include <numeric>
#include <unordered_map>

#include "formats/package/mask_codec.hpp"

namespace brickyard {
namespace {

constexpr std::size_t masks_limit = 7;
/// A key is broad if it has this many voxels in the average brick that has it.
constexpr std::uint32_t broad_voxels = 16;

struct Entry {
  std::uint64_t code = 0;
  std::uint32_t voxels = 0, bricks = 0;
};

/// The cells of one brick that have one key.
struct Group {
  int slot = 0;
  std::uint32_t entry = 0;
  BrickMask cells;
};

struct Census {
  std::vector<Entry> palette;  ///< The most used first.
  std::vector<Group> groups;   ///< In order of slot.
};

Census take_census(const Chunk& chunk, const LayerSource& source) {
  Census census;
  std::vector<Entry> entries;
  std::unordered_map<std::uint64_t, std::uint32_t> known;
  census.groups.reserve(std::size_t{2} * chunk.filled().count());
  chunk.filled().for_each([&](int slot) {
    source.keys_of(chunk.brick(slot)).for_each(chunk.occupancy(slot), [&](std::uint64_t key, const BrickMask& cells) {
      const auto [found, fresh] = known.try_emplace(key, static_cast<std::uint32_t>(entries.size()));
      if (fresh) entries.push_back({source.code_of(key)});
      entries[found->second].voxels += cells.count();
      entries[found->second].bricks += 1;
      census.groups.push_back({slot, found->second, cells});
    });
  });
  std::vector<std::uint32_t> order(entries.size()), rank(entries.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](std::uint32_t i) { return std::pair(~entries[i].voxels, entries[i].code); });
  for (const std::uint32_t i : order) {
    rank[i] = static_cast<std::uint32_t>(census.palette.size());
    census.palette.push_back(entries[i]);
  }
  for (Group& group : census.groups) group.entry = rank[group.entry];
  return census;
}

void write_indices(ByteWriter& out, const Chunk& chunk, std::span<const Group> groups, const SlotMask& detailed) {
  std::array<std::uint32_t, brick_voxels> entries{};
  std::array<std::uint8_t, std::size_t{3} * brick_voxels> bytes{};
  for (std::size_t i = 0; i < groups.size(); ++i) {
    const Group& group = groups[i];
    if (!detailed.test(group.slot)) continue;
    // The first entry is most of a thick wall's voxels; it is 0, which the others leave behind.
    if (group.entry != 0) group.cells.for_each([&](int cell) { entries[cell] = group.entry; });
    if (i + 1 < groups.size() && groups[i + 1].slot == group.slot) continue;
    std::size_t size = 0;
    chunk.occupancy(group.slot).for_each([&](int cell) {
      std::uint32_t entry = entries[cell];
      for (; entry >= 0x80; entry >>= 7) bytes[size++] = static_cast<std::uint8_t>(entry | 0x80);
      bytes[size++] = static_cast<std::uint8_t>(entry);
    });
    out.raw(std::span(bytes).first(size));
    entries = {};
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
  const auto [palette, groups] = take_census(chunk, source);
  out.varint(palette.size());
  for (const Entry& entry : palette) out.varint(entry.code);
  if (palette.size() <= 1) return;

  std::size_t masks = 0;
  while (masks < std::min(masks_limit, palette.size() - 1) &&
         palette[masks + 1].voxels >= broad_voxels * palette[masks + 1].bricks) {
    ++masks;
  }
  SlotMask detailed;
  for (const Group& group : groups) {
    if (group.entry > masks) detailed.set(group.slot);
  }
  out.varint(masks);
  for (std::size_t entry = 1; entry <= masks; ++entry) {
    ChunkMask mask{};
    for (const Group& group : groups) {
      if (group.entry == entry && !detailed.test(group.slot)) mask[group.slot] = group.cells;
    }
    write_mask(out, mask);
  }
  if (masks + 1 == palette.size()) return;
  write_mask(out, detailed);
  write_indices(out, chunk, groups, detailed);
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
