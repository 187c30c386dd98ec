#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include <glm/glm.hpp>

namespace brickyard {

/// sRGB and straight alpha, a byte each.
using Texel = glm::u8vec4;

/// Converts between texels and linear light by table.
class Srgb {
 public:
  [[nodiscard]] static const Srgb& tables();

  [[nodiscard]] glm::vec4 linear(Texel texel) const {
    return {linear_[texel.r], linear_[texel.g], linear_[texel.b], static_cast<float>(texel.a) * (1 / 255.0F)};
  }
  [[nodiscard]] Texel texel(const glm::vec4& linear) const {
    const glm::ivec4 step(glm::clamp(linear, 0.0F, 1.0F) * glm::vec4(steps, steps, steps, 255) + 0.5F);
    return {encoded_[step.r], encoded_[step.g], encoded_[step.b], step.a};
  }
  /// Of one channel, from 0 to 1.
  [[nodiscard]] std::uint8_t encoded(float linear) const {
    const float step = linear * steps + 0.5F;  // It is never negative, so cutting it off rounds, and needs no call.
    return encoded_[static_cast<int>(step)];
  }

 private:
  static constexpr int steps = 8191;

  Srgb();

  std::array<float, 256> linear_{};
  std::array<std::uint8_t, steps + 1> encoded_{};
};

}  // namespace brickyard
