#include "bake/color/coloring.hpp"

#include <cmath>

#include "bake/color/palette.hpp"

namespace brickyard {
namespace {

constexpr std::size_t palette_samples = 16384, impression_samples = 32;
/// Linear. A glow map that is dimmer gives no light.
constexpr float least_glow = 0.1F;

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

Shader::Shader(const Mesh& mesh, std::uint32_t triangle, const std::array<glm::dvec3, 3>& corners,
               const MipChain* texture, const MipChain* glow)
    : surface_(&mesh.surfaces[mesh.triangles[triangle].surface]) {
  for (int i = 0; i < 3; ++i) {
    const std::uint32_t vertex = mesh.triangles[triangle].corners[i];
    if (!mesh.uvs.empty()) uvs_[i] = mesh.uvs[vertex];
    if (glow != nullptr) glow_uvs_[i] = mesh.glow_uvs[vertex];
    tints_[i] = mesh.colors.empty() ? surface_->tint : surface_->tint * mesh.colors[vertex];
    tinted_ = tinted_ || tints_[i] != glm::vec4(1);
  }
  uvs_ = {uvs_[0], uvs_[1] - uvs_[0], uvs_[2] - uvs_[0]};
  glow_uvs_ = {glow_uvs_[0], glow_uvs_[1] - glow_uvs_[0], glow_uvs_[2] - glow_uvs_[0]};
  tints_ = {tints_[0], tints_[1] - tints_[0], tints_[2] - tints_[0]};

  const glm::dvec3 second = corners[1] - corners[0], third = corners[2] - corners[0],
                   normal = glm::cross(second, third);
  const double squared = std::max(glm::dot(normal, normal), 1e-30);
  const auto plane = [&](const glm::dvec3& slope) {
    return glm::vec4(glm::dvec4(slope, -glm::dot(slope, corners[0])) / squared);
  };
  second_share_ = plane(glm::cross(third, normal));
  third_share_ = plane(glm::cross(normal, second));
  const auto level_of = [&](const MipChain& chain, const std::array<glm::vec2, 3>& uvs) {
    return &chain.level_for(std::abs(uvs[1].x * uvs[2].y - uvs[1].y * uvs[2].x) / std::sqrt(squared));
  };
  if (texture != nullptr) level_ = level_of(*texture, uvs_);
  if (glow != nullptr) glow_level_ = level_of(*glow, glow_uvs_);
}

Texel Shader::at_shares(glm::vec2 shares) const {
  const Texel unlit = unlit_at(shares);
  if (glow_level_ == nullptr || !shows(unlit)) return unlit;
  const Srgb& srgb = Srgb::tables();
  const glm::vec2 uv = glow_uvs_[0] + shares.x * glow_uvs_[1] + shares.y * glow_uvs_[2];
  const glm::vec4 light =
      srgb.linear(sample(*glow_level_, uv, surface_->glow.wrap)) * glm::vec4(surface_->glow.tint, 1);
  const bool is_lit = std::max({light.r, light.g, light.b}) >= least_glow;
  Texel texel = is_lit ? srgb.texel(light) : unlit;
  texel.a = is_lit ? Surface::faint_alpha - 1 : 255;
  return texel;
}

Texel Shader::unlit_at(glm::vec2 shares) const {
  const Texel texel = level_ == nullptr
                          ? Texel(255)
                          : sample(*level_, uvs_[0] + shares.x * uvs_[1] + shares.y * uvs_[2], surface_->wrap);
  if (!tinted_) return texel;
  const Srgb& srgb = Srgb::tables();
  return srgb.texel(srgb.linear(texel) * (tints_[0] + shares.x * tints_[1] + shares.y * tints_[2]));
}

Texel Shader::near(glm::vec3 point) const {
  const glm::vec4 at(point, 1);
  const glm::vec2 shares = glm::max(glm::vec2(glm::dot(second_share_, at), glm::dot(third_share_, at)), 0.0F);
  return at_shares(shares.x + shares.y > 1 ? shares / (shares.x + shares.y) : shares);
}

Coloring::Coloring(std::shared_ptr<const Mesh> mesh, const SnappedMesh& snapped, const MipChains& textures, Color base,
                   int colors, std::span<const SurfaceMaterial> materials)
    : mesh_(std::move(mesh)) {
  positions_.reserve(snapped.point_of.size());
  for (const std::uint32_t point : snapped.point_of) positions_.push_back(snapped.points[point]);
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
