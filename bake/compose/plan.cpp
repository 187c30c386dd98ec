#include "bake/compose/plan.hpp"

#include <cmath>
#include <set>

#include <tbb/parallel_for.h>
#include <tbb/parallel_for_each.h>
#include <tbb/parallel_sort.h>

#include "bake/compose/limits.hpp"
#include "bake/voxelize/voxelizer.hpp"
#include "formats/package/index.hpp"

namespace brickyard {
namespace {

MipChains make_mip_chains(const Scene& scene) {
  std::set<const Mesh*> seen;
  std::vector<std::shared_ptr<const Image>> images;
  MipChains chains;
  for (const Placement& placement : scene.placements) {
    if (!seen.insert(placement.mesh.get()).second) continue;
    for (const Surface& surface : placement.mesh->surfaces) {
      if (surface.texture && chains.try_emplace(surface.texture.get()).second) images.push_back(surface.texture);
    }
  }
  tbb::parallel_for_each(images,
                         [&](const auto& image) { chains.at(image.get()) = std::make_shared<MipChain>(image); });
  return chains;
}

bool adds(const Plan& plan, std::size_t step) { return plan.scene->placements[step].operation == Operation::add; }

Result<> check_volume(const Plan& plan) {
  double bricks = 0;
  std::optional<std::size_t> largest;
  for (std::size_t step = 0; step < plan.meshes.size(); ++step) {
    if (!adds(plan, step)) continue;
    bricks += plan.meshes[step].solid_voxels / brick_voxels;
    if (!largest || plan.meshes[step].solid_voxels > plan.meshes[*largest].solid_voxels) largest = step;
  }
  if (bricks > bricks_limit) return fail(too_many_bricks(*plan.scene, bricks, plan.scene->placements[*largest]));
  return {};
}

/// Placements that only change voxels matter only in the chunks to which something is added.
void list_jobs(Plan& plan) {
  using Step = std::pair<ChunkCoord, std::uint32_t>;
  const auto sort = [](std::vector<Step>& list) {
    tbb::parallel_sort(list, [](const Step& a, const Step& b) {
      return a.first != b.first ? stored_before(a.first, b.first) : a.second < b.second;
    });
    list.erase(std::ranges::unique(list).begin(), list.end());
  };
  std::vector<Step> steps;
  std::vector<ChunkCoord> filled;
  for (std::uint32_t step = 0; step < plan.meshes.size(); ++step) {
    if (!adds(plan, step)) continue;
    const ChunkBox own = chunks_in(plan.meshes[step].bounds);
    plan.meshes[step].for_each_chunk([&](ChunkCoord chunk) {
      steps.emplace_back(chunk, step);
      if (own.contains(chunk)) filled.push_back(chunk);
    });
  }
  tbb::parallel_sort(filled);
  const auto is_filled = [&](ChunkCoord chunk) { return std::ranges::binary_search(filled, chunk); };
  std::erase_if(steps, [&](const Step& step) { return !is_filled(step.first); });
  for (std::uint32_t step = 0; step < plan.meshes.size(); ++step) {
    if (adds(plan, step)) continue;
    plan.meshes[step].for_each_chunk([&](ChunkCoord chunk) {
      if (is_filled(chunk)) steps.emplace_back(chunk, step);
    });
  }
  sort(steps);
  for (const auto& [chunk, step] : steps) {
    if (plan.jobs.empty() || plan.jobs.back().chunk != chunk) plan.jobs.push_back({chunk, plan.steps.size()});
    plan.steps.push_back(step);
    plan.jobs.back().end = plan.steps.size();
  }
}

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
      const PreparedMesh& mesh = plan.meshes[step];
      if (!adds(plan, step) || (lowest && *lowest <= lowest_possible(mesh, job->chunk))) continue;
      if (!voxelizer->voxelize(mesh, job->chunk)) continue;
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

Result<Plan> make_plan(const Scene& scene) {
  BY_CHECK(check_limits(scene));
  const double voxel_size = scene.catalog.voxel_size;
  const MipChains textures = make_mip_chains(scene);
  Plan plan{&scene, std::vector<PreparedMesh>(scene.placements.size())};
  tbb::parallel_for(std::size_t{0}, plan.meshes.size(), [&](std::size_t step) {
    const Placement& placement = scene.placements[step];
    const MeshOptions options{placement.fill, scene.catalog.materials[placement.material].color, placement.colors};
    plan.meshes[step] = prepare_mesh(placement.mesh, to_voxels(placement, voxel_size), options, textures);
  });
  BY_CHECK(check_volume(plan));

  VoxelBox bounds;
  for (std::size_t step = 0; step < plan.meshes.size(); ++step) {
    if (adds(plan, step)) bounds = bounds.united(plan.meshes[step].bounds);
  }
  tbb::parallel_for_each(plan.meshes, [&](PreparedMesh& mesh) { mesh.bin(chunks_in(bounds)); });
  list_jobs(plan);

  if (scene.ground_at_lowest) {
    plan.ground_layer = find_lowest_layer(plan);
  } else if (scene.ground) {
    const double layer = std::floor(*scene.ground / voxel_size + 0.5 / subvoxels);
    plan.ground_layer = static_cast<int>(std::clamp<double>(layer, -coordinate_limit - 1, coordinate_limit));
  }
  return plan;
}

}  // namespace brickyard
