#include <algorithm>
#include <limits>
#include <set>

#include <fmt/format.h>

#include "bake/color/palette.hpp"
#include "bake/export/census.hpp"
#include "formats/vox/write.hpp"

namespace brickyard {
namespace {

constexpr std::size_t slots_limit = 255;
/// MagicaVoxel's own scene ends this far from the origin.
constexpr int scene_reach = 1000;

VoxelCoord cell_of_voxel(VoxelCoord at) { return {at.x, -at.z - 1, at.y}; }
VoxelBox cells_of_voxels(const VoxelBox& box) {
  return {{box.min.x, -box.max.z, box.min.y}, {box.max.x, -box.min.z, box.max.y}};
}
VoxelBox voxels_of_cells(const VoxelBox& box) {
  return {{box.min.x, box.min.z, -box.max.y}, {box.max.x, box.max.z, -box.min.y}};
}

/// The looks of one material.
struct Family {
  MaterialId material{};
  std::vector<std::pair<Look, std::uint64_t>> looks;
  std::uint64_t voxels = 0;
  std::size_t slots = 1;
};

/// Where slots are short, each next one goes to the material that has the most colours for those that it has.
std::vector<Family> share_slots(const GridCensus& census) {
  std::vector<Family> families;
  for (const auto& [look, count] : census.looks) {
    if (families.empty() || families.back().material != look.material) families.push_back({look.material});
    families.back().looks.emplace_back(look, count);
    families.back().voxels += count;
  }
  if (families.size() > slots_limit) {
    std::ranges::stable_sort(families, std::greater(), &Family::voxels);
    for (; families.size() > slots_limit; families.pop_back())
      std::ranges::copy(families.back().looks, std::back_inserter(families[slots_limit - 1].looks));
  }
  const auto need = [](const Family& it) {
    const auto colors = static_cast<double>(it.looks.size()), slots = static_cast<double>(it.slots);
    return slots < colors ? std::sqrt(colors) / slots : 0;
  };
  for (std::size_t used = families.size(); used < std::min(slots_limit, census.looks.size()); ++used)
    ++std::ranges::max_element(families, {}, need)->slots;
  return families;
}

struct SlotTable {
  VoxPalette palette;
  std::unordered_map<std::uint64_t, std::uint8_t> slots;  ///< By the key of a look.
};

SlotTable assign_slots(const GridCensus& census, const MaterialTable& materials) {
  SlotTable table;
  std::size_t next = 1;
  for (const Family& family : share_slots(census)) {
    std::vector<Color> samples;
    for (const auto& [look, count] : family.looks)
      samples.insert(samples.end(), 1 + count * 4096 / family.voxels, look.color);
    const std::vector<Color> colors = reduce_colors(std::move(samples), family.slots);
    for (const auto& [look, count] : family.looks)
      table.slots[look.key()] = static_cast<std::uint8_t>(next + nearest_color(colors, look.color));
    const Material& material = materials[family.material];
    for (const Color color : colors)
      table.palette[next++] = {.color = color, .optics = material.optics, .material = material.name};
  }
  return table;
}

/// Calls `visit(at, brick, cells)` for the voxels in a box.
template <class Visit>
void for_each_brick(const Grid& grid, const VoxelBox& box, Visit&& visit) {
  chunks_in(box).for_each([&](ChunkCoord at) {
    const Chunk* chunk = grid.find(at).chunk;
    if (!chunk) return;
    chunk->filled().for_each([&](int slot) {
      const BrickCoord brick = regrid<3>(at) + offset_of(slot);
      if (const BrickMask cells = chunk->occupancy(slot) & BrickMask::of(box, brick); cells.any())
        visit(brick, chunk->brick(slot), cells);
    });
  });
}

/// They count from the level's own corner, so that what fits one model is one.
std::vector<VoxTile> cut_tiles(const Grid& grid, const VoxelBox& bounds) {
  const glm::ivec3 corner = bounds.min.vec();
  std::set<Coord<8>> places;
  for (const ChunkCoord at : grid.resident())
    cover<8>(voxels_of(at).intersection(bounds).moved(-corner)).for_each([&](Coord<8> place) { places.insert(place); });
  std::vector<VoxTile> tiles;
  for (const Coord<8> place : places) {
    VoxTile tile;
    for_each_brick(grid, voxels_of(place).moved(corner),
                   [&](BrickCoord at, const Brick& /*brick*/, const BrickMask& cells) {
                     tile = {tile.box.united(cells_of_voxels(cells.bounds(at))), tile.cells + cells.count()};
                   });
    if (tile.cells > 0) tiles.push_back(tile);
  }
  // Programs expect a model.
  if (tiles.empty()) tiles.push_back({voxels_of(VoxelCoord())});
  return tiles;
}

std::vector<VoxCell> list_cells(const Grid& grid, const VoxTile& tile, const SlotTable& table) {
  std::vector<VoxCell> list;
  list.reserve(tile.cells);
  for_each_brick(grid, voxels_of_cells(tile.box), [&](BrickCoord at, const Brick& brick, const BrickMask& within) {
    brick.looks().keys.for_each(within, [&](std::uint64_t key, const BrickMask& cells) {
      const std::uint8_t slot = table.slots.at(key);
      cells.for_each([&](int cell) {
        const glm::u8vec3 own = cell_of_voxel(first_voxel(at) + offset_of(cell)) - tile.box.min;
        list.push_back({own.x, own.y, own.z, slot});
      });
    });
  });
  return list;
}

void add_warnings(const GridCensus& census, double voxel_size, std::vector<std::string>& warnings) {
  if (census.looks.size() > slots_limit) {
    warnings.push_back(
        fmt::format("a .vox file has {} pairs of colour and material, so the level's {} are reduced to that",
                    slots_limit, census.looks.size()));
  }
  if (voxel_size != Catalog().voxel_size) {
    warnings.push_back(
        fmt::format("a .vox file has no voxel size; bake it with {:g} m to get the same size again", voxel_size));
  }
  const VoxelBox& bounds = census.totals.bounds;
  if (!bounds.empty() && bounds.intersection(VoxelBox().grown(scene_reach)) != bounds) {
    warnings.push_back(fmt::format(
        "the level reaches more than {} voxels from the origin, where MagicaVoxel's scene ends", scene_reach));
  }
}

Result<> check_vox_bytes(std::uint64_t bytes, std::uint64_t voxels, const std::filesystem::path& path) {
  if (bytes <= std::numeric_limits<std::int32_t>::max()) return {};
  return bad_input(fmt::format("{}: {} voxels are past the limit of 2 GiB for a .vox file; a .vdb file can hold them",
                               path.string(), voxels));
}

}  // namespace

Result<> check_vox_room(std::uint64_t voxels, const std::filesystem::path& path) {
  return check_vox_bytes(voxels * sizeof(VoxCell), voxels, path);
}

Result<ExportedVoxels> export_vox(const Grid& grid, const Catalog& catalog, const std::filesystem::path& path) {
  const GridCensus census(grid);
  const SlotTable table = assign_slots(census, catalog.materials);
  const std::vector<VoxTile> tiles = cut_tiles(grid, census.totals.bounds);
  ExportedVoxels report = census.report(catalog, ".vox");
  report.bytes = vox_file_bytes(tiles, table.palette);
  BY_CHECK(check_vox_bytes(report.bytes, report.voxels, path));
  add_warnings(census, catalog.voxel_size, report.warnings);
  BY_TRY(const auto file, AtomicFile::create(path));
  BY_CHECK(write_vox(tiles, table.palette, [&](const VoxTile& tile) { return list_cells(grid, tile, table); }, *file));
  BY_CHECK(file->commit());
  return report;
}

}  // namespace brickyard
