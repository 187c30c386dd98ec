#include <fmt/format.h>

#include "bake/export/mesh_export.hpp"
#include "bake/export/voxel_export.hpp"
#include "cli/frame/command.hpp"
#include "cli/frame/figures.hpp"
#include "formats/json/names.hpp"
#include "runtime/save/save.hpp"

namespace brickyard::cli {
namespace {

constexpr std::array<std::string_view, 4> extensions = {".obj", ".glb", ".vox", ".vdb"};
constexpr std::array mesh_exporters = {export_obj, export_glb};
constexpr std::array voxel_exporters = {export_vox, export_vdb};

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

  void report(Console& console, JsonObject json, std::uint64_t count, std::string_view unit,
              std::uint64_t bytes) const {
    console.answer(json.add(std::string(unit) + 's', count).add("bytes", bytes),
                   fmt::format("Wrote {}: {}, {}\n", output_.string(), format_count(count, unit), format_bytes(bytes)));
  }

  Result<Status> run(Console& console) override {
    const std::string extension = output_.extension().string();
    const auto format = find_name(extension, extensions);
    if (!format) return bad_input(output_.string() + ": " + unknown_name("extension", extension, extensions));
    const bool is_mesh = *format < mesh_exporters.size();
    if (!is_mesh && (options_.level != 0 || options_.shaded))
      return bad_input(output_.string() + ": --detail and --shaded are for .obj and .glb files");
    options_.inputs = {package_, load_};
    BY_CHECK(options_.check_output(output_));
    BY_TRY(const WorldState state, open_state(package_, load_));
    BY_TRY(const Grid grid, state.ledger.read_all());
    const Catalog& catalog = state.ledger.package().catalog();
    if (is_mesh) {
      BY_TRY(const ExportedMesh mesh, mesh_exporters[*format](grid, catalog, options_, output_));
      report(console, {}, mesh.triangles, "triangle", mesh.bytes);
      return Status::done;
    }
    BY_TRY(const ExportedVoxels voxels, voxel_exporters[*format - mesh_exporters.size()](grid, catalog, output_));
    for (const std::string& warning : voxels.warnings) console.tell("warning: " + output_.string() + ": " + warning);
    report(console, JsonObject().add("warnings", voxels.warnings), voxels.voxels, "voxel", voxels.bytes);
    return Status::done;
  }
};

}  // namespace

std::unique_ptr<Command> export_command() { return std::make_unique<Export>(); }

}  // namespace brickyard::cli
