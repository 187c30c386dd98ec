#include "bake/export/mesh_tiles.hpp"

#include <deque>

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

/// It keeps the chunks that it read last, since the next tiles touch many of them.
class TileReader {
 public:
  explicit TileReader(const Ledger& ledger) : ledger_(ledger) {}

  /// The chunks of a tile and those that touch them.
  Result<Grid> read_around(std::span<const ChunkCoord> chunks) {
    ChunkBox wanted;
    for (const ChunkCoord chunk : chunks) wanted = wanted.united(chunks_in(voxels_of(chunk).grown(1)));
    std::vector<ChunkCoord> places;
    wanted.for_each([&](ChunkCoord at) { places.push_back(at); });
    Grid grid;
    grid.include(ledger_.bounds());
    for (const ChunkCoord at : places) {
      BY_TRY(auto chunk, read(at));
      if (chunk) grid.put(at, std::move(chunk));
    }
    return grid;
  }

 private:
  /// Null for air.
  Result<std::shared_ptr<const Chunk>> read(ChunkCoord at) {
    constexpr std::size_t most_bytes_kept = 32 << 20;
    if (const auto known = kept_.find(at); known != kept_.end()) return known->second;
    BY_TRY(auto chunk, ledger_.find(at).and_then(&ChunkRecord::load));
    if (!chunk) return chunk;
    kept_.emplace(order_.emplace_back(at), chunk);
    for (bytes_ += chunk->memory_bytes(); bytes_ > most_bytes_kept; order_.pop_front())
      bytes_ -= kept_.extract(order_.front()).mapped()->memory_bytes();
    return chunk;
  }

  const Ledger& ledger_;
  std::map<ChunkCoord, std::shared_ptr<const Chunk>> kept_;
  std::deque<ChunkCoord> order_;  // Of those, the oldest first.
  std::size_t bytes_ = 0;
};

class TileMesher {
 public:
  TileMesher(const Catalog& catalog, const MeshExportOptions& options, const TileVisitor& visit)
      : catalog_(catalog),
        level_(options.level),
        visit_(visit),
        mesher_(catalog.materials, {options.method, options.shaded}) {}

  Result<> mesh(const Grid& grid, Coord<8> at, std::span<const ChunkCoord> chunks) {
    constexpr std::size_t most_quads_held = 1 << 19;
    // Meshed alone, glass keeps the faces that rest on its frame. It is then a closed solid, as refraction and a bake
    // need.
    const Grid clear = level_ == 0 ? transparent_voxels(grid, catalog_.materials) : Grid();
    MeshTile tile{at};
    std::size_t held = 0;
    for (const ChunkCoord chunk : chunks) {
      for_each_section(chunk, level_, [&](const MeshSection& section) {
        mesher_.build(grid, section, mesh_);
        add_quads(mesh_.opaque, DrawKind::opaque, section.origin, catalog_, tile);
        held += mesh_.opaque.size();
        if (level_ == 0) mesher_.build(clear, section, mesh_);
        add_quads(mesh_.transparent, DrawKind::transparent, section.origin, catalog_, tile);
        held += mesh_.transparent.size();
      });
      if (held == 0 || (held < most_quads_held && chunk != chunks.back())) continue;
      BY_CHECK(visit_(tile));
      tile.quads.clear();
      held = 0;
    }
    return {};
  }

 private:
  const Catalog& catalog_;
  int level_;
  const TileVisitor& visit_;
  Mesher mesher_;
  SectionMesh mesh_;
};

}  // namespace

Result<> for_each_tile(const Ledger& ledger, const Catalog& catalog, const MeshExportOptions& options,
                       const TileVisitor& visit) {
  TileMesher mesher(catalog, options, visit);
  TileReader reader(ledger);
  for (const RegionCoord region : ledger.regions()) {
    BY_TRY(const auto page, ledger.page(region));
    std::map<Coord<8>, std::vector<ChunkCoord>> tiles;
    for (const ChunkCoord chunk : ledger.chunks(region, page.get())) tiles[regrid<8>(chunk)].push_back(chunk);
    for (const auto& [at, chunks] : tiles) {
      BY_TRY(const Grid grid, reader.read_around(chunks));
      BY_CHECK(mesher.mesh(grid, at, chunks));
    }
  }
  return {};
}

}  // namespace brickyard
