#include "bake/scene/style_placer.hpp"

#include <cmath>

#include "bake/scene/attribution.hpp"
#include "bake/scene/shapes.hpp"
#include "formats/json/literals.hpp"

namespace brickyard {
namespace {

struct StyleBox {
  glm::dvec3 low{HUGE_VAL}, high{-HUGE_VAL};
};

StyleBox box_around(std::span<const Placement> placements, const glm::dmat4& to_own) {
  StyleBox box;
  for (const Placement& placement : placements) {
    const glm::dmat4 transform = to_own * placement.transform;
    for (const MeshTriangle& triangle : placement.mesh->triangles) {
      for (const std::uint32_t corner : triangle.corners) {
        const glm::dvec3 at = transform * glm::dvec4(placement.mesh->positions[corner], 1);
        box = {glm::min(box.low, at), glm::max(box.high, at)};
      }
    }
  }
  return box;
}

/// Windows, water, plants and steel would stop being what they are.
Styling usual_styling(const Material& it) {
  const bool is_spared = it.optics.opacity < 1 || it.form != Form::cube || it.indestructible || it.anchor;
  return is_spared ? Styling::none : Styling::full;
}

std::vector<MaterialId> materials_with(Styling wanted, const Stylings& stylings, const MaterialTable& table) {
  std::vector<MaterialId> found;
  for (std::size_t index = 0; index < table.all().size(); ++index) {
    const auto id = static_cast<MaterialId>(index);
    const auto given = stylings.find(id);
    if ((given != stylings.end() ? given->second : usual_styling(table[id])) == wanted) found.push_back(id);
  }
  return found;
}

Finding lacks_host(const Placement& start, const Scene& scene) {
  return about(start, scene,
               {.rule = "no-effect",
                .message = quote_briefly(start.object) +
                           " has no effect: nothing that it could cover comes before it in the list. Move it "
                           "after its object, or give it a \"size\""});
}

}  // namespace

std::pair<std::size_t, std::size_t> covered_by(const OutlineEntry& style, std::span<const TreeObject> earlier) {
  if (!style.parent) return {0, earlier.size()};
  if (*style.parent >= earlier.size()) return {};
  std::size_t end = *style.parent + 1;
  while (end < earlier.size() && earlier[end].group >= style.parent) ++end;
  return {*style.parent, end};
}

StyleHost host_of(std::span<const TreeObject> objects, std::span<const std::size_t> firsts,
                  std::span<const Placement> placements) {
  const TreeObject& style = objects[firsts.size() - 1];
  const auto [first, end] = covered_by(style, objects.first(firsts.size() - 1));
  return {placements.subspan(firsts[first], firsts[end] - firsts[first]),
          style.parent == first && objects[first].object->is<RoomObject>()};
}

Stylings stylings_of(std::span<const LevelMaterials> levels, const std::map<MaterialId, MaterialId>& variants) {
  Stylings stylings;
  for (const LevelMaterials& level : levels) stylings.insert(level.stylings.begin(), level.stylings.end());
  for (const auto& [variant, base] : variants) {
    if (const auto given = stylings.find(base); given != stylings.end()) stylings[variant] = given->second;
  }
  return stylings;
}

void place_style(const StyleObject& object, std::shared_ptr<const BoundRules> rules, const Stylings& stylings,
                 const Placement& start, const StyleHost& host, Scene& scene) {
  glm::dmat4 to_box = glm::inverse(start.transform);
  StyleBox box{glm::dvec3(0), object.size};
  std::vector<Placement> volume;
  if (object.size == glm::dvec3(0)) {
    std::ranges::copy_if(host.placements, std::back_inserter(volume),
                         [](const Placement& it) { return it.operation == Operation::add; });
    box = box_around(volume.empty() ? host.placements : host.is_room ? host.placements.first(1) : volume, to_box);
    if (box.low.x > box.high.x) return scene.findings.push_back(lacks_host(start, scene));
  }
  if (volume.empty()) {
    const ShapePart part = box_part(box.low - scene.catalog.voxel_size, box.high + scene.catalog.voxel_size);
    volume = {{.file = start.file, .mesh = part.mesh, .transform = start.transform * part.transform, .is_thick = true}};
  }
  to_box[3] -= glm::dvec4(box.low, 0);
  const MaterialTable& table = scene.catalog.materials;
  const auto style =
      rules ? std::make_shared<const PlacedStyle>(PlacedStyle{std::move(rules), to_box, box.high - box.low, object.seed,
                                                              materials_with(Styling::none, stylings, table),
                                                              materials_with(Styling::color, stylings, table)})
            : nullptr;
  for (Placement& placement : volume) {
    placement.object = start.object;
    placement.operation = Operation::style;
    placement.entry = start.entry;
    placement.is_loose = false;
    placement.waived = start.waived;
    placement.style = style;
    scene.placements.push_back(std::move(placement));
  }
}

}  // namespace brickyard
