#include <fmt/format.h>

#include "cli/frame/command.hpp"
#include "cli/frame/figures.hpp"
#include "cli/review/diff_picture.hpp"
#include "formats/image/image.hpp"
#include "formats/io/paths.hpp"

namespace brickyard::cli {
namespace {

constexpr glm::ivec2 picture_size{1280, 720};
constexpr std::size_t listed_areas = 10;

JsonObject json_of(const VoxelChanges& changes) {
  return JsonObject()
      .add("voxels_added", changes.added)
      .add("voxels_removed", changes.removed)
      .add("voxels_changed", changes.changed)
      .add("veneers_changed", changes.veneers)
      .add("bounds", JsonObject().add("min", changes.bounds.min).add("max", changes.bounds.max));
}

std::string counts_of(const VoxelChanges& changes) {
  std::vector<std::string> parts;
  if (changes.added != 0) parts.push_back(format_count(changes.added) + " added");
  if (changes.removed != 0) parts.push_back(format_count(changes.removed) + " removed");
  if (changes.changed != 0) parts.push_back(format_count(changes.changed) + " changed");
  if (changes.veneers != 0) parts.push_back(format_count(changes.veneers, "face") + " with another veneer");
  return parts.empty() ? "the same" : fmt::format("{}", fmt::join(parts, ", "));
}

std::string areas_text(std::span<const VoxelChanges> areas, double voxel_size) {
  const auto metres = [&](VoxelCoord at) {
    return fmt::format("({}, {}, {})", format_length(at.x * voxel_size), format_length(at.y * voxel_size),
                       format_length(at.z * voxel_size));
  };
  std::string text;
  for (const VoxelChanges& area : areas.first(std::min(areas.size(), listed_areas))) {
    text += format_row(text.empty() ? "Where" : "", fmt::format("{} to {} m: {}", metres(area.bounds.min),
                                                                metres(area.bounds.max), counts_of(area)));
  }
  if (areas.size() <= listed_areas) return text;
  return text + format_row("", format_count(areas.size() - listed_areas, "more area") + "; --json lists them all");
}

std::string changes_text(const PackagePair& pair, const PackageDiff& diff, std::span<const std::string> others) {
  std::string text = format_row("Voxels", counts_of(diff.voxels)) +
                     format_row("Chunks", format_count(diff.chunks_changed) + " changed") +
                     areas_text(diff.areas, pair.after().catalog().voxel_size);
  for (const std::string& line : others) text += format_row(&line == others.data() ? "Also" : "", line);
  return text + format_row("File", format_bytes(pair.before().bytes()) + " to " + format_bytes(pair.after().bytes()));
}

class Diff final : public Command {
  std::filesystem::path before_, after_, picture_;
  bool exit_code_ = false;

  Usage usage() override {
    return {
        "diff",
        "Say what changed from one package to another, and where",
        {argument("BEFORE", "The earlier package (.bricks)", before_), argument("AFTER", "The later one", after_),
         option("-o,--output", "FILE", "Draw the changes (.png): added green, removed red, changed amber", picture_),
         flag("--exit-code", "End with status 1 if they differ", exit_code_)},
        {{"main/house.bricks house.bricks", "The voxels, materials, lights and markers that differ."},
         {"main/house.bricks house.bricks -o changes.png", "With a picture for the review."}}};
  }

  Result<Status> run(Console& console) override {
    if (!picture_.empty() && extension_of(picture_) != ".png")
      return bad_input(picture_.string() + ": a picture's name must end in .png");
    BY_TRY(const auto before, Package::open(before_));
    BY_TRY(const auto after, Package::open(after_));
    const PackagePair pair(*before, *after);
    BY_TRY(const PackageDiff diff, diff_voxels(pair));
    if (!picture_.empty()) {
      BY_TRY(const Image picture, draw_diff(pair, diff, picture_size));
      BY_CHECK(write_file(picture_, encode_png(picture)));
    }

    const bool same = before->info().identity == after->info().identity;
    std::vector<std::string> others = diff_catalogs(before->catalog(), after->catalog());
    if (!same && others.empty() && diff.chunks_changed == 0) others.emplace_back("settings changed");
    std::string text = fmt::format("{} to {}{}\n", before->name(), after->name(), same ? ": the same" : "");
    if (!same) text += changes_text(pair, diff, others);
    if (!picture_.empty()) text += format_row("Picture", picture_.string());
    std::vector<JsonObject> areas;
    areas.reserve(diff.areas.size());
    for (const VoxelChanges& area : diff.areas) areas.push_back(json_of(area));
    console.answer(json_of(diff.voxels)
                       .add("chunks_changed", diff.chunks_changed)
                       .add("same", same)
                       .add("areas", areas)
                       .add("other_changes", others)
                       .add("bytes_before", before->bytes())
                       .add("bytes_after", after->bytes()),
                   text);
    return exit_code_ && !same ? Status::check_failed : Status::done;
  }
};

}  // namespace

std::unique_ptr<Command> diff_command() { return std::make_unique<Diff>(); }

}  // namespace brickyard::cli
