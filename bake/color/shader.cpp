#include "bake/color/shader.hpp"

#include <cmath>

#include "bake/color/sampling.hpp"

namespace brickyard {
namespace {

/// Linear. A glow map that is dimmer gives no light.
constexpr float least_glow = 0.1F;

/// `values` has that at the first corner, and its changes.
auto uv_at(const std::array<glm::vec2, 3>& values, int axis, auto second, auto third) {
  return values[0][axis] + second * values[1][axis] + third * values[2][axis];
}

glm::vec2 uv_at(const std::array<glm::vec2, 3>& values, glm::vec2 shares) {
  return {uv_at(values, 0, shares.x, shares.y), uv_at(values, 1, shares.x, shares.y)};
}

}  // namespace

Shader::Shader(const Mesh& mesh, std::uint32_t triangle, const std::array<glm::dvec3, 3>& corners,
               const MipChain* texture, const MipChain* glow)
    : surface_(&mesh.surfaces[mesh.triangles[triangle].surface]) {
  if (surface_->cutoff) least_alpha_ = to_int(lesser(256.0F, greater(0.0F, std::ceil(*surface_->cutoff * 255))));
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

template <class Real>
std::array<Real, 2> Shader::shares_near(Real x, Real y, Real z) const {
  const auto share = [&](const glm::vec4& plane) {
    return greater((plane.x * x + plane.y * y) + (plane.z * z + plane.w), Real{});
  };
  const Real second = share(second_share_), third = share(third_share_), whole = greater(Real{} + 1, second + third);
  return {second / whole, third / whole};
}

Texel Shader::tint_and_light(Texel texel, glm::vec2 shares, const Srgb& srgb) const {
  if (tinted_) texel = srgb.texel(srgb.linear(texel) * (tints_[0] + shares.x * tints_[1] + shares.y * tints_[2]));
  if (glow_level_ == nullptr || !shows(texel)) return texel;
  const glm::vec4 light = srgb.linear(sample(*glow_level_, uv_at(glow_uvs_, shares), surface_->glow.wrap)) *
                          glm::vec4(surface_->glow.tint, 1);
  const bool is_lit = std::max({light.r, light.g, light.b}) >= least_glow;
  if (is_lit) texel = srgb.texel(light);
  texel.a = is_lit ? Surface::faint_alpha - 1 : 255;
  return texel;
}

Texel Shader::at_shares(glm::vec2 shares) const {
  return tint_and_light(level_ == nullptr ? Texel(255) : sample(*level_, uv_at(uvs_, shares), surface_->wrap), shares,
                        Srgb::tables());
}

Texel Shader::near(glm::vec3 point) const {
  const auto [second, third] = shares_near(point.x, point.y, point.z);
  return at_shares({second, third});
}

// Each step has a short loop of its own, in which the processor can work on several lanes' worth at once.
void Shader::near(const PointBatch& points, PointBatch::Column<Texel>& texels) const {
  std::array<PointBatch::Column<float>, 2> shares, uvs;
  with_lanes([&] {
    for (std::size_t at = 0; at < points.count; at += lane_count) {
      const auto place = [&](int axis) { return load_lanes<FloatLanes>(&points.places[axis][at]); };
      const auto [second, third] = shares_near(place(0), place(1), place(2));
      store_lanes(&shares[0][at], second);
      store_lanes(&shares[1][at], third);
      for (const int axis : {0, 1}) store_lanes(&uvs[axis][at], uv_at(uvs_, axis, second, third));
    }
    if (level_ != nullptr) sample_batch(*level_, uvs, points.count, surface_->wrap, texels);
    if (level_ == nullptr) std::fill_n(texels.begin(), points.count, Texel(255));
    if (!tinted_ && glow_level_ == nullptr) return;
    const Srgb& srgb = Srgb::tables();
    for (std::size_t at = 0; at < points.count; ++at)
      texels[at] = tint_and_light(texels[at], {shares[0][at], shares[1][at]}, srgb);
  });
}

}  // namespace brickyard
