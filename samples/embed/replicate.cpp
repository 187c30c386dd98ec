// replicate PACKAGE: a server and a client in one process. The client joins late, goes astray, and is repaired.
#include <cstdio>

#include <brickyard/brickyard.hpp>

namespace {

/// With no snapshot, the level is untouched.
by::World open_world(const char* package, const by::Bytes& snapshot = {}) {
  auto def = by::defaults<by_world_def>();
  def.package.path = package;
  def.save.bytes = snapshot.data();
  def.save.length = snapshot.size();
  by::World world;
  by::check(by_world_create(&def, world.put()));
  return world;
}

by::State state_of(by_world world) {
  by::check(by_world_wait(world, nullptr));
  by::State state;
  by::check(by_state_create(world, state.put()));
  return state;
}

by::Bytes blast_at(by_world world, by_vec3 position) {
  auto blast = by::defaults<by_command>();
  blast.kind = BY_COMMAND_BLAST;
  blast.position = position;
  blast.radius = 0.5;
  blast.power = 400;
  by::Bytes message;
  by::check(by_world_encode(world, &blast, by::append, &message));
  return message;
}

void receive(by_world world, const by::Bytes& message) {
  by::check(by_world_submit_bytes(world, message.data(), message.size(), nullptr));
}

bool agree(by_world server, by_world client) {
  by_state_info ours, theirs;
  by::check(by_state_get_info(state_of(server), &ours));
  by::check(by_state_get_info(state_of(client), &theirs));
  std::puts(ours.hash == theirs.hash ? "they agree" : "they differ");
  return ours.hash == theirs.hash;
}

void play(const char* package) {
  const by::World server = open_world(package);
  receive(server, blast_at(server, {-1, 1, 0}));

  by::Bytes snapshot;
  by::check(by_state_write(state_of(server), by::append, &snapshot));
  const by::World client = open_world(package, snapshot);

  const by::Bytes message = blast_at(server, {0, 1, 0});
  receive(server, message);
  receive(client, message);
  agree(server, client);

  receive(server, blast_at(server, {1, 1, 0}));
  receive(client, blast_at(client, {1, 2, 0}));  // A bug in the game.
  if (!agree(server, client)) {
    by::Bytes digest, repair;
    by::check(by_state_write_digest(state_of(client), by::append, &digest));
    by::check(by_state_write_repair(state_of(server), digest.data(), digest.size(), by::append, &repair));
    by::check(by_world_repair(client, repair.data(), repair.size()));
  }
  agree(server, client);
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc != 2) throw std::runtime_error("give it a package");
  play(argv[1]);
} catch (const std::exception& error) {
  std::fprintf(stderr, "replicate: %s\n", error.what());
  return 1;
}
