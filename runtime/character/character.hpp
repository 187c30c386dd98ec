#pragma once

#include "runtime/character/body.hpp"

namespace brickyard {

/// Lengths are metres and times seconds. All are finite and above zero.
struct CharacterSettings {
  double width = 0.4, height = 1.75;
  double crouch_height = 1;
  double crawl_height = 0.4;  ///< A crouching character ducks this low where it must, as in a duct.
  double step_height = 0.4, jump_height = 1.05;
  double walk_speed = 3.2, sprint_speed = 6, crouch_speed = 1.6;
  double slide_speed = 7.5, slide_drag = 6;  ///< A slide starts this fast, and loses so much speed a second.
  double acceleration = 40, air_acceleration = 10;
  double gravity = 16, fall_speed = 55;
};

/// What is held down.
struct CharacterInput {
  glm::dvec2 heading{0};  ///< Along the world's x and z. A length of one, or more, is full speed.
  bool sprint = false;
  bool crouch = false;  ///< At a sprint, it starts a slide.
  bool jump = false;
};

enum class Stance : std::uint8_t { standing, crouching, sliding };

/// A box that walks among voxels, with no physics engine. It is a plain value: copy it to predict or to roll back.
///
///     Character character({4, 0, 9});
///     character.move({world.catalog(), world.grid()}, {.heading = {0, -1}}, seconds);
class Character {
 public:
  /// `feet` is the middle of its underside.
  explicit Character(glm::dvec3 feet, const CharacterSettings& settings = {})
      : settings_(settings), feet_(feet), height_(settings.height), eye_level_(feet.y + eye_height()) {}

  /// Afterwards it is inside no voxel: one that has come into it moves it out. Within a chunk that is not resident it
  /// waits. A call covers one second at most.
  void move(const Obstacles& obstacles, const CharacterInput& input, double seconds);
  /// Puts it in the air at a place, as a teleport or a push does. It keeps its stance.
  void place(glm::dvec3 feet, glm::dvec3 velocity) {
    eye_level_ += feet.y - feet_.y;
    feet_ = feet;
    velocity_ = velocity;
    grounded_ = false;
    underfoot_.reset();
  }

  [[nodiscard]] const CharacterSettings& settings() const { return settings_; }
  [[nodiscard]] glm::dvec3 feet() const { return feet_; }
  [[nodiscard]] glm::dvec3 velocity() const { return velocity_; }
  [[nodiscard]] UprightBox box() const;
  /// For a camera. It glides over steps and into a crouch, and stays below the ceiling.
  [[nodiscard]] glm::dvec3 eye() const { return {feet_.x, eye_level_, feet_.z}; }
  /// It crouches for as long as there is no room to stand.
  [[nodiscard]] Stance stance() const { return stance_; }
  [[nodiscard]] bool grounded() const { return grounded_; }
  /// Nothing unless it stands on a resident voxel.
  [[nodiscard]] const std::optional<HitSurface>& underfoot() const { return underfoot_; }

 private:
  [[nodiscard]] double eye_height() const;
  void step(const Obstacles& obstacles, const CharacterInput& input, double seconds);
  void take_stance(const CharacterBody& body, const CharacterInput& input);
  void accelerate(const CharacterInput& input, double seconds);
  void fall(CharacterBody& body, double seconds);
  void follow_with_eye(const Obstacles& obstacles, double seconds);

  CharacterSettings settings_;
  glm::dvec3 feet_, velocity_{0};
  double height_, eye_level_;
  Stance stance_ = Stance::standing;
  bool grounded_ = false;
  std::optional<HitSurface> underfoot_;
};

}  // namespace brickyard
