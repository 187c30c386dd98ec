#pragma once

#include <compare>
#include <cstdint>

namespace brickyard {

/// An sRGB colour.
struct Color {
  std::uint8_t r = 0, g = 0, b = 0;

  [[nodiscard]] static constexpr Color hex(std::uint32_t rrggbb) {
    return {static_cast<std::uint8_t>(rrggbb >> 16), static_cast<std::uint8_t>(rrggbb >> 8),
            static_cast<std::uint8_t>(rrggbb)};
  }
  [[nodiscard]] constexpr std::uint32_t rrggbb() const { return std::uint32_t{r} << 16 | std::uint32_t{g} << 8 | b; }
  friend constexpr auto operator<=>(Color, Color) = default;
};

/// An index into a MaterialTable.
enum class MaterialId : std::uint16_t {};

/// What a voxel is made of, and its colour. The colour never decides physics.
struct Look {
  MaterialId material{};
  Color color;

  [[nodiscard]] constexpr std::uint64_t key() const {
    return std::uint64_t{static_cast<std::uint16_t>(material)} << 24 | color.rrggbb();
  }
  friend constexpr auto operator<=>(Look, Look) = default;
};

}  // namespace brickyard
