#include "runtime/c/filtered.hpp"
#include "runtime/c/values.hpp"
#include "runtime/character/character.hpp"

namespace brickyard::c {
namespace {

struct CharacterObject final : Object {
  using Handle = by_character;
  static constexpr HandleKind kind = HandleKind::character;

  explicit CharacterObject(const Character& own) : character(own) {}

  Character character;
};

CharacterSettings settings_of(const by_character_def& def) {
  CharacterSettings settings;
  const auto take = [](double& setting, double asked, const char* name) {
    require(not_negative(asked, name) <= 1000, name, "is past the limit of 1000");
    if (asked != 0) setting = asked;
  };
  take(settings.width, def.width, "width");
  take(settings.height, def.height, "height");
  settings.crouch_height = std::min(settings.crouch_height, settings.height);
  take(settings.crouch_height, def.crouch_height, "crouch_height");
  settings.crawl_height = std::min(settings.crawl_height, settings.crouch_height);
  take(settings.crawl_height, def.crawl_height, "crawl_height");
  require(settings.crouch_height <= settings.height, "crouch_height", "is above `height`");
  require(settings.crawl_height <= settings.crouch_height, "crawl_height", "is above `crouch_height`");
  take(settings.step_height, def.step_height, "step_height");
  take(settings.jump_height, def.jump_height, "jump_height");
  take(settings.walk_speed, def.walk_speed, "walk_speed");
  take(settings.sprint_speed, def.sprint_speed, "sprint_speed");
  take(settings.crouch_speed, def.crouch_speed, "crouch_speed");
  take(settings.slide_speed, def.slide_speed, "slide_speed");
  take(settings.slide_drag, def.slide_drag, "slide_drag");
  take(settings.acceleration, def.acceleration, "acceleration");
  take(settings.air_acceleration, def.air_acceleration, "air_acceleration");
  take(settings.gravity, def.gravity, "gravity");
  take(settings.fall_speed, def.fall_speed, "fall_speed");
  return settings;
}

by_character_pose pose_of(const Character& character) {
  const UprightBox box = character.box();
  const std::optional<HitSurface>& floor = character.underfoot();
  return {.feet = to_c(character.feet()),
          .eye = to_c(character.eye()),
          .velocity = to_c(character.velocity()),
          .box = {to_c(box.centre - box.half_size), to_c(box.centre + box.half_size)},
          .stance = static_cast<by_stance>(character.stance()),
          .underfoot = floor ? to_c(floor->look().material) : std::uint16_t{BY_NO_MATERIAL},
          .grounded = character.grounded()};
}

}  // namespace

extern "C" {

BY_API by_status by_character_create(const by_character_def* def, by_character* character) {
  return guarded([&] {
    by_character& made = needed(character, "character");
    const CharacterSettings settings = settings_of(sized(def, "def"));
    made = enrol(std::make_unique<CharacterObject>(Character(from_c(def->feet, "feet"), settings)));
  });
}

BY_API by_status by_character_copy(by_character character, by_character* copy) {
  return guarded([&] {
    by_character& made = needed(copy, "copy");
    made = enrol(std::make_unique<CharacterObject>(Held<const CharacterObject>(character)->character));
  });
}

BY_API by_status by_character_destroy(by_character character) {
  return guarded([&] { retire(character.id, CharacterObject::kind); });
}

BY_API by_status by_character_set_motion(by_character character, by_vec3 feet, by_vec3 velocity) {
  return guarded([&] {
    const glm::dvec3 at = from_c(feet, "feet"), speed = from_c(velocity, "velocity");
    require(glm::length(speed) <= 1000, "velocity", "is past the limit of 1000");
    Held<CharacterObject>(character)->character.place(at, speed);
  });
}

BY_API by_status by_character_get_pose(by_character character, by_character_pose* pose) {
  return guarded([&] { needed(pose, "pose") = pose_of(Held<const CharacterObject>(character)->character); });
}

BY_API by_status by_character_move(by_character character, by_world world, const by_character_input* input,
                                   double seconds, by_character_pose* pose) {
  return guarded([&] {
    const by_character_input& held = sized(input, "input");
    const glm::dvec2 heading{from_c(held.x, "x"), from_c(held.z, "z")};
    const Held<CharacterObject> own(character);
    const Held<const WorldObject> around(world);
    const Filtered filtered(*around, held.ignore, "input");
    own->character.move(filtered.obstacles(), {heading, held.sprint, held.crouch, held.jump},
                        not_negative(seconds, "seconds"));
    if (pose) *pose = pose_of(own->character);
  });
}

}  // extern "C"
}  // namespace brickyard::c
