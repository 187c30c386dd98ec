#pragma once

#include "bake/import/surfaces.hpp"

namespace brickyard {

/// The recipe's texture with its opacity map as alpha, laid out as its `mapping` has it. Either image may be null.
[[nodiscard]] Image merge_opacity(const Image* colors, const Image* opacity, const SurfaceRecipe& recipe);

/// Each texel times `tint`, as `glowing_color` makes it.
[[nodiscard]] Image glowing_texture(Image colors, glm::vec3 tint, glm::vec3 emissive);

}  // namespace brickyard
