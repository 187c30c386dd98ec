#pragma once

#include <span>
#include <vector>

#include "formats/voxel/look.hpp"

namespace brickyard {

/// At most `limit` colours that stand for all the samples; the samples' own if there are no more than that.
[[nodiscard]] std::vector<Color> reduce_colors(std::vector<Color> samples, std::size_t limit);

/// The index of the colour nearest to `color` in a palette that has some.
[[nodiscard]] std::size_t nearest_color(std::span<const Color> palette, Color color);

}  // namespace brickyard
