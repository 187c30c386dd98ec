#include "bake/compose/bake.hpp"

#include "bake/compose/chunk_stage.hpp"
#include "bake/compose/findings.hpp"
#include "bake/compose/lost_paint.hpp"
#include "bake/compose/stopwatch.hpp"

namespace brickyard {

Result<BakeReport> bake(const Scene& scene, Sink& sink, const BakeProgress& progress, const BakeStores& stores) {
  BakeReport report;
  Stopwatch watch;
  BY_TRY(const Plan plan, make_plan(scene, stores.meshes));
  report.prepare_seconds = watch.lap();

  BY_TRY(PackageWriter writer, PackageWriter::begin(sink));
  std::vector<bool> shown(scene.placements.size());
  const auto write = [&](const Plan::Job& job, ChunkOutcome outcome) {
    for (const std::uint32_t place : outcome.shown_paint) shown[plan.steps_of(job)[place]] = true;
    return outcome.chunk ? writer.add(*std::move(outcome.chunk)) : Result<>();
  };
  BY_TRY(report.chunks, bake_chunks(plan, plan.jobs, write, progress, stores.chunks));
  report.chunk_seconds = watch.lap();

  std::vector<FloatingPiece> floating = link(writer.entries());
  BY_TRY(report.package, writer.finish(scene.catalog));
  report.findings = list_findings(plan, std::move(floating), report.package);
  add_lost_paint(scene, [&](std::size_t step) -> bool { return shown[step]; }, report.findings);
  report.link_seconds = watch.lap();
  return report;
}

}  // namespace brickyard
