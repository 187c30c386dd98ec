#include "bake/export/mesh_tiles.hpp"

namespace brickyard {
namespace {

void add_mesh(const SectionMesh& mesh, VoxelCoord origin, MeshTile& tile) {
  const auto add = [&](const Quad& quad, DrawKind kind) {
    tile.quads[{quad.material, quad.texture, kind}].push_back({quad, origin});
  };
  for (const Quad& quad : mesh.opaque) add(quad, quad.billboard() ? DrawKind::billboard : DrawKind::opaque);
  for (const Quad& quad : mesh.transparent) add(quad, DrawKind::transparent);
}

}  // namespace

Result<> for_each_tile(const Grid& grid, const Catalog& catalog, const MeshExportOptions& options,
                       const std::function<Result<>(MeshTile&)>& visit) {
  std::map<Coord<8>, std::vector<ChunkCoord>> tiles;
  for (const ChunkCoord chunk : grid.resident()) tiles[regrid<8>(chunk)].push_back(chunk);

  Mesher mesher(catalog.materials, {options.method, options.shaded});
  SectionMesh mesh;
  for (const auto& [at, chunks] : tiles) {
    MeshTile tile{at};
    for (const ChunkCoord chunk : chunks) {
      for_each_section(chunk, options.level, [&](const MeshSection& section) {
        mesher.build(grid, section, mesh);
        add_mesh(mesh, section.origin, tile);
      });
    }
    if (!tile.quads.empty()) BY_CHECK(visit(tile));
  }
  return {};
}

}  // namespace brickyard
