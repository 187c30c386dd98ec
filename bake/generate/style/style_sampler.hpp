#pragma once

#include <array>
#include <optional>
#include <vector>

#include "bake/generate/style/placed_style.hpp"
#include "bake/generate/style/rule_sieve.hpp"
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
  /// In voxels. It is 0 if no rule for such a surface asks for an edge.
  [[nodiscard]] int edge_reach(SurfaceKind kind) const { return surfaces_[static_cast<int>(kind)].edge_reach; }
  [[nodiscard]] Dressing dressing_at(const StyleSite& site, MaterialId material);

 private:
  struct Rule {
    const BoundRule* bound;
    int edge_voxels;
    std::size_t first_field, end_field;  // Those that the sieve leaves, and the one whose value counts.
  };
  struct Field {
    FieldSampler sampler;
    std::size_t twin;  // The first with the same pattern, which keeps that pattern's value for one site.
    std::uint64_t site = 0;
    double value = 0;
  };
  struct Surface {
    RuleBits rules = 0;
    int edge_reach = 0;
  };
  /// One of the six ways of the box's space.
  struct Way {
    Face nearest;
    std::uint32_t open_bit,
        front;  // As in `air_around`: the voxel across `nearest`, and the nine that lie most this way.
  };

  void add_rule(const BoundRule& bound);
  [[nodiscard]] RuleBits rules_for(MaterialId material);
  [[nodiscard]] Face way_of(glm::dvec3 centre, std::uint32_t air) const;
  [[nodiscard]] double value_of(const Rule& rule, const StyleSite& site);
  [[nodiscard]] int voxels_in(double metres) const;

  const PlacedStyle& style_;
  double voxel_size_;
  std::vector<Rule> rules_;  // The last is first, and has the lowest bit.
  std::vector<Field> fields_;
  RuleSieve sieve_;
  RuleBits veneers_ = 0, materials_ = 0, colors_ = 0, reliefs_ = 0;  // The rules that give each.
  std::optional<std::pair<MaterialId, RuleBits>> last_material_;
  std::uint64_t sites_ = 0;
  std::array<Surface, 3> surfaces_;
  std::array<Way, 6> ways_;
};

}  // namespace brickyard
