#pragma once

#include <span>

#include "formats/voxel/brick_mask.hpp"

namespace brickyard::preview {

/// Three bits for each of +x +y +z -x -y -z.
constexpr std::uint32_t pack_sides(glm::ivec3 above, glm::ivec3 below) {
  return static_cast<std::uint32_t>(index_of(above) | index_of(below) << 9);
}

/// Gives each cell that is not `filled` the word of a large box of air around it, and leaves the others alone.
/// The cube has `edge` cells a side, at most 8, and cell (x, y, z) is word x + edge * (y + edge * z).
void write_air_boxes(const BrickMask& filled, int edge, std::span<std::uint32_t> words);

}  // namespace brickyard::preview
