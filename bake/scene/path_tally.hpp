#pragma once

#include <cstdint>

#include "formats/level/object.hpp"

// A short file can hold paths whose meshes fill the memory, so those are counted before they are made.

namespace brickyard {

/// What the meshes of a shape come to.
struct ShapeTally {
  std::size_t parts = 0;
  std::uint64_t triangles = 0;
};

/// Of one part of a stroke. They are short, so that a stroke that grows changes only the chunks at its end.
inline constexpr std::size_t stroke_part_segments = 4;

[[nodiscard]] ShapeTally tally_of(const StrokeObject& stroke, double voxel_size);
[[nodiscard]] ShapeTally tally_of(const DuctObject& duct, double voxel_size);

}  // namespace brickyard
