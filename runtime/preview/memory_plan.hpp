#pragma once

#include <cstddef>
#include <optional>

#include <glm/glm.hpp>

namespace brickyard::preview {

inline constexpr std::size_t least_heap_bytes = std::size_t{64} << 10, most_heap_bytes = std::size_t{2} << 30;

/// How a renderer shares out its device's memory, so that a small GPU shows less and does not fail.
struct MemoryPlan {
  bool has_probes = false;     ///< Whether the probes of indirect light leave half of it for the rest.
  std::size_t heap_bytes = 0;  ///< For bricks, and as many again for meshes.
  std::size_t pixels = 0;      ///< Of a lit picture.

  /// Unless the user has a `heap_budget`, each heap gets a quarter of what the probes leave.
  [[nodiscard]] static MemoryPlan of(std::size_t device_bytes, std::optional<std::size_t> heap_budget);
  /// The size itself, or the largest of its shape that is within `pixels` and the limits of a picture.
  [[nodiscard]] glm::ivec2 fit(glm::ivec2 size) const;
};

}  // namespace brickyard::preview
