#pragma once

#include <algorithm>
#include <functional>
#include <memory>
#include <span>

#include "formats/package/index.hpp"

namespace brickyard {

/// The chunks of a level, wherever they are kept.
struct BakedChunks {
  std::span<const ChunkEntry> entries;  ///< In the order of `stored_before`.
  /// Any thread may call it, with one of `entries`.
  std::function<Result<std::shared_ptr<const Chunk>>(const ChunkEntry&)> read;

  /// Null for air.
  [[nodiscard]] const ChunkEntry* find(ChunkCoord at) const { return find_at(entries, at, stored_before); }
};

}  // namespace brickyard
