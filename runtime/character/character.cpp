#include "runtime/character/character.hpp"

namespace brickyard {
namespace {

constexpr double longest_step = 1.0 / 60, longest_move = 1;
/// The eye closes its gap at this rate a second.
constexpr double eye_rate = 14;
constexpr double eye_share = 0.93, eye_radius = 0.04;
constexpr double rounding = 1e-6;

}  // namespace

UprightBox Character::box() const {
  const glm::dvec3 half = glm::dvec3(settings_.width, height_, settings_.width) / 2.0;
  return {feet_ + glm::dvec3(0, half.y, 0), half};
}

double Character::eye_height() const { return std::min(height_ * eye_share, height_ - 3 * eye_radius); }

void Character::move(const Obstacles& obstacles, const CharacterInput& input, double seconds) {
  if (!(seconds > 0)) return;
  seconds = std::min(seconds, longest_move);
  const int steps = static_cast<int>(std::ceil(seconds / longest_step * (1 - rounding)));
  for (int done = 0; done < steps; ++done) step(obstacles, input, seconds / steps);
}

void Character::step(const Obstacles& obstacles, const CharacterInput& input, double seconds) {
  CharacterBody body(obstacles, feet_, settings_.width, height_);
  const SweepHit here = body.probe(glm::dvec3(0));
  if (here.outcome == RayOutcome::not_resident) return;
  if (here.blocked()) body.break_free(settings_.crawl_height);
  if (!input.crouch) body.stretch_to(settings_.height);
  take_stance(body, input);
  accelerate(input, seconds);

  const bool low = stance_ != Stance::standing;
  if (low) body.stretch_to(settings_.crawl_height);
  glm::dvec3 pace(velocity_.x, 0, velocity_.z);
  if (pace != glm::dvec3(0)) body.walk(pace * seconds, velocity_.y <= 0 ? settings_.step_height : 0, pace);
  velocity_ = {pace.x, velocity_.y, pace.z};
  if (low) body.stretch_to(settings_.crouch_height);
  fall(body, seconds);

  feet_ = body.feet;
  height_ = body.height;
  follow_with_eye(obstacles, seconds);
}

void Character::take_stance(const CharacterBody& body, const CharacterInput& input) {
  const double speed = std::hypot(velocity_.x, velocity_.z);
  const bool sprints = speed > glm::mix(settings_.walk_speed, settings_.sprint_speed, 0.5);
  if (!input.crouch) {
    stance_ = body.height < settings_.height - rounding ? Stance::crouching : Stance::standing;
  } else if (stance_ == Stance::standing && grounded_ && sprints) {
    stance_ = Stance::sliding;
    velocity_ *= settings_.slide_speed / speed;
  } else if (stance_ != Stance::sliding || speed <= settings_.crouch_speed) {
    stance_ = Stance::crouching;
  }
}

void Character::accelerate(const CharacterInput& input, double seconds) {
  const double length = glm::length(input.heading);
  const glm::dvec2 heading = std::isfinite(length) ? input.heading / std::max(length, 1.0) : glm::dvec2(0);
  const double speed = stance_ == Stance::crouching ? settings_.crouch_speed
                       : input.sprint               ? settings_.sprint_speed
                                                    : settings_.walk_speed;
  const bool slides = stance_ == Stance::sliding;
  const double rate = slides ? settings_.slide_drag : grounded_ ? settings_.acceleration : settings_.air_acceleration;
  const glm::dvec2 change = (slides ? glm::dvec2(0) : heading * speed) - glm::dvec2(velocity_.x, velocity_.z);
  const double share = rate * seconds / std::max(glm::length(change), rate * seconds);
  velocity_ += glm::dvec3(change.x, 0, change.y) * share;
  if (input.jump && grounded_) {
    velocity_.y = std::sqrt(2 * settings_.gravity * settings_.jump_height);
    grounded_ = false;
  }
}

void Character::fall(CharacterBody& body, double seconds) {
  // A walker keeps to the ground down steps and slopes.
  const glm::dvec3 step_down(0, -settings_.step_height, 0);
  SweepHit ground = grounded_ ? body.probe(step_down) : SweepHit{};
  bool wedged = false;
  if (ground.normal.y >= CharacterBody::steepest_ground) {
    body.feet += step_down * ground.fraction;
  } else {
    const double level = body.feet.y, before = velocity_.y;
    glm::dvec3 sinking(0, std::max(before - settings_.gravity * seconds, -settings_.fall_speed), 0);
    const double drop = (before + sinking.y) / 2 * seconds;
    ground = body.slide({0, drop, 0}, sinking);
    velocity_.y = sinking.y;
    wedged = drop < 0 && ground.blocked() && level - body.feet.y < -drop / 100;
  }
  grounded_ = ground.normal.y >= CharacterBody::steepest_ground || wedged;
  if (grounded_) velocity_.y = 0;
  underfoot_ = grounded_ ? ground.surface(body.obstacles()) : std::nullopt;
}

void Character::follow_with_eye(const Obstacles& obstacles, double seconds) {
  const double wanted = feet_.y + eye_height();
  eye_level_ = glm::mix(wanted, eye_level_ + velocity_.y * seconds, std::exp(-eye_rate * seconds));
  eye_level_ = std::max(eye_level_, feet_.y + eye_radius);
  if (eye_level_ <= wanted) return;
  const UprightBox eye{{feet_.x, wanted, feet_.z}, glm::dvec3(eye_radius)};
  eye_level_ = glm::mix(wanted, eye_level_, sweep(obstacles, eye, {0, eye_level_ - wanted, 0}).fraction);
}

}  // namespace brickyard
