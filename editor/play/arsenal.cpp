#include "editor/play/arsenal.hpp"

#include <numbers>

#include "editor/document/arrange.hpp"

namespace brickyard::editor {
namespace {

constexpr glm::dvec3 world_up(0, 1, 0);
constexpr double throw_seconds = 0.35;
/// Of a grenade or a charge, in metres.
constexpr double girth = 0.04;

Capsule ball_at(glm::dvec3 centre) { return {centre, centre, girth}; }

/// A grenade that something has come down on stays where it is.
void tumble(Explosive& grenade, const Obstacles& obstacles, double seconds) {
  constexpr double gravity = 9.81, spring = 0.3, friction = 0.45;
  grenade.velocity.y -= gravity * seconds;
  for (int bounces = 0; bounces < 3 && seconds > 0; ++bounces) {
    const SweepHit hit = sweep(obstacles, ball_at(grenade.pose.position), grenade.velocity * seconds);
    grenade.pose.position += grenade.velocity * seconds * hit.fraction;
    seconds *= 1 - hit.fraction;
    if (hit.began_inside) grenade.velocity = {};
    if (!hit.blocked()) return;
    const double impact = -glm::dot(grenade.velocity, hit.normal);
    const glm::dvec3 along = grenade.velocity + hit.normal * impact;
    const double kept = std::max(1 - friction * impact / (glm::length(along) + 1e-9), 0.0);
    grenade.velocity = along * kept + hit.normal * (impact > 1 ? impact * spring : 0);
  }
}

}  // namespace

std::optional<Pose> Arsenal::place_for_charge(const Obstacles& obstacles, const Sight& aim) const {
  const SweepHit hit = sweep(obstacles, ball_at(aim.origin), aim.direction * reach);
  const std::optional<HitSurface> surface = hit.surface(obstacles);
  if (!surface || hit.began_inside) return std::nullopt;
  glm::dvec3 at = aim.at(reach * hit.fraction);
  const glm::dvec3 level(aim.direction.x, 0, aim.direction.z);
  if (std::abs(hit.normal.y) > 0.9) {
    const glm::dvec3 along = glm::normalize(level);
    return Pose{{glm::cross(along, world_up), along, world_up}, at};
  }
  // The lowest blast just reaches the floor, so that it leaves neither a sill nor a pit.
  constexpr double off_wall = 0.25, rise = 0.75;
  const double middle = weapons_.charge.radius * rise + weapons_.charge.length / 2;
  const glm::dvec3 back = -glm::normalize(level);
  const SweepHit floor = sweep(obstacles, ball_at(at + back * off_wall), -world_up * (2 * middle));
  if (floor.blocked() && !floor.began_inside) at.y += middle - girth - 2 * middle * floor.fraction;
  const glm::dvec3 out = glm::normalize(glm::dvec3(hit.normal.x, 0, hit.normal.z));
  return Pose{{glm::cross(world_up, out), world_up, out}, at};
}

ShootStep Arsenal::bullet(const Sight& aim, double power, double spread) {
  const auto chance = [this] { return noise_.between(0, 9999) / 10000.0; };
  const double off = std::tan(glm::radians(spread / 2)) * std::sqrt(chance()), turn = 2 * std::numbers::pi * chance();
  const glm::dvec3 right = glm::normalize(glm::cross(aim.direction, world_up)), up = glm::cross(right, aim.direction);
  return {tidy(aim.origin), tidy(aim.direction + (right * std::cos(turn) + up * std::sin(turn)) * off), power};
}

double Arsenal::use(const Obstacles& obstacles, const Sight& aim, WeaponKind kind, std::vector<Step>& steps) {
  constexpr double lob = 0.2;
  switch (kind) {
    case WeaponKind::rifle:
      steps.emplace_back(bullet(aim, weapons_.rifle.power, weapons_.rifle.spread));
      return 1 / weapons_.rifle.rate;
    case WeaponKind::shotgun:
      for (int pellet = 0; pellet < weapons_.shotgun.pellets; ++pellet) {
        steps.emplace_back(bullet(aim, weapons_.shotgun.power, weapons_.shotgun.spread));
      }
      return 1 / weapons_.shotgun.rate;
    case WeaponKind::grenade:
      explosives_.push_back({kind,
                             {.position = aim.origin},
                             glm::normalize(aim.direction + world_up * lob) * weapons_.grenade.speed,
                             weapons_.grenade.fuse});
      return throw_seconds;
    case WeaponKind::charge:
      const std::optional<Pose> pose = place_for_charge(obstacles, aim);
      if (pose) explosives_.push_back({.kind = kind, .pose = *pose, .fuse = weapons_.charge.fuse});
      return pose ? throw_seconds : 0;
  }
  return 0;
}

void Arsenal::explode(const Explosive& explosive, std::vector<Step>& steps) const {
  if (explosive.kind == WeaponKind::grenade) {
    steps.emplace_back(BlastStep{tidy(explosive.pose.position), weapons_.grenade.radius, weapons_.grenade.power});
    return;
  }
  // Blasts this close together leave a hole with straight sides.
  constexpr double spacing = 0.6, gaps_limit = 32;
  const BreachingCharge& charge = weapons_.charge;
  const double gaps = std::min(std::ceil(charge.length / (spacing * charge.radius)), gaps_limit);
  for (int blast = 0; blast == 0 || blast <= gaps; ++blast) {
    const double along = blast == 0 ? 0 : blast / gaps;
    steps.emplace_back(
        BlastStep{tidy(explosive.pose.to_world({0, (along - 0.5) * charge.length, 0})), charge.radius, charge.power});
  }
}

std::vector<Step> Arsenal::advance(const Obstacles& obstacles, const Sight& aim, WeaponKind kind, bool trigger,
                                   double seconds) {
  constexpr double rounding = 1e-9;
  std::vector<Step> steps;
  spent_ = spent_ && trigger;
  if (trigger && cooldown_ < seconds - rounding && (kind == WeaponKind::rifle || !spent_)) {
    cooldown_ += use(obstacles, aim, kind, steps);
    spent_ = true;
  }
  cooldown_ = std::max(cooldown_ - seconds, 0.0);
  for (Explosive& explosive : explosives_) {
    if (explosive.kind == WeaponKind::grenade) tumble(explosive, obstacles, seconds);
    explosive.fuse -= seconds;
    if (explosive.fuse <= 0) explode(explosive, steps);
  }
  std::erase_if(explosives_, [](const Explosive& explosive) { return explosive.fuse <= 0; });
  return steps;
}

}  // namespace brickyard::editor
