#pragma once

#include <array>
#include <optional>

#include "bake/generate/noise.hpp"
#include "formats/level/style.hpp"

namespace brickyard {

/// The middle of a voxel's face, in the space of a style's box.
struct SurfacePlace {
  glm::dvec3 point{0};
  std::array<double, 6> distances{};  ///< By SurfaceAxis.
  int side = 0;                       ///< Which of six ways it faces, so that no two walls have the same stones.

  [[nodiscard]] double operator[](SurfaceAxis axis) const { return distances[static_cast<std::size_t>(axis)]; }
};

/// A field, for one seed and one size of voxels. The field must outlast it.
class FieldSampler {
 public:
  FieldSampler(const StyleField& field, int seed, double voxel_size);

  /// From 0 to 1, or none in a gap.
  [[nodiscard]] std::optional<double> at(const SurfacePlace& place) const;

 private:
  [[nodiscard]] std::optional<double> pattern_at(const SurfacePlace& place) const;
  [[nodiscard]] double noise_at(glm::dvec3 point) const;
  [[nodiscard]] std::optional<double> band_at(double distance) const;
  [[nodiscard]] std::optional<double> tile_at(glm::dvec2 at, int side) const;
  [[nodiscard]] std::optional<double> cell_at(glm::dvec2 at, int side) const;
  [[nodiscard]] double draw(double column, double row, int side, int purpose) const;

  const StyleField& field_;
  std::uint32_t seed_;
  FractalNoise noise_;
  double deviation_ = 0;  // Of the noise.
  double line_ = 0;       // The width of a band or a gap, as whole voxels can show it.
};

}  // namespace brickyard
