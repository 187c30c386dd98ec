#pragma once

#include "runtime/preview/gpu/queue.hpp"

namespace brickyard::preview {

/// Where triangles are drawn.
struct RasterTargets {
  const Canvas* quad_ids = nullptr;  ///< Null for a shadow map, which glass and billboards leave alone.
  const Canvas* depth = nullptr;
};

/// Draws go to one layer of the ids. For the opaque one, the depth is cleared first.
void begin_drawing(const Commands& commands, const RasterTargets& targets, std::uint32_t layer);
/// With a barrier after it.
void end_drawing(const Commands& commands);

}  // namespace brickyard::preview
