#pragma once

#include "formats/scenario/scenario.hpp"
#include "runtime/world/ledger.hpp"

namespace brickyard {

struct Verdict {
  bool ok = false;
  std::uint64_t solid = 0;  ///< How many voxels the box holds.
};

/// It reads the chunks of the box, resident or not.
[[nodiscard]] Result<Verdict> verdict_on(const ExpectStep& step, const Ledger& ledger);

}  // namespace brickyard
