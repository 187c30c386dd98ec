#include "runtime/preview/frame_space.hpp"

namespace brickyard::preview {

glm::vec4 FrameSpace::plane(const std::optional<SectionPlane>& section) const {
  if (!section) return {0, 0, 0, 1};
  // A plane that lies on the grid would pass between two voxels. This puts it within the one that stays.
  constexpr double inset = 0.02;
  const glm::dvec3 normal = glm::normalize(section->normal);
  return {normal, glm::dot(normal, from_metres(section->point)) - inset};
}

void aim(layout::FrameRecord& frame, const Camera& camera, glm::ivec2 size, const FrameSpace& space) {
  const glm::dmat3 axes = camera.axes();
  const glm::dvec2 half = camera.half_extent(size) / (camera.height ? space.voxel_size : 1);
  frame.eye = {space.from_metres(camera.eye), camera.height ? 1 : 0};
  frame.right = {axes[0] * half.x, 0};
  frame.up = {axes[1] * half.y, 0};
  frame.forward = {axes[2], 0};
  frame.size = size;
  frame.pixel_size = static_cast<float>(2 * half.y / size.y);
}

glm::mat4 to_clip(const layout::FrameRecord& frame, glm::vec2 jitter, float far) {
  constexpr float near = 0.02F;
  const auto from_eye = [&](glm::vec3 axis) { return glm::vec4(axis, -glm::dot(axis, glm::vec3(frame.eye))); };
  const glm::vec4 one(0, 0, 0, 1), ahead = from_eye(frame.forward);
  const bool orthographic = frame.eye.w != 0;
  const glm::vec4 w = orthographic ? one : ahead;
  const glm::vec2 shift = jitter * 2.0F / glm::vec2(frame.size);
  return glm::transpose(glm::mat4(from_eye(frame.right / glm::dot(frame.right, frame.right)) - w * shift.x,
                                  from_eye(-frame.up / glm::dot(frame.up, frame.up)) - w * shift.y,
                                  orthographic ? one - ahead / far : one * near, w));
}

Frustum::Frustum(const glm::mat4& to_clip) {
  const glm::mat4 rows = glm::transpose(to_clip);
  planes_ = {rows[3] + rows[0], rows[3] - rows[0], rows[3] + rows[1], rows[3] - rows[1]};
  for (glm::vec4& plane : planes_) plane /= glm::length(glm::vec3(plane));
}

bool Frustum::may_hold(glm::vec3 centre, float radius) const {
  return std::ranges::all_of(planes_, [&](glm::vec4 plane) { return glm::dot(plane, glm::vec4(centre, 1)) > -radius; });
}

}  // namespace brickyard::preview
