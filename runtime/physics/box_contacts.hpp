#pragma once

#include <span>
#include <vector>

#include "runtime/physics/polytope.hpp"

namespace brickyard::physics {

/// A place where a piece touches the world, or soon may. It is in voxels.
struct WorldContact {
  glm::dvec3 point{0};   ///< On the piece.
  glm::dvec3 normal{0};  ///< Out of the world.
  double gap = 0;        ///< Negative where they overlap.
};

/// Finds contacts between one piece and the world's boxes. Bullet's own would catch on the seams between boxes, find a
/// thin floor only when it is too late, and throw out a piece whose hull holds the stump that it broke from.
class BoxContacts {
 public:
  /// `pose` is in voxels. Gaps of up to `reach` count, so it must be more than any point moves in a tick.
  BoxContacts(const Grid& world, const MaterialTable& materials, const Debris& debris, const Pose& pose, double reach)
      : world_(world), materials_(materials), debris_(debris), pose_(pose), reach_(reach) {}

  /// `part` is in the piece's own space.
  void add(const Polytope& part, std::span<const VoxelBox> boxes);
  /// The few contacts of each direction that can hold the piece.
  [[nodiscard]] std::vector<WorldContact> thinned() const;

 private:
  struct Meeting;

  bool clip(const Meeting& meeting);
  bool offer(const Meeting& meeting, glm::dvec3 point, double gap);
  void probe(const VoxelBox& box, const VoxelBox& near);
  void probe(VoxelCoord voxel, Face face);
  void catch_vertices(const Polytope& part, const VoxelBox& box);
  [[nodiscard]] bool open(VoxelCoord at) const;
  [[nodiscard]] bool exposed(const VoxelBox& box, glm::dvec3 point, Face face) const;

  const Grid& world_;
  const MaterialTable& materials_;
  const Debris& debris_;
  Pose pose_;
  double reach_;
  std::vector<WorldContact> contacts_;
  std::vector<unsigned> passed_;  // For each vertex of the part being clipped, the sides of the box that it is beyond.
};

/// Whether a point of a piece's own space, in voxels, is at or in one of its voxels.
[[nodiscard]] bool near_voxels(const Debris& debris, glm::dvec3 point);

}  // namespace brickyard::physics
