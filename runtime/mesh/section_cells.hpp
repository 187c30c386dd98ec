#pragma once

#include <span>
#include <vector>

#include "formats/voxel/material.hpp"
#include "runtime/mesh/mesh.hpp"
#include "runtime/world/grid.hpp"

namespace brickyard {

/// How a material's voxels are drawn.
enum class DrawKind : std::uint8_t { opaque, transparent, billboard };

[[nodiscard]] DrawKind draw_kind(const Material& material);

/// Some voxels of one brick.
struct BrickCells {
  BrickMask cells;
  glm::ivec3 at;          ///< In bricks from the section's origin, so -1 or its edge in the margin.
  bool inside = false;    ///< Not in the margin.
  MaterialId material{};  ///< Unless they are opaque.
};

/// The voxels of a section and those that touch it, sorted by how they are drawn.
class SectionCells {
 public:
  explicit SectionCells(const MaterialTable& materials);

  /// Finds nothing if the section itself has no voxels.
  void gather(const Grid& grid, const MeshSection& section);

  /// The one that the section is in; null if there is nothing to mesh.
  [[nodiscard]] const Chunk* chunk() const { return chunk_; }
  [[nodiscard]] bool complete() const { return complete_; }
  /// Those that are transparent come in order of material.
  [[nodiscard]] std::span<const BrickCells> of(DrawKind kind) const { return cells_[static_cast<std::size_t>(kind)]; }

 private:
  void add(const Brick& brick, BrickCells near);

  std::vector<DrawKind> kinds_;  // By material.
  std::array<std::vector<BrickCells>, 3> cells_;
  const Chunk* chunk_ = nullptr;
  bool complete_ = true;
};

/// The slots of a chunk whose bricks a box reaches into.
[[nodiscard]] SlotMask slots_in(const VoxelBox& box, ChunkCoord chunk);

}  // namespace brickyard
