#pragma once

#include <span>
#include <vector>

#include "bake/cache/digest.hpp"
#include "bake/compose/plan.hpp"

namespace brickyard {

/// What tells whether two things will bake to the same. A key covers the tool version and every field of all that it
/// stands for, meshes and textures by their content, but for the fields that keys.cpp names.
class BakeKeys {
 public:
  explicit BakeKeys(const Scene& scene);

  [[nodiscard]] Digest of_placement(std::size_t step) const { return placements_[step]; }
  /// The plan is the scene's.
  [[nodiscard]] Digest of_chunk(const Plan& plan, const Plan::Job& job) const;
  /// Of a place alone, whatever is there.
  [[nodiscard]] Digest of_region(RegionCoord region) const;

 private:
  Digest settings_;
  std::vector<Digest> placements_;
};

/// Of all that decides a scene's package, without the tool version, and wherever its files lie.
[[nodiscard]] Digest scene_digest(const Scene& scene);

}  // namespace brickyard
