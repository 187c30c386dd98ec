#pragma once

#include "formats/scenario/scenario.hpp"
#include "runtime/debris/burst.hpp"
#include "runtime/physics/simulation.hpp"

namespace brickyard {

/// The chips of all that one call of a simulation removed. `cause` is the step that it carried out, if any.
[[nodiscard]] Burst burst_of(const SimulationEvents& events, const Step* cause);

}  // namespace brickyard
