#include <vector>

#include <catch2/catch.hpp>

#include "tests/runtime/c/yard.hpp"

namespace brickyard::test {
namespace {

TEST_CASE("debris is hit, saved and settled where the host has moved it, with its light") {
  const by::World world = loaded();
  const by_events cut = run(world, cut_wall);
  REQUIRE(cut.debris_made_count == 1);
  CHECK(cut.outcomes[0].removed == 32 * 16 * 2);
  CHECK(cut.outcomes[0].detached == 32 * 16 * 2);
  const std::uint64_t id = cut.debris_made[0];
  CHECK(std::vector(cut.lights_changed, cut.lights_changed + cut.lights_changed_count) == std::vector{0U});
  const auto light_in = [](by_world own) {
    by_light_state light;
    by::check(by_world_get_light_state(own, 0, &light));
    return light;
  };
  CHECK(light_in(world).debris == id);
  by_debris piece;
  by::check(by_debris_get(world, id, &piece));
  CHECK(piece.center_of_mass.y == Approx(1.25));
  std::uint32_t points = 0;
  by::check(by_debris_list_hulls(world, id, nullptr, 0, &points));
  CHECK(points == 8);

  piece.motion = {.position = {0, -0.75, 1}, .rotation = {0, 3, 0, 0}};
  by::check(by_debris_set_motion(world, id, &piece.motion));
  CHECK(first_hit(world, {-1, 0.5, 3}, {0, 0, -1}).debris == id);
  CHECK(light_in(world).position.z == Approx(-2));
  const by_events shot =
      run(world, {.kind = BY_COMMAND_SHOT, .position = {-1.02, 0.52, 3}, .direction = {0, 0, -1}, .power = 500});
  REQUIRE(shot.outcomes[0].strike_count == 1);
  CHECK(shot.outcomes[0].strikes[0].absorbed > 0);
  CHECK(shot.debris_changed_count == 1);

  by::State state;
  by::Bytes save;
  by::check(by_state_create(world, state.put()));
  by::check(by_state_write(state, by::append, &save));
  CHECK(by_state_write(state, [](void*, const void*, std::uint64_t) { return false; }, nullptr) == BY_SYSTEM_ERROR);
  by_world_def from_save = yard_def();
  from_save.save = {.bytes = save.data(), .length = save.size()};
  for (const by_world_def& def : {from_save, by_world_def{.size = sizeof(by_world_def), .state = state}}) {
    CHECK(first_hit(loaded(def), {-0.1, 0.2, 3}, {0, 0, -1}).distance == Approx(2));
    CHECK(light_in(loaded(def)).position.y == Approx(1.25));
  }

  const by_events settled = run(world, {.kind = BY_COMMAND_SETTLE, .drop = 0.2, .debris = id});
  CHECK(settled.debris_gone[0] == id);
  CHECK(first_hit(world, {-0.1, 0.07, 3}, {0, 0, -1}).distance == Approx(2));
  CHECK(by_debris_get(world, id, &piece) == BY_GONE);
  CHECK(light_in(world).debris == BY_NO_DEBRIS);
  CHECK(light_in(world).position.y == Approx(1.2));
  CHECK(run(world, {.kind = BY_COMMAND_CARVE, .box = {{-2, 0.5, 0}, {0, 1, 2}}}).lights_changed_count == 1);
  CHECK(!light_in(world).lit);
}

TEST_CASE("an outcome tells its command, though that came as bytes, and the pieces that it made") {
  const by::World world = loaded();
  const by_outcome cut = run(world, cut_wall).outcomes[0];
  REQUIRE((cut.piece_count == 1 && cut.pieces[0] == 1));
  CHECK(cut.command->box.max.y == Approx(0.85));
  const by_command blast{
      .size = sizeof blast, .kind = BY_COMMAND_BLAST, .position = {0.6, 1.25, 0}, .power = 1e6, .radius = 0.5};
  const by_command discard{.size = sizeof discard, .kind = BY_COMMAND_DISCARD, .debris = 1};
  by::Bytes bytes;
  by::check(by_world_encode(world, &blast, by::append, &bytes));
  by::check(by_world_submit_bytes(world, bytes.data(), bytes.size(), nullptr));
  by::check(by_world_submit(world, &discard, nullptr));
  const by_outcome* outcomes = run(world, discard).outcomes;
  CHECK((outcomes[0].number == 1 && outcomes[0].command->kind == BY_COMMAND_BLAST));
  CHECK(outcomes[0].command->position.x == Approx(0.6));
  CHECK(outcomes[0].command->radius == Approx(0.5));
  REQUIRE(outcomes[0].strikes[0].splinter_count > 0);
  CHECK(outcomes[0].strikes[0].splinters[0] == 2);
  CHECK((outcomes[1].status == BY_OK && outcomes[2].status == BY_GONE));
}

std::uint64_t hash_of_world(by_world world) {
  by::State state;
  by_state_info info;
  by::check(by_state_create(world, state.put()));
  by::check(by_state_get_info(state, &info));
  return info.hash;
}

by_command shot_at(double x, double y) {
  return {.kind = BY_COMMAND_SHOT, .position = {x, y, 3}, .direction = {0, 0, -1}, .power = 500};
}

TEST_CASE("a shot or blast hits the pieces that waiting commands make, as if it had waited for them") {
  // The wall is cut loose, and split by a blast. With `lifted`, the host moves it in between.
  const double lifted = GENERATE(0.0, 2.0);
  const by_command split{.kind = BY_COMMAND_BLAST, .position = {0.6, 1.25 + lifted, 0}, .power = 1e6, .radius = 0.5};
  const by_command second{.kind = BY_COMMAND_BLAST, .position = {0, 1.6 + lifted, 0.2}, .power = 1e6, .radius = 0.2};
  std::vector<by_command> commands = {split, shot_at(0.02, 1.02 + lifted), second};
  const by::World patient = loaded(), hasty = loaded();
  if (lifted == 0) commands.insert(commands.begin(), cut_wall);
  for (const by_world world : {by_world(patient), by_world(hasty)}) {
    const by_motion motion{.position = {0, lifted, 0}};
    if (lifted != 0) by::check(by_debris_set_motion(world, run(world, cut_wall).debris_made[0], &motion));
  }
  std::vector<by::Bytes> messages;
  for (by_command command : commands) {
    run(patient, command);
    command.size = sizeof command;
    by::check(by_world_encode(hasty, &command, by::append, &messages.emplace_back()));
  }

  // A player joins just after the split, and so learns of the splinter from a save.
  by::World late;
  by::Bytes save;
  for (const by::Bytes& message : messages) {
    by_events events;
    if (late) by::check(by_world_submit_bytes(late, message.data(), message.size(), nullptr));
    by::check(by_world_submit_bytes(hasty, message.data(), message.size(), nullptr));
    by::check(by_world_wait(hasty, &events));
    if (late) CHECK((events.outcomes[0].strike_count > 0 && events.outcomes[0].strikes[0].debris == 2));
    if (late || events.outcomes[0].strike_count == 0) continue;
    by::State state;
    by::check(by_state_create(hasty, state.put()));
    by::check(by_state_write(state, by::append, &save));
    by_world_def def = yard_def();
    def.save = {.bytes = save.data(), .length = save.size()};
    late = loaded(def);
  }
  by::check(by_world_wait(late, nullptr));
  CHECK(hash_of_world(hasty) == hash_of_world(patient));
  CHECK(hash_of_world(late) == hash_of_world(patient));
}

TEST_CASE("a splinter that a waiting command makes is not hit where its piece no longer is") {
  const by::World world = loaded();
  const by_motion lifted{.position = {0, 2, 0}};
  by::check(by_debris_set_motion(world, run(world, cut_wall).debris_made[0], &lifted));
  const by_command split{
      .size = sizeof split, .kind = BY_COMMAND_BLAST, .position = {0.6, 3.25, 0}, .power = 1e6, .radius = 0.5};
  by::check(by_world_submit(world, &split, nullptr));
  const by_outcome* outcomes = run(world, shot_at(0.02, 1.02)).outcomes;
  CHECK((outcomes[0].strikes[0].splinter_count > 0 && outcomes[1].strike_count == 0));
}

}  // namespace
}  // namespace brickyard::test
