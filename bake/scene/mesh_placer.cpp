#include "bake/scene/mesh_placer.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "bake/scene/attribution.hpp"
#include "bake/scene/name_rules.hpp"
#include "bake/scene/unmapped.hpp"
#include "bake/scene/voxel_slots.hpp"
#include "formats/json/literals.hpp"
#include "formats/json/names.hpp"

namespace brickyard {
namespace {

/// Right-handed unit axes, as near to these as a skewed or flattened node allows.
glm::dmat3 rotation_of(const glm::dmat3& axes) {
  const glm::dvec3 up = glm::normalize(axes[1]), side = glm::normalize(glm::cross(axes[1], axes[2]));
  return std::isfinite(side.x + up.x) ? glm::dmat3(side, up, glm::cross(side, up)) : glm::dmat3(1);
}

/// A node that is not turned in its file gives a marker that is not turned, whichever axis is up there.
Marker marker_at(const MeshNode& node, const glm::dmat4& transform, const FileFrame& frame) {
  const glm::dmat4 pose = transform * *node.pose;
  return {.name = node.name,
          .position = pose[3],
          .axes = rotation_of(glm::dmat3(pose) * glm::transpose(frame.axes)),
          .properties = node.properties};
}

/// Its emission has two digits, so that a file's lamps share a few materials.
Material glowing(Material material, float emission) {
  double step = 0.001;
  while (emission >= 100 * step) step *= 10;
  material.optics.emission = static_cast<float>(std::round(emission / step) * step);
  material.name += fmt::format(" (emission {:g})", material.optics.emission);
  return material;
}

bool is_too_large(const FileFrame& frame, double longest) { return longest > (frame.states_units ? 500 : 70); }

}  // namespace

Units likelier_units(const FileFrame& frame, double longest) {
  if (!is_too_large(frame, longest) || frame.metres != 1) return Units::automatic;
  return longest > 1500 ? Units::millimetres : Units::centimetres;
}

void MeshPlacer::place(Asset& asset, const AssetObject& keys, const MaterialNames& names, Placement placement,
                       bool has_material) {
  const Mesh& mesh = *asset.mesh();
  const FileFrame frame = mesh.frame.with(keys.units, keys.up);
  for (int axis = 0; axis < 3; ++axis) placement.transform[axis] *= keys.scale[axis];
  placement.transform *= glm::dmat4(mesh.frame.to(frame));
  placement.fill = keys.fill;
  placement.colors = keys.colors;
  const std::optional<VoxelFile>& voxels = asset.voxels();
  if (voxels) placement.transform *= voxels->transform(scene_.catalog.voxel_size);
  check_file(asset, placement);
  if (!voxels) check_size(asset, keys, placement);

  const std::string_view skip = names.contains(AssetObject::skip) ? "" : AssetObject::skip;
  const auto is_skip = [&](const std::string& verdict) { return !verdict.empty() && verdict == skip; };
  const NameVerdicts verdicts =
      judge_names(mesh, voxels ? spell_out_ranges(keys.materials, voxels->slots) : keys.materials, skip);
  for (const std::string& key : verdicts.unmatched) report_unmatched(mesh, key, placement);
  const bool maps_any = std::ranges::any_of(keys.materials, [&](const auto& rule) { return !is_skip(rule.second); });
  if (maps_any && !has_material && placement.operation == Operation::add) {
    const auto is_mapped = [&](std::size_t at) {
      if (voxels && (names.contains(voxels->slots[at].material) || voxels->slots[at].is_glass())) return true;
      return !verdicts.surfaces[at].empty() || mesh.surfaces[at].optics.is_glass;
    };
    if (const auto list = list_unmapped(mesh, is_mapped)) report_unmapped(mesh, *list, placement);
  }
  for (std::size_t at = 0; at < mesh.nodes.size() && placement.operation == Operation::add; ++at) {
    if (mesh.nodes[at].pose && !is_skip(verdicts.nodes[at]))
      scene_.catalog.markers.push_back(marker_at(mesh.nodes[at], placement.transform, frame));
  }

  const auto given = has_material ? std::optional(placement.material) : std::nullopt;
  std::vector<bool> skipped;
  for (const std::string& verdict : verdicts.surfaces) skipped.push_back(is_skip(verdict));
  placement.mesh = voxels ? asset.mesh() : asset.without(skipped);
  if (voxels) placement.voxels = asset.cells_without(skipped);
  if (!placement.mesh || (voxels && !placement.voxels)) return;
  for (std::size_t at = 0; at < skipped.size() && placement.operation != Operation::carve; ++at) {
    const auto named = names.find(verdicts.surfaces[at]);
    MaterialId material = named == names.end() ? placement.material : named->second;
    if (voxels && verdicts.surfaces[at].empty()) material = material_of(voxels->slots[at], given, names);
    placement.surfaces.push_back(verdicts.surfaces[at].empty()
                                     ? material_of(mesh.surfaces[at], material, names)
                                     : SurfaceMaterial{scene_.catalog.materials.look(material), material});
  }
  const auto is_plain = [&](const SurfaceMaterial& it) {
    return it.look.material == placement.material && it.patch == placement.material;
  };
  if (std::ranges::all_of(placement.surfaces, is_plain)) placement.surfaces = {};
  placement.is_loose = keys.loose && placement.operation == Operation::add;
  scene_.placements.push_back(std::move(placement));
}

SurfaceMaterial MeshPlacer::material_of(const Surface& surface, MaterialId plain, const MaterialNames& names) {
  const auto made_with = [&](const SurfaceOptics& optics) {
    const MaterialId material = optics.is_glass ? names.find("glass")->second : plain;
    return optics.emission > 0 ? variant_of(material, glowing(scene_.catalog.materials[material], optics.emission))
                               : material;
  };
  return {scene_.catalog.materials.look(made_with(surface.optics)),
          made_with(surface.patch_optics.value_or(surface.optics))};
}

MaterialId MeshPlacer::material_of(const VoxelSlot& slot, std::optional<MaterialId> given, const MaterialNames& names) {
  if (const auto named = names.find(slot.material); !given && named != names.end()) return named->second;
  const MaterialId base = base_of_slot(slot, given, names);
  return slot.optics ? variant_of(base, with_optics(scene_.catalog.materials[base], *slot.optics)) : base;
}

MaterialId MeshPlacer::variant_of(MaterialId base, Material variant) {
  MaterialTable& table = scene_.catalog.materials;
  if (const std::optional<MaterialId> known = table.find(variant.name)) return *known;
  if (table.all().size() == MaterialTable::limit) return base;
  return variants_.emplace(table.put(std::move(variant)), base).first->first;
}

void MeshPlacer::check_file(const Asset& asset, const Placement& placement) {
  const auto report_all = [&](std::string_view rule, const std::vector<std::string>& messages) {
    if (messages.empty() || !is_news(*asset.mesh(), rule, "", placement)) return;
    for (const std::string& message : messages) report(rule, message, placement);
  };
  report_all("missing-texture", asset.missing_textures());
  report_all("unread-geometry", asset.unread_geometry());
}

void MeshPlacer::check_size(const Asset& asset, const AssetObject& keys, const Placement& placement) {
  constexpr std::string_view rule = "implausible-scale";
  if (keys.units != Units::automatic || keys.scale != glm::dvec3(1)) return;
  const FileFrame& frame = asset.mesh()->frame;
  const glm::dvec3 size = asset.size();
  const double longest = std::max({size.x, size.y, size.z});
  if (longest >= scene_.catalog.voxel_size && !is_too_large(frame, longest)) return;
  if (!is_news(*asset.mesh(), rule, "", placement)) return;
  const Units likelier = likelier_units(frame, longest);
  const std::string advice = likelier == Units::automatic
                                 ? std::string("Its \"units\" (--units) or its \"scale\" set its size")
                                 : fmt::format("If its file is in {0}, give it \"units\": \"{0}\" (--units {0})",
                                               units_names[static_cast<std::size_t>(likelier)]);
  report(rule,
         fmt::format("{} is {:.4g} x {:.4g} x {:.4g} m. {}; naming its units says that the size is meant",
                     quote_briefly(placement.object), size.x, size.y, size.z, advice),
         placement);
}

void MeshPlacer::report_unmatched(const Mesh& mesh, const std::string& key, const Placement& placement) {
  constexpr std::string_view rule = "unmatched-name";
  if (!is_news(mesh, rule, key, placement)) return;
  std::set<std::string_view> distinct;
  for (const Surface& surface : mesh.surfaces) distinct.insert(surface.name);
  for (const MeshNode& node : mesh.nodes) distinct.insert(node.name);
  distinct.erase("");
  const std::vector<std::string_view> known(distinct.begin(), distinct.end());
  report(rule,
         fmt::format("the \"materials\" of {} have an {}", quote_briefly(placement.object),
                     unknown_name("material or node", key, known)),
         placement);
}

/// An object that maps some materials and names none for the rest has more likely forgotten those than meant them.
void MeshPlacer::report_unmapped(const Mesh& mesh, const std::string& list, const Placement& placement) {
  constexpr std::string_view rule = "unmapped-material";
  if (!is_news(mesh, rule, list, placement)) return;
  report(rule,
         fmt::format(R"(the "materials" of {} leave out the file's {}, which will be {}. Map the rest, or give )"
                     R"(the object a "material")",
                     quote_briefly(placement.object), list, default_material),
         placement);
}

bool MeshPlacer::is_news(const Mesh& mesh, std::string_view rule, const std::string& detail,
                         const Placement& placement) {
  return reported_.emplace(&mesh, rule, detail, placement.waived.contains(rule)).second;
}

void MeshPlacer::report(std::string_view rule, std::string message, const Placement& placement) {
  scene_.findings.push_back(about(placement, scene_, {.rule = std::string(rule), .message = std::move(message)}));
}

}  // namespace brickyard
