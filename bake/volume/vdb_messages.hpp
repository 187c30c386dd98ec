#pragma once

#include <cstdint>
#include <cstring>
#include <span>
#include <vector>

#include "formats/io/bytes.hpp"

// What the program brickyard-vdb reads from standard input, and answers on standard output:
//
//   read   a .vdb file -> VdbShape, and
//            for a surface: lists of positions, of triangles, and of linear colours (one a position, or none)
//            for cells: a list of one matrix, from cells to metres; a byte, whether they have colours; LookBricks;
//            a list of the values that the looks' materials stand for, and a name for each
//   write  the voxel size; a count and the materials' names; LookBricks -> a .vdb file
//   fill   the radius of the holes to close; lists of points and of triangles -> the LookBricks that are inside
//
// The points of `fill` are in voxels, with the centres at whole numbers.

namespace brickyard {

/// With this status, standard error has a message for the user.
inline constexpr int vdb_refusal = 2;

enum class VdbShape : std::uint8_t { surface, cells };

/// Both sides are one build, so the items go as they lie in memory.
template <class Item>
void put_list(ByteWriter& out, const std::vector<Item>& items) {
  out.varint(items.size());
  out.raw({reinterpret_cast<const std::uint8_t*>(items.data()), items.size() * sizeof(Item)});
}

template <class Item>
std::vector<Item> get_list(ByteReader& in) {
  std::vector<Item> items(in.count(sizeof(Item)));
  if (const ByteView bytes = in.raw(items.size() * sizeof(Item)); !bytes.empty())
    std::memcpy(static_cast<void*>(items.data()), bytes.data(), bytes.size());
  return items;
}

}  // namespace brickyard
