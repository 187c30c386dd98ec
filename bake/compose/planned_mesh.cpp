#include "bake/compose/planned_mesh.hpp"

#include "bake/voxelize/work_grid.hpp"

namespace brickyard {

bool is_quick_to_prepare(const Placement& placement) {
  constexpr std::size_t triangles_limit = 256;
  const Mesh& mesh = *placement.mesh;
  return !placement.voxels && !placement.terrain && placement.fill != Fill::solid &&
         mesh.triangles.size() < triangles_limit && mesh.uvs.empty() && mesh.glow_uvs.empty() && mesh.colors.empty();
}

PlannedMesh::PlannedMesh(PreparedMesh prepared)
    : bounds(prepared.bounds),
      solid_voxels(prepared.solid_voxels),
      has_open_parts(prepared.open_parts != 0),
      held(std::make_shared<PreparedMesh>(std::move(prepared))) {}

ChunkBox PlannedMesh::chunks_near() const { return chunks_in(bounds.grown(work_margin + 1)); }

void PlannedMesh::shed() {
  constexpr std::int64_t chunks_limit = 4096;
  const ChunkBox near = chunks_near();
  const glm::i64vec3 size = near.size();
  if (size.x * size.y * size.z > chunks_limit) return;
  is_reached_.resize(size.x * size.y * size.z);
  held->bin(near);
  held->for_each_chunk([&](ChunkCoord chunk) {
    const glm::ivec3 at = chunk - near.min;
    is_reached_[(at.z * size.y + at.y) * size.x + at.x] = true;
  });
  held.reset();
}

void PlannedMesh::for_each_chunk(const std::function<void(ChunkCoord)>& visit) const {
  if (held) return held->for_each_chunk(visit);
  chunks_near().for_each([&, is_reached = is_reached_.begin()](ChunkCoord chunk) mutable {
    if (*is_reached++) visit(chunk);
  });
}

}  // namespace brickyard
