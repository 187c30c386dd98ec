#pragma once

#include <cstdint>
#include <optional>

#include "formats/level/checks.hpp"

namespace brickyard {

/// What becomes of the inside of an asset.
enum class Fill : std::uint8_t {
  automatic,  ///< Closed parts are filled, and open ones are sheets.
  shell,      ///< Every part is a sheet.
  solid,      ///< Holes in open parts are capped, and all is filled.
};

inline constexpr int default_colors = 64;
inline constexpr int colors_limit = 4096;

/// What a baked level may cost at most.
struct Budgets {
  std::optional<std::uint64_t> package_bytes;
  std::optional<std::uint64_t> voxels;
  std::optional<std::uint64_t> resident_bytes;  ///< Of the chunks within `view_distance` of any viewer.
  double view_distance = 100;                   ///< Metres.
  std::optional<std::uint64_t> chunk_quads;
  friend bool operator==(const Budgets&, const Budgets&) = default;
};

}  // namespace brickyard
