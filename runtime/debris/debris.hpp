#pragma once

#include <memory>

#include "runtime/debris/debris_id.hpp"
#include "runtime/debris/mass.hpp"

namespace brickyard {

/// A face-connected piece that lost its support and left the world.
struct Debris {
  DebrisId id{};
  Grid grid;  ///< Its voxels, with their veneers and damage, at the coordinates that they had in the world.
  std::uint64_t voxels = 0;
  MassProperties body;
  std::size_t memory_bytes = 0;
};

/// `grid` holds voxels, all of them resident, and its bounds are tight.
[[nodiscard]] std::shared_ptr<const Debris> make_debris(DebrisId id, Grid grid, const Catalog& catalog);

}  // namespace brickyard
