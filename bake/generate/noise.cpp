#include "bake/generate/noise.hpp"

#include <algorithm>
#include <span>

namespace brickyard {
namespace {

// With gradients no longer than 1, an octave in N dimensions stays within sqrt(N) / 2. These scales fill the range
// from -1 to 1.
constexpr double flat_noise_scale = 1.414;
constexpr double solid_noise_scale = 1.154;

/// Where a coordinate lies in its cell of the lattice.
struct LatticeStep {
  int cell;
  double part;
  double eased;

  explicit LatticeStep(double coordinate) {
    auto whole = static_cast<std::int64_t>(coordinate);
    whole -= coordinate < static_cast<double>(whole) ? 1 : 0;
    cell = static_cast<int>(whole & lattice_period_mask);
    part = coordinate - static_cast<double>(whole);
    eased = part * part * part * (part * (part * 6 - 15) + 10);
  }
  [[nodiscard]] int corner(int side) const { return (cell + side) & lattice_period_mask; }
  [[nodiscard]] double blend(double low, double high) const { return low + (high - low) * eased; }

  static constexpr int lattice_period_mask = (1 << 30) - 1;
};

double flat_octave(std::uint32_t seed, const glm::dvec2& point) {
  // Sixteen directions, none along an axis.
  static constexpr std::array<double, 16> cosines{0.980,  0.831,  0.555,  0.195,  -0.195, -0.555, -0.831, -0.980,
                                                  -0.980, -0.831, -0.555, -0.195, 0.195,  0.555,  0.831,  0.980};
  const LatticeStep x(point.x);
  const LatticeStep y(point.y);
  const auto ramp = [&](int i, int j) {
    const std::uint32_t turn = lattice_hash(seed, x.corner(i), y.corner(j)) >> 28U;
    return cosines[turn] * (x.part - i) + cosines[(turn + 12) % 16] * (y.part - j);
  };
  return y.blend(x.blend(ramp(0, 0), ramp(1, 0)), x.blend(ramp(0, 1), ramp(1, 1))) * flat_noise_scale;
}

double solid_octave(std::uint32_t seed, const glm::dvec3& point) {
  // Forty-eight directions: these three lengths in any order, with any signs.
  static constexpr std::array<std::array<double, 3>, 6> lengths{{{0.267, 0.534, 0.801},
                                                                 {0.267, 0.801, 0.534},
                                                                 {0.534, 0.267, 0.801},
                                                                 {0.534, 0.801, 0.267},
                                                                 {0.801, 0.267, 0.534},
                                                                 {0.801, 0.534, 0.267}}};
  static constexpr std::array<double, 2> signs{1, -1};
  const LatticeStep x(point.x);
  const LatticeStep y(point.y);
  const LatticeStep z(point.z);
  const auto ramp = [&](int i, int j, int k) {
    const std::uint32_t bits = lattice_hash(seed, x.corner(i), y.corner(j), z.corner(k));
    const auto& length = lengths[(bits >> 16U) * 6 >> 16U];
    return signs[bits & 1U] * length[0] * (x.part - i) + signs[bits >> 1U & 1U] * length[1] * (y.part - j) +
           signs[bits >> 2U & 1U] * length[2] * (z.part - k);
  };
  const auto layer = [&](int k) {
    return y.blend(x.blend(ramp(0, 0, k), ramp(1, 0, k)), x.blend(ramp(0, 1, k), ramp(1, 1, k)));
  };
  return z.blend(layer(0), layer(1)) * solid_noise_scale;
}

}  // namespace

FractalNoise::FractalNoise(std::uint32_t seed, double wavelength, int octaves, double roughness)
    : count_(static_cast<std::size_t>(std::clamp(octaves, 1, max_octaves))) {
  double frequency = 1 / wavelength;
  double strength = 1;
  double total = 0;
  for (std::size_t i = 0; i < count_; ++i) {
    const auto drawn = [&](int which) { return lattice_hash(seed, static_cast<int>(i), which); };
    octaves_[i] = {
        drawn(0), frequency, strength, {hash_fraction(drawn(1)), hash_fraction(drawn(2)), hash_fraction(drawn(3))}};
    total += strength;
    frequency *= 2;
    strength *= roughness;
  }
  for (Octave& octave : std::span(octaves_).first(count_)) octave.strength /= total;
}

double FractalNoise::at(const glm::dvec2& point) const {
  double sum = 0;
  for (const Octave& octave : std::span(octaves_).first(count_))
    sum += octave.strength * flat_octave(octave.seed, point * octave.frequency + glm::dvec2(octave.shift));
  return sum;
}

double FractalNoise::at(const glm::dvec3& point) const {
  double sum = 0;
  for (const Octave& octave : std::span(octaves_).first(count_))
    sum += octave.strength * solid_octave(octave.seed, point * octave.frequency + octave.shift);
  return sum;
}

}  // namespace brickyard
