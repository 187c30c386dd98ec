#pragma once

#include <cstdint>
#include <span>

#include "formats/voxel/look.hpp"

namespace brickyard {

/// What one surface of a placed mesh is made of.
struct SurfaceMaterial {
  Look look;           ///< The material in its own colour, which shows if the surface has none.
  MaterialId patch{};  ///< Takes its place where the surface's `patch_optics` apply.
};

/// One of a placement's materials, in terms that outlast a change of the level's table. Slot 0 is its own material, and
/// then come two for each surface.
enum class MaterialSlot : std::uint32_t {};

[[nodiscard]] inline MaterialId material_in(MaterialSlot slot, MaterialId own,
                                            std::span<const SurfaceMaterial> surfaces) {
  const auto number = static_cast<std::uint32_t>(slot);
  if (number == 0) return own;
  const SurfaceMaterial& surface = surfaces[(number - 1) / 2];
  return number % 2 == 1 ? surface.look.material : surface.patch;
}

}  // namespace brickyard
