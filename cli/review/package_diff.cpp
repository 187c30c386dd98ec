#include "cli/review/package_diff.hpp"

#include <map>
#include <set>

#include <fmt/format.h>

#include "cli/frame/figures.hpp"
#include "formats/json/literals.hpp"

namespace brickyard::cli {
namespace {

Result<RegionPage> page_of(const Package& package, RegionCoord at) {
  const RegionEntry* region = package.find_region(at);
  return region ? package.read_region(*region) : RegionPage();
}

Result<Chunk> chunk_of_entry(const Package& package, const ChunkEntry* entry) {
  return entry ? package.read_chunk(*entry) : Chunk();
}

/// Compares what two chunks have in one slot, among the voxels that both have.
struct BrickComparer {
  const Chunk &before, &after;
  const MaterialTable &old_materials, &new_materials;

  [[nodiscard]] bool same(Look old_look, Look new_look) const {
    return old_look.color == new_look.color &&
           old_materials[old_look.material].name == new_materials[new_look.material].name;
  }

  [[nodiscard]] BrickMask changed_voxels(int slot, const BrickMask& both) const {
    BrickMask changed = (before.brick(slot).anchors() ^ after.brick(slot).anchors()) & both;
    before.brick(slot).looks().for_each(both, [&](Look old_look, const BrickMask& old_cells) {
      after.brick(slot).looks().for_each(old_cells, [&](Look new_look, const BrickMask& cells) {
        if (!same(old_look, new_look)) changed |= cells;
      });
    });
    return changed;
  }

  /// For each face.
  [[nodiscard]] std::array<BrickMask, 6> changed_veneers(int slot, const BrickMask& both) const {
    const auto old_patches = before.veneers().patches(slot), new_patches = after.veneers().patches(slot);
    std::array<BrickMask, 6> changed{};
    for (const auto patches : {old_patches, new_patches}) {
      for (const VeneerPatch& patch : patches) changed[index_of(patch.face)] |= patch.cells & both;
    }
    for (const VeneerPatch& a : old_patches) {
      for (const VeneerPatch& b : new_patches) {
        if (a.face == b.face && same(a.look, b.look)) changed[index_of(a.face)] -= a.cells & b.cells;
      }
    }
    return changed;
  }
};

/// Joins the changes of chunks that touch, if only by a corner.
std::vector<VoxelChanges> join_areas(std::map<ChunkCoord, VoxelChanges> chunks) {
  std::vector<VoxelChanges> areas;
  while (!chunks.empty()) {
    VoxelChanges& area = areas.emplace_back();
    for (std::vector<ChunkCoord> open = {chunks.begin()->first}; !open.empty();) {
      const ChunkCoord middle = open.back();
      open.pop_back();
      ChunkBox{middle, middle + glm::ivec3(1)}.grown(1).for_each([&](ChunkCoord at) {
        const auto taken = chunks.extract(at);
        if (!taken) return;
        area += taken.mapped();
        open.push_back(at);
      });
    }
  }
  std::ranges::stable_sort(areas, std::greater(), &VoxelChanges::total);
  return areas;
}

/// Things of one name, of which there may be several, count as one.
template <class Thing>
void diff_named(std::string_view noun, std::span<const Thing> before, std::span<const Thing> after,
                std::vector<std::string>& lines) {
  std::map<std::string_view, std::array<std::vector<Thing>, 2>> named;
  for (const Thing& thing : before) named[thing.name][0].push_back(thing);
  for (const Thing& thing : after) named[thing.name][1].push_back(thing);
  for (const auto& [name, sides] : named) {
    if (sides[0] == sides[1]) continue;
    const std::string_view verb = sides[0].empty() ? "added" : sides[1].empty() ? "removed" : "changed";
    lines.push_back(fmt::format("{} {} {}", noun, quote_briefly(name), verb));
  }
}

}  // namespace

VoxelChanges& VoxelChanges::operator+=(const VoxelChanges& other) {
  added += other.added;
  removed += other.removed;
  changed += other.changed;
  veneers += other.veneers;
  bounds = bounds.united(other.bounds);
  return *this;
}

Result<> PackagePair::for_each_chunk(const std::function<Result<>(const Entries&)>& visit) const {
  std::set<RegionCoord> regions;
  for (const Package* package : {&before_, &after_}) {
    for (const RegionEntry& region : package->regions()) regions.insert(region.at);
  }
  for (const RegionCoord region : regions) {
    BY_TRY(const RegionPage old_page, page_of(before_, region));
    BY_TRY(const RegionPage new_page, page_of(after_, region));
    for (const ChunkEntry& entry : old_page) BY_CHECK(visit({entry.at, &entry, find_at(new_page, entry.at)}));
    for (const ChunkEntry& entry : new_page) {
      if (!find_at(old_page, entry.at)) BY_CHECK(visit({entry.at, nullptr, &entry}));
    }
  }
  return {};
}

Result<std::unique_ptr<ChunkDelta>> PackagePair::compare(const Entries& entries) const {
  BY_TRY(const Chunk old_chunk, chunk_of_entry(before_, entries.before));
  BY_TRY(const Chunk new_chunk, chunk_of_entry(after_, entries.after));
  const BrickComparer comparer{old_chunk, new_chunk, before_.catalog().materials, after_.catalog().materials};
  auto delta = std::make_unique<ChunkDelta>();
  (old_chunk.filled() | new_chunk.filled()).for_each([&](int slot) {
    const BrickMask both = old_chunk.occupancy(slot) & new_chunk.occupancy(slot);
    delta->added[slot] = new_chunk.occupancy(slot) - both;
    delta->removed[slot] = old_chunk.occupancy(slot) - both;
    delta->changed[slot] = comparer.changed_voxels(slot, both);
    VoxelChanges sums;
    sums.added = delta->added[slot].count();
    sums.removed = delta->removed[slot].count();
    sums.changed = delta->changed[slot].count();
    for (const BrickMask& faces : comparer.changed_veneers(slot, both)) {
      sums.veneers += faces.count();
      delta->changed[slot] |= faces;
    }
    const BrickMask any = delta->added[slot] | delta->removed[slot] | delta->changed[slot];
    if (any.any()) sums.bounds = any.bounds(regrid<3>(entries.at) + offset_of(slot));
    delta->sums += sums;
  });
  return delta;
}

Result<PackageDiff> diff_voxels(const PackagePair& pair) {
  PackageDiff diff;
  std::map<ChunkCoord, VoxelChanges> chunks;
  BY_CHECK(pair.for_each_chunk([&](const PackagePair::Entries& entries) -> Result<> {
    if (!entries.differ()) return {};
    BY_TRY(const auto delta, pair.compare(entries));
    ++diff.chunks_changed;
    diff.voxels += delta->sums;
    if (delta->sums.total() != 0) chunks.emplace(entries.at, delta->sums);
    return {};
  }));
  diff.areas = join_areas(std::move(chunks));
  return diff;
}

std::vector<std::string> diff_catalogs(const Catalog& before, const Catalog& after) {
  std::vector<std::string> lines;
  if (before.voxel_size != after.voxel_size) {
    lines.push_back(
        fmt::format("the voxel size changed from {} to {} m, so voxels of one index are at different places",
                    format_length(before.voxel_size), format_length(after.voxel_size)));
  }
  diff_named("material", before.materials.all(), after.materials.all(), lines);
  diff_named<Light>("light", before.lights, after.lights, lines);
  diff_named<Marker>("marker", before.markers, after.markers, lines);
  if (before.fittings != after.fittings) lines.emplace_back("the fittings of lights changed");
  if (before.loose != after.loose) lines.emplace_back("loose assets changed");
  if (before.weapons != after.weapons) lines.emplace_back("weapons changed");
  if (before.textures != after.textures) lines.emplace_back("textures changed");
  if (before.crack_stamps != after.crack_stamps) lines.emplace_back("crack stamps changed");
  return lines;
}

}  // namespace brickyard::cli
