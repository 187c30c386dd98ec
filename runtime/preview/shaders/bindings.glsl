// What every shader may read.

#include "layout.glsl"

layout(constant_id = 0) const uint variant = 0;
const bool lit = (variant & variant_lit) != 0;
const bool authoring = (variant & variant_authoring) != 0;
const bool rasterized = (variant & variant_mesh) != 0;
const bool indirect = (variant & variant_indirect) != 0;

layout(push_constant) uniform Pass { PassRecord pass; };
layout(binding = frame_binding) uniform Frame { FrameRecord frame; };
layout(binding = bricks_binding) readonly buffer Words { uint words[]; };
layout(binding = bricks_binding) readonly buffer WordPairs { uvec2 word_pairs[]; };
layout(binding = pieces_binding) readonly buffer Pieces { Volume pieces[]; };
layout(binding = materials_binding) readonly buffer Materials { MaterialRecord materials[]; };
layout(binding = texels_binding) readonly buffer Texels { uint texels[]; };

const float far_away = 1e30;
const float pi = 3.14159265;

struct Ray {
  vec3 origin, direction;
};

float least(vec3 v) { return min(min(v.x, v.y), v.z); }
float most(vec3 v) { return max(max(v.x, v.y), v.z); }

uint scramble(uint bits) {
  bits = (bits ^ bits >> 16) * 0x9e3779b1U;
  bits = (bits ^ bits >> 15) * 0x85ebca6bU;
  return bits ^ bits >> 16;
}

// Numbers each 4 x 4 pixels so that near numbers lie far apart.
uint pattern_rank(ivec2 pixel) {
  const int across = pixel.x ^ pixel.y;
  return uint((across & 1) << 3 | (pixel.y & 1) << 2 | (across & 2) | (pixel.y >> 1 & 1));
}

// Between directions and a square from -1 to 1, by way of an octahedron whose top is the square's middle.
vec2 fold_under(vec2 place) { return (1 - abs(place.yx)) * mix(vec2(1), vec2(-1), lessThan(place, vec2(0))); }
vec2 to_square(vec3 direction) {
  const vec2 place = direction.xz / dot(abs(direction), vec3(1));
  return direction.y < 0 ? fold_under(place) : place;
}
vec3 on_octahedron(vec2 place) {
  const float height = 1 - abs(place.x) - abs(place.y);
  return vec3(height < 0 ? fold_under(place) : place, height).xzy;
}

uvec2 to_halves(vec4 values) { return uvec2(packHalf2x16(min(values.xy, 6e4)), packHalf2x16(min(values.zw, 6e4))); }
vec4 from_halves(uvec2 halves) { return vec4(unpackHalf2x16(halves.x), unpackHalf2x16(halves.y)); }

Volume volume_at(uint index) {
  if (index == 0) return frame.world;
  return pieces[index - 1];
}
Ray to_local(Volume volume, Ray ray) {
  return Ray(vec4(ray.origin, 1) * volume.to_local, vec4(ray.direction, 0) * volume.to_local);
}
vec3 direction_to_frame(Volume volume, vec3 direction) { return (volume.to_local * direction).xyz; }
vec3 point_to_frame(Volume volume, vec3 point) {
  return direction_to_frame(volume, point - vec4(0, 0, 0, 1) * volume.to_local);
}

Ray camera_ray(vec2 pixel, vec4 eye, vec4 right, vec4 up, vec4 forward) {
  const vec2 place = (pixel + 0.5) / vec2(frame.size) * 2 - 1;
  const vec3 aside = place.x * right.xyz - place.y * up.xyz;
  return Ray(eye.xyz + aside * eye.w, normalize(forward.xyz + aside * (1 - eye.w)));
}
Ray camera_ray(vec2 pixel) { return camera_ray(pixel, frame.eye, frame.right, frame.up, frame.forward); }
vec3 along(Ray ray, float distance) { return ray.origin + ray.direction * distance; }

// `far_away` if there is no floor, or the ray does not come down on it.
float distance_to_floor(Ray ray) {
  const float height = ray.origin.y - frame.floor_crossing.y;
  return frame.floor_crossing.w != 0 && height >= 0 && ray.direction.y < -1e-9 ? height / -ray.direction.y : far_away;
}

// The width of a pixel at a distance from the camera.
float footprint(float distance) { return frame.pixel_size * mix(distance, 1, frame.eye.w); }
