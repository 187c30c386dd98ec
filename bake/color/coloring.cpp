#include "bake/color/coloring.hpp"

#include <cmath>

#include "bake/color/palette.hpp"

namespace brickyard {
namespace {

constexpr std::size_t palette_samples = 16384, impression_samples = 32;

Color color_of(Texel texel) { return {texel.r, texel.g, texel.b}; }

/// Calls `visit(triangle, shares)` at `count` points spread evenly by area, and at no more than four a voxel.
template <class Visit>
void spread_samples(const std::vector<GridPoint>& points, std::span<const Triangle> triangles, std::size_t count,
                    Visit&& visit) {
  std::vector<double> ends;
  ends.reserve(triangles.size());
  double area = 0;
  for (const Triangle& triangle : triangles) {
    if (triangle.source != Triangle::no_source) area += glm::length(area_normal(points, triangle)) + 1;
    ends.push_back(area);
  }
  const double samples = std::min(static_cast<double>(count), std::ceil(2 * area / (subvoxels * subvoxels)));
  std::size_t index = 0;
  for (int number = 0; number < samples; ++number) {
    while (ends[index] < (number + 0.5) / samples * area) ++index;
    const glm::vec2 square(glm::fract(glm::dvec2(0.7548776662466927, 0.5698402909980532) * (number + 0.5)));
    visit(triangles[index].source, square.x + square.y > 1 ? 1.0F - square : square);
  }
}

}  // namespace

Coloring::Coloring(std::shared_ptr<const Mesh> mesh, const SnappedMesh& snapped, const MipChains& textures, Color base,
                   int colors, std::span<const SurfaceMaterial> materials)
    : mesh_(std::move(mesh)), positions_(snapped.points) {
  for (const Surface& surface : mesh_->surfaces) {
    Style& own = styles_.emplace_back();
    if (surface.texture) own.texture = textures.at(surface.texture.get());
    if (surface.glow.texture) own.glow = textures.at(surface.glow.texture.get());
    if (!surface.colored || (!surface.texture && !own.glow && mesh_->colors.empty())) own.plain = 0;
  }
  std::map<MaterialId, MaterialSlot> slots;
  for (std::uint32_t index = 0; index < materials.size(); ++index) {
    styles_[index].material = slots.emplace(materials[index].look.material, MaterialSlot{2 * index + 1}).first->second;
    styles_[index].patch = slots.emplace(materials[index].patch, MaterialSlot{2 * index + 2}).first->second;
  }

  std::vector<Triangle> varied;
  std::ranges::copy_if(snapped.triangles, std::back_inserter(varied),
                       [&](const Triangle& t) { return !plain_color(t.source); });
  std::vector<Color> samples;
  spread_samples(snapped.points, varied, std::max<std::size_t>(palette_samples, std::size_t{16} * colors),
                 [&](std::uint32_t triangle, glm::vec2 shares) {
                   const Shader own = shader(triangle, {});
                   if (const Texel texel = own.at_shares(shares); own.shows(texel)) samples.push_back(color_of(texel));
                 });
  if (samples.empty() && !varied.empty()) samples.push_back(base);
  palette_ = reduce_colors(std::move(samples), colors);
  reduced_ = palette_.size();

  std::map<Color, ColorIndex> known;
  for (ColorIndex index = 0; index < reduced_; ++index) known[palette_[index]] = index;
  for (std::size_t index = 0; index < styles_.size(); ++index) {
    if (!styles_[index].plain) continue;
    const Surface& surface = mesh_->surfaces[index];
    const Color bare = materials.empty() ? base : materials[index].look.color;
    const Color color = surface.colored ? color_of(Srgb::tables().texel(surface.tint)) : bare;
    const auto [found, fresh] = known.try_emplace(color, static_cast<ColorIndex>(palette_.size()));
    if (fresh) palette_.push_back(color);
    styles_[index].plain = found->second;
  }
  if (palette_.empty()) palette_.push_back(base);
}

Shader Coloring::shader(std::uint32_t triangle, VoxelCoord origin) const {
  std::array<glm::dvec3, 3> corners;
  for (int i = 0; i < 3; ++i) {
    corners[i] = glm::dvec3(positions_[mesh_->triangles[triangle].corners[i]]) / double{subvoxels} -
                 (glm::dvec3(origin.vec()) + 0.5);
  }
  return {*mesh_, triangle, corners, style(triangle).texture.get(), style(triangle).glow.get()};
}

Coloring::Impression Coloring::impression(const std::vector<GridPoint>& points,
                                          std::span<const Triangle> triangles) const {
  Impression impression;
  std::vector<Color> seen;
  glm::ivec3 sum(0);
  std::map<MaterialSlot, int> votes;
  int most_votes = 0;
  spread_samples(points, triangles, impression_samples, [&](std::uint32_t triangle, glm::vec2 shares) {
    const Shader own = shader(triangle, {});
    const Texel texel = own.at_shares(shares);
    if (!own.shows(texel)) {
      impression.has_holes = true;
      return;
    }
    if (const MaterialSlot made_of = material(triangle, texel.a); ++votes[made_of] > most_votes) {
      impression.material = made_of;
      ++most_votes;
    }
    seen.push_back(plain_color(triangle) ? palette_[*plain_color(triangle)] : color_of(texel));
    sum += glm::ivec3(seen.back().r, seen.back().g, seen.back().b);
  });
  if (seen.empty()) return impression;
  const Color mean = color_of(Texel(sum / static_cast<int>(seen.size()), 0));
  impression.color = static_cast<ColorIndex>(nearest_color(palette_, seen[nearest_color(seen, mean)]));
  return impression;
}

}  // namespace brickyard
