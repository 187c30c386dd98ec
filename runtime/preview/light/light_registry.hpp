#pragma once

#include <span>
#include <vector>

#include "formats/package/catalog.hpp"
#include "runtime/preview/frame_space.hpp"

namespace brickyard::preview {

/// All of a level's lights, of which a frame takes the sun and a budget of others.
class LightRegistry {
 public:
  /// With no sun among them, an afternoon sun shines.
  void set(std::span<const Light> lights);

  [[nodiscard]] layout::LampRecord sun() const;
  /// The lights that reach into the frustum, brightest at the eye first. `eye` is in frame space.
  [[nodiscard]] std::vector<layout::LampRecord> choose(std::size_t budget, const FrameSpace& space, glm::vec3 eye,
                                                       const Frustum& frustum) const;

 private:
  std::optional<Light> sun_;
  std::vector<Light> lamps_;
};

}  // namespace brickyard::preview
