#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "bake/scene/finding.hpp"
#include "formats/package/package.hpp"

namespace brickyard::cli {

/// A picture of a level, with the places of findings in it.
struct Snapshot {
  struct Pin {
    std::size_t finding = 0;
    glm::dvec2 place{0};  ///< From 0 to 1, from the top left.
  };

  Bytes jpeg;
  std::vector<Pin> pins;
  std::optional<std::size_t> close_up_of;  ///< A finding.
};

/// The level from two sides, and the first few findings from near. The error says why there can be none.
[[nodiscard]] Result<std::vector<Snapshot>> take_snapshots(std::shared_ptr<const Package> package,
                                                           std::span<const Finding> findings);

}  // namespace brickyard::cli
