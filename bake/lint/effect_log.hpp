#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "formats/voxel/chunk.hpp"

namespace brickyard {

/// Notes which of a chunk's placements leave a mark on it, as they are applied in turn.
class EffectLog {
 public:
  void clear() {
    marked_.clear();
    added_.clear();
  }
  /// Comes before each placement.
  void next() { marked_.push_back(0); }
  /// It adds these voxels, which counts unless later ones replace or carve them all.
  void adds(int slot, const BrickMask& cells) {
    added_.push_back({cells, static_cast<std::uint32_t>(marked_.size() - 1), slot});
  }
  /// It carves, paints or anchors whatever is in these cells.
  void changes(const Chunk& chunk, int slot, const BrickMask& cells) {
    if (marked_.back() == 0 && (chunk.occupancy(slot) & cells).any()) marked_.back() = 1;
  }

  /// Those of `steps`, which were applied in this order, that mark the finished chunk.
  [[nodiscard]] std::vector<std::uint32_t> effective(std::span<const std::uint32_t> steps, const Chunk& chunk) const;

 private:
  struct Addition {
    BrickMask cells;
    std::uint32_t turn;
    int slot;
  };

  std::vector<std::uint8_t> marked_;  // For each turn.
  std::vector<Addition> added_;
};

}  // namespace brickyard
