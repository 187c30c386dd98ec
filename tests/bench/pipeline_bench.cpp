#include <fmt/format.h>
#include <zstd.h>

#include "bake/compose/stopwatch.hpp"
#include "cli/commands.hpp"
#include "cli/frame/program.hpp"
#include "formats/io/sink.hpp"
#include "formats/io/source.hpp"
#include "tests/bench/bench.hpp"

namespace brickyard::bench {
namespace {

namespace fs = std::filesystem;

/// The time on the clock of a command on one thread, from file to file.
Result<double> seconds_of(std::vector<std::string> words) {
  words.insert(words.end(), {"--threads", "1"});
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> unheard(std::fopen("/dev/null", "w"), std::fclose);
  cli::Console console(unheard.get(), unheard.get());
  Stopwatch watch;
  if (cli::run(cli::all_commands(), words, console) == cli::Status::done) return watch.lap();
  return fail(Fault::machine, fmt::format("`brickyard {}` failed", fmt::join(words, " ")));
}

/// The town with a crate in a street.
Result<fs::path> town_with_prop(Scenes& scenes, double x, double z) {
  BY_CHECK(scenes.input("town"));
  const fs::path path = scenes.scratch("furnished.level.json");
  const std::string text = fmt::format(R"({{"format": 1, "objects": [{{"type": "prefab", "source": "town.level.json"}},
    {{"type": "box", "position": [{}, 0, {}], "size": [1.5, 1, 1], "rotation": [0, 20, 0], "material": "wood"}}]}})",
                                       x, z);
  BY_CHECK(write_file(path, bytes_of(text)));
  return path;
}

/// Of the size of a file, that of a patch to it as `zstd --patch-from` makes one.
Result<double> patch_percent(const fs::path& from, const fs::path& to) {
  BY_TRY(const Bytes before, read_file(from));
  BY_TRY(const Bytes after, read_file(to));
  const std::unique_ptr<ZSTD_CCtx, std::size_t (*)(ZSTD_CCtx*)> zstd(ZSTD_createCCtx(), ZSTD_freeCCtx);
  ZSTD_CCtx_setParameter(zstd.get(), ZSTD_c_windowLog, static_cast<int>(std::bit_width(2 * before.size())));
  ZSTD_CCtx_setParameter(zstd.get(), ZSTD_c_enableLongDistanceMatching, 1);
  ZSTD_CCtx_refPrefix(zstd.get(), before.data(), before.size());
  Bytes patch(ZSTD_compressBound(after.size()));
  const std::size_t size = ZSTD_compress2(zstd.get(), patch.data(), patch.size(), after.data(), after.size());
  if (ZSTD_isError(size)) return fail(Fault::machine, ZSTD_getErrorName(size));
  return 100.0 * static_cast<double>(size) / static_cast<double>(after.size());
}

Result<> check_same(const fs::path& one, const fs::path& other) {
  BY_TRY(const Bytes first, read_file(one));
  BY_TRY(const Bytes second, read_file(other));
  return first == second ? Result<>() : damaged(one.string() + " differs from " + other.string());
}

Result<> measure_cache(Scenes& scenes, Report& report) {
  const fs::path cold_package = scenes.scratch("cold.bricks"), first = scenes.scratch("first.bricks"),
                 last = scenes.scratch("last.bricks");
  const auto bake_cached = [&](double x, double z, const fs::path& package) -> Result<double> {
    BY_TRY(const fs::path level, town_with_prop(scenes, x, z));
    return seconds_of({"bake", level, "-o", package, "--cache", scenes.scratch("cache")});
  };
  BY_TRY(const double filling, bake_cached(32, 2, first));
  double unchanged = HUGE_VAL, moved = HUGE_VAL, patch = 0;
  // The last place is far from the first, and on the corner of four regions.
  for (const auto& [x, z] : {std::pair(33.3, 2.0), {91.0, 62.0}, {152.8, 153.4}}) {
    BY_TRY(const double same_seconds, bake_cached(32, 2, last));
    BY_TRY(const double moved_seconds, bake_cached(x, z, last));
    BY_TRY(const double percent, patch_percent(first, last));
    unchanged = std::min(unchanged, same_seconds);
    moved = std::min(moved, moved_seconds);
    patch = std::max(patch, percent);
  }
  BY_TRY(const double cold, seconds_of({"bake", scenes.scratch("furnished.level.json"), "-o", cold_package}));
  BY_CHECK(check_same(last, cold_package));
  report.figure("town", "a cold bake", cold, "s");
  report.figure("town", "filling an empty cache", filling, "s");
  report.figure("town", "unchanged", unchanged, "s");
  report.figure("town", "  faster than cold by", cold / unchanged, "x", at_least(20));
  report.figure("town", "one prop moved", moved, "s");
  report.figure("town", "  faster than cold by", cold / moved, "x", at_least(10));
  report.figure("town", "  the largest patch, of the package", patch, "%", at_most(2));
  return {};
}

Result<> measure_shards(Scenes& scenes, Report& report) {
  constexpr int count = 4;
  BY_TRY(const fs::path level, scenes.input("town"));
  BY_TRY(const fs::path whole, scenes.package("town"));
  std::vector<std::string> merge = {"merge", "-o", scenes.scratch("merged.bricks")};
  double slowest = 0, total = 0;
  for (int number = 1; number <= count; ++number) {
    const std::string& shard = merge.emplace_back(scenes.scratch(fmt::format("{}.shard", number)));
    BY_TRY(const double seconds,
           seconds_of({"bake", level, "-o", shard, "--shard", fmt::format("{}/{}", number, count)}));
    slowest = std::max(slowest, seconds);
    total += seconds;
  }
  BY_TRY(const double merging, seconds_of(merge));
  BY_CHECK(check_same(merge[2], whole));
  report.figure("town", "the slowest of four shards", slowest, "s");
  report.figure("town", "  against their mean", slowest * count / total, "x", at_most(1.2));
  report.figure("town", "their merge", merging, "s");
  return {};
}

const Registration cache_benchmark("cache", "Cached bakes, and the patch for a moved prop", measure_cache);
const Registration shards_benchmark("shards", "The balance of shards, and their merge", measure_shards);

}  // namespace
}  // namespace brickyard::bench
