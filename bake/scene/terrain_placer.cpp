#include "bake/scene/terrain_placer.hpp"

#include "bake/generate/terrain/scatter.hpp"
#include "formats/level/rotation.hpp"

namespace brickyard {
namespace {

/// The plan refuses any other, with the reason.
bool lies_on_the_grid(const glm::dmat4& box, double voxel_size) {
  glm::dvec3 low = box[3], high = low;
  for (int axis = 0; axis < 3; ++axis) {
    low += glm::min(glm::dvec3(box[axis]), 0.0);
    high += glm::max(glm::dvec3(box[axis]), 0.0);
  }
  const glm::dvec3 reach = glm::max(-low, high) / voxel_size;
  return TerrainField::is_upright(box) && std::max({reach.x, reach.y, reach.z}) < coordinate_limit &&
         box[1].y / voxel_size <= TerrainField::height_limit;
}

}  // namespace

std::vector<ScatteredPrefab> place_terrain(const TreeObject& source, const glm::dmat3& axes, const MaterialNames& names,
                                           const Catalog& catalog, Placement& placement) {
  ResolvedTerrain terrain =
      resolve_terrain(std::get<TerrainObject>(source.object->details), source.height_map, placement.material,
                      [&](std::string_view name) { return names.find(name)->second; });
  placement.terrain = std::make_shared<const TerrainRecipe>(std::move(terrain.recipe));
  for (const MaterialId material : terrain.materials)
    placement.surfaces.push_back({catalog.materials.look(material), material});

  std::vector<ScatteredPrefab> scattered;
  if (source.scattered.empty() || placement.operation != Operation::add ||
      !lies_on_the_grid(placement.transform, catalog.voxel_size))
    return scattered;
  const TerrainField field(placement.terrain, placement.transform, catalog.voxel_size);
  if (field.volume() / brick_voxels > bricks_limit) return scattered;
  for (const TerrainSpot& spot : scatter_prefabs(field)) {
    glm::dmat4 space(axes * rotation_matrix({0, 90 * spot.quarter_turns, 0}));
    // Its first voxel stands on the ground however it is turned, so what was built on the grid stays on it.
    const glm::dvec3 middle = glm::dvec3(spot.ground.vec()) + glm::dvec3(0.5, 1, 0.5);
    space[3] = {(middle - glm::dvec3(space[0] + space[2]) / 2.0) * catalog.voxel_size, 1};
    scattered.push_back({source.scattered[spot.prefab], space});
  }
  return scattered;
}

}  // namespace brickyard
