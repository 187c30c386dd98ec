#include "runtime/c/objects.hpp"
#include "runtime/c/values.hpp"
#include "runtime/character/character.hpp"

namespace brickyard::c {
namespace {

struct CharacterObject final : Object {
  using Handle = by_character;

  explicit CharacterObject(const Character& own) : character(own) {}

  Character character;
};

CharacterSettings settings_of(const by_character_def& def) {
  CharacterSettings settings;
  const auto take = [](double& setting, double asked) {
    require(not_negative(asked) <= 1000, "a character's setting is past the limit of 1000");
    if (asked != 0) setting = asked;
  };
  take(settings.width, def.width);
  take(settings.height, def.height);
  take(settings.crouch_height, def.crouch_height);
  take(settings.crawl_height, def.crawl_height);
  take(settings.step_height, def.step_height);
  take(settings.jump_height, def.jump_height);
  take(settings.walk_speed, def.walk_speed);
  take(settings.sprint_speed, def.sprint_speed);
  take(settings.crouch_speed, def.crouch_speed);
  take(settings.slide_speed, def.slide_speed);
  take(settings.slide_drag, def.slide_drag);
  take(settings.acceleration, def.acceleration);
  take(settings.air_acceleration, def.air_acceleration);
  take(settings.gravity, def.gravity);
  take(settings.fall_speed, def.fall_speed);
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
          .underfoot = floor ? to_c(floor->look().material) : -1,
          .grounded = character.grounded()};
}

}  // namespace

extern "C" {

BY_API by_status by_character_create(const by_character_def* def, by_character* character) {
  return guarded([&] {
    by_character& made = needed(character);
    made = {enrol(std::make_unique<CharacterObject>(Character(from_c(sized(def).feet), settings_of(sized(def)))))};
  });
}

BY_API by_status by_character_copy(by_character character, by_character* copy) {
  return guarded([&] {
    by_character& made = needed(copy);
    made = {enrol(std::make_unique<CharacterObject>(Held<const CharacterObject>(character)->character))};
  });
}

BY_API by_status by_character_destroy(by_character character) { return destroy<CharacterObject>(character); }

BY_API by_status by_character_move(by_character character, by_world world, const by_character_input* input,
                                   double seconds, by_character_pose* pose) {
  return guarded([&] {
    by_character_pose& moved = needed(pose);
    const by_character_input& held = sized(input);
    const Held<CharacterObject> own(character);
    own->character.move(Held<const WorldObject>(world)->obstacles(),
                        {{from_c(held.x), from_c(held.z)}, held.sprint, held.crouch, held.jump}, not_negative(seconds));
    moved = pose_of(own->character);
  });
}

}  // extern "C"
}  // namespace brickyard::c
