#version 450
// Puts the endless floor in place of what a pixel sees beyond it, so that it is lit like any voxel.

#include "bindings.glsl"
#include "color.glsl"
#include "surface.glsl"

layout(local_size_x = tile_edge, local_size_y = tile_edge) in;

// Warm, so that a hole down to it does not look like one to the sky. Far off it pales into the horizon.
const vec3 earth = vec3(0.40, 0.37, 0.33), haze = vec3(0.62, 0.67, 0.75);
// In metres.
const float line_width = 0.02, haze_reach = 120, floor_reach = 4000;

// The length of the lines that lie between zero and each coordinate.
vec2 lines_up_to(vec2 metres) {
  const vec2 shifted = metres + line_width / 2;
  return floor(shifted) * line_width + min(fract(shifted), line_width);
}

// How much of a pixel the lines cover. It spans `spread` along each axis.
float line_cover(vec2 metres, vec2 spread) {
  const vec2 place = fract(metres);
  const vec2 cover = (lines_up_to(place + spread / 2) - lines_up_to(place - spread / 2)) / spread;
  return 1 - (1 - cover.x) * (1 - cover.y);
}

void main() {
  const ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
  if (any(greaterThanEqual(pixel, frame.size))) return;
  Ray ray = camera_ray(vec2(pixel) + pass.jitter);
  const Surface behind = load_surface(pixel, opaque_surface);
  Surface ground = no_surface;
  ground.distance = distance_to_floor(ray);
  ground.behind_pane = behind.behind_pane && load_surface(pixel, pane_surface).distance < ground.distance;
  Beyond beyond;
  if (ground.behind_pane) {
    if (behind.distance != far_away) return;
    beyond = load_beyond(pixel);
    const float to_pane = load_surface(pixel, pane_surface).distance;
    ray = Ray(along(ray, to_pane) - beyond.point * to_pane, beyond.point);
    ground.distance = distance_to_floor(ray);
  }
  const float metres = ground.distance * frame.voxel_size;
  if (ground.distance >= behind.distance || metres > floor_reach) return;

  beyond.point = along(ray, ground.distance);
  const vec2 slant = ray.direction.xz / ray.direction.y, place = (beyond.point - frame.floor_crossing.xyz).xz;
  const float width = max(footprint(ground.distance) * frame.voxel_size, 1e-4);
  const float lines = line_cover(place * frame.voxel_size, width * sqrt(1 + slant * slant));
  ground.look = Look(frame.floor_material, mix(haze, earth * (1 + 0.35 * lines), exp(-metres / haze_reach)));
  store_surface(pixel, opaque_surface, ground);
  if (ground.behind_pane) store_beyond(pixel, beyond);
}
