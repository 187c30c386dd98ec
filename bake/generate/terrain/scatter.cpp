#include "bake/generate/terrain/scatter.hpp"

#include <algorithm>

#include "bake/generate/terrain/ground.hpp"

namespace brickyard {
namespace {

bool is_unbroken(const TerrainField& field, glm::ivec2 at, int top) {
  constexpr int step = 120;
  TerrainGround ground;
  for (int y = 0; y < top; y += step) {
    const int height = std::min(step, top - y);
    const VoxelCoord first{at.x, field.floor() + y, at.y};
    ground.find(field, {first, first + glm::ivec3(1, height, 1)});
    if (ground.solid.front() != layer_range(0, height, height)) return false;
  }
  return true;
}

}  // namespace

std::vector<TerrainSpot> scatter_prefabs(const TerrainField& field) {
  const TerrainRelief& relief = field.relief();
  std::vector<TerrainSpot> spots;
  for (std::size_t entry = 0; entry < relief.recipe().prefabs.size(); ++entry) {
    const TerrainRecipe::Prefab& prefab = relief.recipe().prefabs[entry];
    const FractalNoise woods(relief.seed_for(TerrainDraw::woods, entry), 8 * prefab.spacing);
    const std::uint32_t seed = relief.seed_for(TerrainDraw::prefabs, entry);
    VoxelBox{{}, {prefab.sites.x, 1, prefab.sites.y}}.for_each([&](VoxelCoord site) {
      const auto luck = [&](int draw) { return hash_fraction(lattice_hash(seed, site.x, site.z, draw)); };
      const glm::dvec2 place = (glm::dvec2(site.x, site.z) + 0.2 + 0.6 * glm::dvec2(luck(0), luck(1))) * prefab.spacing;
      const glm::dvec3& size = relief.recipe().shape.size;
      if (place.x >= size.x || place.y >= size.z || luck(2) >= 0.6 + 2.5 * woods.at(place)) return;
      const glm::ivec2 at = field.column_at(place);
      const TerrainColumn column = field.column(at.x, at.y);
      if (column.top == 0 || column.top < field.water_top() || (prefab.grounds >> column.cover & 1) == 0) return;
      if (column.hollow > 0 && !is_unbroken(field, at, column.top)) return;
      spots.push_back({entry, {at.x, field.floor() + column.top - 1, at.y}, static_cast<int>(4 * luck(3))});
    });
  }
  return spots;
}

}  // namespace brickyard
