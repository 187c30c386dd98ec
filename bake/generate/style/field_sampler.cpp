#include "bake/generate/style/field_sampler.hpp"

#include <algorithm>
#include <cmath>

namespace brickyard {
namespace {

constexpr double octave_deviation = 0.22;
/// A tile of fewer voxels would be mostly gap.
constexpr double least_voxels_for_gap = 2.5;

/// A line is never thinner than a voxel, or it would come and go.
double in_whole_voxels(double width, double voxel_size) {
  return std::max(1.0, std::round(width / voxel_size)) * voxel_size;
}

double gap_between(double gap, double tile, double voxel_size) {
  return gap == 0 || tile < least_voxels_for_gap * voxel_size ? 0 : in_whole_voxels(gap, voxel_size);
}

int wrapped(double whole) { return static_cast<int>(static_cast<std::int64_t>(whole)); }

}  // namespace

FieldSampler::FieldSampler(const StyleField& field, int seed, double voxel_size)
    : field_(field),
      seed_(lattice_hash(static_cast<std::uint32_t>(seed), field.seed)),
      noise_(seed_, 1, field.noise ? field.noise->octaves : 1) {
  if (field.bands) line_ = in_whole_voxels(field.bands->width, voxel_size);
  if (field.tiles)
    line_ = gap_between(field.tiles->gap, std::min(field.tiles->size.x, field.tiles->size.y), voxel_size);
  if (field.cells) line_ = gap_between(field.cells->gap, field.cells->size, voxel_size);
  if (!field.noise) return;
  double sum = 0, squares = 0, strength = 1;
  for (int octave = 0; octave < field.noise->octaves; ++octave, strength /= 2) {
    sum += strength;
    squares += strength * strength;
  }
  deviation_ = octave_deviation * std::sqrt(squares) / sum;
}

double FieldSampler::draw(double column, double row, int side, int purpose) const {
  return hash_fraction(lattice_hash(seed_, wrapped(column), wrapped(row), side + 6 * purpose));
}

/// The curve is near the normal distribution's, so each value is about as common as any other.
double FieldSampler::noise_at(glm::dvec3 point) const {
  const double t = std::clamp(0.5 + noise_.at(point / field_.noise->size) / (4 * deviation_), 0.0, 1.0);
  return t * t * (3 - 2 * t);
}

double FieldSampler::band_at(double distance) const {
  const double every = field_.bands->every, from_first = distance - field_.bands->offset + line_ / 2;
  const double within = from_first - std::floor(from_first / every) * every;
  if (within >= line_) return field_gap;
  return 1 - std::abs(2 * within / line_ - 1);
}

double FieldSampler::tile_at(glm::dvec2 at, int side) const {
  const TilesField& tiles = *field_.tiles;
  const double row = std::floor(at.y / tiles.size.y);
  if ((row + 1) * tiles.size.y - at.y <= line_) return field_gap;
  const double along = at.x / tiles.size.x + row * tiles.stagger;
  const auto joint = [&](double column) {
    return tiles.scatter == 0 ? column : column + tiles.scatter * (draw(column, row, side, 1) - 0.5);
  };
  double column = std::floor(along + 0.5), start = joint(column);
  if (along < start) start = joint(--column);
  if ((along - start) * tiles.size.x < line_) return field_gap;
  return tiles.checker ? wrapped(column + row) & 1 : draw(column, row, side, 0);
}

/// Each square of a grid holds one point, and a place belongs to the nearest.
double FieldSampler::cell_at(glm::dvec2 at, int side) const {
  struct Centre {
    double squared_distance = HUGE_VAL;
    glm::dvec2 offset{0};
    std::uint32_t bits = 0;
  } nearest, second;
  at /= field_.cells->size;
  const glm::dvec2 square = glm::floor(at);
  for (int j = -1; j <= 1; ++j) {
    for (int i = -1; i <= 1; ++i) {
      const std::uint32_t bits = lattice_hash(seed_, wrapped(square.x + i), wrapped(square.y + j), side);
      const glm::dvec2 offset = square - at + glm::dvec2(i, j) + glm::dvec2(bits & 255, bits >> 8 & 255) / 320.0 + 0.1;
      Centre centre{glm::dot(offset, offset), offset, bits};
      if (centre.squared_distance < nearest.squared_distance) std::swap(centre, nearest);
      if (centre.squared_distance < second.squared_distance) second = centre;
    }
  }
  const double gap =
      (second.squared_distance - nearest.squared_distance) / glm::distance(nearest.offset, second.offset);
  if (gap * field_.cells->size < line_) return field_gap;
  return hash_fraction(nearest.bits);
}

double FieldSampler::pattern_at(const SurfacePlace& place) const {
  const auto warp = [&](double shift) {
    return field_.warp == 0 ? 0
                            : field_.warp * noise_.at(place.point / field_.warp_size + shift) / (2 * octave_deviation);
  };
  if (field_.noise) return noise_at(place.point + warp(0));
  if (field_.bands) return band_at(place[field_.bands->axis] + warp(0));
  if (const auto& ramp = field_.gradient)
    return std::clamp((place[ramp->axis] + warp(0) - ramp->from) / (ramp->to - ramp->from), 0.0, 1.0);
  const glm::dvec2 at(place[SurfaceAxis::along] + warp(0), place[SurfaceAxis::across] + warp(17.5));
  return field_.tiles ? tile_at(at, place.side) : cell_at(at, place.side);
}

bool FieldSampler::has_pattern_of(const FieldSampler& other) const {
  StyleField same_range = other.field_;
  same_range.range = field_.range;
  return same_range == field_;
}

std::optional<SurfaceAxis> FieldSampler::only_axis() const {
  if (field_.warp != 0 || (!field_.bands && !field_.gradient)) return std::nullopt;
  return field_.bands ? field_.bands->axis : field_.gradient->axis;
}

}  // namespace brickyard
