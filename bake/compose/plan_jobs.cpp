#include "bake/compose/plan_jobs.hpp"

#include <algorithm>
#include <utility>

#include "bake/compose/chunk_ranks.hpp"
#include "bake/generate/style/surface_shape.hpp"
#include "formats/package/index.hpp"

namespace brickyard {
namespace {

void for_each_chunk_within(const ChunkBox& box, const PlannedMesh& mesh, const auto& visit) {
  if (box.empty()) return;
  mesh.for_each_chunk([&](ChunkCoord chunk) {
    if (box.contains(chunk)) visit(chunk);
  });
}

/// Placements that only change voxels matter only in the chunks to which something is added.
ChunkRanks filled_chunks(const Plan& plan) {
  ChunkRanks filled;
  const int swelling = swelling_of(*plan.scene);
  for (std::uint32_t step = 0; step < plan.meshes.size(); ++step) {
    if (!plan.adds(step)) continue;
    const PlannedMesh& mesh = plan.meshes[step];
    for_each_chunk_within(chunks_in(mesh.bounds.grown(swelling)).intersection(plan.changed), mesh,
                          [&](ChunkCoord chunk) { filled.insert(chunk); });
  }
  return filled;
}

/// Each job's steps are counted, and then dealt out in their order.
void list_changed_jobs(Plan& plan) {
  ChunkRanks filled = filled_chunks(plan);
  filled.number([&](ChunkCoord chunk) { plan.jobs.push_back({chunk}); });
  const ChunkBox listed = plan.changed.intersection(plan.reach);
  const auto for_each_step_of_a_job = [&](const auto& visit) {
    std::vector<std::uint32_t> last_step(plan.jobs.size(), ~0U);
    for (std::uint32_t step = 0; step < plan.meshes.size(); ++step) {
      const PlannedMesh& mesh = plan.meshes[step];
      for_each_chunk_within(mesh.chunks_near().intersection(listed), mesh, [&](ChunkCoord chunk) {
        const std::optional<std::uint32_t> job = filled.rank_of(chunk);
        if (job && std::exchange(last_step[*job], step) != step) visit(plan.jobs[*job], step);
      });
    }
  };
  for_each_step_of_a_job([](Plan::Job& job, std::uint32_t) { ++job.end; });
  std::uint32_t steps = 0;
  for (Plan::Job& job : plan.jobs) steps += std::exchange(job, {job.chunk, steps, steps}).end;
  plan.steps.resize(steps);
  for_each_step_of_a_job([&](Plan::Job& job, std::uint32_t step) { plan.steps[job.end++] = step; });
}

void take_over_other_jobs(Plan& plan, const Plan& last, const Succession& succession) {
  const std::ptrdiff_t listed = std::ssize(plan.jobs);
  for (const Plan::Job& job : last.jobs) {
    if (plan.changed.contains(job.chunk)) continue;
    const auto first = static_cast<std::uint32_t>(plan.steps.size());
    for (const std::uint32_t step : last.steps_of(job)) plan.steps.push_back(*succession.successors[step]);
    plan.jobs.push_back({job.chunk, first, first + (job.end - job.first)});
  }
  std::ranges::inplace_merge(plan.jobs, plan.jobs.begin() + listed, stored_before, &Plan::Job::chunk);
}

}  // namespace

int swelling_of(const Scene& scene) {
  return std::ranges::any_of(scene.placements, [](const Placement& it) { return it.style != nullptr; })
             ? style_add_limit
             : 0;
}

Succession::Succession(const Plan& last, const Origins& origins, std::span<const PlannedMesh> fresh)
    : successors(last.meshes.size()) {
  for (std::size_t step = 0, least = 0; step < origins.size(); ++step) {
    if (!origins[step] || *origins[step] < least) continue;
    successors[*origins[step]] = static_cast<std::uint32_t>(step);
    least = *origins[step] + 1;
  }
  for (std::size_t step = 0; step < successors.size(); ++step) {
    if (!successors[step]) changed = changed.united(last.meshes[step].chunks_near());
  }
  for (const PlannedMesh& mesh : fresh) changed = changed.united(mesh.chunks_near());
}

void list_jobs(Plan& plan, const Plan& last, const Succession& succession) {
  plan.changed = succession.changed;
  if (last.scene && swelling_of(*last.scene) != swelling_of(*plan.scene)) plan.changed = last.reach.united(plan.reach);
  list_changed_jobs(plan);
  take_over_other_jobs(plan, last, succession);
}

}  // namespace brickyard
