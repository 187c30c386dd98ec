#include <fmt/format.h>

#include "bake/export/mesh_export.hpp"
#include "bake/export/voxel_export.hpp"
#include "cli/frame/command.hpp"
#include "cli/frame/figures.hpp"
#include "formats/json/names.hpp"
#include "runtime/lights/shining.hpp"
#include "runtime/save/save.hpp"

namespace brickyard::cli {
namespace {

enum class Format : std::uint8_t { obj, glb, vox, vdb };
constexpr std::array<std::string_view, 4> extensions = {".obj", ".glb", ".vox", ".vdb"};

struct Exported {
  std::string unit;  ///< What `count` counts.
  std::uint64_t count = 0, bytes = 0;
  std::vector<std::string> warnings, side_files;
};

/// With only the lights that still shine, where they are now.
Catalog catalog_now(const WorldState& state) {
  Catalog catalog = state.ledger.package().catalog();
  catalog.lights = shining_lights(state, state.pieces());
  catalog.fittings.clear();  // They name lights by number.
  return catalog;
}

class Export final : public Command {
  std::filesystem::path package_, load_, output_;
  MeshExportOptions options_;

  Usage usage() override {
    return {"export",
            "Write a package as a mesh, or as voxels for another tool",
            {argument("PACKAGE", "A baked level (.bricks)", package_),
             required(option("-o,--output", "OUT", "The file to write: .obj, .glb, .vox or .vdb", output_)),
             load_option(load_),
             choice<MeshMethod>("--mesher", "Merge faces that look alike (default), or not", {"greedy", "faces"},
                                options_.method),
             whole_number("--detail", "The level of detail: cells of 2^N voxels (default: 0)", 0, coarsest_level,
                          options_.level),
             flag("--shaded", "Darken vertex colours by ambient occlusion and damage", options_.shaded)},
            {{"house.bricks -o house.glb", "One file for a modelling program or an engine."},
             {"house.bricks --load raid.save --shaded -o ruin.glb", "The house after a raid, with its cracks."},
             {"town.bricks --detail 3 -o skyline.obj", "A light mesh for the distance."},
             {"house.bricks -o house.vox", "The voxels, for MagicaVoxel or Goxel."}}};
  }

  Result<Exported> write_mesh(Format format, const WorldState& state) const {
    const auto write = format == Format::obj ? export_obj : export_glb;
    BY_TRY(const ExportedMesh mesh, write(state.ledger, catalog_now(state), options_, output_));
    return Exported{"triangle", mesh.triangles, mesh.bytes, {}, {mesh.side_files.begin(), mesh.side_files.end()}};
  }

  Result<Exported> write_voxels(Format format, const WorldState& state) const {
    if (format == Format::vox) BY_CHECK(check_vox_room(state.ledger.voxels(), output_));
    BY_TRY(const Grid grid, state.ledger.read_all());
    const auto write = format == Format::vox ? export_vox : export_vdb;
    BY_TRY(ExportedVoxels voxels, write(grid, catalog_now(state), output_));
    return Exported{"voxel", voxels.voxels, voxels.bytes, std::move(voxels.warnings)};
  }

  Result<Status> run(Console& console) override {
    const std::string extension = output_.extension().string();
    const auto known = find_name(extension, extensions);
    if (!known) return bad_input(output_.string() + ": " + unknown_name("extension", extension, extensions));
    const auto format = static_cast<Format>(*known);
    const bool is_mesh = format == Format::obj || format == Format::glb;
    if (!is_mesh && (options_.level != 0 || options_.shaded || options_.method != MeshMethod::greedy))
      return bad_input(output_.string() + ": --mesher, --detail and --shaded are for .obj and .glb files");
    options_.inputs = {package_, load_};
    BY_CHECK(options_.check_output(output_));
    BY_TRY(const WorldState state, open_state(package_, load_));
    BY_TRY(Exported file, is_mesh ? write_mesh(format, state) : write_voxels(format, state));

    if (!state.debris.empty())
      file.warnings.push_back("debris and loose assets are left out: " + format_count(state.debris.size(), "piece"));
    for (const std::string& warning : file.warnings) console.tell("warning: " + output_.string() + ": " + warning);
    std::string text = fmt::format("Wrote {}: {}, {}\n", output_.string(), format_count(file.count, file.unit),
                                   format_bytes(file.bytes));
    for (const std::string& side_file : file.side_files) text += "  and " + side_file + '\n';
    JsonObject json;
    json.add(file.unit + 's', file.count).add("bytes", file.bytes).add("losses", file.warnings);
    console.answer(json.add("side_files", file.side_files), text);
    return Status::done;
  }
};

}  // namespace

std::unique_ptr<Command> export_command() { return std::make_unique<Export>(); }

}  // namespace brickyard::cli
