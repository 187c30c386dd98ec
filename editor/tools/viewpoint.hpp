#pragma once

#include <optional>

#include "editor/live/bounds.hpp"
#include "formats/voxel/coordinates.hpp"
#include "runtime/preview/camera.hpp"

namespace brickyard::editor {

/// A line of sight, in metres.
struct Sight {
  glm::dvec3 origin, direction;

  [[nodiscard]] glm::dvec3 at(double distance) const { return origin + direction * distance; }
  /// Where it meets a plane, if it does ahead and not too far off to be meant.
  [[nodiscard]] std::optional<glm::dvec3> meets(glm::dvec3 point, glm::dvec3 normal) const;
  /// How far along another line it comes nearest to it, unless the two are nearly parallel.
  [[nodiscard]] std::optional<double> along(glm::dvec3 point, glm::dvec3 axis) const;
};

/// The editor's camera, and the size of its picture. Places and drags are in pixels, from the top left.
struct Viewpoint {
  glm::dvec3 target{0, 1, 0};
  double yaw = 30, pitch = 28;  ///< Degrees. With both zero it looks along -z; with a positive pitch, down.
  double distance = 16;
  bool orthographic = false;
  glm::ivec2 size{1280, 720};

  [[nodiscard]] preview::Camera camera() const;
  /// The unit vectors to the right, up and back.
  [[nodiscard]] glm::dmat3 axes() const;
  [[nodiscard]] glm::dvec3 eye() const { return target + axes()[2] * distance; }
  [[nodiscard]] Sight sight(glm::dvec2 place) const;
  /// Nothing for a point behind the eye.
  [[nodiscard]] std::optional<glm::dvec2> place_of(glm::dvec3 point) const;
  /// The metres that a pixel spans at a point.
  [[nodiscard]] double pixel_at(glm::dvec3 point) const;
  /// From a place to a segment, in pixels.
  [[nodiscard]] double distance_to(glm::dvec2 place, glm::dvec3 from, glm::dvec3 to) const;
  /// Whether all of a box is in the picture, and is more than a speck there.
  [[nodiscard]] bool shows(const Bounds& bounds) const;

  /// These three keep `pivot` where it is in the picture, or under the cursor.
  void orbit(glm::dvec2 drag, glm::dvec3 pivot);
  void pan(glm::dvec2 drag, glm::dvec3 pivot);
  void zoom(double notches, glm::dvec3 pivot);
  void look_around(glm::dvec2 drag);
  /// Metres to the right, straight up and forward.
  void fly(glm::dvec3 step);
  void frame(const Bounds& bounds);
  /// An orthographic view of that side of things.
  void look_at_side(Face side);
  /// A share of the way to another, from 0 to 1. The picture keeps its size.
  [[nodiscard]] Viewpoint toward(const Viewpoint& goal, double share) const;

  bool operator==(const Viewpoint&) const = default;
};

}  // namespace brickyard::editor
