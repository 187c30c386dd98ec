#pragma once

#include "formats/io/result.hpp"
#include "runtime/preview/camera.hpp"
#include "runtime/preview/draw_settings.hpp"

namespace brickyard::preview {

/// Each says why its argument cannot be drawn with.
[[nodiscard]] Result<> check_eye(glm::dvec3 eye, double voxel_size);
[[nodiscard]] Result<> check_camera(const Camera& camera, double voxel_size);
[[nodiscard]] Result<> check_section(const std::optional<SectionPlane>& section);
[[nodiscard]] Result<> check_samples(int samples);
[[nodiscard]] Result<> check_settings(const DrawSettings& settings);

}  // namespace brickyard::preview
