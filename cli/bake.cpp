#include "bake/scene/load.hpp"
#include "cli/bake_options.hpp"
#include "cli/bake_tally.hpp"
#include "cli/command_cache.hpp"
#include "cli/depfile.hpp"
#include "cli/frame/memory_cap.hpp"
#include "cli/frame/threads.hpp"
#include "cli/output_guard.hpp"

namespace brickyard::cli {
namespace {

namespace fs = std::filesystem;

class Bake final : public Command {
  std::vector<fs::path> inputs_;
  fs::path output_, depfile_path_;
  SceneOptions options_;
  std::optional<ShardPlace> shard_;
  int threads_ = 1;

  CommandCache cache_;
  Depfile depfile_;
  BakeReview review_;

  Usage usage() override {
    return {"bake",
            "Voxelize levels, or meshes alone, into packages",
            review_.with_options(with_scene_options(
                {arguments("INPUT",
                           "A level, voxels (VOX, VDB) or a mesh (glTF, GLB, OBJ, FBX, DAE, 3DS, STL, PLY, IFC, 3MF)",
                           inputs_),
                 required(option("-o,--output", "OUT.bricks",
                                 "The package to write; a folder for several inputs, or if it ends with /", output_)),
                 cache_.folder_option(), cache_.limit_option(),
                 option("--depfile", "FILE", "List every file that was read, for Make or Ninja", depfile_path_),
                 shard_option(shard_), threads_option(threads_)},
                options_)),
            {{"house.level.json -o house.bricks", "Bake a level."},
             {"statue.glb -o statue.bricks --voxel-size 0.02 --fill solid", "Bake a leaky mesh, finely and solid."},
             {"house.level.json -o house.bricks --json", "Give the totals and all findings to a script."},
             {"levels/*.level.json -o packages/ --cache .cache", "Bake all levels, and in them only what has changed."},
             {"town.level.json -o town.2.shard --shard 2/4", "Bake a quarter of a level on this machine."}}};
  }

  Result<BakeAnswer> bake_one(const fs::path& input, const fs::path& output, Sources& sources, Console& console) {
    Stopwatch watch;
    BY_TRY(const Scene scene, load_scene(input, options_, sources));
    BY_CHECK(check_output(scene, output));
    if (const Result<> spares_inputs = check_output(scene, depfile_path_); !spares_inputs) {
      depfile_path_.clear();  // So that no other level has it written either.
      return fail(spares_inputs.error());
    }
    Depfile depfile = depfile_;
    if (!depfile_path_.empty()) BY_CHECK(depfile.add(output, scene.files_read));

    const SceneBake job{scene, output, cache_.stores(), review_, watch.lap()};
    BY_TRY(BakeAnswer answer, shard_ ? write_shard(job, *shard_, console) : write_package(job, console));
    if (answer.status == Status::done) depfile_ = std::move(depfile);
    return answer;
  }

  Result<Status> bake_all(Console& console) {
    const bool to_folder = inputs_.size() > 1 || !output_.has_filename();
    BY_TRY(const std::vector<fs::path> outputs,
           to_folder ? outputs_in(output_, inputs_, shard_) : std::vector{output_});
    if (std::error_code ignored; !to_folder && fs::is_directory(output_, ignored))
      return bad_input(output_.string() + ": this is a folder; end it with / to bake into it");
    for (const fs::path& output : outputs)
      BY_CHECK(check_output_place(output, shard_ ? FileKind::shard : FileKind::package));
    BY_TRY(const std::unique_ptr<AtomicFile> depfile, create_depfile(outputs));
    if (shard_ && review_.is_wanted())
      return bad_input("a shard has no findings; give --strict and its reports to merge");
    std::vector<fs::path> written = outputs;
    written.push_back(depfile_path_);
    BY_CHECK(review_.begin(std::move(written)));
    Sources sources;
    BY_CHECK(cache_.open(sources));
    BakeTally tally(console);
    Result<BakeAnswer> only;
    for (std::size_t i = 0; i < inputs_.size(); ++i) {
      Result<BakeAnswer> answer =
          unless_out_of_memory(inputs_[i].native(), [&] { return bake_one(inputs_[i], outputs[i], sources, console); });
      cache_.prune();
      if (!answer) review_.take_failure(inputs_[i], answer.error());
      if (to_folder) {
        tally.add(inputs_[i], outputs[i], std::move(answer));
      } else {
        only = std::move(answer);
      }
    }
    cache_.finish(console);
    if (!depfile_path_.empty() && !depfile_.empty()) BY_CHECK(write_depfile(*depfile, console));
    BY_CHECK(review_.finish());
    if (to_folder) return tally.finish();
    if (!only) return fail(only.error());
    console.answer(only->json, only->text);
    return only->status;
  }

  Result<> write_depfile(AtomicFile& file, Console& console) const {
    for (const std::string& warning : depfile_.warnings()) console.tell(warning);
    BY_CHECK(file.write(bytes_of(depfile_.text())));
    return file.commit();
  }

  /// Before the bake, so that a bad path costs no time and replaces no package. Null if none is wanted.
  [[nodiscard]] Result<std::unique_ptr<AtomicFile>> create_depfile(const std::vector<fs::path>& outputs) const {
    if (depfile_path_.empty()) return nullptr;
    const auto is_depfile = [&](const fs::path& path) { return identity_of(path) == identity_of(depfile_path_); };
    if (std::ranges::any_of(outputs, is_depfile) || std::ranges::any_of(inputs_, is_depfile))
      return bad_input(depfile_path_.string() +
                       ": this is a level or a package of the bake; give the depfile another name");
    BY_CHECK(check_output_place(depfile_path_, std::nullopt));
    return AtomicFile::create(depfile_path_);
  }

  Result<Status> run(Console& console) override {
    return on_threads(threads_, [&] { return bake_all(console); });
  }
};

}  // namespace

std::unique_ptr<Command> bake_command() { return std::make_unique<Bake>(); }

}  // namespace brickyard::cli
