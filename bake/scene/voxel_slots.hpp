#pragma once

#include "bake/scene/materials.hpp"
#include "bake/volume/voxel_import.hpp"

// How a voxel file passes for a mesh, whose surfaces are its slots.

namespace brickyard {

/// The box around the cells, in their own space. A slot's surface has its number as a name or, if the file names its
/// material, has that name and lies in a node that has the number.
[[nodiscard]] Mesh box_around(const VoxelFile& file);

/// An asset's `materials`, with a key for each slot in place of each range such as "1-16". The narrower wins.
[[nodiscard]] std::map<std::string, std::string> spell_out_ranges(const std::map<std::string, std::string>& rules,
                                                                  std::span<const VoxelSlot> slots);

/// What a slot that no rule names is made of, its optics aside. `given` is the object's own material, if it has one.
[[nodiscard]] MaterialId base_of_slot(const VoxelSlot& slot, std::optional<MaterialId> given,
                                      const MaterialNames& names);

/// It is named for how it differs, so that all slots and files with the same optics share it.
[[nodiscard]] Material with_optics(Material material, const Optics& optics);

}  // namespace brickyard
