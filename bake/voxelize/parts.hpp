#pragma once

#include <optional>
#include <vector>

#include "bake/voxelize/snapped_mesh.hpp"
#include "formats/level/settings.hpp"

namespace brickyard {

/// A closed part that faces outward, with the cavities in it.
struct Solid {
  std::vector<Triangle> triangles;
  double voxels = 0;  ///< Its volume.
};

/// A mesh's triangles, sorted by the rule that voxelizes them.
struct Parts {
  std::vector<Solid> solids;
  std::vector<Triangle> sheets;
  std::vector<Triangle> skin, plugs;  ///< The parts that are to be solid and leak, and what covers their large holes.
  float closing_radius = 0;           ///< For those, in voxels.
  std::size_t open_parts = 0;
  std::optional<GridPoint> open_at;  ///< On an edge that nothing matches.
};

/// Takes the mesh's triangles, and may weld its points and add to them.
[[nodiscard]] Parts find_parts(SnappedMesh& mesh, Fill fill);

}  // namespace brickyard
