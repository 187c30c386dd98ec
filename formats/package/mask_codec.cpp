#include "formats/package/mask_codec.hpp"

#include <utility>

namespace brickyard {
namespace {

enum class Coding : std::uint8_t { corners, bricks };

/// A brick's mask costs about as much, once compressed, as this many corners.
constexpr std::size_t corners_per_brick = 8;

/// A corner is a voxel at which an odd number of the 2³ voxels that end at it are set. A box has eight.
/// Gives the gaps between corners, or false if there are more than `limit`.
bool find_corners(const ChunkRows& rows, std::size_t limit, std::vector<std::uint32_t>& gaps) {
  static constexpr std::array<std::uint64_t, chunk_edge> air{};
  int next = 0;
  for (int y = 0; y < chunk_edge; ++y) {
    const std::uint64_t *own = &rows[row_of(y, 0)], *below = y > 0 ? own - chunk_edge : air.data();
    if (std::memcmp(own, below, sizeof air) == 0) continue;
    std::uint64_t before = 0;
    for (int z = 0; z < chunk_edge; ++z) {
      const std::uint64_t change = own[z] ^ below[z];
      if (change == before) continue;
      const std::uint64_t edges = change ^ std::exchange(before, change);
      for_each_bit(edges ^ edges << 1, [&](int x) {
        const int position = row_of(y, z) * chunk_edge + x;
        gaps.push_back(position - next);
        next = position + 1;
      });
    }
    if (gaps.size() > limit) return false;
  }
  return true;
}

void read_corners(ByteReader& in, ChunkMask& mask) {
  ChunkRows rows{};
  std::uint64_t next = 0;
  for (std::size_t left = in.count(); left > 0; --left) {
    const std::uint64_t position = next + in.below(chunk_voxels - next);
    if (!in.ok()) break;
    rows[position / chunk_edge] ^= ~std::uint64_t{0} << position % chunk_edge;
    next = position + 1;
  }
  for (int y = 0; y < chunk_edge; ++y) {
    std::uint64_t change = 0;
    for (int z = 0; z < chunk_edge; ++z) {
      change ^= rows[row_of(y, z)];
      rows[row_of(y, z)] = change ^ (y > 0 ? rows[row_of(y - 1, z)] : 0);
    }
  }
  to_bricks(rows, mask);
}

}  // namespace

void write_mask(ByteWriter& out, const BrickMask& mask) {
  out.raw({reinterpret_cast<const std::uint8_t*>(mask.words.data()), sizeof mask.words});
}

BrickMask read_brick_mask(ByteReader& in) {
  BrickMask mask;
  if (const ByteView bytes = in.raw(sizeof mask.words); in.ok())
    std::memcpy(mask.words.data(), bytes.data(), bytes.size());
  return mask;
}

void write_mask(ByteWriter& out, const ChunkMask& mask) {
  SlotMask full, mixed;
  for (int slot = 0; slot < chunk_bricks; ++slot) {
    if (mask[slot].any()) (mask[slot].all() ? full : mixed).set(slot);
  }
  if ((full | mixed).none()) return write_empty_mask(out);
  std::vector<std::uint32_t> gaps;
  gaps.reserve(256);
  ChunkRows rows;
  to_rows(mask, rows);
  const bool few = find_corners(rows, corners_per_brick * (mixed.count() + 2), gaps);
  out.put(static_cast<std::uint8_t>(few ? Coding::corners : Coding::bricks));
  if (few) {
    out.varint(gaps.size());
    for (const std::uint32_t gap : gaps) out.varint(gap);
  } else {
    write_mask(out, full);
    write_mask(out, mixed);
    mixed.for_each([&](int slot) { write_mask(out, mask[slot]); });
  }
}

void write_empty_mask(ByteWriter& out) {
  out.put(static_cast<std::uint8_t>(Coding::corners));
  out.varint(0);
}

void read_mask(ByteReader& in, ChunkMask& mask) {
  if (in.below<Coding>(2) == Coding::corners) return read_corners(in, mask);
  mask = {};
  read_brick_mask(in).for_each([&](int slot) { mask[slot] = BrickMask::full(); });
  read_brick_mask(in).for_each([&](int slot) { mask[slot] = read_brick_mask(in); });
}

}  // namespace brickyard
