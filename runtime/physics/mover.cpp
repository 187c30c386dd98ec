#include "runtime/physics/mover.hpp"

#include <glm/gtc/quaternion.hpp>

#include "runtime/physics/simulation.hpp"

namespace brickyard::physics {
namespace {

constexpr double speed_limit = 50, spin_limit = 30;
/// The impulse of a bullet for each unit of power that a piece absorbs, in N·s, and the most speed that it gives.
constexpr double shot_impulse = 0.05, shot_speed = 5;
/// The impulse of a blast on a square metre, for the root of its power there, and the most speed that it gives.
constexpr double blast_impulse = 150, blast_speed = 10;
/// A young piece is at rest when no point of it has strayed farther than this, in metres, for so many ticks.
constexpr double calm_distance = 0.01, calm_distance_limit = 0.15;
constexpr int calm_ticks_needed = 30;
/// A young piece that is faster, in m/s, wakes those that it touches.
constexpr double rousing_speed = 0.4, rousing_speed_limit = 6;

double leniency(double age) { return 1 + age * age / 8; }

glm::dvec3 at_most(glm::dvec3 vector, double length) {
  return glm::length(vector) > length ? glm::normalize(vector) * length : vector;
}

void give_impulse(Mover& mover, glm::dvec3 point, glm::dvec3 impulse, double most_speed, double voxel_size) {
  const MassProperties& body = mover.debris->body;
  if (body.mass <= 0) return;
  impulse = at_most(impulse, body.mass * most_speed);
  const glm::dmat3& axes = mover.motion.pose.axes;
  const glm::dvec3 spin = axes * (glm::inverse(body.inertia) * (glm::cross(point - mover.centre(), impulse) * axes));
  mover.motion.velocity += impulse / body.mass;
  mover.motion.spin += at_most(spin, most_speed / mover.radius(voxel_size));
}

std::optional<glm::dvec3> heart_of(const Debris& debris, double voxel_size) {
  const VoxelBox middle = voxels_of(VoxelCoord::of(glm::floor(debris.body.centre / voxel_size)));
  std::optional<glm::dvec3> heart;
  for (int distance = 0; distance < 4 && !heart; ++distance) {
    middle.grown(distance).for_each([&](VoxelCoord at) {
      if (debris.solid(at)) heart = (glm::dvec3(at.vec()) + 0.5) * voxel_size;
    });
  }
  return heart;
}

}  // namespace

double Mover::radius(double voxel_size) const {
  const Extents own = Pose().around(debris->bounds, voxel_size);
  return glm::length(glm::max(own.high - debris->body.centre, debris->body.centre - own.low));
}

double Mover::speed(double voxel_size) const {
  return glm::length(motion.velocity) + glm::length(motion.spin) * radius(voxel_size);
}

bool Mover::rouses(double voxel_size) const {
  return speed(voxel_size) > std::min(rousing_speed * leniency(age), rousing_speed_limit);
}

Pose Mover::between(double share) const {
  if (share >= 1 || previous == motion.pose) return motion.pose;
  const glm::dmat3 axes = glm::mat3_cast(
      glm::normalize(glm::slerp(glm::quat_cast(previous.axes), glm::quat_cast(motion.pose.axes), share)));
  const glm::dvec3 own = debris->body.centre;
  return {axes, glm::mix(previous.to_world(own), centre(), share) - axes * own};
}

void Mover::push(const Shot& shot, const Strike& strike, double voxel_size) {
  const glm::dvec3 entry = motion.pose.to_world((glm::dvec3(strike.entry.vec()) + 0.5) * voxel_size);
  const double share = static_cast<double>(debris->voxels) / static_cast<double>(strike.before->voxels);
  const double impulse = shot_impulse * share * static_cast<double>(strike.absorbed) / power_unit;
  give_impulse(*this, entry, glm::normalize(glm::dvec3(shot.direction)) * impulse, shot_speed, voxel_size);
}

void Mover::push(const Blast& blast, double voxel_size) {
  const double metres = voxel_size / points_per_voxel, reach = blast.radius * metres;
  const glm::dvec3 origin = glm::dvec3(blast.at.vec()) * metres;
  const Extents own = Pose().around(debris->bounds, voxel_size);
  const glm::dvec3 nearest = motion.pose.to_world(glm::clamp(motion.pose.to_piece(origin), own.low, own.high));
  const glm::dvec3 point = (nearest + centre()) / 2.0;
  if (glm::distance(nearest, origin) >= reach || point == origin) return;
  const double power = static_cast<double>(blast.power) / power_unit * (1 - glm::distance(nearest, origin) / reach);
  const double width = std::min(std::cbrt(static_cast<double>(debris->voxels)) * voxel_size, reach);
  const double impulse = blast_impulse * std::sqrt(power) * width * width;
  give_impulse(*this, point, glm::normalize(point - origin) * impulse, blast_speed, voxel_size);
}

void Mover::limit_speed(double voxel_size) {
  motion.velocity = at_most(motion.velocity, speed_limit);
  motion.spin = at_most(motion.spin, std::min(spin_limit, speed_limit / radius(voxel_size)));
}

void Mover::make_shape(const Catalog& catalog, std::uint64_t version) {
  shape = {.version = version, .voxels = debris->voxels, .heart = heart_of(*debris, catalog.voxel_size)};
  for (const ConvexPart& part : collider_of(*debris, catalog.materials)) shape->parts.push_back(Polytope::of(part));
}

bool Mover::comes_to_rest(double voxel_size) {
  age += 1.0 / Simulation::ticks_per_second;
  const Pose change{motion.pose.axes - calm_pose.axes, motion.pose.position - calm_pose.position};
  const Extents strayed = change.around(debris->bounds, voxel_size);
  const double allowed = std::min(calm_distance * leniency(age), calm_distance_limit);
  if (glm::length(glm::max(strayed.high, -strayed.low)) > allowed) {
    calm_pose = motion.pose;
    calm_ticks = 0;
  }
  return ++calm_ticks >= calm_ticks_needed;
}

void Mover::set_rest(Rest rest) {
  motion.rest = rest;
  slept = calm_ticks = 0;
  if (awake()) return;
  motion.velocity = motion.spin = glm::dvec3(0);
  active = false;
}

}  // namespace brickyard::physics
