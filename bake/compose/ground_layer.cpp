#include "bake/compose/ground_layer.hpp"

#include <algorithm>
#include <cmath>

#include "bake/voxelize/voxelizer.hpp"

namespace brickyard {
namespace {

/// No voxel that the mesh has in this chunk is lower.
int lowest_possible(const PreparedMesh& mesh, ChunkCoord chunk) {
  int lowest = first_voxel(chunk).y + chunk_edge;
  const auto scan = [&](const Body& body, int slack) {
    const Bin bin = body.bins.find(chunk);
    if (bin.winding > 0) lowest = std::min(lowest, body.bounds.min.y);
    for (const std::uint32_t index : bin.triangles) {
      for (const std::uint32_t corner : body.triangles[index].corners) {
        lowest = std::min(lowest, (mesh.points[corner].y - slack) >> subvoxel_bits);
      }
    }
  };
  for (const Body& body : mesh.solids) scan(body, 0);
  scan(mesh.sheets, 1);
  if (mesh.cells.model || mesh.terrain.field) lowest = std::min(lowest, mesh.bounds.min.y);
  return std::max(lowest, first_voxel(chunk).y);
}

/// The lowest layer in which an added mesh has a voxel. Only the chunks that could hold it are voxelized.
std::optional<int> find_lowest_layer(const Plan& plan) {
  std::vector<const Plan::Job*> jobs;
  jobs.reserve(plan.jobs.size());
  for (const Plan::Job& job : plan.jobs) jobs.push_back(&job);
  std::ranges::stable_sort(jobs, {}, [](const Plan::Job* job) { return job->chunk.y; });
  const auto voxelizer = std::make_unique<Voxelizer>();
  std::optional<int> lowest;
  for (const Plan::Job* job : jobs) {
    if (lowest && *lowest <= first_voxel(job->chunk).y) break;
    for (const std::uint32_t step : plan.steps_of(*job)) {
      if (!plan.adds(step)) continue;
      const std::shared_ptr<const PreparedMesh> mesh = plan.mesh(step);
      if ((lowest && *lowest <= lowest_possible(*mesh, job->chunk)) || !voxelizer->voxelize(*mesh, job->chunk))
        continue;
      ChunkRows rows;
      voxelizer->kept().copy_own(voxelizer->region(), rows);
      const auto first = std::ranges::find_if(rows, [](std::uint64_t row) { return row != 0; });
      const int layer = first_voxel(job->chunk).y + static_cast<int>(first - rows.begin()) / chunk_edge;
      if (first != rows.end()) lowest = std::min(layer, lowest.value_or(layer));
    }
  }
  return lowest;
}

}  // namespace

std::optional<int> find_ground_layer(const Plan& plan) {
  const Scene& scene = *plan.scene;
  if (scene.ground_at_lowest) return find_lowest_layer(plan);
  if (!scene.ground) return std::nullopt;
  const double layer = std::floor(*scene.ground / scene.catalog.voxel_size + 0.5 / subvoxels);
  return static_cast<int>(std::clamp<double>(layer, -coordinate_limit - 1, coordinate_limit));
}

}  // namespace brickyard
