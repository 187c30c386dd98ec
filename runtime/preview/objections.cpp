#include "runtime/preview/objections.hpp"

#include <cmath>

namespace brickyard::preview {
namespace {

bool positive(double value) { return value > 0 && std::isfinite(value); }

}  // namespace

Result<> check_eye(glm::dvec3 eye, double voxel_size) {
  if (glm::all(glm::lessThan(glm::abs(eye / voxel_size), glm::dvec3(Ray::origin_limit)))) return {};
  return bad_input("the eye is past the limit of " + std::to_string(2 * coordinate_limit) + " voxels from the origin");
}

Result<> check_camera(const Camera& camera, double voxel_size) {
  BY_CHECK(check_eye(camera.eye, voxel_size));
  if (!positive(glm::distance(camera.eye, camera.target)))
    return bad_input("the eye and the target must be two different points");
  if (!positive(glm::length(camera.up))) return bad_input("the camera's up has no direction");
  if (camera.height && !positive(*camera.height)) return bad_input("an orthographic picture's height must be above 0");
  if (!(camera.field_of_view > 0 && camera.field_of_view < 180)) {
    return bad_input("the field of view must be between 0 and 180 degrees");
  }
  return {};
}

Result<> check_section(const std::optional<SectionPlane>& section) {
  if (!section || (positive(glm::length(section->normal)) && std::isfinite(glm::length(section->point)))) return {};
  return bad_input("a section plane needs a point and a direction");
}

Result<> check_samples(int samples) {
  if (samples >= 1 && samples <= DrawSettings::sample_limit) return {};
  return bad_input("samples go from 1 to the limit of " + std::to_string(DrawSettings::sample_limit));
}

Result<> check_settings(const DrawSettings& settings) {
  const glm::ivec2 size = settings.size;
  const std::string picture = "a picture of " + std::to_string(size.x) + " x " + std::to_string(size.y);
  if (size.x < 1 || size.y < 1) return bad_input(picture + " has no pixels");
  if (std::max(size.x, size.y) > DrawSettings::edge_limit || size.x * size.y > DrawSettings::pixel_limit) {
    return bad_input(picture + " is past the limit of " + std::to_string(DrawSettings::edge_limit) + " a side and " +
                     std::to_string(DrawSettings::pixel_limit) + " pixels in all");
  }
  if (!positive(settings.exposure)) return bad_input("the exposure must be above 0");
  if (settings.ambient != 0 && !positive(settings.ambient)) return bad_input("the ambient light must be 0 or more");
  if (settings.floor && !std::isfinite(*settings.floor)) return bad_input("the floor needs a height");
  if (settings.light_steps < 1) return bad_input("a picture takes at least one light step");
  BY_CHECK(check_samples(settings.samples));
  return check_section(settings.section);
}

}  // namespace brickyard::preview
