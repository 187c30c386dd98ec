#include "bake/compose/bake.hpp"

#include <fmt/format.h>
#include <tbb/global_control.h>
#include <tbb/task_arena.h>

#include "bake/compose/stopwatch.hpp"
#include "bake/scene/load.hpp"
#include "cli/finding_printer.hpp"
#include "cli/frame/command.hpp"
#include "cli/frame/figures.hpp"
#include "cli/frame/progress_bar.hpp"
#include "cli/package_summary.hpp"

namespace brickyard::cli {
namespace {

class Bake final : public Command {
  std::filesystem::path input_, output_;
  SceneOptions options_;
  int threads_ = 1;

  Usage usage() override {
    return {"bake",
            "Voxelize a level, or a mesh alone, into a package",
            {argument("INPUT", "A level (.level.json) or a mesh (glTF, GLB, OBJ, FBX, DAE, 3DS, STL or PLY)", input_),
             required(option("-o,--output", "OUT.bricks", "The package to write", output_)),
             option("--voxel-size", "METRES", "In place of the level's; 0.05 for a mesh alone", options_.voxel_size),
             option("--ground", "Y", "The height of the anchored layer; for a mesh alone, its lowest", options_.ground),
             choice<Fill>("--fill", "For every asset: fill closed parts, fill nothing, or close holes and fill all",
                          {"auto", "shell", "solid"}, options_.fill),
             threads_option(threads_)},
            {{"house.level.json -o house.bricks", "Bake a level."},
             {"statue.glb -o statue.bricks --voxel-size 0.02 --fill solid", "Bake a leaky mesh, finely and solid."},
             {"house.level.json -o house.bricks --json", "Give the totals and all findings to a script."}}};
  }

  Result<Status> bake_and_report(Console& console) {
    Stopwatch watch;
    ProgressBar bar(console);
    BY_TRY(const Scene scene, load_scene(input_, options_));
    const double read_seconds = watch.lap();
    BY_CHECK(check_output(scene, output_));
    BY_TRY(const auto file, AtomicFile::create(output_));
    BY_TRY(const BakeReport report, bake(scene, *file, [&](std::size_t done, std::size_t total) {
             bar.show("Baking", done, total);
             return true;
           }));
    const bool failed =
        std::ranges::any_of(report.findings, [](const Finding& f) { return f.severity == Severity::error; });
    if (!failed) BY_CHECK(file->commit());
    const double seconds = read_seconds + watch.lap();

    tell_findings(console, input_.string(), report.findings);
    const PackageSummary summary{report.package.info, scene.catalog, report.package.bytes};
    JsonObject times;
    times.add("read", read_seconds).add("prepare", report.prepare_seconds).add("chunks", report.chunk_seconds);
    times.add("link", report.link_seconds).add("total", seconds);
    console.answer(
        summary.json()
            .add("chunks_baked", report.package.info.totals.chunks)
            .add("chunks_reused", 0)
            .add("seconds", times)
            .add("findings", findings_json(report.findings)),
        (failed ? output_.string() + " is not written, because of the errors above" : output_.string()) + '\n' +
            summary.text() +
            format_row("Time", fmt::format("{} (read {}, prepare {}, chunks {}, link {})", format_seconds(seconds),
                                           format_seconds(read_seconds), format_seconds(report.prepare_seconds),
                                           format_seconds(report.chunk_seconds), format_seconds(report.link_seconds))));
    return failed ? Status::check_failed : Status::done;
  }

  Result<Status> run(Console& console) override {
    const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, threads_);
    return tbb::task_arena(threads_).execute([&] { return bake_and_report(console); });
  }
};

}  // namespace

std::unique_ptr<Command> bake_command() { return std::make_unique<Bake>(); }

}  // namespace brickyard::cli
