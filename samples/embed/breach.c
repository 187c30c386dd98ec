/* breach PACKAGE SAVE: opens a level, streams it, shoots and cuts it, meshes it, and saves it. */
#include <brickyard/brickyard.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static void check(by_status status) {
  if (status == BY_OK) return;
  fprintf(stderr, "breach: %s\n", by_last_error());
  exit(1);
}

static void log_error(void* context, by_status status, const char* message) {
  fprintf(context, "breach: error %d: %s\n", (int)status, message);
}

/* A game would upload each mesh under its patch, and release those that have no indices. */
static void remesh(by_mesher mesher, by_vec3 eye) {
  const by_view view = {.size = sizeof view, .eye = eye, .detail = 25};
  by_mesh_changes changes;
  check(by_mesher_update(mesher, &view, &changes));
  uint32_t triangles = 0;
  for (uint32_t i = 0; i < changes.mesh_count; ++i) triangles += changes.meshes[i].index_count / 3;
  printf("%" PRIu32 " meshes changed, with %" PRIu32 " triangles\n", changes.mesh_count, triangles);
}

/* A game would make a rigid body of it, and tell where that is in each frame. */
static void drop(by_world world, uint64_t id) {
  by_debris piece;
  check(by_debris_get(world, id, &piece));
  printf("piece %" PRIu64 " has %" PRIu64 " voxels and weighs %.1f kg\n", id, piece.voxels, piece.mass);
  piece.motion.position.y -= 0.05;
  check(by_debris_set_motion(world, id, &piece.motion));
}

/* A game would switch its own light, and ask again in each frame for as long as a piece carries it. */
static void relight(by_world world, uint32_t index) {
  by_light_state light;
  check(by_world_get_light_state(world, index, &light));
  printf("light %" PRIu32 " is %s, %.2f m up\n", index, light.lit ? "lit" : "out", light.position.y);
}

/* A game has one such frame in each of its own. */
static void run_frames(by_world world) {
  by_events events;
  do {
    check(by_world_update(world, 0.001, &events));
    for (uint32_t i = 0; i < events.outcome_count; ++i) {
      printf("command %" PRIu64 " removed %" PRIu64 " voxels\n", events.outcomes[i].number, events.outcomes[i].removed);
    }
    for (uint32_t i = 0; i < events.debris_made_count; ++i) drop(world, events.debris_made[i]);
    for (uint32_t i = 0; i < events.lights_changed_count; ++i) relight(world, events.lights_changed[i]);
  } while (events.busy);
}

int main(int argc, char** argv) {
  if (argc != 3) {
    fputs("Usage: breach PACKAGE SAVE\n", stderr);
    return 2;
  }

  by_world_def def = {.size = sizeof def, .package.path = argv[1], .threads = 2, .log = log_error, .context = stderr};
  by_world world;
  by_level level;
  check(by_world_create(&def, &world));
  check(by_world_get_level(world, &level));

  const by_box bounds = level.bounds;
  const by_vec3 eye = {(bounds.min.x + bounds.max.x) / 2, bounds.min.y + 1.6, bounds.max.z + 2};
  const by_viewer viewer = {.position = eye, .radius = 60};
  check(by_world_set_viewers(world, &viewer, 1));
  check(by_world_wait(world, NULL));

  by_mesher_def style = {.size = sizeof style};
  by_mesher mesher;
  check(by_mesher_create(world, &style, &mesher));
  remesh(mesher, eye);

  const by_ray aim = {.origin = eye, .direction = {0, 0, -1}, .range = 100};
  by_hit hit;
  check(by_world_cast_rays(world, &aim, 1, &hit));
  if (hit.kind == BY_HIT_SURFACE) printf("%s is %.2f m ahead\n", level.materials[hit.material].name, hit.distance);

  by_command shot = {.size = sizeof shot, .kind = BY_COMMAND_SHOT, .position = eye, .power = 300};
  shot.direction = aim.direction;
  check(by_world_submit(world, &shot, NULL));
  run_frames(world);

  by_command cut = {.size = sizeof cut, .kind = BY_COMMAND_CARVE, .box = bounds};
  cut.box.min.y = bounds.max.y - 0.5;
  cut.box.max.y = bounds.max.y - 0.4;
  check(by_world_submit(world, &cut, NULL));
  run_frames(world);
  remesh(mesher, eye);

  by_state state;
  by_state_info info;
  check(by_state_create(world, &state));
  check(by_state_save(state, argv[2]));
  check(by_state_get_info(state, &info));
  printf("saved %" PRIu64 " voxels with the hash %016" PRIx64 "\n", info.voxels, info.hash);

  check(by_state_destroy(state));
  check(by_mesher_destroy(mesher));
  check(by_world_destroy(world));
  return 0;
}
