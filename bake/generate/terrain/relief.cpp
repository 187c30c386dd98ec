#include "bake/generate/terrain/relief.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace brickyard {
namespace {

double eased_share(double share) {
  share = std::clamp(share, 0.0, 1.0);
  return share * share * (3 - 2 * share);
}

/// The Catmull-Rom curve between the middle two values, which it does not overshoot.
double between_pixels(const std::array<double, 4>& values, double part) {
  const auto [a, b, c, d] = values;
  const double curve = b + part / 2 * (c - a + part * (2 * a - 5 * b + 4 * c - d + part * (3 * (b - c) + d - a)));
  return std::clamp(curve, std::min(b, c), std::max(b, c));
}

}  // namespace

TerrainRelief::TerrainRelief(std::shared_ptr<const TerrainRecipe> recipe)
    : recipe_(std::move(recipe)),
      hills_(seed_for(TerrainDraw::hills), recipe_->shape.wavelength, recipe_->shape.octaves, recipe_->shape.roughness),
      borders_(seed_for(TerrainDraw::borders), recipe_->shape.wavelength / 8, 3, 0.6),
      openings_(seed_for(TerrainDraw::openings), recipe_->shape.cave_spacing / 2),
      cave_walls_(seed_for(TerrainDraw::cave_walls), recipe_->shape.cave_spacing, 3, 0.35),
      cave_floors_(seed_for(TerrainDraw::cave_floors), recipe_->shape.cave_spacing, 2, 0.35) {
  for (std::size_t plant = 0; plant < recipe_->plants.size(); ++plant)
    patches_.emplace_back(seed_for(TerrainDraw::patches, plant), recipe_->shape.wavelength / 8);
}

/// Squaring flattens the lowlands and sharpens the peaks.
double TerrainRelief::share_of_noise(glm::dvec2 at) const {
  const double noise = 3 * hills_.at(at), level = 0.5 + 0.5 * noise / std::sqrt(1 + noise * noise);
  return std::min(1.15 * level * level, 1.0);
}

double TerrainRelief::share_of_map(glm::dvec2 at) const {
  const HeightMap& map = *recipe_->height_map;
  const glm::ivec2 pixels(map.width, map.height);
  const glm::dvec3& size = recipe_->shape.size;
  const glm::dvec2 place =
      glm::clamp(at * glm::dvec2(pixels) / glm::dvec2(size.x, size.z) - 0.5, glm::dvec2(0), glm::dvec2(pixels - 1));
  const glm::ivec2 before(place);
  std::array<double, 4> rows{};
  for (int j = 0; j < 4; ++j) {
    std::array<double, 4> row{};
    for (int i = 0; i < 4; ++i) {
      const glm::ivec2 pixel = glm::clamp(before + glm::ivec2(i - 1, j - 1), glm::ivec2(0), pixels - 1);
      row[i] = map.pixels[static_cast<std::size_t>(pixel.y) * map.width + pixel.x];
    }
    rows[j] = between_pixels(row, place.x - before.x);
  }
  return between_pixels(rows, place.y - before.y) / 65535;
}

double TerrainRelief::height(glm::dvec2 at) const {
  const TerrainRecipe::Shape& shape = recipe_->shape;
  const double own =
      shape.base + (shape.size.y - shape.base) * (recipe_->height_map ? share_of_map(at) : share_of_noise(at));
  const double rim = std::min(shape.water_level + 2 * shape.shore_height, shape.size.y);
  const glm::dvec2 inland = glm::min(at, glm::dvec2(shape.size.x, shape.size.z) - at);
  if (shape.water_level == 0 || shape.bank == 0 || own >= rim || std::min(inland.x, inland.y) >= 2 * shape.bank)
    return own;
  const double bank = shape.bank * (1 + 0.9 * borders_.at(at / 2.0));
  return rim + (own - rim) * eased_share(inland.x / bank) * eased_share(inland.y / bank);
}

double TerrainRelief::grain() const {
  const TerrainRecipe::Shape& shape = recipe_->shape;
  const double of_borders = shape.wavelength / 32;
  if (const HeightMap* map = recipe_->height_map.get())
    return std::min({shape.size.x / map->width, shape.size.z / map->height, of_borders});
  return std::min(shape.wavelength / (1 << shape.octaves), of_borders);
}

TerrainRelief::Zones TerrainRelief::zones(glm::dvec2 at, double height, double slope) const {
  const TerrainRecipe::Shape& shape = recipe_->shape;
  const double waver = borders_.at(at), relief = shape.size.y - shape.base;
  const bool has_snow = shape.snow_level < shape.size.y, may_open = shape.cave_width > 0 && shape.cave_openings > 0;
  // The noise seldom leaves the range from -0.6 to 0.6.
  const double opening = may_open ? 8 * (openings_.at(at) + 1.2 * shape.cave_openings - 0.5) : 0;
  return {
      .shore = shape.water_level > 0 ? shape.shore_height * (1 + 2 * waver) - std::abs(height - shape.water_level) : -1,
      .cliff = slope - shape.cliff_slope * (1 + 0.7 * waver),
      .snow = has_snow ? height - shape.snow_level + 0.2 * relief * waver : -1,
      .opening = std::clamp(opening, 0.0, 1.0)};
}

/// The zeros of the first are upright sheets and those of the second level ones, so they meet in lines that one can
/// walk.
glm::dvec2 TerrainRelief::off_caves(glm::dvec3 at) const {
  return {cave_walls_.at(at * glm::dvec3(1, 0.6, 1)), cave_floors_.at(at * glm::dvec3(1, 2, 1)) / 2};
}

double TerrainRelief::plant_cover(std::size_t plant, glm::dvec2 at) const {
  const double cover = recipe_->plants[plant].cover;
  return cover + std::min(cover, 1 - cover) * std::clamp(4 * patches_[plant].at(at), -1.0, 1.0);
}

}  // namespace brickyard
