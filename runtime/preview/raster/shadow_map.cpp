#include "runtime/preview/raster/shadow_map.hpp"

namespace brickyard::preview {
namespace {

constexpr int map_edge = 2048;
/// The least that the map covers to each side, in voxels, unless the level is smaller.
constexpr float least_radius = 384;

/// The sphere that the map covers. It moves and grows in steps, so that one map serves many frames.
glm::vec4 covered_sphere(const layout::FrameRecord& frame) {
  const glm::vec3 eye = frame.eye, low = frame.world.low, high = frame.world.high;
  const glm::vec3 nearest = glm::clamp(eye, low, high);
  const float wanted = frame.eye.w != 0 ? glm::length(frame.right + frame.up) : 3 * glm::distance(eye, nearest);
  const float radius = least_radius * std::exp2(std::ceil(std::log2(std::max(wanted / least_radius, 1.0F))));
  if (radius >= frame.world.sphere.w) return frame.world.sphere + glm::vec4(0, 0, 0, 1);
  const glm::vec3 ahead = glm::clamp(nearest + glm::vec3(frame.forward) * (radius / 2), low, high);
  return {glm::round(ahead / (radius / 4)) * (radius / 4), radius};
}

}  // namespace

Result<> ShadowMap::fit(Queue& queue, const Pipelines& pipelines, layout::FrameRecord& frame) {
  if (canvas_.size.x == 0) {
    BY_TRY(canvas_, queue.make_canvas(glm::ivec2(map_edge), 1, depth_format,
                                      VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT | VK_IMAGE_USAGE_SAMPLED_BIT));
    pipelines.bind(layout::shadow_map_binding, canvas_);
  }

  const glm::vec4 sphere = covered_sphere(frame);
  const glm::vec3 centre = sphere, down = frame.sun.direction, right = glm::normalize(frame.sun.across);
  const float depth = std::abs(glm::dot(glm::vec3(frame.world.sphere) - centre, down)) + frame.world.sphere.w;
  const layout::FrameRecord sun{.eye = {centre - down * depth, 1},
                                .right = {right * sphere.w, 0},
                                .up = {glm::cross(right, down) * sphere.w, 0},
                                .forward = {down, 0},
                                .size = canvas_.size};
  frame.to_shadow_map = to_clip(sun, {}, 2 * depth);
  frame.shadow_texel = 2 * sphere.w / map_edge;
  return {};
}

Result<double> ShadowMap::draw(Queue& queue, Rasterizer& rasterizer, const PlacedVolume& world,
                               const layout::FrameRecord& frame) {
  const Content wanted{frame.to_shadow_map, frame.section, world.origin, rasterizer.version()};
  if (wanted == drawn_) return 0;
  const glm::vec3 toward_sun = -frame.sun.direction;
  BY_CHECK(rasterizer.choose({&world, 1}, Frustum(wanted.to_clip), toward_sun * frame.sun.range));
  BY_CHECK(queue.run([&](const Commands& commands) {
    queue.stamp(commands);
    rasterizer.draw(commands, {.to_clip = wanted.to_clip, .viewpoint = {toward_sun, 0}}, {.depth = &canvas_});
    queue.stamp(commands);
  }));
  drawn_ = wanted;
  return queue.laps()[0];
}

}  // namespace brickyard::preview
