#pragma once

#include <compare>
#include <cstdint>
#include <cstdlib>
#include <optional>

#include <glm/glm.hpp>

namespace brickyard {

/// The quantized normal, of either sign, of a flat surface; or none. It is the axis that the normal is nearest to,
/// and the normal's two other components in sixteenths of that one, so the axes themselves are exact.
class CrackPlane {
 public:
  static constexpr int steps = 16;
  static constexpr int slopes = 2 * steps + 1;
  static constexpr int codes = 1 + 3 * slopes * slopes;

  constexpr CrackPlane() = default;
  [[nodiscard]] static constexpr CrackPlane across(int axis) { return {axis, 0, 0}; }
  /// `normal` has any length but zero, with components below 2²⁵.
  [[nodiscard]] static CrackPlane nearest(glm::ivec3 normal) {
    const glm::ivec3 size = glm::abs(normal);
    const int axis = size.x >= size.y && size.x >= size.z ? 0 : size.y >= size.z ? 1 : 2;
    const auto slope = [&](int other) {
      const int rounded = (2 * steps * size[other] + size[axis]) / (2 * size[axis]);
      return (normal[other] < 0) == (normal[axis] < 0) ? rounded : -rounded;
    };
    return {axis, slope((axis + 1) % 3), slope((axis + 2) % 3)};
  }
  /// `code` is below `codes`.
  [[nodiscard]] static constexpr CrackPlane from_code(std::uint16_t code) {
    CrackPlane plane;
    plane.code_ = code;
    return plane;
  }

  [[nodiscard]] constexpr std::uint16_t code() const { return code_; }
  constexpr explicit operator bool() const { return code_ != 0; }
  [[nodiscard]] constexpr int axis() const { return (code_ - 1) / (slopes * slopes); }
  /// The normal in integers, with `steps` along `axis`.
  [[nodiscard]] glm::ivec3 direction() const {
    glm::ivec3 normal(steps);
    normal[(axis() + 1) % 3] = (code_ - 1) / slopes % slopes - steps;
    normal[(axis() + 2) % 3] = (code_ - 1) % slopes - steps;
    return normal;
  }
  [[nodiscard]] glm::dvec3 normal() const { return glm::normalize(glm::dvec3(direction())); }

  friend constexpr auto operator<=>(CrackPlane, CrackPlane) = default;

 private:
  constexpr CrackPlane(int axis, int first, int second)
      : code_(static_cast<std::uint16_t>(1 + (axis * slopes + first + steps) * slopes + second + steps)) {}

  std::uint16_t code_ = 0;
};

}  // namespace brickyard
