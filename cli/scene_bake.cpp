#include "cli/scene_bake.hpp"

#include <fmt/format.h>

#include "bake/compose/stopwatch.hpp"
#include "cli/finding_printer.hpp"
#include "cli/frame/figures.hpp"
#include "cli/frame/progress_bar.hpp"
#include "cli/package_summary.hpp"

namespace brickyard::cli {
namespace {

void add_chunks(BakeAnswer& answer) {
  answer.json.add("chunks_baked", answer.chunks.baked).add("chunks_reused", answer.chunks.reused);
  if (answer.chunks.reused != 0) answer.text += format_row("Chunks", format_chunks(answer.chunks));
}

/// Seconds.
struct StageTimes {
  double read = 0, prepare = 0, chunks = 0, link = 0;
};

void add_times(BakeAnswer& answer, const StageTimes& times, double total) {
  JsonObject json;
  json.add("read", times.read).add("prepare", times.prepare).add("chunks", times.chunks).add("link", times.link);
  answer.json.add("seconds", json.add("total", total));
  answer.text += format_row("Time", fmt::format("{} (read {}, prepare {}, chunks {}, link {})", format_seconds(total),
                                                format_seconds(times.read), format_seconds(times.prepare),
                                                format_seconds(times.chunks), format_seconds(times.link)));
}

}  // namespace

Result<BakeAnswer> write_package(const SceneBake& job, Console& console) {
  Stopwatch watch;
  ProgressBar bar(console);
  BY_TRY(const auto file, AtomicFile::create(job.output));
  BY_TRY(BakeReport report, bake(job.scene, job.review.watch(*file), bar.follower("Baking"), job.stores));
  const StageTimes times{job.read_seconds, report.prepare_seconds, report.chunk_seconds, report.link_seconds};
  BakeAnswer answer{.chunks = report.chunks, .bytes = report.package.bytes};
  BY_TRY(const CheckedLevel level, job.review.take(job.scene, std::move(report)));
  if (level.passes()) BY_CHECK(file->commit());

  tell_findings(console, level.file, level.report.findings);
  const PackageSummary summary{level.report.package.info, job.scene.catalog, answer.bytes};
  answer.status = level.passes() ? Status::done : Status::check_failed;
  answer.json = summary.json().add("file", level.file).add("output", job.output.string());
  answer.text = job.output.string() + (level.passes() ? "\n" : " is not written, because of the errors above\n") +
                summary.text() + level.floating_row();
  add_chunks(answer);
  add_times(answer, times, job.read_seconds + watch.lap());
  level.add_verdict(answer.json);
  if (console.wants_json()) answer.json.add("findings", level.findings_json());
  return answer;
}

Result<BakeAnswer> write_shard(const SceneBake& job, ShardPlace place, Console& console) {
  Stopwatch watch;
  ProgressBar bar(console);
  BY_TRY(const auto file, AtomicFile::create(job.output));
  BY_TRY(const ShardReport report, bake_shard(job.scene, place, *file, bar.follower("Baking"), job.stores));
  BY_CHECK(file->commit());

  const std::uint64_t chunks = report.chunks.baked + report.chunks.reused;
  const double seconds = job.read_seconds + watch.lap();
  BakeAnswer answer{.chunks = report.chunks, .bytes = report.bytes};
  answer.json.add("file", job.scene.file).add("output", job.output.string());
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
