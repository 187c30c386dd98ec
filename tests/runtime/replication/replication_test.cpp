#include <catch2/catch.hpp>

#include "runtime/replication/command_codec.hpp"
#include "runtime/replication/repair.hpp"
#include "runtime/save/save.hpp"
#include "tests/fixtures/random_worlds.hpp"

namespace brickyard::test {
namespace {

void receive(World& world, ByteView message) { world.submit(decode_command(message, world.catalog()).value()).value(); }

Divergence divergence_of(const World& server, const World& client) {
  const StateDigest sent = StateDigest::decode(StateDigest::of(*client.state()).encode()).value();
  return find_divergence(StateDigest::of(*server.state()), sent).value();
}

Bytes repair_of(const World& server, const World& client) {
  return write_repair(*server.state(), divergence_of(server, client)).value();
}

/// Also hits, settles and discards the debris that there is.
Command any_command(const Scaffold& scaffold, Dice& dice, const WorldState& state) {
  Command command = scaffold.random_command(dice);
  if (state.debris.empty() || !dice.one_in(4)) return command;
  const Debris& piece = *state.debris[dice.between(0, static_cast<int>(state.debris.size()) - 1)];
  const PiecePose pose{piece.id, piece.bounds.min, middle(piece.bounds.min), {dice.point(-50, 50), 200}};
  if (auto* shot = std::get_if<Shot>(&command)) shot->pieces = {pose};
  if (auto* blast = std::get_if<Blast>(&command)) blast->pieces = {pose};
  if (std::holds_alternative<Place>(command)) return Settle{pose, 8};
  return std::holds_alternative<Carve>(command) ? Discard{piece.id} : command;
}

TEST_CASE("a command takes a few dozen bytes, and no other bytes pass for one") {
  const Catalog catalog = PackageBuilder().catalog;
  const Point far_out = middle({-80'000, 900, 80'000});
  const PiecePose pose{DebrisId{300}, {-5, 6, 7}, far_out, {-1, 2, 3, PiecePose::turn_limit}};
  const Command command = GENERATE_COPY(
      as<Command>(), Shot{far_out, {Shot::direction_limit, -70'000, 5}, power_limit, 900, 0xffffffff},
      Shot{.direction = {0, 0, -1}, .pieces = {pose}}, Blast{far_out, 5000, 1 << 20, 7, 64, {{far_out, far_out}}},
      Carve{{{-9, -8, -7}, {1, 2, 3}}}, Place{{{1, 2, 3}, {4, 5, 6}}, {MaterialId{2}, {255, 128, 0}}, true},
      Discard{DebrisId{~0ULL}}, Settle{pose, 3});
  Bytes bytes = encode_command(command);
  CHECK(bytes.size() <= 52);
  const Command read = decode_command(bytes, catalog).value();
  CHECK(read.index() == command.index());
  CHECK(encode_command(read) == bytes);

  for (std::size_t size = 0; size < bytes.size(); ++size) CHECK(!decode_command(ByteView(bytes).first(size), catalog));
  bytes.push_back(0);
  CHECK(!decode_command(bytes, catalog));
  bytes[0] = 99;
  CHECK_THAT(decode_command(bytes, catalog).error().message, Catch::Contains("version 99 of the rules"));
}

TEST_CASE("each kind of command has the bytes that the manual gives it") {
  const PiecePose pose{DebrisId{7}, {1, 2, 3}, {4, 5, 6}};
  const VoxelBox box{{-1, 0, 1}, {2, 3, 4}};
  CHECK(encode_command(Shot{{1, 2, 3}, {0, 0, -1}, 9, 10, 11, {pose}, DebrisId{8}}) ==
        Bytes{1, 0, 2, 4, 6, 0, 0, 1, 9, 20, 11, 1, 7, 2, 4, 6, 8, 10, 12, 0, 0, 0, 2, 9});
  CHECK(encode_command(Blast{{1, 2, 3}, 4, 9, 11, 32, {{{-1, 0, 1}, {2, 3, 4}}}}) ==
        Bytes{1, 1, 2, 4, 6, 8, 9, 11, 64, 1, 1, 0, 2, 4, 6, 8, 0, 0});
  CHECK(encode_command(Carve{box}) == Bytes{1, 2, 1, 0, 2, 4, 6, 8});
  CHECK(encode_command(Place{box, {MaterialId{2}, {255, 9, 0}}, true}) ==
        Bytes{1, 3, 1, 0, 2, 4, 6, 8, 2, 255, 1, 9, 0, 1});
  CHECK(encode_command(Discard{DebrisId{300}}) == Bytes{1, 4, 172, 2});
  CHECK(encode_command(Settle{pose, 3}) == Bytes{1, 5, 7, 2, 4, 6, 8, 10, 12, 0, 0, 0, 2, 6});
}

TEST_CASE("a command that is past a limit is refused on arrival") {
  const Catalog catalog = PackageBuilder().catalog;
  CHECK(!decode_command(encode_command(Blast{.radius = Blast::radius_limit + 1}), catalog));
  CHECK(!decode_command(encode_command(Place{.look = {MaterialId{9999}}}), catalog));
  CHECK(!decode_command(encode_command(Shot{}), catalog));
  CHECK(!decode_command(encode_command(Blast{.pieces = {{DebrisId{3}}}, .first_unseen = DebrisId{3}}), catalog));
}

TEST_CASE("a server and three unlike clients agree through 10,000 commands, one of them joining late") {
  Dice dice(9);
  const Scaffold scaffold(dice, 400);
  const auto package = scaffold.builder().package();
  ThreadPool one(1), three(3);
  World server{WorldState(package)};
  std::deque<World> clients;
  clients.emplace_back(WorldState(package), WorldSettings{.tasks = &one, .resident_budget = 100'000});
  clients.emplace_back(WorldState(package), WorldSettings{.changed_budget = 200'000});
  std::vector<Bytes> history;
  MemorySink snapshot;

  while (history.size() < 10'000) {
    for (int count = 0; count < 50; ++count) {
      history.push_back(encode_command(any_command(scaffold, dice, *server.state())));
      receive(server, history.back());
      for (World& client : clients) receive(client, history.back());
    }
    server.finish();
    for (World& client : clients) {
      REQUIRE(client.set_viewers({{dice.vector(-8, 8), dice.real(0, 6)}}));
      client.update(std::chrono::microseconds(dice.between(0, 2000)));
    }
    if (history.size() == 6000) REQUIRE(write_save(*server.state(), snapshot));
    if (history.size() == 6500) {
      World& late =
          clients.emplace_back(read_save(open_memory(snapshot.take(), "snapshot"), WorldState(package)).value(),
                               WorldSettings{.tasks = &three});
      for (const Bytes& message : std::span(history).subspan(late.state()->commands)) receive(late, message);
    }
    if (history.size() % 2500 != 0) continue;
    for (World& client : clients) {
      client.finish();
      REQUIRE(client.state()->commands == history.size());
      REQUIRE(replica_hash(*client.state()) == replica_hash(*server.state()));
    }
  }
  CHECK(clients.size() == 3);
  CHECK(server.state()->debris_made > 500);
}

TEST_CASE("a digest names the chunks that differ, and their repair reaches the grid") {
  const auto package = PackageBuilder().box({{0, 0, 0}, {256, 8, 8}}).package();
  World server{WorldState(package)}, client{WorldState(package)};
  REQUIRE(client.set_viewers({{{0, 0, 0}, 100}}));
  for (World* world : {&server, &client}) apply(*world, Carve{{{1, 7, 1}, {2, 8, 2}}});
  apply(server, Carve{{{64, 0, 0}, {128, 8, 8}}});
  apply(client, Place{{{200, 8, 0}, {201, 70, 1}}});

  const Divergence divergence = divergence_of(server, client);
  CHECK(divergence.chunks == std::vector<ChunkCoord>{{1, 0, 0}, {3, 0, 0}, {3, 1, 0}});
  CHECK(!divergence.debris);
  Bytes repair = repair_of(server, client);
  for (std::uint8_t& byte : repair) {
    byte ^= 4;
    REQUIRE(!apply_repair(client, repair));
    byte ^= 4;
  }
  REQUIRE(apply_repair(client, repair));
  CHECK(!client.finish().dirty.empty());
  CHECK(replica_hash(*client.state()) == replica_hash(*server.state()));
  CHECK(client.state()->ledger.voxels() == server.state()->ledger.voxels());
  CHECK(!client.grid().voxel({70, 1, 1}));
  CHECK(!client.grid().voxel({200, 66, 0}));
  CHECK(client.grid().voxel({200, 7, 0}));

  apply(client, Discard{});
  CHECK_THAT(apply_repair(client, repair).error().message, Catch::Contains("made after 2 commands"));
  CHECK(!find_divergence(StateDigest::of(*server.state()), StateDigest::of(*client.state())));
}

TEST_CASE("a repaired client collapses as the server does from then on") {
  Dice dice(GENERATE(1, 2, 3));
  const Scaffold scaffold(dice, 120);
  World server(scaffold.builder().state()), client(scaffold.builder().state());
  for (int round = 0; round < 6; ++round) {
    for (int count = 0; count < 10; ++count) {
      for (World* world : {&server, &client}) apply(*world, any_command(scaffold, dice, *world->state()));
    }
    REQUIRE(replica_hash(*client.state()) != replica_hash(*server.state()));
    REQUIRE(apply_repair(client, repair_of(server, client)));
    for (int count = 0; count < 40; ++count) {
      const Command command = any_command(scaffold, dice, *server.state());
      for (World* world : {&server, &client}) apply(*world, command);
    }
    REQUIRE(replica_hash(*client.state()) == replica_hash(*server.state()));
  }
}

}  // namespace
}  // namespace brickyard::test
