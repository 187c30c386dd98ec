#pragma once

#include <vector>

#include "bake/compose/plan.hpp"
#include "bake/generate/style/style_painter.hpp"
#include "bake/voxelize/voxelizer.hpp"

namespace brickyard {

/// Applies a chunk's styles once all its other placements have shaped it. It goes through them again from the last to
/// the first, to find for each voxel of the surface the last style over it and the object that made it.
class ChunkStyler {
 public:
  /// Returns the styles that left a mark on the chunk.
  [[nodiscard]] std::vector<std::uint32_t> apply(const Plan& plan, const Plan::Job& job, Voxelizer& voxelizer,
                                                 WorkGrid& solid, Chunk& chunk);

 private:
  struct Row {
    int y, z;
    WorkRow bits;
  };
  /// The voxels of one style whose makers are still to be found.
  struct Claim {
    std::uint32_t step;
    StyleSampler sampler;
    std::vector<Row> rows;
  };

  void find_surface(const WorkGrid& solid);
  void find_spared(const Plan& plan, const Plan::Job& job, Voxelizer& voxelizer);
  std::vector<Row> take_surface(const Voxelizer& voxelizer);
  bool dress(Claim& claim, const Voxelizer& maker, Look made_with);

  WorkGrid unclaimed_, spared_;
  StylePainter painter_;
};

}  // namespace brickyard
