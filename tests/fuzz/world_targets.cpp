// Packages, saves and the messages of replication. What is taken is then streamed, meshed, destroyed and saved.

#include "formats/package/chunk_codec.hpp"
#include "runtime/mesh/mesher.hpp"
#include "runtime/query/ray.hpp"
#include "runtime/replication/command_codec.hpp"
#include "runtime/replication/repair.hpp"
#include "runtime/save/save.hpp"
#include "tests/fixtures/worlds.hpp"
#include "tests/fuzz/targets.hpp"

namespace brickyard::fuzz {
namespace {

/// A post with a beam across a chunk's face, and something of everything in its catalog.
test::PackageBuilder gallows() {
  test::PackageBuilder builder;
  std::vector<Material> few;
  for (const char* name : {"wood", "sand", "steel", "tile"})
    few.push_back(builder.catalog.materials[builder.look(name).material]);
  few.back().textures.side = TextureId{0};
  builder.catalog.materials = MaterialTable(std::move(few));
  builder.catalog.textures = {{1, 1, {1, 2, 3, 255}}};
  builder.catalog.crack_stamps = {{2, 2, {0, 90, 200, 255}}};
  builder.catalog.lights = {{.name = "lamp"}};
  builder.catalog.markers = {{.name = "spawn", .properties = {{"team", 1.0}}}};
  test::PackageBuilder crate{builder.catalog};
  const Chunk& loose = *crate.box({{20, 1, 20}, {23, 4, 23}}, "wood").grid.find({}).chunk;
  builder.catalog.loose = {{{{ChunkCoord{}, encode_chunk(loose, builder.catalog.materials)}}}};
  builder.box({{2, 0, 2}, {6, 20, 6}}, "wood").box({{-9, 16, 2}, {2, 19, 6}}, "wood");
  builder.box({{-8, 19, 3}, {-6, 22, 5}}, "sand").box({{9, 0, 2}, {10, 9, 9}}, "steel");
  builder.veneer({{2, 2, 5}, {6, 9, 6}}, Face::pos_z, "tile");
  return builder;
}

const WorldState& untouched_gallows() {
  static const WorldState state = gallows().state();
  return state;
}

std::vector<Command> every_command() {
  const PiecePose crate{.pivot = {21, 2, 21}, .at = test::middle({4, 6, 8}), .turn = {1, 2, 0, 5}};
  return {Shot{.from = test::middle({4, 6, 30}), .direction = {0, 0, -1}, .power = 90 * power_unit, .pieces = {crate}},
          Blast{.at = test::middle({7, 4, 4}),
                .radius = 5 * points_per_voxel,
                .power = 40 * power_unit,
                .resolution = 4,
                .occluders = {{test::middle({6, 0, 0}), test::middle({7, 3, 3})}},
                .pieces = {crate}},
          Place{{{0, 1, 0}, {2, 3, 3}}, {}},
          Carve{{{0, 12, 0}, {8, 14, 8}}},
          Settle{crate, 8},
          Discard{DebrisId{1}}};
}

/// Commands may fail, as they do when a chunk is damaged.
void submit_and_wait(World& world, std::span<const Command> commands) {
  for (const Command& command : commands) (void)world.submit(command);
  world.finish();
}

Result<Bytes> saved(const WorldState& state) {
  MemorySink sink;
  BY_CHECK(write_save(state, sink));
  return sink.take();
}

/// Does what a game would.
void play_through(const WorldState& state) {
  World world(state, {.changed_budget = 0});
  (void)world.pin({{-64, 0, 0}, {64, 64, 64}});
  world.finish();
  Mesher mesher(world.catalog().materials);
  SectionMesh mesh;
  for (const MeshSection& section : {MeshSection::at({}), MeshSection::coarse({-1, 0, 0}, 1)})
    mesher.build(world.grid(), section, mesh);
  if (const RayHit hit = cast_ray(world.grid(), {.origin = {4.5, 4.5, 30}, .direction = {0, 0, -1}}))
    (void)HitSurface::at(hit).sound(world.catalog().materials, &Sounds::hit);
  submit_and_wait(world, every_command());
  (void)replica_hash(*world.state());
  (void)saved(*world.state());
}

std::shared_ptr<const Source> source_of(ByteView input) { return open_memory({input.begin(), input.end()}, "input"); }

bool run_package(ByteView input) {
  const auto package = Package::open(source_of(input));
  if (!package) return false;
  play_through(WorldState(*package));
  (void)(*package)->verify();
  return true;
}

std::vector<Bytes> package_seeds() { return {gallows().bytes()}; }

bool run_save(ByteView input) {
  const Result<WorldState> state = read_save(source_of(input), untouched_gallows());
  if (state) play_through(*state);
  return state.has_value();
}

std::vector<Bytes> save_seeds() {
  World world(untouched_gallows());
  std::vector<Bytes> seeds;
  for (const Command& command : every_command()) {
    submit_and_wait(world, {&command, 1});
    WorldState state = *world.state();
    for (const auto& piece : state.debris) state.motions[piece->id].velocity = {0, -1, 0};
    seeds.push_back(saved(state).value());
  }
  return seeds;
}

/// Within their limits these may rightly take seconds, which a fuzzer cannot spare.
bool is_slow(const Command& command) {
  if (const auto* blast = std::get_if<Blast>(&command)) return blast->radius > 64 * 256 || blast->resolution > 32;
  const auto* place = std::get_if<Place>(&command);
  return place && glm::any(glm::greaterThan(place->box.size(), glm::ivec3(80)));
}

bool take_message(World& world, ByteView message) {
  if (const auto digest = StateDigest::decode(message)) {
    const auto divergence = find_divergence(StateDigest::of(*world.state()), *digest);
    return divergence && write_repair(*world.state(), *divergence);
  }
  const Result<Command> command = decode_command(message, world.catalog());
  if (!command) return apply_repair(world, message).has_value();
  const Bytes again = encode_command(*command);
  promise(decode_command(again, world.catalog()).map(encode_command) == again, "a command is sent on as it came");
  if (!is_slow(*command)) promise(world.submit(*command).has_value(), "a command that is decoded is valid");
  return true;
}

/// The input is a few messages, each after its length.
bool run_messages(ByteView input) {
  World world(untouched_gallows());
  ByteReader in(input);
  bool all_taken = true;
  for (int left = 8; left > 0 && in.ok() && !in.finished(); --left) {
    all_taken &= take_message(world, in.raw(in.count()));
    world.finish();
  }
  (void)saved(*world.state());
  return all_taken && in.finished();
}

std::vector<Bytes> message_seeds() {
  World truth(untouched_gallows());
  ByteWriter commands, repair;
  for (const Command& command : every_command()) commands.text(text_of(encode_command(command)));
  submit_and_wait(truth, every_command());
  commands.text(text_of(StateDigest::of(*truth.state()).encode()));
  WorldState ahead = *truth.state();
  ahead.commands = 0;
  repair.text(text_of(write_repair(ahead, {{{-1, 0, 0}, {0, 0, 0}}, true}).value()));
  repair.text(text_of(encode_command(Carve{{{0, 5, 0}, {8, 6, 8}}})));
  return {commands.take(), repair.take()};
}

}  // namespace

const FuzzTarget package_target{run_package, package_seeds}, save_target{run_save, save_seeds},
    command_target{run_messages, message_seeds};

}  // namespace brickyard::fuzz
