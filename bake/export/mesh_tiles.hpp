#pragma once

#include <functional>
#include <map>
#include <vector>

#include "bake/export/mesh_export.hpp"
#include "runtime/mesh/section_cells.hpp"

namespace brickyard {

/// What a file's material must be for a quad.
struct Finish {
  MaterialId material{};
  std::uint16_t texture = Quad::untextured;
  DrawKind kind = DrawKind::opaque;
  Color glow;  ///< Of an emissive material, since vertex colours do not tint what is emitted.
  friend auto operator<=>(const Finish&, const Finish&) = default;
};

struct PlacedQuad {
  Quad quad;
  VoxelCoord origin;  ///< Of its section.
};

/// The mesh of 4³ chunks: few enough to hold, and a fair unit for an engine to cull.
struct MeshTile {
  Coord<8> at;
  std::map<Finish, std::vector<PlacedQuad>> quads;
};

using TileVisitor = std::function<Result<>(MeshTile&)>;

/// Meshes each tile in turn, passes over those with no faces, and stops at the visitor's first error. A tile
/// with very many faces comes in several parts.
[[nodiscard]] Result<> for_each_tile(const Ledger& ledger, const Catalog& catalog, const MeshExportOptions& options,
                                     const TileVisitor& visit);

}  // namespace brickyard
