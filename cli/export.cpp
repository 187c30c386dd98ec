#include <fmt/format.h>

#include "bake/export/mesh_export.hpp"
#include "cli/frame/command.hpp"
#include "cli/frame/figures.hpp"
#include "formats/json/names.hpp"
#include "runtime/save/save.hpp"

namespace brickyard::cli {
namespace {

constexpr std::array<std::string_view, 2> extensions = {".obj", ".glb"};
constexpr std::array exporters = {export_obj, export_glb};

class Export final : public Command {
  std::filesystem::path package_, load_, output_;
  MeshExportOptions options_;

  Usage usage() override {
    return {"export",
            "Write a package as a mesh",
            {argument("PACKAGE", "A baked level (.bricks)", package_),
             required(option("-o,--output", "OUT", "The file to write: .obj or .glb", output_)), load_option(load_),
             choice<MeshMethod>("--mesher", "Merge faces that look alike (default), or not", {"greedy", "faces"},
                                options_.method),
             whole_number("--detail", "The level of detail: cells of 2^N voxels (default: 0)", 0, coarsest_level,
                          options_.level),
             flag("--shaded", "Darken vertex colours by ambient occlusion and damage", options_.shaded)},
            {{"house.bricks -o house.glb", "One file for a modelling program or an engine."},
             {"house.bricks --load raid.save --shaded -o ruin.glb", "The house after a raid, with its cracks."},
             {"town.bricks --detail 3 -o skyline.obj", "A light mesh for the distance."}}};
  }

  Result<Status> run(Console& console) override {
    const std::string extension = output_.extension().string();
    const auto format = find_name(extension, extensions);
    if (!format) return bad_input(output_.string() + ": " + unknown_name("extension", extension, extensions));
    BY_TRY(const WorldState state, open_state(package_, load_));
    BY_TRY(const Grid grid, state.ledger.read_all());
    BY_TRY(const ExportedMesh mesh, exporters[*format](grid, state.ledger.package().catalog(), options_, output_));
    console.answer(JsonObject().add("triangles", mesh.triangles).add("bytes", mesh.bytes),
                   fmt::format("Wrote {}: {}, {}\n", output_.string(), format_count(mesh.triangles, "triangle"),
                               format_bytes(mesh.bytes)));
    return Status::done;
  }
};

}  // namespace

std::unique_ptr<Command> export_command() { return std::make_unique<Export>(); }

}  // namespace brickyard::cli
