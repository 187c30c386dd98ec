#pragma once

#include <memory>
#include <vector>

#include "runtime/debris/debris.hpp"
#include "runtime/world/ledger.hpp"

namespace brickyard {

/// All that a package and some commands lead to, whatever is resident. A copy is cheap and shares the voxels.
struct WorldState {
  explicit WorldState(std::shared_ptr<const Package> package, std::shared_ptr<Swap> swap = temporary_swap())
      : ledger(std::move(package), std::move(swap)) {}

  Ledger ledger;
  std::vector<std::shared_ptr<const Debris>> debris;  ///< In order of id.
  std::uint64_t commands = 0;                         ///< How many were applied, or failed.
  std::uint64_t debris_made = 0;
};

}  // namespace brickyard
