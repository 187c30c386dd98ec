#pragma once

#include <functional>
#include <string>

#include "bake/compose/plan.hpp"
#include "bake/lint/floating.hpp"

namespace brickyard {

/// A level as baked and linked, before anything is done about its floating pieces.
struct Evidence {
  const Plan& plan;
  BakedChunks chunks;
  const FloatingPieces& floating;
  Totals totals;
  /// Whether a placement left its mark on any chunk.
  std::function<bool(std::size_t step)> has_effect;

  [[nodiscard]] const Scene& scene() const { return *plan.scene; }
};

}  // namespace brickyard
