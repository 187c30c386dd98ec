#pragma once

#include <vector>

#include "editor/play/arsenal.hpp"
#include "runtime/debris/burst.hpp"
#include "runtime/preview/camera.hpp"

namespace brickyard::editor {

/// A burst, and the time of the run at which it happened.
struct TimedBurst {
  double time = 0;
  Burst burst;
};

/// One moment of a run, for another thread to draw.
struct PlayScene {
  preview::Camera camera;
  double time = 0;  ///< Seconds since the last reset.
  std::uint64_t resets = 0;
  Grid world;
  std::uint64_t world_revision = 0;
  double floor = 0;  ///< The height of the endless floor under the level.
  std::vector<PosedPiece> pieces;
  std::vector<Explosive> explosives;
  std::vector<Light> lights;  ///< Those of the level that are lit, where they are now.
  std::vector<Light> flashes;
  std::vector<TimedBurst> bursts;  ///< Since the scene before.
};

}  // namespace brickyard::editor
