#pragma once

#include "runtime/preview/renderer.hpp"
#include "runtime/world/ledger.hpp"

namespace brickyard::preview {

/// Gives the renderer a whole world, whose catalog it has, to be seen from `eye`, in metres. Each time the chunks in
/// memory pass `bytes`, the farther half is dropped, and only the rays path still shows those, coarsely.
[[nodiscard]] Result<> show_voxels(Renderer& renderer, const Ledger& ledger, glm::dvec3 eye,
                                   std::size_t bytes = std::size_t{1} << 30);
/// The same with its catalog, which starts the light anew.
[[nodiscard]] Result<> show_ledger(Renderer& renderer, const Ledger& ledger, glm::dvec3 eye,
                                   std::size_t bytes = std::size_t{1} << 30);

}  // namespace brickyard::preview
