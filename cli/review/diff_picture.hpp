#pragma once

#include "cli/review/package_diff.hpp"

namespace brickyard::cli {

/// The changes among their surroundings, seen from above at a slant: added voxels are green, removed ones red, changed
/// ones amber and the rest grey. Changes shine through what hides them, and those too small to see are ringed. It needs
/// no graphics driver, and holds one chunk at a time.
[[nodiscard]] Result<Image> draw_diff(const PackagePair& pair, const PackageDiff& diff, glm::ivec2 size);

}  // namespace brickyard::cli
