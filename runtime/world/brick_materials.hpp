#pragma once

#include <algorithm>

#include "formats/voxel/brick.hpp"
#include "formats/voxel/material.hpp"

namespace brickyard {

/// Calls `visit(material, cells)` for each material that some of `within` has, in order of material. That order,
/// unlike the one of a brick's looks, is the same however the brick came to be.
template <class Visit>
void for_each_material(const Brick& brick, BrickMask within, Visit&& visit) {
  const auto material_of = [](std::uint64_t key) { return from_key<Look>(key).material; };
  const std::span<const std::uint64_t> keys = brick.looks().keys.possible();
  std::uint64_t differing = 0;
  for (const std::uint64_t key : keys) differing |= key ^ keys.front();
  if (material_of(differing) == MaterialId{} && within.any()) return visit(material_of(keys.front()), within);
  const auto [least, most] = std::ranges::minmax(keys);
  for (MaterialId material = material_of(least); within.any();) {
    if (material == material_of(most)) return visit(material, within);
    BrickMask own;
    MaterialId next = material_of(most);
    brick.looks().for_each(within, [&](Look look, const BrickMask& cells) {
      if (look.material == material) own |= cells;
      if (look.material > material) next = std::min(next, look.material);
    });
    if (own.any()) visit(material, own);
    within -= own;
    material = next;
  }
}

/// The voxels of a brick whose material has a flag, such as `&Material::falls`.
[[nodiscard]] inline BrickMask cells_flagged(const Brick& brick, const MaterialTable& materials,
                                             bool Material::* flag) {
  BrickMask flagged;
  for_each_material(brick, brick.occupancy(), [&](MaterialId material, const BrickMask& cells) {
    if (materials[material].*flag) flagged |= cells;
  });
  return flagged;
}

}  // namespace brickyard
