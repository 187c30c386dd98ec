#include "bake/export/mesh_tiles.hpp"

namespace brickyard {
namespace {

void add_quads(std::span<const Quad> quads, DrawKind kind, VoxelCoord origin, const Catalog& catalog, MeshTile& tile) {
  for (const Quad& quad : quads) {
    Finish finish{quad.material, quad.texture, quad.billboard() ? DrawKind::billboard : kind};
    if (catalog.materials[quad.material].optics.emission > 0)
      finish.glow = quad.texture == Quad::untextured ? quad.color : Color::hex(0xffffff);
    tile.quads[finish].push_back({quad, origin});
  }
}

Grid transparent_voxels(const Grid& grid, const MaterialTable& materials) {
  Grid clear;
  for (const ChunkCoord at : grid.resident()) {
    const Chunk& chunk = *grid.find(at).chunk;
    ChunkMask kept{};
    bool any = false;
    chunk.filled().for_each([&](int slot) {
      chunk.brick(slot).looks().for_each(chunk.occupancy(slot), [&](Look look, const BrickMask& cells) {
        if (draw_kind(materials[look.material]) != DrawKind::transparent) return;
        kept[slot] |= cells;
        any = true;
      });
    });
    if (!any) continue;
    Chunk rest = chunk;
    chunk.filled().for_each([&](int slot) { rest.remove(slot, chunk.occupancy(slot) - kept[slot]); });
    rest.compact();
    clear.put(at, std::move(rest));
  }
  return clear;
}

}  // namespace

Result<> for_each_tile(const Grid& grid, const Catalog& catalog, const MeshExportOptions& options,
                       const std::function<Result<>(MeshTile&)>& visit) {
  std::map<Coord<8>, std::vector<ChunkCoord>> tiles;
  for (const ChunkCoord chunk : grid.resident()) tiles[regrid<8>(chunk)].push_back(chunk);

  // Meshed alone, glass keeps the faces that rest on its frame. It is then a closed solid, as refraction and a bake
  // need.
  const Grid clear = options.level == 0 ? transparent_voxels(grid, catalog.materials) : Grid();
  Mesher mesher(catalog.materials, {options.method, options.shaded});
  SectionMesh mesh;
  for (const auto& [at, chunks] : tiles) {
    MeshTile tile{at};
    for (const ChunkCoord chunk : chunks) {
      for_each_section(chunk, options.level, [&](const MeshSection& section) {
        mesher.build(grid, section, mesh);
        add_quads(mesh.opaque, DrawKind::opaque, section.origin, catalog, tile);
        if (options.level == 0) mesher.build(clear, section, mesh);
        add_quads(mesh.transparent, DrawKind::transparent, section.origin, catalog, tile);
      });
    }
    if (!tile.quads.empty()) BY_CHECK(visit(tile));
  }
  return {};
}

}  // namespace brickyard
