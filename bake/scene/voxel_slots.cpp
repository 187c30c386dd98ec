#include "bake/scene/voxel_slots.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "formats/vox/records.hpp"

namespace brickyard {
namespace {

std::optional<std::pair<int, int>> range_of(std::string_view key) {
  const std::optional<int> first = take_number<int>(key);
  std::optional<int> last = first;
  if (const std::size_t dash = key.find_first_not_of(' '); dash != key.npos && key[dash] == '-') {
    key.remove_prefix(dash + 1);
    last = take_number<int>(key);
  }
  return first && last && key.empty() ? std::optional<std::pair<int, int>>(std::minmax(*first, *last)) : std::nullopt;
}

}  // namespace

Mesh box_around(const VoxelFile& file) {
  Mesh box{.surfaces = {}};
  const VoxelBox& bounds = file.model->bounds;
  for (int corner = 0; corner < 8; ++corner)
    box.positions.emplace_back(bounds.min.vec() + bounds.size() * glm::ivec3(corner & 1, corner >> 1 & 1, corner >> 2));
  for (std::uint32_t axis = 0; axis < 3; ++axis) {
    const std::uint32_t far = 1 << axis, u = 1 << (axis + 1) % 3, v = 1 << (axis + 2) % 3;
    box.triangles.insert(box.triangles.end(),
                         {{{0, v, u}}, {{u, v, u + v}}, {{far, far + u, far + v}}, {{far + u, 7, far + v}}});
  }
  for (const VoxelSlot& slot : file.slots) {
    box.triangles.push_back(
        {.surface = static_cast<std::uint32_t>(box.surfaces.size())});  // So that it counts as used.
    Surface& surface = box.surfaces.emplace_back(Surface{.name = std::to_string(slot.number)});
    if (slot.material.empty()) continue;
    surface.node = box.nodes.size();
    box.nodes.push_back({std::exchange(surface.name, slot.material)});
  }
  box.frame = FileFrame().with(Units::metres, file.to_metres ? UpAxis::y : UpAxis::z);
  return box;
}

std::map<std::string, std::string> spell_out_ranges(const std::map<std::string, std::string>& rules,
                                                    std::span<const VoxelSlot> slots) {
  std::map<std::string, std::string> spelled;
  std::map<int, std::int64_t> widths;
  for (const auto& [key, material] : rules) {
    const auto range = range_of(key);
    // A number that no slot has is kept, to be reported. Ranges divide a palette, of which a file may use little.
    const bool is_lost = range && range->first == range->second &&
                         std::ranges::find(slots, range->first, &VoxelSlot::number) == slots.end();
    if (!range || is_lost) spelled[key] = material;
    for (const VoxelSlot& slot : slots) {
      if (!range || slot.number < range->first || slot.number > range->second) continue;
      const std::int64_t width = std::int64_t{range->second} - range->first;
      std::int64_t& narrowest = widths.try_emplace(slot.number, width).first->second;
      if (width == (narrowest = std::min(narrowest, width))) spelled[std::to_string(slot.number)] = material;
    }
  }
  return spelled;
}

MaterialId base_of_slot(const VoxelSlot& slot, std::optional<MaterialId> given, const MaterialNames& names) {
  if (slot.is_glass()) return names.find("glass")->second;
  if (given) return *given;
  // A variant's name starts with its base's.
  const auto base = names.find(std::string_view(slot.material).substr(0, slot.material.find(" (")));
  return (base != names.end() ? base : names.find(default_material))->second;
}

Material with_optics(Material material, const Optics& optics) {
  std::vector<std::string> changes;
  const auto change = [&](std::string_view name, float Optics::* field) {
    const float value = std::round(optics.*field * 100) / 100;
    if (std::exchange(material.optics.*field, value) != value) changes.push_back(fmt::format("{} {:g}", name, value));
  };
  if (optics.emission > 0) change("emission", &Optics::emission);
  if (optics.roughness != Optics().roughness) change("roughness", &Optics::roughness);
  if (optics.metalness > 0) change("metalness", &Optics::metalness);
  if (optics.opacity < 1) change("opacity", &Optics::opacity);
  if (optics.opacity < 1) change("refraction", &Optics::refractive_index);
  if (!changes.empty()) material.name += fmt::format(" ({})", fmt::join(changes, ", "));
  return material;
}

}  // namespace brickyard
