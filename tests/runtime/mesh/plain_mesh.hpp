#pragma once

#include <map>

#include "runtime/mesh/mesh_set.hpp"
#include "tests/fixtures/random_voxels.hpp"

namespace brickyard::test {

/// Stone, turf with three textures, glass, water and a billboard, in that order.
[[nodiscard]] MaterialTable mesh_materials();
inline constexpr MaterialId stone{0}, turf{1}, glass{2}, water{3}, weed{4};

/// Boxes, holes and dust around the origin, of the first `materials` materials, with veneers and damage.
[[nodiscard]] Grid random_scene(Dice& dice, int materials);

/// One face of one voxel, as it is drawn.
struct UnitFace {
  Look look;
  Damage damage = 0;
  std::array<double, 4> occlusion{};  ///< In the order of `Quad::occlusion`.
  bool transparent = false;
  friend bool operator==(const UnitFace&, const UnitFace&) = default;
};
using UnitFaces = std::map<std::pair<VoxelCoord, Face>, UnitFace>;

/// The obvious mesher, which asks the grid about each voxel and each neighbour.
[[nodiscard]] UnitFaces exposed_faces(const Grid& grid, const MaterialTable& materials);

/// What a rasterizer makes of the quads' vertices: it tells the face by the winding, and interpolates occlusion.
/// It requires that no face is drawn twice.
[[nodiscard]] UnitFaces drawn_faces(const MeshSet& set);

}  // namespace brickyard::test
