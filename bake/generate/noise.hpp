#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include <glm/glm.hpp>

/// Randomness by place. It uses only whole numbers and exactly rounded arithmetic, so it is the same on every platform.
namespace brickyard {

/// 32 evenly spread bits for a point of a lattice. Seeds and points that are neighbours give unrelated bits.
[[nodiscard]] constexpr std::uint32_t lattice_hash(std::uint32_t seed, int x, int y = 0, int z = 0) {
  const auto wide = [](int value) { return std::uint64_t{static_cast<std::uint32_t>(value)}; };
  std::uint64_t bits = (seed + 1ULL) * 0xd1342543de82ef95ULL + wide(x) * 0x9e3779b97f4a7c15ULL +
                       wide(y) * 0xc2b2ae3d27d4eb4fULL + wide(z) * 0x165667b19e3779f9ULL;
  bits = (bits ^ bits >> 32U) * 0xbf58476d1ce4e5b9ULL;
  bits = (bits ^ bits >> 29U) * 0x94d049bb133111ebULL;
  return static_cast<std::uint32_t>(bits >> 32U);
}

/// A hash as a number from 0 up to, but without, 1.
[[nodiscard]] constexpr double hash_fraction(std::uint32_t hash) { return hash * 0x1p-32; }

/// A sum of octaves of smooth gradient noise, each of half the wavelength of the last. Its values lie from -1 to 1.
/// Their standard deviation is 0.3 in the plane and 0.22 in space with one octave, and 0.6 of that with many.
class FractalNoise {
 public:
  static constexpr int max_octaves = 12;

  /// `wavelength` is that of the first octave, in the unit of the points. `roughness`, from 0 to 1, is the strength of
  /// an octave against the one before. Points lie within 2^50 of the shortest wavelength from the origin.
  FractalNoise(std::uint32_t seed, double wavelength, int octaves = 1, double roughness = 0.5);

  [[nodiscard]] double at(const glm::dvec2& point) const;
  [[nodiscard]] double at(const glm::dvec3& point) const;

 private:
  struct Octave {
    std::uint32_t seed;
    double frequency;
    double strength;
    /// Noise is 0 at the points of its lattice, so no two octaves may share those.
    glm::dvec3 shift;
  };

  std::array<Octave, max_octaves> octaves_{};
  std::size_t count_;
};

}  // namespace brickyard
