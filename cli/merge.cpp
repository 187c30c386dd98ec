#include "bake/compose/stopwatch.hpp"
#include "bake/scene/load.hpp"
#include "cli/frame/threads.hpp"
#include "cli/output_guard.hpp"
#include "cli/scene_bake.hpp"

namespace brickyard::cli {
namespace {

class Merge final : public Command {
  std::vector<std::filesystem::path> shards_;
  std::filesystem::path output_;
  BakeReview review_;
  int threads_ = 1;

  Usage usage() override {
    return {"merge",
            "Join the shards of a bake into its package",
            review_.with_options({arguments("SHARD", "What each `bake --shard I/N` wrote, in any order", shards_),
                                  required(option("-o,--output", "OUT.bricks", "The package to write", output_)),
                                  threads_option(threads_)}),
            {{"town.*.shard -o town.bricks", "Gives the bytes and the findings of a bake on one machine."}}};
  }

  Result<BakeAnswer> merge(Console& console) {
    Stopwatch watch;
    BY_TRY(ShardSet shards, ShardSet::open(shards_));
    BY_TRY(Scene scene, shards.read_scene());
    scene.files_read.insert(scene.files_read.end(), shards_.begin(), shards_.end());
    BY_CHECK(check_output(scene, output_));
    return write_package({scene, output_, {.chunks = &shards}, review_, watch.lap()}, console);
  }

  Result<Status> run(Console& console) override {
    BY_CHECK(check_output_place(output_, FileKind::package));
    BY_CHECK(review_.begin({output_}));
    const Result<BakeAnswer> answer = on_threads(threads_, [&] { return merge(console); });
    if (!answer) review_.take_failure(output_, answer.error());
    BY_CHECK(review_.finish());
    if (!answer) return fail(answer.error());
    console.answer(answer->json, answer->text);
    return answer->status;
  }
};

}  // namespace

std::unique_ptr<Command> merge_command() { return std::make_unique<Merge>(); }

}  // namespace brickyard::cli
