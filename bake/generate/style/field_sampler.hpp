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

/// What a field gives in a gap. Its values are from 0 to 1.
inline constexpr double field_gap = -1;

/// A field, for one seed and one size of voxels. The field must outlast it.
class FieldSampler {
 public:
  FieldSampler(const StyleField& field, int seed, double voxel_size);

  [[nodiscard]] double at(const SurfacePlace& place) const { return in_range(pattern_at(place)); }
  /// The two steps of `at`, for fields that differ only in their ranges to share the first.
  [[nodiscard]] double pattern_at(const SurfacePlace& place) const;
  [[nodiscard]] double in_range(double value) const {
    const glm::dvec2 range = field_.range;
    if (value < range.x || value > range.y) return field_gap;
    return range.y - range.x == 1 ? value : (value - range.x) / (range.y - range.x);
  }
  [[nodiscard]] bool has_pattern_of(const FieldSampler& other) const;
  /// The distance that alone decides it, if one does.
  [[nodiscard]] std::optional<SurfaceAxis> only_axis() const;

 private:
  [[nodiscard]] double noise_at(glm::dvec3 point) const;
  [[nodiscard]] double band_at(double distance) const;
  [[nodiscard]] double tile_at(glm::dvec2 at, int side) const;
  [[nodiscard]] double cell_at(glm::dvec2 at, int side) const;
  [[nodiscard]] double draw(double column, double row, int side, int purpose) const;

  const StyleField& field_;
  std::uint32_t seed_;
  FractalNoise noise_;
  double deviation_ = 0;  // Of the noise.
  double line_ = 0;       // The width of a band or a gap, as whole voxels can show it.
};

}  // namespace brickyard
