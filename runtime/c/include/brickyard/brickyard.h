/* Brickyard's runtime, in C99. docs/embedding.md is the guide.
 *
 * Units      Metres, kilograms, seconds and radians; right-handed, with y up. A by_cell counts voxels, bricks (8 voxels
 *            wide), sections (32) or chunks (64) from the origin.
 * Errors     A call that fails gives a status, leaves its results alone, and sets by_last_error. None throws or aborts.
 *            Only a write hook may throw, which fails its call. A pointer may be null, and a number infinite, only
 *            where that is said.
 * Handles    A zeroed handle is none. One that was destroyed is refused ever after.
 * Structs    One that starts with `size` is yours to fill: zero it, set `size` to its sizeof, and set what you need.
 *            Zero gives each field its default. Later versions add fields at its end. No other struct changes its
 *            size: there, new fields take the place of `reserved`, which you and the library leave zero until then.
 *            None has hidden padding where pointers have 64 bits. Enums may gain values.
 * Ownership  What you pass is copied, and pointers that you get are the library's, unless something else is said.
 * Lists      A call that takes `capacity` fills in up to that many items and gives the count of all. With a capacity
 *            of zero, the array may be null.
 * Threads    Each call "reads" or "changes" its handle. Any number of threads may read at once; a change must be alone.
 *            A call that breaks this rule does not wait: it gives BY_WRONG_PHASE. That goes for a call from within
 *            a hook too. */
#ifndef BRICKYARD_H
#define BRICKYARD_H

#include <stdbool.h>
#include <stdint.h>

#if defined(_WIN32) && defined(BY_BUILDING)
#define BY_API __declspec(dllexport)
#elif defined(BY_BUILDING)
#define BY_API __attribute__((visibility("default")))
#else
#define BY_API
#endif

#ifdef __cplusplus
extern "C" {
#endif
/* NOLINTBEGIN(modernize-use-using) */

/* ---- Errors ---- */

typedef enum by_status {
  BY_OK = 0,
  BY_BAD_INPUT = 1,    /* An argument or a file is unusable: null, not finite, past a limit, or of another package. */
  BY_DAMAGED = 2,      /* Bytes are cut short or fail a checksum. */
  BY_MACHINE = 3,      /* A read or write failed, or memory ran out. */
  BY_BAD_HANDLE = 4,   /* A handle is zero, destroyed or of another kind, or a piece of debris is gone. */
  BY_WRONG_PHASE = 5,  /* Another call has the handle, or commands have yet to show. */
  BY_NOT_RESIDENT = 6, /* The voxels are not loaded. */
} by_status;

/* This fails to compile with options such as -fshort-enums. */
typedef char by_enums_have_32_bits[sizeof(by_status) == 4 ? 1 : -1];

/* Why this thread's last failed call failed, in UTF-8. It is never null, and lasts until the next one fails. */
BY_API const char* by_last_error(void);
/* Such as "0.1.0". It lasts for ever. Any thread. */
BY_API const char* by_version(void);
/* Machines can play together only if this is the same on all. Any thread. */
BY_API uint32_t by_rules_version(void);

/* ---- Values ---- */

typedef struct by_world { uint64_t id; } by_world;
typedef struct by_state { uint64_t id; } by_state;
typedef struct by_mesher { uint64_t id; } by_mesher;
typedef struct by_character { uint64_t id; } by_character;

typedef struct by_vec3 { double x, y, z; } by_vec3;
typedef struct by_quat { double x, y, z, w; } by_quat;
typedef struct by_box { by_vec3 min, max; } by_box;
typedef struct by_cell { int32_t x, y, z; } by_cell;
/* sRGB. */
typedef struct by_color { uint8_t r, g, b; } by_color;

/* In place of the id of a piece of debris: the world's own voxels. Zero is the id of the first piece. */
#define BY_NO_DEBRIS UINT64_MAX

/* ---- Hooks ---- */

/* Fills `into`, or gives false. It is called from any thread, and from several at once. */
typedef bool by_read_fn(void* context, uint64_t offset, void* into, uint64_t length);
/* Takes the next bytes, or gives false. It is called on the calling thread. */
typedef bool by_write_fn(void* context, const void* bytes, uint64_t length);
typedef void by_task_fn(void* task);
/* Has `run(task)` called once, at once or soon, on any thread. A task may wait for a read, but never for another. */
typedef void by_enqueue_fn(void* context, by_task_fn* run, void* task);
/* Hears, during a frame, of what failed to load or to be paged out, and of commands that failed. The message lasts
 * until it returns. */
typedef void by_log_fn(void* context, by_status status, const char* message);

/* Where bytes come from: `read` if it is set, else `bytes`, else the file at `path`. */
typedef struct by_source {
  const char* path;  /* UTF-8. With `read` or `bytes`, it is only a name for messages, and may be null. */
  const void* bytes; /* They are not copied. */
  uint64_t length;   /* For `read` and `bytes`. */
  by_read_fn* read;
  void* context;
} by_source;

/* ---- Worlds ---- */

typedef struct by_world_def {
  uint32_t size;
  uint32_t threads;         /* To start, up to 256; or how many `enqueue` has. With neither, frames run the jobs. */
  by_source package;        /* Its bytes or hook must outlast the world, its states and their worlds. */
  by_source save;           /* Optional. It is read whole before the call returns. */
  by_state state;           /* In place of both: start from this. */
  uint64_t resident_budget; /* Bytes of loaded chunks; 512 MiB. Past it, the farthest are left out. */
  uint64_t changed_budget;  /* Bytes of changed chunks; 64 MiB. Past it, the oldest go to a temporary file. */
  by_enqueue_fn* enqueue;   /* Optional: your own task system. */
  by_log_fn* log;           /* Optional. */
  void* context;            /* For both. */
} by_world_def;

/* Reads the package's catalog and no voxels. Any thread. */
BY_API by_status by_world_create(const by_world_def* def, by_world* world);
/* Waits for the tasks that have begun. Those that have not must still be run, and do nothing. Changes the world. */
BY_API by_status by_world_destroy(by_world world);

/* A sphere whose chunks are to be resident. */
typedef struct by_viewer { by_vec3 position; double radius; } by_viewer;

/* Replaces all viewers. Changes the world. */
BY_API by_status by_world_set_viewers(by_world world, const by_viewer* viewers, uint32_t count);
/* Replaces all boxes that stay resident whatever the viewers and the budget. Changes the world. */
BY_API by_status by_world_set_pins(by_world world, const by_box* pins, uint32_t count);

/* Removed voxels of one brick and one material: where dust and splinters start. */
typedef struct by_rubble {
  by_cell brick;
  uint32_t material;
  uint64_t cells[8]; /* Word z, bit x + 8y. */
} by_rubble;

/* What a shot or blast did to a piece of debris that it reached, in the piece's own space. */
typedef struct by_strike {
  uint64_t debris;
  double absorbed; /* Of a shot's power. */
  by_cell entry;   /* The first voxel that a shot met. */
  uint32_t rubble_count;
  const by_rubble* rubble;
  uint32_t reserved[6];
} by_strike;

/* What one command did. */
typedef struct by_outcome {
  uint64_t command;                   /* Its number. */
  const char* message;                /* Empty unless it failed. */
  uint64_t removed, placed, detached; /* Voxels of the world. */
  const by_rubble* rubble;
  const by_strike* strikes;
  uint32_t rubble_count, strike_count;
  by_status status; /* One that fails changes nothing. */
  uint32_t reserved[9];
} by_outcome;

/* What one frame did. All that it points to lasts until the next frame begins, or the world is destroyed. */
typedef struct by_events {
  const by_outcome* outcomes;     /* In the order of their commands. */
  const by_cell* dirty;           /* Sections in or next to which a voxel changed. */
  const by_cell* loaded;          /* Chunks that became resident. */
  const by_cell* dropped;         /* Chunks that ceased to be. */
  const uint64_t* debris_made;    /* Pieces that came loose, or split off another and have its motion. */
  const uint64_t* debris_changed; /* Pieces whose voxels changed. */
  const uint64_t* debris_gone;
  const uint32_t* lights_changed; /* Lights whose by_light_state is new, other than by by_debris_move. */
  uint64_t commands;              /* How many the world has applied since the level began. */
  uint32_t outcome_count, dirty_count, loaded_count, dropped_count;
  uint32_t debris_made_count, debris_changed_count, debris_gone_count, lights_changed_count;
  uint32_t error_count; /* Of loading and paging. The log has their messages, and the game goes on. */
  bool busy;            /* Commands wait, or chunks have yet to load. */
  uint8_t reserved[91];
} by_events;

/* One frame, which stops taking on work after `seconds`. With threads it waits for nothing. `events` may be null.
 * Changes the world. */
BY_API by_status by_world_update(by_world world, double seconds, by_events* events);
/* One frame that waits until the world is not busy: for loading screens and tools. Another thread must run what
 * `enqueue` puts off. Changes the world. */
BY_API by_status by_world_finish(by_world world, by_events* events);

typedef struct by_memory {
  uint64_t resident_chunks;
  uint64_t resident_bytes, changed_bytes; /* What the two budgets count. */
  uint64_t index_bytes, debris_bytes;
  uint32_t reserved[10];
} by_memory;

/* Reads the world. */
BY_API by_status by_world_get_memory(by_world world, by_memory* memory);

/* ---- The level ---- */

typedef enum by_form { BY_CUBE = 0, BY_BILLBOARD = 1, BY_FLUID = 2 } by_form;

typedef struct by_material {
  const char* name;
  const char* step_sound; /* Names for your own audio, or empty. */
  const char* hit_sound;
  const char* break_sound;
  by_form form;
  float density;  /* In kg a cubic metre. */
  float strength; /* The power that removes 5 cm of it. */
  float roughness, metalness, emission, opacity, refractive_index;
  int32_t top_texture, side_texture, bottom_texture; /* Layers of by_textures, or -1. */
  by_color color;
  bool indestructible, anchor, blocks_blast, falls;
  uint8_t reserved[45];
} by_material;

typedef enum by_light_kind { BY_POINT_LIGHT = 0, BY_SPOT_LIGHT = 1, BY_AREA_LIGHT = 2, BY_SUN = 3 } by_light_kind;

/* As baked. */
typedef struct by_light {
  const char* name;
  by_vec3 position;
  by_quat rotation; /* It shines along its own -y. */
  by_light_kind kind;
  float intensity; /* How bright it makes a white surface that faces it from one metre. */
  float range;
  float angle;        /* A spot's whole cone. */
  float width, depth; /* Of the source, along its own x and z. */
  by_color color;
  bool fitted; /* It belongs to voxels, and so may go out or move: see by_light_state. */
  uint32_t reserved[9];
} by_light;

typedef enum by_property_kind { BY_TRUTH = 0, BY_NUMBER = 1, BY_TEXT = 2 } by_property_kind;

typedef struct by_property {
  const char* name;
  const char* text; /* Empty for the other kinds. */
  double number;    /* A truth is 0 or 1. */
  by_property_kind kind;
  uint32_t reserved[3];
} by_property;

/* A named point or volume that means something to the game. */
typedef struct by_marker {
  const char* name;
  by_vec3 position; /* A volume's corner. */
  by_quat rotation;
  by_vec3 extent; /* From there along its own axes; zero for a point. */
  const by_property* properties;
  uint32_t property_count;
  uint32_t reserved[7];
} by_marker;

typedef struct by_level {
  uint64_t identity; /* Of the package. */
  double voxel_size;
  by_box bounds; /* As baked. */
  const by_material* materials;
  const by_light* lights;
  const by_marker* markers;
  uint32_t material_count, light_count, marker_count;
  uint32_t reserved[17];
} by_level;

/* All that it points to lasts as long as the world. Reads the world. */
BY_API by_status by_world_get_level(by_world world, by_level* level);

/* Square layers of sRGB with straight alpha, each by rows from the top left. */
typedef struct by_textures { const uint8_t* pixels; uint32_t edge, layers; } by_textures;

/* The pixels are made at the first call, and last as long as the world. Reads the world. */
BY_API by_status by_world_get_textures(by_world world, by_textures* textures);

typedef struct by_light_state {
  by_vec3 position; /* In the world. One that is out is where it was baked. */
  by_quat rotation;
  uint64_t debris; /* The piece with which it moves, or BY_NO_DEBRIS. */
  bool lit;
  uint8_t reserved[15];
} by_light_state;

/* One of by_level's lights as it is now, whether its voxels are resident or not. Reads the world. */
BY_API by_status by_world_get_light(by_world world, uint32_t index, by_light_state* light);

/* ---- Commands ---- */

typedef enum by_command_kind {
  BY_SHOT = 1,    /* Penetrates and cracks: position, direction, power; range, seed. */
  BY_BLAST = 2,   /* Damages all that it sees: position, range, power; seed, occluders, resolution. */
  BY_CARVE = 3,   /* Removes the voxels whose centres are in the box. */
  BY_PLACE = 4,   /* Fills the air in the box: material; color, anchor. */
  BY_DISCARD = 5, /* Forgets the piece `debris`. */
  BY_SETTLE = 6,  /* Makes the piece `debris` part of the world, where it now is: range. */
} by_command_kind;

/* Shots and blasts also hit debris, where by_debris_move last put it. */
typedef struct by_command {
  uint32_t size;
  by_command_kind kind;
  by_vec3 position;
  by_vec3 direction; /* Of any length but zero. */
  double power;      /* In the unit of a material's strength, up to 1e9. */
  double range;      /* A shot's reach, which may be infinite and is by default; a blast's radius; how far a piece
                        may sink to settle. */
  by_box box;
  uint64_t debris;
  const by_box* occluders; /* Your own things that cast a shadow in a blast, up to 1,024. */
  uint32_t occluder_count;
  uint32_t seed;     /* Shapes cracks and ragged edges. By default it comes from the other fields. */
  uint32_t resolution; /* How sharp shadows are in a blast: an even number up to 256; 32. */
  uint32_t material; /* An index into by_level's. */
  by_color color;
  bool colored; /* Use `color`, and not the material's. */
  bool anchor;  /* What is placed holds up what touches it. */
  uint8_t reserved[3];
} by_command;

/* Queues a command. A later frame has its outcome, under `number`, which may be null. Changes the world. */
BY_API by_status by_world_submit(by_world world, const by_command* command, uint64_t* number);
/* Writes a command's bytes in one call of `write`. They have the same effect on every machine. Reads the world. */
BY_API by_status by_world_encode(by_world world, const by_command* command, by_write_fn* write, void* context);
/* As by_world_submit, for such bytes. They are checked, and need no trust. Changes the world. */
BY_API by_status by_world_submit_bytes(by_world world, const void* bytes, uint64_t length, uint64_t* number);

/* ---- Rays and sweeps ---- */

typedef enum by_hit_kind {
  BY_MISS = 0,
  BY_HIT = 1,
  BY_HIT_UNKNOWN = 2, /* It came to a chunk that is not resident. */
  BY_HIT_INSIDE = 3,  /* A swept shape began inside something. */
} by_hit_kind;

/* Of a miss, only `kind` and `debris` mean anything. Only BY_HIT has a surface. */
typedef struct by_hit {
  by_hit_kind kind;
  by_cell voxel;   /* In the space of the world or the piece. */
  uint64_t debris; /* Or BY_NO_DEBRIS. */
  double distance;
  by_vec3 position; /* Where the ray, or the middle of the shape, has come to. */
  by_vec3 normal;
  uint16_t material;         /* The voxel's, which decides physics. */
  uint16_t surface_material; /* The face's veneer's, or else the same. */
  by_color color;            /* Of the face. */
  uint8_t damage;            /* In 255ths. */
  uint32_t reserved[4];
} by_hit;

typedef struct by_ray {
  by_vec3 origin;
  by_vec3 direction; /* Of any length but zero. */
  double range;      /* It may be infinite. */
  bool firm;         /* It passes through fluids and billboards, as a shot does. */
  uint8_t reserved[7];
} by_ray;

/* The closest hit of each ray, on the world or on debris. Many at once are faster. Reads the world. */
BY_API by_status by_world_cast_rays(by_world world, const by_ray* rays, uint32_t count, by_hit* hits);
/* The first contact of a moving box. With no motion, whether it is inside anything. Fluids and billboards stop nothing.
 * Reads the world. */
BY_API by_status by_world_sweep_box(by_world world, by_box box, by_vec3 motion, by_hit* hit);
/* The same for the points within `radius` of a segment. Reads the world. */
BY_API by_status by_world_sweep_capsule(by_world world, by_vec3 from, by_vec3 to, double radius, by_vec3 motion,
                                        by_hit* hit);

/* ---- Debris ---- */

typedef enum by_rest { BY_AWAKE = 0, BY_ASLEEP = 1, BY_UNDISTURBED = 2 } by_rest;

/* A piece's own space is the world's as it was when the piece broke off. A point p of it is at rotation * p + position.
 * The runtime moves no piece: it keeps the velocities and `rest` for saves alone. */
typedef struct by_motion {
  by_vec3 position;
  by_quat rotation; /* Of any length but zero. */
  by_vec3 velocity; /* Of its centre of mass. */
  by_vec3 spin; /* About the world's axes. */
  by_rest rest; /* A loose asset starts undisturbed. */
  uint32_t reserved;
} by_motion;

typedef struct by_debris {
  uint64_t voxels;
  by_box bounds; /* These three are in its own space. */
  by_vec3 centre;
  by_vec3 inertia[3]; /* About the centre. */
  double mass;
  by_motion motion;
  uint32_t reserved[8];
} by_debris;

/* A point of one of the up to four convex hulls that stand for a piece, in its own space. */
typedef struct by_hull_point { by_vec3 position; uint32_t hull, reserved; } by_hull_point;

/* Lists the ids of all pieces, in order. An id is never used twice. Reads the world. */
BY_API by_status by_debris_list(by_world world, uint64_t* ids, uint32_t capacity, uint32_t* count);
/* Reads the world. */
BY_API by_status by_debris_get(by_world world, uint64_t id, by_debris* debris);
/* Lists the points of a piece's collider, by hull. Reads the world. */
BY_API by_status by_debris_list_hulls(by_world world, uint64_t id, by_hull_point* points, uint32_t capacity,
                                      uint32_t* count);
/* Tells where your physics has a piece, for rays, sweeps, commands and saves. Changes the world. */
BY_API by_status by_debris_move(by_world world, uint64_t id, const by_motion* motion);

/* ---- Raw voxels, of the world or of a piece in its own space ---- */

/* Air is all zero. */
typedef struct by_voxel {
  uint16_t material;
  by_color color;
  uint8_t damage; /* In 255ths. */
  bool solid, anchor;
} by_voxel;

typedef struct by_brick {
  by_cell at;
  uint32_t reserved;
  uint64_t cells[8];    /* The solid ones: word z, bit x + 8y. */
  by_voxel voxels[512]; /* At x + 8y + 64z. */
} by_brick;

/* The faces of one brick that point one way and wear one look in place of their voxels'. */
typedef struct by_veneer {
  by_cell brick;
  uint16_t material;
  by_color color;
  uint8_t face; /* +x, -x, +y, -y, +z, -z. */
  uint8_t reserved[6];
  uint64_t cells[8];
} by_veneer;

/* Each of these four takes the id of a piece or BY_NO_DEBRIS, may give BY_NOT_RESIDENT, and reads the world. */

/* The voxel that holds a point: to tell whether a head is under water, say. */
BY_API by_status by_world_get_voxel(by_world world, uint64_t debris, by_vec3 position, by_voxel* voxel);
/* The bricks of a section that hold voxels, 64 at most: for a ray marcher. */
BY_API by_status by_world_list_bricks(by_world world, uint64_t debris, by_cell section, by_brick* bricks,
                                      uint32_t capacity, uint32_t* count);
BY_API by_status by_world_list_veneers(by_world world, uint64_t debris, by_cell section, by_veneer* veneers,
                                       uint32_t capacity, uint32_t* count);
/* A few disjoint boxes that make up a section, less its fluids and billboards: for your physics. */
BY_API by_status by_world_list_boxes(by_world world, uint64_t debris, by_cell section, by_box* boxes, uint32_t capacity,
                                     uint32_t* count);

/* ---- Meshes ---- */

typedef struct by_mesher_def {
  uint32_t size;
  bool left_handed;  /* Negates z in origins, positions and normals. */
  bool clockwise;    /* The winding of a triangle as it is seen from the front, in either handedness. */
  bool no_occlusion; /* Fewer triangles, and no shade in corners. */
  uint8_t reserved;
  double detail;     /* Full detail reaches this far from the eye, and halves at each doubling. By default, no end. */
} by_mesher_def;

/* What one mesh covers. It is a mesh's key. */
typedef struct by_patch {
  by_cell at;    /* A section at level 0, and a chunk at the others. */
  int32_t level; /* Of detail, from 0 to 3. */
} by_patch;

typedef struct by_vertex {
  float position[3]; /* From the mesh's origin. */
  float normal[3];
  float uv[2]; /* From the texture's top left. It repeats once a voxel. */
  by_color color;
  uint8_t shade; /* What occlusion and damage leave of the linear colour, in 255ths. */
  uint16_t material;
  uint16_t texture; /* A layer that shows in place of the colour, and is cut out below half alpha; or 65535. */
} by_vertex;

typedef struct by_mesh {
  by_patch patch;
  by_vec3 origin;
  const by_vertex* vertices;
  const uint32_t* indices; /* Triangles. */
  uint32_t vertex_count, index_count;
  uint32_t opaque_index_count; /* The rest are transparent. */
  uint32_t reserved[7];
} by_mesh;

/* Changes the world. */
BY_API by_status by_mesher_create(by_world world, const by_mesher_def* def, by_mesher* mesher);
/* Before or after its world. Changes the mesher. */
BY_API by_status by_mesher_destroy(by_mesher mesher);

/* Each of these three changes the mesher and reads its world. What it points to lasts until the next of them begins,
 * or the mesher is destroyed. */

/* The meshes that are new or different since the last call. One with no indices is gone. */
BY_API by_status by_mesher_update(by_mesher mesher, by_vec3 eye, const by_mesh** meshes, uint32_t* count);
/* One mesh, for your own jobs with a mesher each. What is not resident counts as air. */
BY_API by_status by_mesher_build(by_mesher mesher, by_patch patch, by_mesh* mesh);
/* A whole piece, in its own space. */
BY_API by_status by_mesher_build_debris(by_mesher mesher, uint64_t id, by_mesh* mesh);

/* ---- The character: a box that walks on the world and on debris, with no physics engine ---- */

/* No setting is above 1,000. */
typedef struct by_character_def {
  uint32_t size, reserved;
  by_vec3 feet;
  double width, height, crouch_height, crawl_height; /* 0.4, 1.75, 1 and 0.4. No height is above the last. */
  double step_height, jump_height;                   /* 0.4 and 1.05. */
  double walk_speed, sprint_speed, crouch_speed;     /* 3.2, 6 and 1.6. */
  double slide_speed, slide_drag;                    /* 7.5 and 6. */
  double acceleration, air_acceleration;             /* 40 and 10. */
  double gravity, fall_speed;                        /* 16 and 55. */
} by_character_def;

typedef struct by_character_input {
  uint32_t size;
  bool sprint, crouch, jump;
  uint8_t reserved;
  double x, z; /* Its heading. A length of one is full speed. */
} by_character_input;

typedef enum by_stance { BY_STANDING = 0, BY_CROUCHING = 1, BY_SLIDING = 2 } by_stance;

typedef struct by_character_pose {
  by_vec3 feet, eye, velocity;
  by_box box;
  by_stance stance;
  int32_t underfoot; /* The material of the surface that it stands on, or -1. */
  bool grounded;
  uint8_t reserved[31];
} by_character_pose;

/* It belongs to no world. Any thread. */
BY_API by_status by_character_create(const by_character_def* def, by_character* character);
/* For predicting and rolling back. Reads the character. */
BY_API by_status by_character_copy(by_character character, by_character* copy);
/* Changes the character. */
BY_API by_status by_character_destroy(by_character character);
/* For a teleport, a push or a server's correction. Changes the character. */
BY_API by_status by_character_place(by_character character, by_vec3 feet, by_vec3 velocity);
/* Reads the character. */
BY_API by_status by_character_get_pose(by_character character, by_character_pose* pose);
/* A call covers a second at most. `pose` may be null. Changes the character, and reads the world. */
BY_API by_status by_character_move(by_character character, by_world world, const by_character_input* input,
                                   double seconds, by_character_pose* pose);

/* ---- States: saves and replication ---- */

typedef struct by_state_info {
  uint64_t commands; /* How many were applied. */
  uint64_t voxels;   /* Without the debris. */
  uint64_t hash;     /* Of the voxels, the lights and the debris, but not of where that is. */
  uint32_t reserved[6];
} by_state_info;

/* The whole world as of this frame, resident or not. It is cheap, never changes, and may outlast the world, so another
 * thread can save it while the game goes on. Reads the world. */
BY_API by_status by_state_create(by_world world, by_state* state);
/* Changes the state. */
BY_API by_status by_state_destroy(by_state state);

/* Each of these five reads the state, and may wait for the disk. */

BY_API by_status by_state_get_info(by_state state, by_state_info* info);
/* Its folders are made, and an earlier file is replaced only by a whole one. `path` is UTF-8. */
BY_API by_status by_state_save(by_state state, const char* path);
/* The same bytes: for your own files, or as the snapshot of a player who joins late. */
BY_API by_status by_state_write(by_state state, by_write_fn* write, void* context);
/* The hash of each changed chunk, for a client to send when its hash is not the server's. */
BY_API by_status by_state_write_digest(by_state state, by_write_fn* write, void* context);
/* The server's answer: all in which that client differs. Both states are after the same number of commands. */
BY_API by_status by_state_write_repair(by_state state, const void* digest, uint64_t length, by_write_fn* write,
                                       void* context);

/* Has the next frame show a repair. The world is still after that many commands, with none waiting. It may wait for the
 * disk. Changes the world. */
BY_API by_status by_world_repair(by_world world, const void* repair, uint64_t length);

/* NOLINTEND(modernize-use-using) */
#ifdef __cplusplus
}
#endif
#endif
