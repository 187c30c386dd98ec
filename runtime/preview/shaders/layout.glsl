// What the host and the shaders agree on. This file is both GLSL and, through layout.hpp, C++.
//
// Lengths are voxels. "Frame space" is the world's, moved by whole sectors to near the camera, so that floats stay
// exact anywhere in a level. A sector is 8³ chunks.

// The bindings: one uniform buffer, the storage buffers, the storage images, and the sampled images.
const uint frame_binding = 0, bricks_binding = 1, pieces_binding = 2, materials_binding = 3, texels_binding = 4;
const uint lamps_binding = 5, picks_binding = 6, picture_binding = 7, depth_binding = 8;
const uint quads_binding = 9, batches_binding = 10, visible_binding = 11, particles_binding = 12, seeds_binding = 13;
const uint probes_binding = 14, probe_rays_binding = 15, errand_counts_binding = 16;
const uint surfaces_binding = 17, sums_binding = 18, quad_ids_binding = 19, gathered_binding = 20;
const uint filtered_binding = 21, errands_binding = 22, tiles_binding = 23;
const uint shadow_map_binding = 24, sampled_tiles_binding = 25;

// The brickmap is one heap of words. A volume's root holds the address of each sector; address 0 is a sector of air.
// A sector holds a word for each chunk, and a chunk a word for each cell and then each cell's record.
//
// A word of air has three bits for each of +x +y +z -x -y -z: how many more cells of air lie that way, as one box.
// A filled chunk's word has its address, and its level of detail in the low bits. A filled cell's word has the
// gaps around its voxels, in eighths of the cell.
const uint filled_bit = 1U << 31;
const uint detail_mask = 3, page_words = 32;
const uint solid_box_bit = 1U << 18;    // The voxels fill their box, and the record has no mask.
const uint see_through_bit = 1U << 19;  // The record has a second mask, of the opaque voxels.

// At detail 0 a cell is a brick, and its record is an address. There lie its masks, as eight blocks of 4³; a word
// with a bit for each layer that it has; and each layer's offset * 16 + index width. A layer is a mask for each bit of
// the index, and a palette of 64-bit keys. From detail 1 on, a cell is a box of 8, 16 or 32 voxels, and its
// record is a material and a 5-6-5 colour.
const uint mask_words = 16;
const uint look_layer = 0, plane_layer = 1, damage_layer = 2, anchor_layer = 3, first_veneer_layer = 4;
const uint veneer_key_bit = 1U << 8;  // In a key's upper word.
const uint floating_plane = 0xffff;   // Stands for the crack plane of a voxel that reaches no anchor.

const uint view_lit = 0, view_albedo = 1, view_material = 2, view_planes = 3, view_anchors = 4, view_support = 5;
const uint view_veneers = 6, view_damage = 7, view_chunks = 8, view_cost = 9;
const uint quality_draft = 0, quality_good = 1, quality_best = 2, quality_reference = 3;

// The bits of the constant that each pipeline is specialized for.
const uint variant_lit = 1, variant_authoring = 2, variant_mesh = 4, variant_indirect = 8, variant_cut_out = 16;
const uint variant_fill = 32, variant_measure = 64;

const uint no_texture = 0xffff;
const uint opaque_form = 0, clear_form = 1, billboard_form = 2, fluid_form = 3;
const uint point_lamp = 0, spot_lamp = 1, area_lamp = 2, sun_lamp = 3;

// The layers of the image of what pixels see.
const uint opaque_surface = 0, pane_surface = 1, beyond_pane = 2, surface_layers = 3;
// The layers of the image that samples add up in.
const uint sharp_sum = 0, soft_sum = 1, albedo_sum = 2, guide_sum = 3, smoothed_sum = 4, sum_layers = 6;
// The layers of the image that indirect light adds up in, and of the one that remembers and filters it.
const uint diffuse_sum = 0, specular_sum = 1, pane_sum = 2, counts_sum = 3, gathered_layers = 4;
const uint guide_layer = 0, history_layer = 1, blurred_layer = 2, filtered_layers = 4;
// The lists of visible quads.
const uint opaque_quads = 0, billboard_quads = 1, clear_quads = 2, quad_lists = 3;
// The layers of the image of quad ids, in which 0 is no quad.
const uint opaque_ids = 0, clear_ids = 1, filled_ids = 2, filled_depths = 3, id_layers = 4;
const uint tile_edge = 8;

// The world, or a moving piece.
struct Volume {
  mat3x4 to_local;  // The rows of its transform from frame space.
  ivec4 low, high;  // Its voxels lie from `low` up to `high`. `low.w` is 1 if it has moved since the last picture.
  ivec4 root;       // The root's word for sector s is at dot(root.xyz, s) + root.w.
  vec4 sphere;      // Around it, in frame space.
};

struct MaterialRecord {
  float roughness, metalness, emission, opacity;
  float refractive_index;
  float reflectance;  // Head on.
  uint form;
  uint side_texture, top_and_bottom_textures;
};

struct LampRecord {
  vec3 position;
  float range;
  vec3 color;  // Linear, times the intensity.
  uint kind;
  vec3 across;  // Half the source's width.
  float depth;  // Half its other side, at right angles to `across` and `direction`.
  vec3 direction;
  float cone;  // The cosine of half its angle.
};

// A box around emissive voxels, at which rays are aimed.
struct GlowRecord {
  vec3 low;
  float power;
  vec3 high;
  float unused;
};
const uint glow_limit = 32;

// A cascade is a box of probes on a regular grid. It scrolls through a slot of storage that wraps round on each axis.
// All but `corner` count in probes from its lowest one.
struct CascadeRecord {
  vec3 corner;
  float spacing;
  ivec3 count;
  uint first;  // Of its probes, when those of all cascades are numbered in a row.
  ivec3 wrap;  // Where in the slot its lowest probe lies.
  uint slot;
  vec4 fade_low, fade_high;   // Toward these it gives way to the next cascade.
  ivec4 kept_low, kept_high;  // The probes that it had in the last frame too.
};
const uint cascade_limit = 6;
const int slot_width = 32, slot_height = 16, slot_probes = slot_width * slot_height * slot_width;
const int probe_capacity = int(cascade_limit) * slot_probes;
const float cascade_fade = 2;  // In spacings.

// A probe has a tile in each layer of one image: 6 x 6 directions of an octahedron, and a border for interpolation.
const int probe_tile = 8, probe_edge = 6, probe_directions = probe_edge * probe_edge, tiles_across = 512;
const uint irradiance_tiles = 0, distance_tiles = 1, tile_layers = 2;
const uint probe_group = 64, probe_links = 13;

struct ProbeRecord {
  vec3 offset;  // From its place on the grid, to get it out of voxels.
  uint links;   // A bit for each of the 3 x 3 x 3 probes around it that it sees. The middle one says that it is in use.
};

// One direction of a probe.
struct ProbeRayRecord {
  vec3 light;      // The mean of its rays.
  float rays;      // How many that mean is worth.
  uvec2 last;      // The last ray's light and length, as four halves.
  uint distances;  // The mean length and the mean of its square, in spacings, as two halves.
  uint seed;       // Of the last ray.
};

// The paths that a pixel may send, the slowest first: for what its surface or its pane mirrors, for a surface behind a
// pane, for any other surface, and for a pane's own colour. Each has a list of pixels.
const uint mirror_errand = 0, glazed_errand = 1, plain_errand = 2, pane_errand = 3, errand_lists = 4;
const uint errand_group = 128, errand_groups_across = 1024;

// Each workgroup runs errands of one list.
struct ErrandCounts {
  uvec3 dispatch;  // The arguments of the one that runs them all.
  uint groups;
  uvec4 in_list;
};

// A ray that the host asks about, and its answer.
struct PickRecord {
  vec3 origin;
  float range;  // Becomes the distance.
  vec3 direction;
  int volume;  // Becomes 0 for the world, 1 and up for a piece, or -1 for a miss.
  ivec3 voxel;
  uint face;
};

// Up to `batch_quads` quads of one section.
struct BatchRecord {
  ivec3 origin;
  uint volume;
  uint address, count, list, unused;
};
const uint batch_quads = 256;

// The removed voxels of one brick and one material, or one crumb.
struct SeedRecord {
  ivec3 home;  // The voxel of the world that is its first cell.
  uint color;
  vec3 source;  // From `home`.
  float speed;
  vec3 drift;   // The velocity that all its chips share.
  float chips;  // For each voxel.
  float delay;  // Seconds from the last picture.
  uint material, key, has_source;
  uint cells[mask_words];
};

// It lives while its age, in seconds, is less than its life.
struct ParticleRecord {
  ivec3 home;
  float age;
  vec3 offset;
  float life;
  vec3 velocity;
  float size;
  uint key, color, material;
  float turn;
};
const uint particle_capacity = 32768, particle_group = 64;
const float particle_life = 3;

struct FrameRecord {
  vec4 eye;                 // w is 1 for an orthographic camera.
  vec4 right, up, forward;  // `right` and `up` reach the picture's edges.
  // The camera of the last picture.
  vec4 last_eye, last_right, last_up, last_forward;
  vec4 section;             // Points with dot(xyz, point) > w are cut away.
  vec4 floor_crossing;      // Where two of the floor's lines cross, near the eye. w is 0 if there is no floor.
  mat4 to_shadow_map;
  LampRecord sun;
  Volume world;
  GlowRecord glows[glow_limit];
  CascadeRecord cascades[cascade_limit];  // The finest first.
  ivec4 origin;  // Of frame space, in the world's voxels.
  ivec2 size;
  uint view, wireframe;
  uint pieces, lamps, texture_edge, textures;
  float voxel_size, exposure, pixel_size, shadow_texel;
  uint adapts, quality;
  uint bounce_lamps;  // They follow the `lamps` that light what is in view, and light all that rays meet.
  uint glow_count, cascade_count;
  uint serial;    // The number of its first sample, counted over all pictures.
  float history;  // The most samples that a pixel takes over from the last picture.
  float ambient;
  float probe_rays;   // The most that a probe's mean is worth.
  int probe_bounces;  // Of a probe's path, before it asks the probes. Those of the finest cascade make one more.
  uint floor_material;
};

// What changes from one dispatch or draw to the next.
struct PassRecord {
  mat4 to_clip;
  vec4 viewpoint;  // An eye, or with w = 0 the direction toward it.
  vec2 jitter;     // In pixels.
  vec2 target_size;
  ivec2 stride;  // Between the taps that smooth.
  uint sample_index;
  uint count;           // Of picks, probes, batches or particles.
  uint flag;            // Transparent quads were drawn; or, for probes, the level or its light has changed.
  uint source, target;  // Layers of an image.
  float seconds;        // By which particles move.
};
