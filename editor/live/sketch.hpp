#pragma once

#include <optional>

#include "bake/compose/plan.hpp"
#include "bake/scene/load.hpp"
#include "editor/document/outline.hpp"

namespace brickyard::editor {

/// One state of a level, as it is to be shown.
struct ShownLevel {
  std::shared_ptr<const Outline> outline;
  std::filesystem::path path;
  Ids hidden;  ///< With all that follows them.
};

/// Of a scene, only what decides its voxels, and its `light_entries`.
struct Sketch {
  Scene scene;
  Origins origins;  ///< Of the placements that were taken over.
};

/// Makes the scene of `after` from that of `before`, unfolding only the objects that differ. It gives nothing where an
/// edit may reach further: one of the settings, of a light, of a style or of what that covers, or one that needs a
/// material which the scene lacks. Nor does it notice a file that has changed, so a whole unfolding must follow it.
[[nodiscard]] std::optional<Sketch> sketch_edit(const ShownLevel& before, const Scene& scene, const ShownLevel& after,
                                                SceneLoader& loader);

}  // namespace brickyard::editor
