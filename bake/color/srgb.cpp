#include "bake/color/srgb.hpp"

#include <glm/gtc/color_space.hpp>

namespace brickyard {

const Srgb& Srgb::tables() {
  static const Srgb tables;
  return tables;
}

Srgb::Srgb() {
  for (int value = 0; value < 256; ++value) {
    linear_[value] = static_cast<float>(glm::convertSRGBToLinear(glm::dvec1(value / 255.0)).x);
  }
  for (int step = 0; step <= steps; ++step) {
    const double encoded = glm::convertLinearToSRGB(glm::dvec1(step / double{steps}), 2.4).x;
    encoded_[step] = static_cast<std::uint8_t>(std::lround(encoded * 255));
  }
}

}  // namespace brickyard
