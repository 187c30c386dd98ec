#include "runtime/play/commands.hpp"

#include <cmath>

#include "runtime/world/metres.hpp"

namespace brickyard {

Result<Command> command_of(const ShootStep& step, double voxel_size) {
  BY_TRY(Shot shot, Metres(voxel_size).shot(step.from, step.direction, step.power));
  shot.seed = step.seed.value_or(shot.seed);
  if (step.range) shot.range = static_cast<int>(std::min<double>(std::round(*step.range / voxel_size), shot.range));
  return shot;
}

Result<Command> command_of(const BlastStep& step, double voxel_size) {
  BY_TRY(Blast blast, Metres(voxel_size).blast(step.at, step.radius, step.power));
  blast.seed = step.seed.value_or(blast.seed);
  return blast;
}

}  // namespace brickyard
