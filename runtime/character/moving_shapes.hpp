#pragma once

#include <array>
#include <optional>

#include "runtime/character/sweep.hpp"

namespace brickyard {

// A shape on its way through one grid, in that grid's voxels. Times go from 0 to 1.

/// When a shape first reaches `touch_depth` into a box.
struct Touch {
  double time = 0;
  glm::dvec3 normal{0};  ///< Zero if it began deeper.
  glm::dvec3 point{0};   ///< Of the shape, at or beside the contact.
};

/// From the world's metres to a grid's voxels.
struct GridSpace {
  Pose pose;
  double voxel_size = 1;

  [[nodiscard]] glm::dvec3 direction(glm::dvec3 metres) const { return metres * pose.axes / voxel_size; }
  [[nodiscard]] glm::dvec3 point(glm::dvec3 metres) const { return pose.to_piece(metres) / voxel_size; }
};

/// What both shapes have: the box around them on the grid's axes, and its motion.
struct Course {
  glm::dvec3 centre{0}, reach{0}, motion{0};
};

/// It is tested along each direction that can part two boxes: three in the world, and up to 15 in a turned piece.
class MovingBox {
 public:
  MovingBox(const UprightBox& box, glm::dvec3 motion, const GridSpace& space);

  [[nodiscard]] const Course& course() const { return course_; }
  [[nodiscard]] std::optional<Touch> meet(const VoxelBox& box) const;

 private:
  /// The shape as seen along a unit direction.
  struct Shadow {
    glm::dvec3 direction;
    double centre, reach, speed;
  };

  void add_shadow(glm::dvec3 direction);

  glm::dmat3 half_sides_;
  Course course_;
  std::array<Shadow, 15> shadows_;
  std::size_t shadow_count_ = 0;
};

/// Its distance from a box is convex in time, so Newton's method nears the first contact and never passes it.
class MovingCapsule {
 public:
  MovingCapsule(const Capsule& capsule, glm::dvec3 motion, const GridSpace& space);

  [[nodiscard]] const Course& course() const { return course_; }
  [[nodiscard]] std::optional<Touch> meet(const VoxelBox& box) const;

 private:
  glm::dvec3 from_, along_;
  double radius_;
  Course course_;
};

}  // namespace brickyard
