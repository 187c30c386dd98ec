#include "editor/live/sketch.hpp"

#include "editor/document/change.hpp"

namespace brickyard::editor {
namespace {

/// For each entry of one outline, one of another.
using EntryMap = std::vector<std::optional<std::uint32_t>>;

/// The objects that unfold as they did, in the order that they had.
struct Unchanged {
  EntryMap was, became;

  Unchanged(const ShownLevel& before, const ShownLevel& after)
      : was(after.outline->entries().size()), became(before.outline->entries().size()) {
    const std::span<const OutlineEntry> earlier = before.outline->entries();
    for (std::uint32_t now = 0, next = 0; now < was.size() && next < earlier.size(); ++now) {
      const OutlineEntry& entry = after.outline->entries()[now];
      const std::string& id = entry.object->id;
      const OutlineEntry* then = earlier[next].object->id == id ? &earlier[next] : before.outline->find(id);
      if (!then || then < &earlier[next]) continue;
      const bool inherits_alike = entry.group ? then->group && was[*entry.group] == then->group : !then->group;
      if (!inherits_alike || then->space != entry.space || before.hidden.contains(id) != after.hidden.contains(id) ||
          !(same_group(*then->object, *entry.object) || *then->object == *entry.object))
        continue;
      next = static_cast<std::uint32_t>(before.outline->index_of(*then));
      was[now] = next;
      became[next++] = now;
    }
  }
};

/// Whether a style is among the objects that have no match, or may take its shape from one of them.
bool concerns_styles(const Outline& outline, const EntryMap& matches) {
  std::vector<bool> covered(matches.size());
  std::size_t all_before = 0;
  for (const OutlineEntry& entry : outline.entries()) {
    const auto* style = std::get_if<StyleObject>(&entry.object->details);
    if (style || entry.object->is<DungeonObject>()) covered[outline.index_of(entry)] = true;
    if (!style || style->size != glm::dvec3(0)) continue;
    if (entry.parent) covered[*entry.parent] = true;
    if (!entry.parent) all_before = outline.index_of(entry);
  }
  for (std::size_t i = 0; i < covered.size(); ++i) {
    const std::optional<std::size_t> group = outline.entries()[i].group;
    if (i < all_before || (group && covered[*group])) covered[i] = true;
    if (covered[i] && !matches[i]) return true;
  }
  return false;
}

/// Some objects and the groups that hold them, as an outline of their own.
struct OutlinePart {
  std::vector<OutlineEntry> entries;
  std::vector<std::size_t> in_whole;

  /// They come in the whole outline's order.
  std::size_t add(const Outline& whole, std::size_t index) {
    if (const auto known = std::ranges::lower_bound(in_whole, index); known != in_whole.end())
      return known - in_whole.begin();
    OutlineEntry entry = whole.entries()[index];
    entry.parent = entry.group = entry.group ? std::optional(add(whole, *entry.group)) : std::nullopt;
    entries.push_back(entry);
    in_whole.push_back(index);
    return entries.size() - 1;
  }
};

/// Gives a scene's placements the ids that another table has for their materials. False if that lacks any.
bool translate_materials(Scene& part, const MaterialTable& table) {
  std::vector<MaterialId> ids;
  for (const Material& material : part.catalog.materials.all()) {
    const std::optional<MaterialId> id = table.find(material.name);
    if (!id || table[*id] != material) return false;
    ids.push_back(*id);
  }
  const auto translate = [&](MaterialId& id) { id = ids[static_cast<std::size_t>(id)]; };
  for (Placement& placement : part.placements) {
    if (placement.style) return false;  // Its rules hold ids too.
    translate(placement.material);
    for (SurfaceMaterial& surface : placement.surfaces) {
      translate(surface.look.material);
      translate(surface.patch);
    }
  }
  return true;
}

/// The placements of the objects that are new and shown, with their entries in the whole outline.
std::optional<std::vector<Placement>> unfold_changed(const ShownLevel& level, const EntryMap& was,
                                                     const MaterialTable& materials, SceneLoader& loader) {
  OutlinePart outline;
  for (std::size_t entry = 0; entry < was.size(); ++entry) {
    if (!was[entry] && !level.hidden.contains(level.outline->id_of(entry))) outline.add(*level.outline, entry);
  }
  Result<Scene> part = loader.load_part(level.outline->shared_level(), level.path, outline.entries);
  if (!part || !part->catalog.lights.empty() || !translate_materials(*part, materials)) return std::nullopt;
  for (Placement& placement : part->placements)
    placement.entry = static_cast<std::uint32_t>(outline.in_whole[placement.entry]);
  return std::move(part->placements);
}

}  // namespace

std::optional<Sketch> sketch_edit(const ShownLevel& before, const Scene& scene, const ShownLevel& after,
                                  SceneLoader& loader) {
  if (before.path != after.path || settings_of(before.outline->level()) != settings_of(after.outline->level()))
    return std::nullopt;
  const Unchanged unchanged(before, after);
  if (concerns_styles(*before.outline, unchanged.became) || concerns_styles(*after.outline, unchanged.was))
    return std::nullopt;
  Sketch sketch{{.file = scene.file, .catalog = {.voxel_size = scene.catalog.voxel_size}, .ground = scene.ground}};
  sketch.scene.catalog.materials = scene.catalog.materials;
  for (const std::uint32_t entry : scene.light_entries) {
    if (!unchanged.became[entry]) return std::nullopt;
    sketch.scene.light_entries.push_back(*unchanged.became[entry]);
  }
  std::optional<std::vector<Placement>> fresh = unfold_changed(after, unchanged.was, scene.catalog.materials, loader);
  if (!fresh) return std::nullopt;

  std::vector<Placement>& placements = sketch.scene.placements;
  placements.reserve(scene.placements.size() + fresh->size());
  auto next = fresh->begin();
  const auto take_fresh_before = [&](std::size_t entry) {
    for (; next != fresh->end() && next->entry < entry; ++next) placements.push_back(std::move(*next));
    sketch.origins.resize(placements.size());
  };
  for (std::size_t step = 0; step < scene.placements.size(); ++step) {
    const std::optional<std::uint32_t> entry = unchanged.became[scene.placements[step].entry];
    if (!entry) continue;
    take_fresh_before(*entry);
    Placement& kept = placements.emplace_back(scene.placements[step]);
    kept.entry = *entry;
    kept.file.clear();  // Only messages need it, and the next sketch then copies no text.
    sketch.origins.emplace_back(step);
  }
  take_fresh_before(unchanged.was.size());
  return sketch;
}

}  // namespace brickyard::editor
