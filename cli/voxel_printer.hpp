#pragma once

#include <string>
#include <vector>

#include "cli/frame/console.hpp"
#include "formats/voxel/chunk.hpp"
#include "formats/voxel/material.hpp"

namespace brickyard::cli {

/// Prints a JSON line for each voxel. With `--json` the lines are the list `voxels` of one object.
class VoxelPrinter {
 public:
  VoxelPrinter(Console& console, const MaterialTable& materials);

  void print(ChunkCoord at, const Chunk& chunk);
  /// `read` tells whether all chunks could be read.
  void finish(const Result<>& read);

 private:
  void print_brick(BrickCoord at, const Chunk& chunk);
  void describe(const Voxel& voxel);
  void append_veneers(std::span<const VeneerPatch> patches, int cell);

  Console& console_;
  std::vector<std::string> names_;  // Of the materials, as JSON strings.
  std::optional<Voxel> described_;  // Neighbours are mostly alike, so the last description is kept.
  std::string description_;
  std::string pending_;
};

}  // namespace brickyard::cli
