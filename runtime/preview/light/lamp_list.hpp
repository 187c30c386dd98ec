#pragma once

#include "runtime/preview/light/light_registry.hpp"

namespace brickyard::preview {

/// A frame's lamps, with their counts and the sun noted in it. First come up to `budget` that reach into its view. For
/// indirect light, more follow from all around the eye: those must not come and go as the camera turns.
[[nodiscard]] std::vector<layout::LampRecord> list_lamps(const LightRegistry& lights, std::size_t budget,
                                                         const FrameSpace& space, layout::FrameRecord& frame);

/// It changes with any light, and not with the camera.
[[nodiscard]] std::uint64_t hash_of(const LightRegistry& lights);

}  // namespace brickyard::preview
