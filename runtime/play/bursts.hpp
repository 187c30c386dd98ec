#pragma once

#include "formats/scenario/scenario.hpp"
#include "runtime/physics/simulation.hpp"
#include "runtime/preview/burst.hpp"

namespace brickyard {

/// The chips of all that one call of a simulation removed. `cause` is the step that it carried out, if any.
[[nodiscard]] preview::Burst burst_of(const SimulationEvents& events, const Step* cause);

}  // namespace brickyard
