#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "formats/json/place.hpp"
#include "formats/voxel/coordinates.hpp"

namespace brickyard {

enum class Severity : std::uint8_t { warning, error };

/// Something about a level that its author should know.
struct Finding {
  std::string rule;  ///< A stable id, such as "floating".
  Severity severity = Severity::warning;
  std::string message;
  std::string object;  ///< Empty if it concerns no one object.
  std::optional<VoxelCoord> at;
  std::optional<std::uint64_t> voxels;
  TextPlace place;         ///< In the root level, of the object or of the prefab that holds it.
  bool is_waived = false;  ///< By its object.
};

}  // namespace brickyard
