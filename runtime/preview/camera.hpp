#pragma once

#include <optional>

#include "runtime/query/ray.hpp"

namespace brickyard::preview {

/// In metres, in the level's space.
struct Camera {
  glm::dvec3 eye{0, 0, 1};
  glm::dvec3 target{0};
  /// Looking along it, the top of the picture is toward -z.
  glm::dvec3 up{0, 1, 0};
  double field_of_view = 60;  ///< From the picture's bottom to its top, in degrees.
  /// If set, the camera is orthographic and its picture is this high. It sees nothing behind the eye.
  std::optional<double> height;

  /// Moves the camera along its line of sight until the box, whose centre becomes its target, just fits a picture.
  [[nodiscard]] Camera framing(glm::dvec3 low, glm::dvec3 high, glm::ivec2 size) const;
  /// The same camera, a distance to its right. Two of these make a stereo pair.
  [[nodiscard]] Camera moved_right(double distance) const;

  /// The unit vectors to the right, up and forward.
  [[nodiscard]] glm::dmat3 axes() const;
  /// Half the picture's width and height: at one metre, unless it is orthographic.
  [[nodiscard]] glm::dvec2 half_extent(glm::ivec2 size) const;
  /// The ray through a place in the picture, with distances in metres. The top left pixel's centre is (0.5, 0.5).
  [[nodiscard]] Ray ray_through(glm::dvec2 place, glm::ivec2 size, double voxel_size) const;
  /// The place in the picture of a point, and how far ahead of the eye it is, which is negative behind it.
  [[nodiscard]] glm::dvec3 project(glm::dvec3 point, glm::ivec2 size) const;
};

}  // namespace brickyard::preview
