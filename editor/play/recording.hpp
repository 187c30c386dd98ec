#pragma once

#include <vector>

#include "formats/scenario/scenario.hpp"
#include "runtime/world/world.hpp"

namespace brickyard::editor {

/// A box that must end up empty or solid.
struct Expectation {
  ExpectStep step;
  bool holds = true;
};

/// What was done to a level since its last reset, and what is expected of it.
class Recording {
 public:
  /// A shot or a blast.
  void add(const Step& step);
  void add_tick();
  /// Keeps the expectations, for another try.
  void forget_steps();

  /// The box holds voxels' centres.
  void expect(const VoxelBox& box, bool solid, double voxel_size);
  void forget_last_expectation();
  /// Notes which expectations hold.
  void judge(const WorldState& state);

  [[nodiscard]] const std::vector<Expectation>& expectations() const { return expectations_; }
  /// How many shots and blasts.
  [[nodiscard]] std::size_t actions() const { return actions_; }
  /// The steps, and then the expectations.
  [[nodiscard]] std::vector<Step> scenario() const;

 private:
  std::vector<Step> steps_;
  std::vector<Expectation> expectations_;
  std::size_t actions_ = 0;
  int ticks_ = 0;  // Of the wait that is the last step.
};

/// Grows a box by up to `reach` voxels to each side, for as long as what it gains is all solid, or all empty.
[[nodiscard]] VoxelBox grown_while(const Grid& grid, VoxelBox box, bool solid, glm::ivec3 reach);

}  // namespace brickyard::editor
