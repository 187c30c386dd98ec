#pragma once

#include "formats/package/catalog.hpp"
#include "runtime/preview/gpu/queue.hpp"

namespace brickyard::preview {

/// A catalog's optical values and textures, on the GPU.
struct MaterialRecords {
  Buffer materials;  ///< The catalog's, and then the floor's.
  Buffer texels;     ///< Each texture's mean, and then the textures.
  std::uint32_t textures = 0, texture_edge = 1;

  [[nodiscard]] Result<> upload(Queue& queue, const Catalog& catalog);
};

}  // namespace brickyard::preview
