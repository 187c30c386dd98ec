#pragma once

#include "runtime/damage/crack_stamps.hpp"
#include "runtime/damage/demolition.hpp"
#include "runtime/damage/strengths.hpp"

namespace brickyard {

/// Removes the voxels that a shot has the power for, damages the one that stops it, and cracks the surface wherever
/// it goes in or comes out.
void shoot(Demolition& demolition, const Shot& shot, const Strengths& strengths, const CrackStamps& stamps);

}  // namespace brickyard
