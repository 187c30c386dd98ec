#pragma once

#include "runtime/character/sweep.hpp"

namespace brickyard {

/// A character's box among obstacles, and the ways in which it gets past them. Lengths are metres. Each move of a body
/// that is inside nothing leaves it inside nothing.
class CharacterBody {
 public:
  /// The least `y` of the normal of a surface to stand on: 50 degrees.
  static constexpr double steepest_ground = 0.64;

  CharacterBody(const Obstacles& obstacles, glm::dvec3 its_feet, double its_width, double its_height)
      : feet(its_feet), width(its_width), height(its_height), obstacles_(&obstacles) {}

  glm::dvec3 feet;  ///< The middle of its underside.
  double width, height;

  [[nodiscard]] const Obstacles& obstacles() const { return *obstacles_; }
  /// What a motion would meet, from a place `offset` away.
  [[nodiscard]] SweepHit probe(glm::dvec3 motion, glm::dvec3 offset = glm::dvec3(0)) const;
  /// Goes straight until something stops it.
  SweepHit push(glm::dvec3 motion);
  /// Goes on along what it meets, and takes from `velocity` what runs into that. Returns the first thing met.
  SweepHit slide(glm::dvec3 motion, glm::dvec3& velocity);
  /// Slides level, but climbs what is up to `step_height` high, and sidesteps into an opening that it nearly faces.
  void walk(glm::dvec3 motion, double step_height, glm::dvec3& velocity);
  /// Takes this height, or as much of it as there is room for.
  void stretch_to(double wanted);
  /// Leaves whatever it is inside of: by a step, or else by ducking to `least_height`, or else upward.
  void break_free(double least_height);

 private:
  /// Offsets are tried at this spacing, which is whole voxels.
  [[nodiscard]] double spacing() const;
  [[nodiscard]] bool fits(glm::dvec3 offset) const { return !probe(glm::dvec3(0), offset).blocked(); }
  [[nodiscard]] std::optional<double> lift_onto(glm::dvec3 ahead, glm::dvec3 aside, double step_height) const;
  [[nodiscard]] std::optional<glm::dvec3> way_around(glm::dvec3 ahead, double step_height) const;
  bool step_out();

  const Obstacles* obstacles_;
};

}  // namespace brickyard
