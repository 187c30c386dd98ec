#include "editor/play/recording.hpp"

#include "editor/document/arrange.hpp"
#include "runtime/physics/simulation.hpp"
#include "runtime/play/verdict.hpp"

namespace brickyard::editor {

void Recording::add(const Step& step) {
  steps_.push_back(step);
  ++actions_;
  ticks_ = 0;
}

void Recording::add_tick() {
  constexpr int longest_wait = 60 * Simulation::ticks_per_second;
  if (ticks_ == 0) steps_.emplace_back(WaitStep{});
  std::get<WaitStep>(steps_.back()).seconds = tidy(static_cast<double>(++ticks_) / Simulation::ticks_per_second);
  ticks_ %= longest_wait;
}

void Recording::forget_steps() {
  steps_.clear();
  actions_ = 0;
  ticks_ = 0;
}

void Recording::expect(const VoxelBox& box, bool solid, double voxel_size) {
  expectations_.push_back(
      {{tidy(glm::dvec3(box.min.vec()) * voxel_size), tidy(glm::dvec3(box.size()) * voxel_size), solid}});
}

void Recording::forget_last_expectation() {
  if (!expectations_.empty()) expectations_.pop_back();
}

void Recording::judge(const WorldState& state) {
  for (Expectation& expectation : expectations_) {
    const Result<Verdict> verdict = verdict_on(expectation.step, state.ledger);
    expectation.holds = verdict && verdict->ok;
  }
}

std::vector<Step> Recording::scenario() const {
  std::vector<Step> steps = steps_;
  for (const Expectation& expectation : expectations_) steps.emplace_back(expectation.step);
  return steps;
}

VoxelBox grown_while(const Grid& grid, VoxelBox box, bool solid, glm::ivec3 reach) {
  for (int round = 0; round < std::max({reach.x, reach.y, reach.z}); ++round) {
    for (const Face face : all_faces) {
      const int axis = axis_of(face);
      VoxelBox layer = box;
      layer.min[axis] = is_positive(face) ? box.max[axis] : box.min[axis] - 1;
      layer.max[axis] = layer.min[axis] + 1;
      bool alike = round < reach[axis];
      layer.for_each([&](VoxelCoord at) { alike = alike && grid.voxel(at).has_value() == solid; });
      if (alike) box = box.united(layer);
    }
  }
  return box;
}

}  // namespace brickyard::editor
