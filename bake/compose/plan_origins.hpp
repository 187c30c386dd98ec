#pragma once

#include "bake/compose/plan.hpp"

namespace brickyard {

[[nodiscard]] inline Hash hash_words(std::span<const std::uint64_t> words) {
  return hash_of({reinterpret_cast<const std::uint8_t*>(words.data()), words.size_bytes()});
}

/// Adds to the known origins those that can be found by comparing the other placements.
[[nodiscard]] Origins find_origins(const Plan& last, const Scene& scene, Origins known);

}  // namespace brickyard
