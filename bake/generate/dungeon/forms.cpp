#include <algorithm>

#include "bake/generate/dungeon/dice.hpp"
#include "bake/generate/dungeon/measures.hpp"
#include "bake/generate/dungeon/planning.hpp"

namespace brickyard::dungeon {
namespace {

/// In whole quarters of a metre above the least.
int length_between(int least, int most, Dice& dice) { return least + 25 * dice.between(0, (most - least) / 25); }

int narrow_half_of(const Rectangle& space) { return std::min(space.size().x, space.size().y) / 2; }

/// Round, with rounded corners, with pillars, or a plain rectangle that lies anywhere in its cell.
RoomForm outline_of(const Room& room, const DungeonGrid& grid, Dice& dice) {
  const Rectangle most = Rectangle{grid.corner_of(room.cells.low), grid.corner_of(room.cells.high)}.grown(-least_wall);
  const bool is_hall = room.kind == RoomKind::hall;
  if (dice.chance(is_hall ? 0.7 : 0.2))
    return {.space = most, .pillars = dice.chance(0.6) ? Pillars::round : Pillars::square};

  RoomForm form{.space = most.grown(-length_between(0, 50, dice))};
  const int half = grid.cell / 2 - (form.space.low.x - most.low.x) - least_wall;
  if (!is_hall && dice.chance(0.3)) {
    form.space = Rectangle{grid.middle_of(room.cells.low), grid.middle_of(room.cells.low)}.grown(half);
    form.rounding = half;
  } else if (is_hall || dice.chance(0.3)) {
    form.rounding = half - door_clearance;
  } else {
    const int slack = (grid.cell - 2 * least_wall) / 6;
    for (int axis = 0; axis < 2; ++axis) {
      form.space.low[axis] = most.low[axis] + length_between(0, slack, dice);
      form.space.high[axis] = most.high[axis] - length_between(0, slack, dice);
    }
  }
  return form;
}

RoomForm form_of(const Room& room, const DungeonGrid& grid, Dice& dice) {
  if (room.kind == RoomKind::corridor) {
    const glm::ivec2 middle = grid.middle_of(room.cells.low);
    return {Rectangle{middle, middle}.grown(corridor_half_width), low_ceiling};
  }
  RoomForm form = outline_of(room, grid, dice);
  const int highest = grid.storey - DungeonGrid::rim;
  form.height = room.kind == RoomKind::hall ? highest : length_between(low_ceiling, highest, dice);
  const bool is_high = form.height >= low_ceiling + 2 * ceiling_step;
  if (is_high && dice.chance(0.75)) form.ceiling = form.pillars == Pillars::none ? Ceiling::stepped : Ceiling::vaulted;
  return form;
}

/// It keeps clear of the doorways and the pillars.
int dais_in(const RoomForm& form, const DungeonGrid& grid) {
  return std::min(narrow_half_of(form.space) - door_clearance, grid.cell / 4 - 2 * pillar_radius);
}

}  // namespace

void choose_forms(const DungeonObject& keys, Plan& plan) {
  for (int index = 0; index < std::ssize(plan.rooms); ++index) {
    Room& room = plan.rooms[index];
    Dice dice(keys.seed, Stage::forms, index);
    room.form = form_of(room, plan.grid, dice);
    const bool may_have_dais = index != 0 && room.kind != RoomKind::corridor;
    if (room.is_secret || index == plan.goal || (may_have_dais && dice.chance(0.25)))
      room.form.dais = dais_in(room.form, plan.grid);
  }
}

}  // namespace brickyard::dungeon
