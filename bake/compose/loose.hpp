#pragma once

#include <optional>

#include "bake/scene/scene.hpp"
#include "formats/io/result.hpp"

namespace brickyard {

/// The scene with its loose assets baked into its catalog, and gone from its placements. Nothing if it has none. Each
/// is baked as a level of its own, with the later objects that carve, paint or veneer it. What the checks find
/// in it goes to the findings of that scene.
[[nodiscard]] Result<std::optional<Scene>> set_loose_apart(const Scene& scene);

}  // namespace brickyard
