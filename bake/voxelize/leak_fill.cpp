#include "bake/voxelize/leak_fill.hpp"

#include "bake/volume/vdb_messages.hpp"
#include "bake/volume/vdb_program.hpp"

namespace brickyard {

Result<PlacedModel> fill_leaky_walls(const std::vector<GridPoint>& points, std::span<const Triangle> walls,
                                     float radius) {
  // Counted from one of its own voxels, a mesh fits floats, and is filled alike wherever it stands.
  const glm::ivec3 origin = points[walls.front().corners[0]] >> subvoxel_bits;
  std::vector<glm::vec3> near;
  near.reserve(points.size());
  for (const GridPoint& point : points)
    near.emplace_back(glm::dvec3(point) / double{subvoxels} - glm::dvec3(origin) - 0.5);
  std::vector<glm::uvec3> triangles;
  for (const Triangle& wall : walls) triangles.emplace_back(wall.corners[0], wall.corners[1], wall.corners[2]);
  ByteWriter request;
  request.put(radius);
  put_list(request, near);
  put_list(request, triangles);
  BY_TRY(const Bytes answer, run_vdb_program(VdbJob::fill, request.view()));

  ByteReader in(answer);
  ModelBuilder builder;
  for (LookBrick brick; brick.read(in);) builder.add(brick);
  if (!in.finished()) return fail(Fault::machine, "OpenVDB's answer is cut short");
  glm::dmat4 to_voxels(1);
  to_voxels[3] = glm::dvec4(origin, 1);
  return place_model(std::make_shared<const VoxelModel>(std::move(builder).finish()), to_voxels);
}

}  // namespace brickyard
