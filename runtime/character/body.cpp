#include "runtime/character/body.hpp"

namespace brickyard {
namespace {

constexpr glm::dvec3 up(0, 1, 0);
/// A step must be this deep, which keeps a body off ledges and off slopes that are nearly walls.
constexpr double tread = 0.15;
constexpr double widest_sidestep = 0.16, least_spacing = 0.025;
/// The cosine of the widest angle at which a body still means to go into a wall, and not along it.
constexpr double head_on = 0.8;
constexpr int slide_rounds = 4;

glm::dvec3 along_plane(glm::dvec3 vector, glm::dvec3 normal) {
  return vector - normal * std::min(glm::dot(vector, normal), 0.0);
}

/// Of a surface that is no floor or ceiling.
glm::dvec3 levelled(glm::dvec3 normal) { return glm::normalize(glm::dvec3(normal.x, 0, normal.z)); }

}  // namespace

SweepHit CharacterBody::probe(glm::dvec3 motion, glm::dvec3 offset) const {
  const glm::dvec3 half(width / 2, height / 2, width / 2);
  return sweep(*obstacles_, UprightBox{feet + offset + up * half.y, half}, motion);
}

SweepHit CharacterBody::push(glm::dvec3 motion) {
  const SweepHit hit = probe(motion);
  feet += motion * hit.fraction;
  return hit;
}

SweepHit CharacterBody::slide(glm::dvec3 motion, glm::dvec3& velocity) {
  const bool level = motion.y == 0;
  const SweepHit first = push(motion);
  SweepHit hit = first;
  glm::dvec3 last(0);
  for (int round = 1; round < slide_rounds && hit.blocked() && !hit.began_inside; ++round) {
    // Walking into a steep slope must not lift a body, and falling on a gentle one must not move it.
    const bool is_ground = hit.normal.y >= steepest_ground;
    if (is_ground && !level) break;
    const bool is_wall = level && !is_ground && std::abs(hit.normal.y) < 0.99;
    const glm::dvec3 normal = is_wall ? levelled(hit.normal) : hit.normal;
    motion = along_plane(motion * (1 - hit.fraction), normal);
    if (!is_ground) velocity = along_plane(velocity, normal);
    if (const glm::dvec3 crease = glm::cross(normal, last); glm::dot(motion, last) < 0 && crease != glm::dvec3(0)) {
      motion = crease * glm::dot(motion, crease) / glm::dot(crease, crease);
      velocity = crease * glm::dot(velocity, crease) / glm::dot(crease, crease);
    }
    last = normal;
    hit = push(motion);
  }
  return first;
}

double CharacterBody::spacing() const {
  const double voxel = obstacles_->catalog.voxel_size;
  return voxel * std::ceil(least_spacing / voxel);
}

/// The least lift after which the body can go `aside`, and then a tread `ahead`.
std::optional<double> CharacterBody::lift_onto(glm::dvec3 ahead, glm::dvec3 aside, double step_height) const {
  const double apart = spacing(), most = step_height * probe(up * step_height).fraction;
  for (double layer = std::floor(feet.y / apart + touch_depth);; ++layer) {
    const double lift = std::clamp(layer * apart - feet.y, 0.0, most);
    if (!probe(ahead * tread, up * lift + aside).blocked() && !probe(aside, up * lift).blocked()) return lift;
    if (lift == most) return std::nullopt;
  }
}

/// The least sidestep that opens the way. One side of the body then lies on a plane of the grid.
std::optional<glm::dvec3> CharacterBody::way_around(glm::dvec3 ahead, double step_height) const {
  const int axis = std::abs(ahead.x) > std::abs(ahead.z) ? 2 : 0;
  const double apart = spacing();
  std::optional<glm::dvec3> best;
  for (const double sign : {1.0, -1.0}) {
    const double trailing = sign * feet[axis] - width / 2;
    for (double plane = std::floor(trailing / apart + touch_depth) + 1;; ++plane) {
      const double distance = plane * apart - trailing;
      if (distance > (best ? glm::length(*best) : widest_sidestep)) break;
      glm::dvec3 aside(0);
      aside[axis] = sign * distance;
      if (lift_onto(ahead, aside, step_height)) best = aside;
    }
  }
  return best;
}

void CharacterBody::walk(glm::dvec3 motion, double step_height, glm::dvec3& velocity) {
  const glm::dvec3 start = feet, pace = velocity;
  const SweepHit first = slide(motion, velocity);
  if (!first.blocked() || first.began_inside || std::abs(first.normal.y) >= steepest_ground) return;

  // The body may have met a wall first, and a step only while it slid along that.
  const glm::dvec3 ahead = -levelled(first.normal);
  std::optional<double> lift = lift_onto(ahead, glm::dvec3(0), step_height);
  if (const SweepHit next = lift ? SweepHit{} : probe(along_plane(motion, -ahead));
      next.blocked() && !next.began_inside && std::abs(next.normal.y) < steepest_ground) {
    lift = lift_onto(-levelled(next.normal), glm::dvec3(0), step_height);
  }
  if (lift) {
    CharacterBody climber(*obstacles_, start, width, height);
    glm::dvec3 kept = pace;
    climber.push(up * (feet.y + *lift - start.y));
    climber.slide(motion, kept);
    const SweepHit landing = climber.push(up * (start.y - climber.feet.y));
    const bool stands = !landing.blocked() || landing.normal.y >= steepest_ground;
    if (stands && glm::dot(climber.feet - feet, motion) > 0) {
      feet = climber.feet;
      velocity = kept;
    }
  } else if (glm::dot(ahead, glm::normalize(motion)) > head_on) {
    const std::optional<glm::dvec3> aside = way_around(ahead, step_height);
    if (!aside) return;
    push(*aside * std::min(glm::length(motion) / glm::length(*aside), 1.0));
    velocity = pace;
  }
}

void CharacterBody::stretch_to(double wanted) {
  height = wanted <= height ? wanted : glm::mix(height, wanted, probe(up * (wanted - height)).fraction);
}

/// No step is longer than the body is wide, so none takes it through a wall.
bool CharacterBody::step_out() {
  constexpr std::array<glm::dvec3, 10> ways = {{{0, 1, 0},
                                                {1, 0, 0},
                                                {-1, 0, 0},
                                                {0, 0, 1},
                                                {0, 0, -1},
                                                {1, 0, 1},
                                                {-1, 0, 1},
                                                {1, 0, -1},
                                                {-1, 0, -1},
                                                {0, -1, 0}}};
  for (const double share : {1 / 64.0, 1 / 16.0, 0.125, 0.25, 0.5, 0.75, 1.0}) {
    for (const glm::dvec3& way : ways) {
      const glm::dvec3 step = way * share * std::min(width, height);
      if (!fits(step)) continue;
      feet += step;
      push(-step);
      return true;
    }
  }
  return false;
}

void CharacterBody::break_free(double least_height) {
  if (step_out()) return;
  height = std::min(height, least_height);
  if (fits(glm::dvec3(0)) || step_out()) return;
  double rise = height;
  while (!fits(up * rise)) rise += std::max(height / 4, rise / 64);
  feet.y += rise;
  push(-up * rise);
}

}  // namespace brickyard
