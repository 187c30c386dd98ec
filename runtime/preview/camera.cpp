#include "runtime/preview/camera.hpp"

#include <cmath>

namespace brickyard::preview {

Camera Camera::framing(glm::dvec3 low, glm::dvec3 high, glm::ivec2 size) const {
  constexpr double margin = 1.04;
  const glm::dmat3 turn = axes();
  const glm::dvec2 half = half_extent(size);
  double distance = 0, scale = 0;
  for (int corner = 0; corner < 8; ++corner) {
    const glm::dvec3 seen = (glm::dvec3(corner & 1, corner >> 1 & 1, corner >> 2) - 0.5) * (high - low) * turn;
    const double needed = margin * std::max(std::abs(seen.x) / half.x, std::abs(seen.y) / half.y);
    scale = std::max(scale, needed);
    distance = std::max(distance, (height ? 1 : needed) - seen.z);
  }
  Camera framed = *this;
  framed.target = (low + high) / 2.0;
  framed.eye = framed.target - turn[2] * (distance > 0 ? distance : 1);
  if (height && scale > 0) framed.height = *height * scale;
  return framed;
}

Camera Camera::moved_right(double distance) const {
  const glm::dvec3 by = axes()[0] * distance;
  return {eye + by, target + by, up, field_of_view, height};
}

glm::dmat3 Camera::axes() const {
  const glm::dvec3 forward = glm::normalize(target - eye);
  glm::dvec3 right = glm::cross(forward, up);
  if (glm::length(right) < 1e-9)
    right = glm::cross(forward, std::abs(forward.z) < 0.9 ? glm::dvec3(0, 0, -1) : glm::dvec3(0, 1, 0));
  right = glm::normalize(right);
  return {right, glm::cross(right, forward), forward};
}

glm::dvec2 Camera::half_extent(glm::ivec2 size) const {
  return glm::dvec2(size) / static_cast<double>(size.y) *
         (height ? *height / 2 : std::tan(glm::radians(field_of_view) / 2));
}

Ray Camera::ray_through(glm::dvec2 place, glm::ivec2 size, double voxel_size) const {
  const glm::dmat3 turn = axes();
  const glm::dvec2 aside = (place / glm::dvec2(size) * 2.0 - 1.0) * half_extent(size);
  const glm::dvec3 offset = turn[0] * aside.x - turn[1] * aside.y;
  return Ray::in_metres(height ? eye + offset : eye, height ? turn[2] : turn[2] + offset, HUGE_VAL, voxel_size);
}

glm::dvec3 Camera::project(glm::dvec3 point, glm::ivec2 size) const {
  const glm::dvec3 seen = (point - eye) * axes();
  const glm::dvec2 aside = glm::dvec2(seen.x, -seen.y) / half_extent(size) / (height ? 1 : seen.z);
  return {(aside + 1.0) / 2.0 * glm::dvec2(size), seen.z};
}

}  // namespace brickyard::preview
