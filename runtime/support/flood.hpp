#pragma once

#include <span>
#include <vector>

#include "runtime/support/graph.hpp"

namespace brickyard {

/// The connected sets of nodes that hold one of `seeds` and no anchor, each in order.
///
/// A front spreads from each seed in turn, lowest chunks first, so that a small piece is found at its own cost and the
/// ground is found soon. `one_is_anchored` promises that some seed reaches an anchor, which spares the last front its
/// search when all others came to nothing.
[[nodiscard]] std::vector<std::vector<GraphNode>> find_unanchored(SupportGraph& graph, std::span<const GraphNode> seeds,
                                                                  bool one_is_anchored);

}  // namespace brickyard
