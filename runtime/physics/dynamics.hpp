#pragma once

#include <memory>
#include <span>
#include <vector>

#include "runtime/physics/box_contacts.hpp"

namespace brickyard::physics {

/// One piece, for one tick.
struct Participant {
  const Debris* debris = nullptr;
  std::span<const Polytope> parts;
  std::uint64_t parts_version = 0;     ///< It stands for these parts, which keep their body from tick to tick.
  Motion* motion = nullptr;            ///< A piece that is not awake stands still.
  std::vector<WorldContact> contacts;  ///< With the world.
};

/// Two participants that touch, by their places in the list.
using Touching = std::pair<std::size_t, std::size_t>;

/// Bullet, which moves the pieces and keeps them out of each other. It knows the world by its contacts alone.
class Dynamics {
 public:
  Dynamics(double voxel_size, glm::dvec3 gravity);
  ~Dynamics();

  /// Changes the motions. It keeps the bodies of these participants for the next tick, and no others.
  std::vector<Touching> advance(std::span<const Participant> participants, double seconds);

 private:
  class Engine;
  std::unique_ptr<Engine> engine_;
};

}  // namespace brickyard::physics
