#include "bake/compose/bake.hpp"

#include "bake/compose/chunk_stage.hpp"
#include "bake/compose/loose.hpp"
#include "bake/compose/stopwatch.hpp"

namespace brickyard {

Result<BakeReport> bake(const Scene& scene, Sink& sink, const BakeProgress& progress, const BakeStores& stores) {
  BakeReport report;
  Stopwatch watch;
  BY_TRY(const std::optional<Scene> rest, set_loose_apart(scene));
  const Scene& fixed = rest ? *rest : scene;
  BY_TRY(const Plan plan, make_plan(fixed, stores.meshes));
  report.prepare_seconds = watch.lap();

  Linker linker(plan.jobs.size());
  std::vector<bool> effective(fixed.placements.size());
  const auto write = [&](const Plan::Job& job, ChunkOutcome outcome) {
    for (const std::uint32_t place : outcome.effective_steps) effective[plan.steps_of(job)[place]] = true;
    return outcome.chunk ? linker.add(*std::move(outcome.chunk)) : Result<>();
  };
  BY_TRY(report.chunks, bake_chunks(plan, plan.jobs, write, progress, stores.chunks));
  report.chunk_seconds = watch.lap();

  const auto has_effect = [&](std::size_t step) -> bool {
    return effective[step] || fixed.placements[step].marks_loose;
  };
  BY_TRY(static_cast<LinkReport&>(report), linker.finish(plan, has_effect, sink));
  report.link_seconds = watch.lap();
  return report;
}

}  // namespace brickyard
