#include "editor/tools/importing.hpp"

#include "bake/scene/mesh_placer.hpp"
#include "editor/document/arrange.hpp"
#include "editor/document/material_edits.hpp"
#include "editor/document/properties.hpp"
#include "editor/document/references.hpp"
#include "editor/tools/placing.hpp"
#include "formats/io/paths.hpp"
#include "formats/io/text.hpp"

namespace brickyard::editor {
namespace {

/// Its underside is at the spot, and it touches a wall or a ceiling without sinking in.
glm::dvec3 position_for(const Bounds& bounds, const Spot& spot, double voxel_size) {
  glm::dvec3 foot = foot_of(bounds, voxel_size);
  foot.y = bounds.low.y;
  const int axis = axis_of(spot.face);
  foot[axis] = is_positive(spot.face) ? bounds.low[axis] : bounds.high[axis];
  return tidy(spot.point - foot);
}

}  // namespace

Import Import::guessed(const Document& document, const std::filesystem::path& file, const Mesh& mesh) {
  Import import{reference_to(file, document.folder()), bounds_of(mesh), mesh.frame};
  const glm::dvec3 size = import.in_file.size();
  import.units = likelier_units(mesh.frame, std::max({size.x, size.y, size.z}));
  for (const std::string& surface : surface_names(mesh)) {
    for (const ResolvedMaterial& known : materials_of(document.level())) {
      if (fold_case(surface).find(fold_case(known.material.name)) != std::string::npos)
        import.materials.emplace(surface, known.material.name);
    }
  }
  return import;
}

Bounds Import::bounds() const {
  Bounds upright;
  upright.include(in_file, glm::dmat4(frame.to(frame.with(units, up)) * scale));
  return upright;
}

LevelObject Import::standing_on(const Spot& spot, double voxel_size) const {
  AssetObject asset{
      .source = source, .scale = glm::dvec3(scale), .fill = fill, .materials = materials, .units = units, .up = up};
  std::erase_if(asset.materials, [&](const auto& entry) { return entry.second.empty(); });
  return {.details = std::move(asset),
          .name = bare_name(source.path),
          .position = position_for(bounds(), spot, voxel_size),
          .material = material};
}

std::optional<LevelObject> another_use(const Workspace& workspace, const FileReference& source, const Spot& spot) {
  const Outline& outline = workspace.document.outline();
  const OutlineEntry* last = nullptr;
  for (const OutlineEntry& entry : outline.entries()) {
    if (const FileReference* used = source_of(*entry.object); used && *used == source) last = &entry;
  }
  if (!last) return std::nullopt;
  LevelObject object{
      .details = last->object->details, .name = bare_name(source.path), .material = outline.material_of(*last)};
  place(object, last->space);
  object.position =
      tidy(object.position + position_for(workspace.bounds_of({last->object->id}), spot, outline.level().voxel_size));
  return object;
}

}  // namespace brickyard::editor
