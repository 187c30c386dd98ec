#include "editor/tools/viewpoint.hpp"

#include "formats/level/rotation.hpp"

namespace brickyard::editor {
namespace {

constexpr double field_of_view = 50, degrees_a_pixel = 0.3;
constexpr double nearest = 0.2, farthest = 5000;
/// An orthographic camera stands this far back, so that zooming in does not put it inside things.
constexpr double stand_back = 150;

double spread() { return 2 * std::tan(glm::radians(field_of_view / 2)); }

}  // namespace

std::optional<glm::dvec3> Sight::meets(glm::dvec3 point, glm::dvec3 normal) const {
  constexpr double least_slope = 0.01;
  const double slope = glm::dot(direction, normal);
  if (std::abs(slope) < least_slope) return std::nullopt;
  const double distance = glm::dot(point - origin, normal) / slope;
  return distance > 0 ? std::optional(at(distance)) : std::nullopt;
}

std::optional<double> Sight::along(glm::dvec3 point, glm::dvec3 axis) const {
  const double cosine = glm::dot(direction, axis), apart = 1 - cosine * cosine;
  if (apart < 0.005) return std::nullopt;
  return glm::dot(origin - point, axis - direction * cosine) / apart;
}

glm::dmat3 Viewpoint::axes() const { return rotation_matrix({-pitch, yaw, 0}); }

preview::Camera Viewpoint::camera() const {
  const glm::dmat3 own = axes();
  preview::Camera camera{target + own[2] * distance, target, own[1], field_of_view};
  if (orthographic) {
    camera.eye += own[2] * stand_back;
    camera.height = distance * spread();
  }
  return camera;
}

Sight Viewpoint::sight(glm::dvec2 place) const {
  const Ray ray = camera().ray_through(place, size, 1);
  return {ray.origin, glm::normalize(ray.direction)};
}

std::optional<glm::dvec2> Viewpoint::place_of(glm::dvec3 point) const {
  const glm::dvec3 place = camera().project(point, size);
  return place.z > 1e-3 ? std::optional(glm::dvec2(place)) : std::nullopt;
}

double Viewpoint::pixel_at(glm::dvec3 point) const {
  return (orthographic ? distance : std::max(nearest, glm::dot(eye() - point, axes()[2]))) * spread() / size.y;
}

double Viewpoint::distance_to(glm::dvec2 place, glm::dvec3 from, glm::dvec3 to) const {
  const std::optional<glm::dvec2> a = place_of(from), b = place_of(to);
  if (!a || !b) return HUGE_VAL;
  const glm::dvec2 run = *b - *a;
  const double share = glm::dot(place - *a, run) / std::max(glm::dot(run, run), 1e-9);
  return glm::distance(place, *a + run * std::clamp(share, 0.0, 1.0));
}

bool Viewpoint::shows(const Bounds& bounds) const {
  constexpr double least_pixels = 30;
  for (int corner = 0; corner < 8; ++corner) {
    const std::optional<glm::dvec2> place = place_of(bounds.corner(corner));
    if (!place || glm::clamp(*place, glm::dvec2(0), glm::dvec2(size)) != *place) return false;
  }
  return glm::length(bounds.size()) >= least_pixels * pixel_at(bounds.centre());
}

void Viewpoint::orbit(glm::dvec2 drag, glm::dvec3 pivot) {
  const glm::dvec3 held = glm::transpose(axes()) * (target - pivot);
  yaw = std::remainder(yaw - drag.x * degrees_a_pixel, 360);
  pitch = std::clamp(pitch + drag.y * degrees_a_pixel, -90.0, 90.0);
  target = pivot + axes() * held;
  orthographic = false;
}

void Viewpoint::pan(glm::dvec2 drag, glm::dvec3 pivot) {
  target += axes() * glm::dvec3(-drag.x, drag.y, 0) * pixel_at(pivot);
}

void Viewpoint::zoom(double notches, glm::dvec3 pivot) {
  const double factor = std::clamp(std::pow(0.85, notches), 0.1, std::max(1.0, farthest / distance));
  const glm::dvec3 back = axes()[2], moved_eye = pivot + (eye() - pivot) * factor;
  distance = std::clamp(orthographic ? distance * factor : glm::dot(moved_eye - pivot, back), nearest, farthest);
  target = moved_eye - back * distance;
}

void Viewpoint::look_around(glm::dvec2 drag) { orbit(drag * 0.6, eye()); }

void Viewpoint::fly(glm::dvec3 step) { target += axes() * glm::dvec3(step.x, 0, -step.z) + glm::dvec3(0, step.y, 0); }

void Viewpoint::frame(const Bounds& bounds) {
  if (bounds.empty()) return;
  const double narrow = std::min(1.0, static_cast<double>(size.x) / size.y);
  target = bounds.centre();
  distance = std::clamp(1.15 * glm::length(bounds.size()) / (spread() * narrow), 2.0, farthest);
}

void Viewpoint::look_at_side(Face side) {
  const glm::dvec3 normal(normal_of(side));
  pitch = 90 * normal.y;
  yaw = side == Face::neg_z ? 180 : 90 * normal.x;
  orthographic = true;
}

Viewpoint Viewpoint::toward(const Viewpoint& goal, double share) const {
  return {glm::mix(target, goal.target, share),
          yaw + std::remainder(goal.yaw - yaw, 360) * share,
          glm::mix(pitch, goal.pitch, share),
          distance * std::pow(goal.distance / distance, share),
          goal.orthographic,
          size};
}

}  // namespace brickyard::editor
