#pragma once

#include <functional>

#include "bake/compose/bake.hpp"
#include "bake/compose/stores.hpp"

namespace brickyard {

using TakeOutcome = std::function<Result<>(const Plan::Job&, ChunkOutcome)>;

/// The bake's second stage, for some of a plan's jobs in their order. Chunks are baked in any order and given to `take`
/// in that one, and only a few are in memory at a time; with a store, a region's.
[[nodiscard]] Result<ChunkCounts> bake_chunks(const Plan& plan, Jobs jobs, const TakeOutcome& take,
                                              const BakeProgress& progress, ChunkStore* store);

/// The first job, and those after it that are in its region.
[[nodiscard]] Jobs first_region_of(Jobs jobs);

}  // namespace brickyard
