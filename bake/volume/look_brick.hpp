#pragma once

#include <array>
#include <optional>

#include "formats/io/bytes.hpp"
#include "formats/voxel/cell_map.hpp"

namespace brickyard {

/// A brick with its looks spelled out, as files give them and take them.
struct LookBrick {
  BrickCoord at;
  BrickMask cells;
  std::optional<Look> only;  ///< If set, `looks` means nothing.
  std::array<Look, brick_voxels> looks;

  [[nodiscard]] Look operator[](int cell) const { return only ? *only : looks[cell]; }

  /// A list of bricks ends with a zero byte.
  void write(ByteWriter& out) const {
    const bool full = cells.all();
    out.put(static_cast<std::uint8_t>(listed | (full ? is_full : 0) | (only ? is_plain : 0)));
    for (int axis = 0; axis < 3; ++axis) out.put(at[axis]);
    if (!full) out.raw({reinterpret_cast<const std::uint8_t*>(&cells), sizeof cells});
    only ? out.varint(only->key()) : cells.for_each([&](int cell) { out.varint(looks[cell].key()); });
  }
  static void end_list(ByteWriter& out) { out.put(std::uint8_t{0}); }

  /// False at the end of the list.
  bool read(ByteReader& in) {
    const auto flags = in.get<std::uint8_t>();
    if (flags == 0) return false;
    for (int axis = 0; axis < 3; ++axis) at[axis] = in.get<std::int32_t>();
    for (std::uint64_t& word : cells.words) word = (flags & is_full) != 0 ? ~std::uint64_t{0} : in.get<std::uint64_t>();
    only = (flags & is_plain) != 0 ? std::optional(from_key<Look>(in.varint())) : std::nullopt;
    if (!only) cells.for_each([&](int cell) { looks[cell] = from_key<Look>(in.varint()); });
    return in.ok();
  }

  static constexpr int listed = 1, is_full = 2, is_plain = 4;
};

}  // namespace brickyard
