#pragma once

#include <cstdint>

namespace brickyard {

/// Scatters the bits of a number, the same way on every machine.
constexpr std::uint32_t scramble(std::uint32_t bits) {
  bits = (bits ^ bits >> 16) * 0x9e3779b1;
  bits = (bits ^ bits >> 15) * 0x85ebca77;
  return bits ^ bits >> 16;
}

/// The numbers that a seed gives.
class Noise {
 public:
  explicit constexpr Noise(std::uint32_t seed) : state_(scramble(seed)) {}

  /// From `low` to `high`, both included.
  constexpr int between(int low, int high) {
    return low + static_cast<int>(scramble(state_ += 0x9e3779b9) % static_cast<std::uint32_t>(high - low + 1));
  }

 private:
  std::uint32_t state_;
};

}  // namespace brickyard
