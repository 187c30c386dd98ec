#include "bake/export/census.hpp"

#include <set>

#include <fmt/format.h>

namespace brickyard {

GridCensus::GridCensus(const Grid& grid) {
  std::unordered_map<std::uint64_t, std::uint64_t> counts;
  for (const ChunkCoord at : grid.resident()) {
    const Chunk& chunk = *grid.find(at).chunk;
    totals += chunk.totals(at);
    chunk.filled().for_each([&](int slot) {
      const Brick& brick = chunk.brick(slot);
      damaged += brick.damaged().count();
      brick.looks().keys.for_each(brick.occupancy(),
                                  [&](std::uint64_t key, const BrickMask& cells) { counts[key] += cells.count(); });
    });
  }
  for (const auto& [key, count] : counts) looks.emplace(from_key<Look>(key), count);
}

ExportedVoxels GridCensus::report(const Catalog& catalog, std::string_view format) const {
  std::set<MaterialId> textured;
  for (const auto& [look, count] : looks) {
    if (catalog.materials[look.material].textures != FaceTextures()) textured.insert(look.material);
  }
  std::vector<std::string> lost;
  const auto note = [&](std::uint64_t count, std::string_view what, std::string_view unit = {}) {
    if (count > 0) lost.push_back(fmt::format("{} ({}{}{})", what, count, unit, unit.empty() || count == 1 ? "" : "s"));
  };
  note(totals.veneers, "veneers", " face");
  note(textured.size(), "textures", " material");
  note(damaged, "damage", " voxel");
  note(totals.anchors, "anchors", " voxel");
  note(catalog.lights.size(), "lights");
  note(catalog.markers.size(), "markers");
  ExportedVoxels report{.voxels = totals.voxels};
  if (!lost.empty()) report.warnings.push_back(fmt::format("a {} file cannot hold {}", format, fmt::join(lost, ", ")));
  return report;
}

}  // namespace brickyard
