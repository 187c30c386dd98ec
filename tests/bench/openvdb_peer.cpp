#include "tests/bench/openvdb_peer.hpp"

#include <openvdb/openvdb.h>
#include <openvdb/tools/MeshToVolume.h>
#include <tbb/task_arena.h>

#include "tests/bench/bench.hpp"

namespace brickyard::bench {

double level_set_seconds(const Scene& scene) {
  openvdb::initialize();
  std::vector<openvdb::Vec3s> points;
  std::vector<openvdb::Vec3I> triangles;
  for (const Placement& placement : scene.placements) {
    if (placement.operation != Operation::add) continue;
    const auto first = static_cast<std::uint32_t>(points.size());
    for (const glm::vec3& position : placement.mesh->positions) {
      const glm::vec3 at = placement.transform * glm::dvec4(position, 1);
      points.emplace_back(at.x, at.y, at.z);
    }
    for (const MeshTriangle& triangle : placement.mesh->triangles) {
      triangles.emplace_back(first + triangle.corners[0], first + triangle.corners[1], first + triangle.corners[2]);
    }
  }
  const auto transform = openvdb::math::Transform::createLinearTransform(scene.catalog.voxel_size);
  openvdb::FloatGrid::Ptr grid;
  return tbb::task_arena(1).execute([&] {
    return best_seconds(
        1, [&] { grid = openvdb::tools::meshToLevelSet<openvdb::FloatGrid>(*transform, points, triangles, 1); });
  });
}

Result<std::uint64_t> zipped_vdb_bytes(const Package& package, const std::filesystem::path& scratch) {
  openvdb::initialize();
  const auto grid = openvdb::Int32Grid::create();
  auto voxels = grid->getAccessor();
  BY_CHECK(package.for_each_chunk([&](const ChunkEntry& entry, const Chunk& chunk) -> Result<> {
    chunk.filled().for_each([&](int slot) {
      chunk.occupancy(slot).for_each([&](int cell) {
        const VoxelCoord at = ChunkVoxel::of(slot, cell).in(entry.at);
        voxels.setValue({at.x, at.y, at.z}, static_cast<std::int32_t>(chunk.brick(slot).looks()[cell].key()));
      });
    });
    return {};
  }));
  grid->pruneGrid();
  openvdb::io::File file(scratch.string());
  file.setCompression(openvdb::io::COMPRESS_ZIP | openvdb::io::COMPRESS_ACTIVE_MASK);
  file.write({grid});
  return std::filesystem::file_size(scratch);
}

}  // namespace brickyard::bench
