#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "bake/generate/terrain/field.hpp"

namespace brickyard {

/// A bit for each layer of a column of a box, from its lowest.
using LayerBits = __uint128_t;

/// The layers from `first` up to, but not including, `end`, as far as they lie within the lowest `height`.
inline LayerBits layer_range(int first, int end, int height) {
  const auto below = [&](int layer) { return (LayerBits{1} << std::clamp(layer, 0, height)) - 1; };
  return below(end) & ~below(first);
}

/// The ground of a terrain within a box of fewer than 128 layers. Its lists have x running fastest.
struct TerrainGround {
  VoxelBox box;
  std::vector<TerrainColumn> columns;
  std::vector<LayerBits> solid;

  /// With the caves cut, and with whatever they have cut loose.
  void find(const TerrainField& field, const VoxelBox& within);

  [[nodiscard]] int index_at(int x, int z) const { return (z - box.min.z) * box.size().x + x - box.min.x; }
};

}  // namespace brickyard
