#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include <glm/glm.hpp>

namespace brickyard {

/// What one of a mesh file's lengths is.
enum class Units : std::uint8_t { automatic, metres, centimetres, millimetres, inches, feet };
/// Which of a mesh file's axes points up.
enum class UpAxis : std::uint8_t { automatic, x, y, z };

inline constexpr std::array<std::string_view, 6> units_names = {"auto", "m", "cm", "mm", "in", "ft"};
inline constexpr std::array<std::string_view, 4> up_axis_names = {"auto", "x", "y", "z"};

/// How a mesh file's own numbers become metres with Y up.
struct FileFrame {
  double metres = 1;   ///< In one of its units.
  glm::dmat3 axes{1};  ///< Where its own axes point. Each is one of ours, of either sign.
  bool states_units = false;

  /// The frame with these in place of the file's own word, unless they are automatic.
  [[nodiscard]] FileFrame with(Units units, UpAxis up) const {
    constexpr std::array metres_in = {1.0, 1.0, 0.01, 0.001, 0.0254, 0.3048};
    FileFrame frame = *this;
    if (units != Units::automatic) frame = {metres_in[static_cast<std::size_t>(units)], axes, true};
    if (up == UpAxis::automatic || axes[static_cast<int>(up) - 1].y > 0) return frame;
    frame.axes = up == UpAxis::x   ? glm::dmat3(0, 1, 0, -1, 0, 0, 0, 0, 1)
                 : up == UpAxis::z ? glm::dmat3(1, 0, 0, 0, 0, -1, 0, 1, 0)
                                   : glm::dmat3(1);
    return frame;
  }
  /// Takes what was read in this frame to where `other` would have put it.
  [[nodiscard]] glm::dmat3 to(const FileFrame& other) const {
    return other.axes * glm::transpose(axes) * (other.metres / metres);
  }
};

}  // namespace brickyard
