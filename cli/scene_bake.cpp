#include "cli/scene_bake.hpp"

#include <fmt/format.h>

#include "bake/compose/stopwatch.hpp"
#include "cli/finding_printer.hpp"
#include "cli/frame/figures.hpp"
#include "cli/frame/progress_bar.hpp"
#include "cli/package_summary.hpp"

namespace brickyard::cli {
namespace {

BakeProgress shown_on(ProgressBar& bar) {
  return [&bar](std::size_t done, std::size_t total) {
    bar.show("Baking", done, total);
    return true;
  };
}

void add_chunks(BakeAnswer& answer) {
  answer.json.add("chunks_baked", answer.chunks.baked).add("chunks_reused", answer.chunks.reused);
  if (answer.chunks.reused != 0) answer.text += format_row("Chunks", format_chunks(answer.chunks));
}

void add_times(BakeAnswer& answer, const BakeReport& report, double read_seconds, double seconds) {
  JsonObject times;
  times.add("read", read_seconds).add("prepare", report.prepare_seconds).add("chunks", report.chunk_seconds);
  answer.json.add("seconds", times.add("link", report.link_seconds).add("total", seconds));
  answer.text +=
      format_row("Time", fmt::format("{} (read {}, prepare {}, chunks {}, link {})", format_seconds(seconds),
                                     format_seconds(read_seconds), format_seconds(report.prepare_seconds),
                                     format_seconds(report.chunk_seconds), format_seconds(report.link_seconds)));
}

}  // namespace

Result<BakeAnswer> write_package(const SceneBake& job, Console& console) {
  Stopwatch watch;
  ProgressBar bar(console);
  BY_TRY(const auto file, AtomicFile::create(job.output));
  BY_TRY(BakeReport report, bake(job.scene, job.review.watch(*file), shown_on(bar), job.stores));
  BY_CHECK(job.review.take(job.scene, report));
  const bool failed =
      std::ranges::any_of(report.findings, [](const Finding& f) { return f.severity == Severity::error; });
  if (!failed) BY_CHECK(file->commit());

  tell_findings(console, job.scene.file, report.findings);
  const PackageSummary summary{report.package.info, job.scene.catalog, report.package.bytes};
  BakeAnswer answer{
      failed ? Status::check_failed : Status::done, summary.json(),
      job.output.string() + (failed ? " is not written, because of the errors above\n" : "\n") + summary.text(),
      report.chunks, report.package.bytes};
  answer.text += CheckedLevel::of(job.scene, report).floating_row();
  add_chunks(answer);
  add_times(answer, report, job.read_seconds, job.read_seconds + watch.lap());
  answer.json.add("costs", costs_json(report.costs)).add("findings", findings_json(report.findings));
  return answer;
}

Result<BakeAnswer> write_shard(const SceneBake& job, ShardPlace place, Console& console) {
  Stopwatch watch;
  ProgressBar bar(console);
  BY_TRY(const auto file, AtomicFile::create(job.output));
  BY_TRY(const ShardReport report, bake_shard(job.scene, place, *file, shown_on(bar), job.stores));
  BY_CHECK(file->commit());

  const std::uint64_t chunks = report.chunks.baked + report.chunks.reused;
  const double seconds = job.read_seconds + watch.lap();
  BakeAnswer answer{.chunks = report.chunks, .bytes = report.bytes};
  answer.json.add("shard", place.number).add("shards", place.count).add("chunks", chunks).add("bytes", report.bytes);
  answer.text =
      job.output.string() + '\n' +
      format_row("Shard", fmt::format("{} of {}, with {}", place.number, place.count, format_count(chunks, "chunk"))) +
      format_row("File", format_bytes(report.bytes));
  add_chunks(answer);
  answer.json.add("seconds", JsonObject().add("read", job.read_seconds).add("total", seconds));
  answer.text += format_row("Time", format_seconds(seconds));
  return answer;
}

std::string format_chunks(ChunkCounts chunks) {
  return fmt::format("{} baked, {} reused", format_count(chunks.baked), format_count(chunks.reused));
}

}  // namespace brickyard::cli
