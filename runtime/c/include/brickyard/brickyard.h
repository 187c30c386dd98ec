/* Brickyard's runtime, in C99. docs/embedding.md is the guide.
 *
 * Units      Metres, kilograms, seconds and radians; right-handed, with y up. A by_cell counts voxels, bricks, sections
 *            or chunks from the origin; the comment beside it says which.
 * Frames     A "frame" is one call of by_world_update or by_world_wait.
 * Errors     A call that fails gives a status, leaves its results alone, and sets by_last_error. None throws or aborts.
 *            Only a write hook may throw, which fails its call. A pointer may be null, and a number infinite, only
 *            where that is said.
 * Handles    A zeroed handle is none. One that was destroyed is refused ever after.
 * Structs    Zero any struct that you pass, set its `size` to its sizeof if it has one, and set what you need. A field
 *            with a default takes it when it is zero.
 *            Later versions add fields at the end of a struct with a `size`, and in place of `reserved`, which must be
 *            zero until then. A struct with neither never changes. None has hidden padding where pointers have 64 bits.
 * Enums      They may gain values. Take any status but BY_OK for a failure.
 * Ownership  What you pass is copied, and pointers that you get are the library's, unless something else is said.
 * Lists      A call that takes `capacity` fills in up to that many items and gives the count of all. With a capacity
 *            of zero, the array may be null.
 * Threads    Each call "reads" or "changes" its handle. Any number of threads may read at once; a change must be alone.
 *            A call that breaks this rule does not wait: it gives BY_IN_USE. A call still has its handle while it runs
 *            one of your hooks, unless something else is said. */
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

/* Of this header. by_version gives the library's. */
#define BY_VERSION_MAJOR 1
#define BY_VERSION_MINOR 0
#define BY_VERSION_PATCH 0

/* ---- Errors ---- */

typedef enum by_status {
  BY_OK = 0,
  BY_BAD_INPUT = 1,    /* An argument is null, not finite, or past a limit. */
  BY_DAMAGED = 2,      /* Bytes are cut short, fail a checksum, or are not the message that the call takes. */
  BY_SYSTEM_ERROR = 3, /* A read or write failed, or memory ran out. */
  BY_BAD_HANDLE = 4,   /* A handle is zero, destroyed or of another kind. */
  BY_IN_USE = 5,       /* Another call has the handle: see Threads, above. */
  BY_NOT_RESIDENT = 6, /* The voxels are not loaded. */
  BY_NO_FILE = 7,      /* A file is missing, or cannot be opened. */
  BY_INCOMPATIBLE = 8, /* Bytes are of another version, package or count of commands, or a file of another kind. */
  BY_GONE = 9,         /* There is no such piece of debris, or no longer. */
  BY_BUSY = 10,        /* Commands have yet to be applied. Try again after a frame. */
} by_status;
/* This fails to compile with options such as -fshort-enums. */
typedef char by_enums_have_32_bits[sizeof(by_status) == 4 ? 1 : -1];

/* Why this thread's last failed call failed, in UTF-8. It is never null, and lasts until the next one fails. */
BY_API const char* by_last_error(void);
/* Such as "1.0.0". It lasts for ever. Any thread. */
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

/* How many voxels wide they are. */
#define BY_BRICK_EDGE 8
#define BY_SECTION_EDGE 32
#define BY_CHUNK_EDGE 64

/* Pieces of debris have ids from 1, which are the same on every machine and never used twice. This stands for none, or
 * for the world's own voxels. */
#define BY_NO_DEBRIS 0
/* Materials and textures are indices from 0. */
#define BY_NO_MATERIAL 65535
#define BY_NO_TEXTURE 65535

/* ---- Hooks ---- */

/* Fills `into`, or gives false. It is called from any thread, and from several at once. */
typedef bool by_read_fn(void* context, uint64_t offset, void* into, uint64_t length);
/* Takes the next bytes, or gives false. It is called on the calling thread. */
typedef bool by_write_fn(void* context, const void* bytes, uint64_t length);
typedef void by_task_fn(void* task);
/* You must call `run(task)` once, now or soon, on any thread. A task may wait for a read, but never for another. */
typedef void by_enqueue_fn(void* context, by_task_fn* run, void* task);
/* Hears, during a frame, of what failed to load or to be paged out, and of commands that failed other than with
 * BY_GONE. The message lasts until it returns. */
typedef void by_log_fn(void* context, by_status status, const char* message);

/* Where bytes come from: `read` if it is set, else `bytes`, else the file at `path`. */
typedef struct by_source {
  const char* path;  /* UTF-8. With `read` or `bytes`, it is only a name for messages, and may be null. */
  const void* bytes; /* They are not copied. */
  uint64_t length;   /* For `read` and `bytes`. */
  by_read_fn* read;
  void* context;
  uint32_t reserved[4];
} by_source;

/* ---- Worlds ---- */

typedef struct by_world_def {
  uint32_t size;
  uint32_t threads;         /* How many the world starts, up to 256. With `enqueue`, it starts none, and this tells
                               how many workers you have. With neither, each frame runs the jobs itself. */
  by_source package;        /* Its bytes or hook must outlast the world, its states and their worlds. */
  by_source save;           /* Optional. It is read whole before the call returns. */
  by_state state;           /* Start from this. `package` and `save` must then be zero. */
  uint64_t resident_budget; /* Bytes of loaded chunks. Past it, the farthest are left out. Default: 512 MiB. */
  uint64_t changed_budget;  /* Bytes of changed chunks. Past it, the oldest go to a temporary file. Default: 64 MiB. */
  by_enqueue_fn* enqueue;   /* Optional: your own task system. */
  by_log_fn* log;           /* Optional. */
  void* context;            /* For both. */
} by_world_def;

/* Reads the package's catalog and no voxels. Any thread. */
BY_API by_status by_world_create(const by_world_def* def, by_world* world);
/* Waits for the tasks that have begun. Those that have not must still be run, and do nothing. Changes the world. */
BY_API by_status by_world_destroy(by_world world);

/* A sphere whose chunks are to be resident. */
typedef struct by_viewer { by_vec3 position; double radius; uint32_t reserved[4]; } by_viewer;

/* Replaces all viewers. Changes the world. */
BY_API by_status by_world_set_viewers(by_world world, const by_viewer* viewers, uint32_t count);
/* Replaces all boxes that stay resident whatever the viewers and the budget. Changes the world. */
BY_API by_status by_world_set_pins(by_world world, const by_box* pins, uint32_t count);
/* Whether all of a box, which may be a point, is loaded or known to be air: before you spawn there, say. Reads the
 * world. */
BY_API by_status by_world_is_resident(by_world world, by_box box, bool* resident);

/* ---- Commands ---- */

typedef enum by_command_kind {
  BY_COMMAND_SHOT = 1,    /* Penetrates and cracks. Needs position, direction and power. Takes range and seed. */
  BY_COMMAND_BLAST = 2,   /* Needs position, radius and power. Takes seed, occluders and resolution. */
  BY_COMMAND_CARVE = 3,   /* Removes the voxels whose centres are in the box. */
  BY_COMMAND_PLACE = 4,   /* Fills the air in the box. Needs material. Takes color and anchor. */
  BY_COMMAND_DISCARD = 5, /* Forgets the piece `debris`. */
  BY_COMMAND_SETTLE = 6,  /* Makes the piece `debris` part of the world, where it now is. Takes drop. */
} by_command_kind;

/* A shot or blast also hits debris, where by_debris_set_motion has put it when the command is submitted or encoded. A
 * piece that an earlier command has yet to make is hit where its voxels then are. */
typedef struct by_command {
  uint32_t size;
  by_command_kind kind;
  by_vec3 position;
  by_vec3 direction; /* Of any length but zero. */
  double power;      /* In the unit of a material's strength, up to 1e9. */
  double range;      /* How far a shot goes. Default, and the most that counts: 65,536 voxels. It may be infinite. */
  double radius;     /* Up to 1,024 voxels. */
  double drop;       /* How far a piece may sink to find support, up to 256 voxels. */
  by_box box;
  uint64_t debris;
  const by_box* occluders; /* Your own things that cast a shadow in a blast, up to 1,024. */
  uint32_t occluder_count;
  uint32_t seed;       /* Shapes cracks and ragged edges. Default: one made from the other fields. */
  uint32_t resolution; /* How sharp shadows are in a blast: an even number up to 256. Default: 32. */
  uint16_t material;
  by_color color;
  bool colored; /* Use `color`, and not the material's. */
  bool anchor;  /* What is placed holds up what touches it. */
  uint8_t reserved[5];
} by_command;

/* Queues a command. A frame then gives its outcome, under `number`, which may be null. Numbers count from 0 at the
 * start of the level, and go on from a save. Changes the world. */
BY_API by_status by_world_submit(by_world world, const by_command* command, uint64_t* number);
/* Writes a command's bytes in one call of `write`. They have the same effect on every machine. Reads the world, but
 * lets go of it first, so the hook may submit them. */
BY_API by_status by_world_encode(by_world world, const by_command* command, by_write_fn* write, void* context);
/* As by_world_submit, for such bytes. They are checked, and need no trust. Changes the world. */
BY_API by_status by_world_submit_bytes(by_world world, const void* bytes, uint64_t length, uint64_t* number);

/* ---- Frames ---- */

/* Removed voxels of one brick and one material: where dust and splinters start. */
typedef struct by_rubble {
  by_cell brick;
  uint16_t material, reserved;
  uint64_t cells[8]; /* Word z, bit x + 8y. */
} by_rubble;

/* What a shot or blast did to a piece of debris that it reached. Places are in the piece's own space. */
typedef struct by_strike {
  uint64_t debris;
  double absorbed;           /* How much of a shot's power it took. */
  const by_rubble* rubble;   /* The voxels that it lost. */
  const uint64_t* splinters; /* New pieces that split off it. They start with its motion. */
  uint32_t rubble_count, splinter_count;
  by_cell entry; /* The first voxel that a shot met. */
  uint32_t reserved[19];
} by_strike;

/* What one command did. */
typedef struct by_outcome {
  uint64_t number;                    /* As its submission gave it. */
  const by_command* command;          /* As it was applied, also if it came as bytes. It has no occluders. */
  const char* message;                /* Empty unless it failed. */
  uint64_t removed, placed, detached; /* Counts of the world's voxels. */
  const by_rubble* rubble;            /* The removed ones. */
  const uint64_t* pieces;             /* The detached ones. Of a settling: the parts that found no support. */
  const by_strike* strikes;
  uint32_t rubble_count, piece_count, strike_count;
  by_status status; /* One that fails changes nothing, but counts as applied. */
  uint32_t reserved[26];
} by_outcome;

/* What one frame did. All that it points to lasts until the next frame begins, or the world is destroyed.
 * The three lists of debris compare the frame's end with its start, so an outcome may name a piece that is in none. */
typedef struct by_events {
  const by_outcome* outcomes; /* In the order of their commands. */
  const by_cell* dirty;       /* Sections in or next to which a voxel changed. */
  const by_cell* loaded;      /* Chunks that became resident. */
  const by_cell* dropped;     /* Chunks that ceased to be. */
  const uint64_t* debris_made;
  const uint64_t* debris_changed; /* Pieces whose voxels changed. */
  const uint64_t* debris_gone;
  const uint32_t* lights_changed; /* Lights whose by_light_state is new, other than by by_debris_set_motion. */
  uint64_t commands;              /* How many the world has applied since the level began. */
  uint32_t outcome_count, dirty_count, loaded_count, dropped_count;
  uint32_t debris_made_count, debris_changed_count, debris_gone_count, lights_changed_count;
  uint32_t error_count; /* Of loading and paging. The log has their messages, and the game goes on. */
  bool busy;            /* Commands wait, or chunks have yet to load. */
  uint8_t reserved[91];
} by_events;

/* One frame, which stops taking on work after `budget` seconds. With threads it waits for nothing. `events` may be
 * null. Changes the world. */
BY_API by_status by_world_update(by_world world, double budget, by_events* events);
/* One frame that waits until the world is not busy: for loading screens and tools. With `enqueue`, other threads must
 * run its tasks meanwhile. Changes the world. */
BY_API by_status by_world_wait(by_world world, by_events* events);

typedef struct by_memory {
  uint64_t resident_chunks;
  uint64_t resident_bytes, changed_bytes; /* What the two budgets count. */
  uint64_t index_bytes, debris_bytes;
  uint32_t reserved[10];
} by_memory;

/* Reads the world. */
BY_API by_status by_world_get_memory(by_world world, by_memory* memory);

/* ---- The level ---- */

typedef enum by_form { BY_FORM_CUBE = 0, BY_FORM_BILLBOARD = 1, BY_FORM_FLUID = 2 } by_form;

typedef struct by_material {
  const char* name;
  const char* step_sound; /* Names for your own audio, or empty. */
  const char* hit_sound;
  const char* break_sound;
  by_form form;
  float density;  /* In kg a cubic metre. */
  float strength; /* The power that removes 5 cm of it. */
  float roughness, metalness, emission, opacity, refractive_index;
  uint16_t top_texture, side_texture, bottom_texture; /* Layers of by_textures, or BY_NO_TEXTURE. */
  by_color color;
  bool indestructible, anchor, blocks_blast, falls;
  uint8_t reserved[51];
} by_material;

typedef enum by_light_kind { BY_LIGHT_POINT = 0, BY_LIGHT_SPOT = 1, BY_LIGHT_AREA = 2, BY_LIGHT_SUN = 3 } by_light_kind;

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

typedef enum by_property_kind { BY_PROPERTY_BOOL = 0, BY_PROPERTY_NUMBER = 1, BY_PROPERTY_TEXT = 2 } by_property_kind;

typedef struct by_property {
  const char* name;
  const char* text; /* Empty for the other kinds. */
  double number;    /* A bool is 0 or 1. */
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

/* Square layers of sRGB with straight alpha, each by rows from the top left. With no layers, `pixels` is null. */
typedef struct by_textures { const uint8_t* pixels; uint32_t edge, layers; uint32_t reserved[8]; } by_textures;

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
BY_API by_status by_world_get_light_state(by_world world, uint32_t index, by_light_state* light);

/* ---- Rays and sweeps ---- */

typedef enum by_hit_kind {
  BY_HIT_NONE = 0,
  BY_HIT_SURFACE = 1,
  BY_HIT_NOT_RESIDENT = 2, /* It came to a chunk that is not loaded. */
  BY_HIT_INSIDE = 3,       /* A swept shape began inside something. */
} by_hit_kind;

/* With BY_HIT_NONE, no other field means anything. Those from `material` on need BY_HIT_SURFACE. */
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
  uint32_t reserved[12];
} by_hit;

/* What a query passes through. */
typedef struct by_filter {
  uint64_t debris;      /* One piece: that which you are moving, say. */
  uint32_t chip_voxels; /* Every piece of no more voxels than this. */
  bool all_debris;
  bool soft; /* Fluids and billboards, as a shot does. Sweeps and characters always do. */
  uint8_t reserved[18];
} by_filter;

typedef struct by_ray {
  by_vec3 origin;
  by_vec3 direction; /* Of any length but zero. */
  double range;      /* Default: infinite. */
  by_filter ignore;
  uint32_t reserved[2];
} by_ray;

/* The closest hit of each ray, on the world or on debris. Many at once are faster. One that is malformed fails the
 * call. Reads the world. */
BY_API by_status by_world_cast_rays(by_world world, const by_ray* rays, uint32_t count, by_hit* hits);
/* Only whether anything is in each ray's way, which is known sooner: for lines of sight. A kind is BY_HIT_NONE if the way
 * is clear. One that crosses a chunk that is not loaded gives BY_HIT_NOT_RESIDENT, or BY_HIT_SURFACE if it is known to be
 * blocked elsewhere. Reads the world. */
BY_API by_status by_world_test_rays(by_world world, const by_ray* rays, uint32_t count, by_hit_kind* kinds);

typedef enum by_shape { BY_SHAPE_BOX = 0, BY_SHAPE_CAPSULE = 1 } by_shape;

typedef struct by_sweep {
  uint32_t size;
  by_shape shape;
  by_box box;
  by_vec3 from, to; /* A capsule is the points within `radius` of this segment. */
  double radius;
  by_vec3 motion;
  by_filter ignore;
} by_sweep;

/* The first contact of a moving shape. With no motion, whether it is inside anything. Reads the world. */
BY_API by_status by_world_sweep(by_world world, const by_sweep* sweep, by_hit* hit);

/* ---- Debris ---- */

typedef enum by_rest { BY_REST_AWAKE = 0, BY_REST_ASLEEP = 1, BY_REST_UNDISTURBED = 2 } by_rest;

/* A piece's own space is the world's as it was when the piece broke off. A point p of it is at rotation * p + position.
 * The runtime moves no piece: it keeps the velocities and `rest` for saves alone. */
typedef struct by_motion {
  by_vec3 position;
  by_quat rotation; /* Of any length. Default: no turn. */
  by_vec3 velocity; /* Of its centre of mass. */
  by_vec3 spin;     /* About the world's axes. */
  by_rest rest;     /* A loose asset starts undisturbed. */
  uint32_t reserved;
} by_motion;

typedef struct by_debris {
  uint64_t voxels;
  by_box bounds; /* These three are in its own space. */
  by_vec3 center_of_mass;
  by_vec3 inertia[3]; /* About that. */
  double mass;
  by_motion motion;
  uint32_t reserved[16];
} by_debris;

/* A point of one of the up to four convex hulls that stand for a piece, in its own space. */
typedef struct by_hull_point { by_vec3 position; uint32_t hull, reserved; } by_hull_point;

/* Lists the ids of all pieces, in order. Reads the world. */
BY_API by_status by_world_list_debris(by_world world, uint64_t* ids, uint32_t capacity, uint32_t* count);
/* Reads the world. */
BY_API by_status by_debris_get(by_world world, uint64_t id, by_debris* debris);
/* Lists the points of a piece's collider, by hull. Reads the world. */
BY_API by_status by_debris_list_hulls(by_world world, uint64_t id, by_hull_point* points, uint32_t capacity,
                                      uint32_t* count);
/* Tells where your physics has a piece, for rays, sweeps, commands and saves. Changes the world. */
BY_API by_status by_debris_set_motion(by_world world, uint64_t id, const by_motion* motion);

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
} by_mesher_def;

typedef struct by_view {
  uint32_t size, reserved;
  by_vec3 eye;
  double detail; /* Chunks within this distance have level 0, and each doubling adds one. Default: all have level 0. */
  double budget; /* Seconds, after which the rest is left for later calls. Edits come first. Default: no limit. */
} by_view;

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
  uint16_t texture; /* A layer that shows in place of the colour, cut out below half alpha; or BY_NO_TEXTURE. */
} by_vertex;

typedef struct by_mesh {
  by_patch patch;
  by_vec3 origin;
  const by_vertex* vertices;
  const uint32_t* indices; /* Triangles. */
  uint32_t vertex_count, index_count;
  uint32_t opaque_index_count; /* The rest are transparent. */
  bool complete;               /* False if it or a neighbour was not resident, and so was taken for air. */
  uint8_t reserved[59];
} by_mesh;

typedef struct by_mesh_changes {
  const by_mesh* meshes; /* New or different since the last call. One with no indices is gone. */
  uint32_t mesh_count;
  bool busy; /* The budget ran out, and more are to come. */
  uint8_t reserved[19];
} by_mesh_changes;

/* Changes the world. */
BY_API by_status by_mesher_create(by_world world, const by_mesher_def* def, by_mesher* mesher);
/* Before or after its world. Changes the mesher. */
BY_API by_status by_mesher_destroy(by_mesher mesher);

/* Each of these three changes the mesher and reads its world. What it points to lasts until the next of them begins,
 * or the mesher is destroyed. */

/* Catches up with the world and the view. It costs as much as they have changed, however much is resident. */
BY_API by_status by_mesher_update(by_mesher mesher, const by_view* view, by_mesh_changes* changes);
/* One mesh, for your own jobs with a mesher each. */
BY_API by_status by_mesher_build(by_mesher mesher, by_patch patch, by_mesh* mesh);
/* A whole piece, in its own space. */
BY_API by_status by_mesher_build_debris(by_mesher mesher, uint64_t id, by_mesh* mesh);

/* ---- The character: a box that walks on the world and on debris, with no physics engine ---- */

/* The comments give the defaults. For none of something, such as gravity, give a tiny number. All but `feet` are at
 * most 1,000. */
typedef struct by_character_def {
  uint32_t size, reserved;
  by_vec3 feet;
  double width, height, crouch_height, crawl_height; /* 0.4, 1.75, 1 and 0.4. The heights may not rise. */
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
  by_filter ignore;
} by_character_input;

typedef enum by_stance { BY_STANCE_STANDING = 0, BY_STANCE_CROUCHING = 1, BY_STANCE_SLIDING = 2 } by_stance;

typedef struct by_character_pose {
  by_vec3 feet, eye, velocity;
  by_box box;
  by_stance stance;
  uint16_t underfoot; /* The material of the surface that it stands on, or BY_NO_MATERIAL. */
  bool grounded;
  uint8_t reserved[33];
} by_character_pose;

/* It belongs to no world. Any thread. */
BY_API by_status by_character_create(const by_character_def* def, by_character* character);
/* For predicting and rolling back. Reads the character. */
BY_API by_status by_character_copy(by_character character, by_character* copy);
/* Changes the character. */
BY_API by_status by_character_destroy(by_character character);
/* For a teleport, a push or a server's correction. Changes the character. */
BY_API by_status by_character_set_motion(by_character character, by_vec3 feet, by_vec3 velocity);
/* Reads the character. */
BY_API by_status by_character_get_pose(by_character character, by_character_pose* pose);
/* More `seconds` than one count as one. `pose` may be null. Changes the character, and reads the world. */
BY_API by_status by_character_move(by_character character, by_world world, const by_character_input* input,
                                   double seconds, by_character_pose* pose);

/* ---- States: saves and replication ---- */

typedef struct by_state_info {
  uint64_t commands; /* How many were applied. */
  uint64_t voxels;   /* Without the debris. */
  uint64_t hash;     /* Of the voxels, the lights and the debris, but not of the debris's motions. */
  uint32_t reserved[6];
} by_state_info;

/* The whole world as of the last frame, resident or not, without the commands that still wait. It is cheap, never
 * changes, and may outlast the world, so another thread can save it while the game goes on. Reads the world. */
BY_API by_status by_state_create(by_world world, by_state* state);
/* Changes the state. */
BY_API by_status by_state_destroy(by_state state);

/* Each of these five reads the state, and may wait for the disk. */

BY_API by_status by_state_get_info(by_state state, by_state_info* info);
/* Its folders are made, and an earlier file is replaced only by a whole one; a package is not replaced. `path` is UTF-8. */
BY_API by_status by_state_save(by_state state, const char* path);
/* The same bytes: for your own files, or as the snapshot of a player who joins late. */
BY_API by_status by_state_write(by_state state, by_write_fn* write, void* context);
/* The hash of each changed chunk, for a client to send when its hash is not the server's. */
BY_API by_status by_state_write_digest(by_state state, by_write_fn* write, void* context);
/* The server's answer: whatever that client has otherwise. Both states must have applied as many commands. */
BY_API by_status by_state_write_repair(by_state state, const void* digest, uint64_t length, by_write_fn* write,
                                       void* context);

/* Queues a repair for the next frame. The world must have applied as many commands as the server's state, and have none
 * waiting. A piece that it has already keeps its motion. It may wait for the disk. Changes the world. */
BY_API by_status by_world_repair(by_world world, const void* repair, uint64_t length);

/* NOLINTEND(modernize-use-using) */
#ifdef __cplusplus
}
#endif
#endif
