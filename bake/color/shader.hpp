#pragma once

#include <array>

#include "bake/color/mip_chain.hpp"

namespace brickyard {

/// Points that are shaded together.
struct PointBatch {
  static constexpr std::size_t limit = 128;
  template <class Value>
  using Column = std::array<Value, limit>;

  std::size_t count = 0;                ///< A multiple of `lane_count`.
  std::array<Column<float>, 3> places;  ///< By axis.
};

/// The colour of one triangle, as voxels see it.
class Shader {
 public:
  /// `corners` are in voxels, in the space in which it will be asked.
  Shader(const Mesh& mesh, std::uint32_t triangle, const std::array<glm::dvec3, 3>& corners, const MipChain* texture,
         const MipChain* glow);

  /// At the point whose shares of the second and third corners are given. Where a glow map is lit, alpha is faint.
  [[nodiscard]] Texel at_shares(glm::vec2 shares) const;
  /// At the point of the triangle that is about the nearest.
  [[nodiscard]] Texel near(glm::vec3 point) const;
  /// The same for each.
  void near(const PointBatch& points, PointBatch::Column<Texel>& texels) const;
  /// Below this the surface is cut out.
  [[nodiscard]] int least_alpha() const { return least_alpha_; }
  [[nodiscard]] bool shows(Texel texel) const { return texel.a >= least_alpha_; }

 private:
  template <class Real>
  [[nodiscard]] std::array<Real, 2> shares_near(Real x, Real y, Real z) const;
  [[nodiscard]] Texel tint_and_light(Texel texel, glm::vec2 shares, const Srgb& srgb) const;

  const Surface* surface_;
  const Image *level_ = nullptr, *glow_level_ = nullptr;
  bool tinted_ = false;
  int least_alpha_ = 0;
  glm::vec4 second_share_{0}, third_share_{0};  // As planes.
  // Each at the first corner, and its change from there to the second and to the third.
  std::array<glm::vec2, 3> uvs_{}, glow_uvs_{};
  std::array<glm::vec4, 3> tints_{};
};

}  // namespace brickyard
