#include "bake/compose/bake.hpp"

#include <atomic>

#include <tbb/enumerable_thread_specific.h>
#include <tbb/parallel_pipeline.h>
#include <tbb/task_arena.h>

#include "bake/compose/chunk_baker.hpp"
#include "bake/compose/findings.hpp"
#include "bake/compose/lost_paint.hpp"
#include "bake/compose/stopwatch.hpp"

namespace brickyard {
namespace {

/// For each placement, whether it is paint that found a face.
using ShownPaint = std::vector<std::atomic<bool>>;

std::optional<FinishedChunk> finish(ChunkBaker& baker, const Plan& plan, const Plan::Job& job, ShownPaint& shown) {
  BakedChunk baked = baker.bake(plan, job);
  for (const std::uint32_t step : baked.shown_paint) shown[step] = true;
  if (baked.chunk.empty()) return std::nullopt;
  return FinishedChunk{job.chunk, pack_chunk(baked.chunk, plan.scene->catalog.materials), baked.chunk.totals(job.chunk),
                       std::move(baked.support)};
}

/// Chunks are baked in any order and written in one, and only a few are in memory at a time.
Result<> write_chunks(const Plan& plan, PackageWriter& writer, ShownPaint& shown, const BakeProgress& progress) {
  tbb::enumerable_thread_specific<std::unique_ptr<ChunkBaker>> bakers([] { return std::make_unique<ChunkBaker>(); });
  Result<> outcome;
  std::atomic<bool> stopped = false;
  std::size_t started = 0, written = 0;
  const auto next = [&](tbb::flow_control& control) {
    if (started == plan.jobs.size() || stopped) control.stop();
    return started++;
  };
  const auto work = [&](std::size_t job) { return finish(*bakers.local(), plan, plan.jobs[job], shown); };
  const auto write = [&](std::optional<FinishedChunk> chunk) {
    if (stopped) return;
    if (chunk) outcome = writer.add(*std::move(chunk));
    if (outcome && progress && !progress(++written, plan.jobs.size()))
      outcome = bad_input(plan.scene->file + ": the bake was cancelled");
    stopped = !outcome;
  };
  tbb::parallel_pipeline(
      std::size_t{32} * tbb::this_task_arena::max_concurrency(),
      tbb::make_filter<void, std::size_t>(tbb::filter_mode::serial_in_order, next) &
          tbb::make_filter<std::size_t, std::optional<FinishedChunk>>(tbb::filter_mode::parallel, work) &
          tbb::make_filter<std::optional<FinishedChunk>, void>(tbb::filter_mode::serial_in_order, write));
  return outcome;
}

}  // namespace

Result<BakeReport> bake(const Scene& scene, Sink& sink, const BakeProgress& progress) {
  BakeReport report;
  Stopwatch watch;
  BY_TRY(const Plan plan, make_plan(scene));
  report.prepare_seconds = watch.lap();

  BY_TRY(PackageWriter writer, PackageWriter::begin(sink));
  ShownPaint shown(scene.placements.size());
  BY_CHECK(write_chunks(plan, writer, shown, progress));
  report.chunk_seconds = watch.lap();

  std::vector<FloatingPiece> floating = link(writer.entries());
  BY_TRY(report.package, writer.finish(scene.catalog));
  report.findings = list_findings(plan, std::move(floating), report.package);
  add_lost_paint(scene, [&](std::size_t step) { return shown[step].load(); }, report.findings);
  report.link_seconds = watch.lap();
  return report;
}

}  // namespace brickyard
