#include "editor/live/baked_level.hpp"

#include "bake/generate/style/surface_shape.hpp"
#include "bake/generate/terrain/field.hpp"
#include "bake/volume/voxel_model.hpp"

namespace brickyard::editor {
namespace {

/// Whether a mesh holds a voxel's centre or passes through the voxel, as told by the line through it along `step`,
/// which is one voxel long.
bool takes(const Placement& placement, glm::dvec3 centre, glm::dvec3 step) {
  constexpr glm::dvec3 off_edges(1.3e-3, 2.9e-3, 4.7e-3);
  const glm::dmat4 to_mesh = glm::inverse(placement.transform);
  const glm::dvec3 origin = to_mesh * glm::dvec4(centre + off_edges * glm::length(step), 1);
  if (placement.voxels) return ModelReader(*placement.voxels).holds(VoxelCoord::of(glm::floor(origin)));
  if (placement.terrain) {
    const TerrainField field(placement.terrain, placement.transform, glm::length(step));
    const glm::ivec3 at = glm::floor(centre / glm::length(step));
    const int top = field.column(at.x, at.z).top;
    return top > 0 && at.y >= field.floor() && at.y - field.floor() < std::max(top, field.water_top());
  }
  const glm::dvec3 along = to_mesh * glm::dvec4(step, 0);
  const Mesh& mesh = *placement.mesh;
  int ahead = 0, behind = 0;
  for (const MeshTriangle& triangle : mesh.triangles) {
    const glm::dvec3 a = glm::dvec3(mesh.positions[triangle.corners[0]]) - origin,
                     b = glm::dvec3(mesh.positions[triangle.corners[1]]) - origin,
                     c = glm::dvec3(mesh.positions[triangle.corners[2]]) - origin;
    const double u = glm::dot(along, glm::cross(b, c)), v = glm::dot(along, glm::cross(c, a));
    if (u * v <= 0) continue;
    const double w = glm::dot(along, glm::cross(a, b));
    if (u * w <= 0) continue;
    const double steps = glm::dot(a, glm::cross(b, c)) / (u + v + w);
    if (steps > -0.49 && steps < 0.51 && placement.operation == Operation::add) return true;
    (steps > 0 ? ahead : behind) += u > 0 ? 1 : -1;
  }
  return ahead > 0 && behind < 0;
}

glm::dvec3 centre_of(VoxelCoord voxel, double voxel_size) { return (glm::dvec3(voxel.vec()) + 0.5) * voxel_size; }

/// The last placement that adds the voxel. Thin parts take voxels that no line shows, so one near it may have to do.
std::optional<std::size_t> adding_step(const UnfoldedLevel& level, glm::dvec3 centre, glm::dvec3 step) {
  std::vector<std::size_t> near;
  for (const double reach : {0.51, style_add_limit + 0.51}) {  // A style's relief stands out from its object.
    for (std::size_t i = level.placed.size(); i-- > 0;) {
      const bool adds = level.scene.placements[i].operation == Operation::add;
      if (adds && level.placed[i].grown(glm::length(step) * reach).contains(centre)) near.push_back(i);
    }
    if (!near.empty()) break;
  }
  if (near.empty()) return std::nullopt;
  const auto taker = near.size() == 1 ? near.end() : std::ranges::find_if(near, [&](std::size_t i) {
    return takes(level.scene.placements[i], centre, step);
  });
  return taker == near.end() ? near.front() : *taker;
}

}  // namespace

Bounds BakedLevel::bounds() const {
  if (totals.bounds.empty()) return {};
  return {glm::dvec3(totals.bounds.min.vec()) * voxel_size(), glm::dvec3(totals.bounds.max.vec()) * voxel_size()};
}

bool BakedLevel::solid(VoxelCoord at) const {
  const Chunk* chunk = grid.find(chunk_of(at)).chunk;
  return chunk && chunk->solid(ChunkVoxel::of(at));
}

std::optional<double> BakedLevel::clearance(glm::dvec3 from, glm::dvec3 toward, double range) const {
  const RayHit hit = cast_ray(grid, Ray::in_metres(from, toward, range, voxel_size()));
  return hit ? std::optional(hit.distance) : std::nullopt;
}

std::string BakedLevel::maker_of(VoxelCoord voxel, Face face) const {
  const auto step = adding_step(*unfolded, centre_of(voxel, voxel_size()), glm::dvec3(normal_of(face)) * voxel_size());
  return step ? unfolded->outline->id_of(unfolded->scene.placements[*step].entry) : "";
}

std::string BakedLevel::shaper_of(VoxelCoord voxel, Face face) const {
  const glm::dvec3 centre = centre_of(voxel, voxel_size()), step = glm::dvec3(normal_of(face)) * voxel_size();
  const std::optional<std::size_t> maker = adding_step(*unfolded, centre, step);
  if (!maker) return "";
  const std::vector<Placement>& placements = unfolded->scene.placements;
  for (std::size_t i = placements.size() - 1; i > *maker; --i) {
    const Placement& placement = placements[i];
    const bool carves = placement.operation == Operation::carve;
    const glm::dvec3 probe = carves ? centre + step : centre;
    if ((!carves && placement.operation != Operation::paint) || !unfolded->placed[i].contains(probe)) continue;
    const OutlineEntry& entry = unfolded->outline->entries()[placement.entry];
    if (entry.object->is<StrokeObject>() || unfolded->outline->mode_of(entry) == Mode::add) continue;
    // A doorway that stands on a floor did not shape it: the air above the floor was there before.
    if (takes(placement, probe, step) && (!carves || takes(placements[*maker], probe, step * 0.01)))
      return entry.object->id;
  }
  return unfolded->outline->id_of(placements[*maker].entry);
}

}  // namespace brickyard::editor
