#include "bake/compose/plan_jobs.hpp"

#include <algorithm>
#include <utility>

#include <tbb/parallel_sort.h>

#include "bake/generate/style/surface_shape.hpp"
#include "bake/voxelize/voxelizer.hpp"
#include "formats/package/index.hpp"

namespace brickyard {
namespace {

/// A number that sorts as `stored_before` does.
std::uint64_t stored_rank(ChunkCoord chunk) {
  constexpr int region_bits = 16, place_bits = 4;
  const RegionCoord region = region_of(chunk);
  const glm::ivec3 place = chunk - chunk_of(region);
  std::uint64_t rank = 0;
  for (const int axis : {2, 1, 0}) rank = (rank << region_bits) + (region[axis] + (1 << (region_bits - 1)));
  for (const int axis : {2, 1, 0}) rank = (rank << place_bits) + place[axis];
  return rank;
}

void for_each_chunk_within(const ChunkBox& box, const PreparedMesh& mesh, const auto& visit) {
  if (box.empty()) return;
  mesh.for_each_chunk([&](ChunkCoord chunk) {
    if (box.contains(chunk)) visit(chunk);
  });
}

/// Placements that only change voxels matter only in the chunks to which something is added.
void list_changed_jobs(Plan& plan) {
  using Filled = std::pair<std::uint64_t, ChunkCoord>;
  std::vector<Filled> filled;
  const int swelling = swelling_of(*plan.scene);
  for (std::uint32_t step = 0; step < plan.meshes.size(); ++step) {
    if (!plan.adds(step)) continue;
    const PreparedMesh& mesh = plan.meshes[step];
    for_each_chunk_within(chunks_in(mesh.bounds.grown(swelling)).intersection(plan.changed), mesh,
                          [&](ChunkCoord chunk) { filled.emplace_back(stored_rank(chunk), chunk); });
  }
  tbb::parallel_sort(filled, [](const Filled& a, const Filled& b) { return a.first < b.first; });
  filled.erase(std::ranges::unique(filled, {}, &Filled::first).begin(), filled.end());

  // Each job's steps are counted, and then dealt out in their order.
  std::vector<std::pair<std::uint32_t, std::uint32_t>> reached;
  std::vector<std::uint32_t> last_step(filled.size(), ~0U);
  plan.jobs.resize(filled.size());
  for (std::uint32_t step = 0; step < plan.meshes.size(); ++step) {
    const PreparedMesh& mesh = plan.meshes[step];
    for_each_chunk_within(chunks_near(mesh).intersection(plan.changed), mesh, [&](ChunkCoord chunk) {
      const auto found = std::ranges::lower_bound(filled, stored_rank(chunk), {}, &Filled::first);
      const auto job = static_cast<std::uint32_t>(found - filled.begin());
      if (found == filled.end() || found->second != chunk || std::exchange(last_step[job], step) == step) return;
      reached.emplace_back(job, step);
      ++plan.jobs[job].end;
    });
  }
  for (std::size_t job = 0, first = 0; job < filled.size(); ++job)
    first += std::exchange(plan.jobs[job], {filled[job].second, first, first}).end;
  plan.steps.resize(reached.size());
  for (const auto& [job, step] : reached) plan.steps[plan.jobs[job].end++] = step;
}

void take_over_other_jobs(Plan& plan, const Plan& last, const Succession& succession) {
  const std::ptrdiff_t listed = std::ssize(plan.jobs);
  for (const Plan::Job& job : last.jobs) {
    if (plan.changed.contains(job.chunk)) continue;
    const std::size_t first = plan.steps.size();
    for (const std::uint32_t step : last.steps_of(job)) plan.steps.push_back(*succession.successors[step]);
    plan.jobs.push_back({job.chunk, first, plan.steps.size()});
  }
  std::ranges::inplace_merge(plan.jobs, plan.jobs.begin() + listed, stored_before, &Plan::Job::chunk);
}

}  // namespace

ChunkBox chunks_near(const PreparedMesh& mesh) { return chunks_in(mesh.bounds.grown(work_margin + 1)); }

int swelling_of(const Scene& scene) {
  return std::ranges::any_of(scene.placements, [](const Placement& it) { return it.style != nullptr; })
             ? style_add_limit
             : 0;
}

Succession::Succession(const Plan& last, const Origins& origins, std::span<const PreparedMesh> fresh)
    : successors(last.meshes.size()) {
  for (std::size_t step = 0, least = 0; step < origins.size(); ++step) {
    if (!origins[step] || *origins[step] < least) continue;
    successors[*origins[step]] = static_cast<std::uint32_t>(step);
    least = *origins[step] + 1;
  }
  for (std::size_t step = 0; step < successors.size(); ++step) {
    if (!successors[step]) changed = changed.united(chunks_near(last.meshes[step]));
  }
  for (const PreparedMesh& mesh : fresh) changed = changed.united(chunks_near(mesh));
}

void list_jobs(Plan& plan, const Plan& last, const Succession& succession) {
  plan.changed = succession.changed;
  if (last.scene && swelling_of(*last.scene) != swelling_of(*plan.scene)) plan.changed = last.reach.united(plan.reach);
  list_changed_jobs(plan);
  take_over_other_jobs(plan, last, succession);
}

}  // namespace brickyard
