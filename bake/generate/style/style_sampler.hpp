#pragma once

#include <array>
#include <optional>
#include <vector>

#include "bake/generate/style/field_sampler.hpp"
#include "bake/generate/style/placed_style.hpp"
#include "bake/generate/style/surface_shape.hpp"

namespace brickyard {

/// A voxel on a surface, as one style sees it.
struct StyleSite {
  SurfaceKind kind = SurfaceKind::wall;
  Face face = Face::pos_x;  ///< The one of the level's that is nearest to the way that it faces.
  bool may_move = false;    ///< That face is open, and lies within the box's outline.
  SurfacePlace place;
  EdgeDistances edges;
};

/// What is given of a look.
struct LookChange {
  std::optional<MaterialId> material;
  std::optional<Color> color;  ///< There is one wherever there is a material.

  [[nodiscard]] Look over(Look old) const { return {material.value_or(old.material), color.value_or(old.color)}; }
};

/// What all the rules of a style come to at one site.
struct Dressing {
  LookChange look, veneer;
  int relief = 0;  ///< The voxels that it wants to add, or below zero to carve.
};

/// Evaluates a style at single voxels. The style must outlast it.
class StyleSampler {
 public:
  StyleSampler(const PlacedStyle& style, double voxel_size);

  /// `air` is what `air_around` gives. The edges are left for the caller to measure.
  [[nodiscard]] StyleSite site_at(VoxelCoord voxel, std::uint32_t air) const;
  [[nodiscard]] bool looks_for_edges(SurfaceKind kind) const { return surfaces_[static_cast<int>(kind)].has_edges; }
  [[nodiscard]] Dressing dressing_at(const StyleSite& site, MaterialId material) const;

 private:
  struct Rule {
    const BoundRule* bound;
    int edge_voxels;
    std::vector<FieldSampler> fields;
  };
  struct Surface {
    std::vector<std::size_t> rules;  // The last is first.
    bool has_edges = false;
  };
  /// One of the six ways of the box's space.
  struct Way {
    Face nearest;
    std::uint32_t open_bit, front;  // As in `air_around`: the voxel across `nearest`, and the nine that lie most this way.
  };

  [[nodiscard]] Face way_of(glm::dvec3 centre, std::uint32_t air) const;
  [[nodiscard]] static std::optional<double> value_of(const Rule& rule, const StyleSite& site);
  [[nodiscard]] int voxels_in(double metres) const;

  const PlacedStyle& style_;
  double voxel_size_;
  std::vector<Rule> rules_;
  std::array<Surface, 3> surfaces_;
  std::array<Way, 6> ways_;
};

}  // namespace brickyard
