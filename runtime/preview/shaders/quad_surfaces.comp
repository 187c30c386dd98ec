#version 450
// The mesh path: what each pixel sees, read from the quad that was rasterized there.

#define VISIBLE_ACCESS readonly
#include "bindings.glsl"
#include "color.glsl"
#include "trace.glsl"
#include "voxel.glsl"
#include "surface.glsl"
#include "dress.glsl"
#include "clear.glsl"
#include "quads.glsl"

layout(local_size_x = tile_edge, local_size_y = tile_edge) in;
layout(binding = quad_ids_binding, r32ui) uniform readonly uimage2DArray quad_ids;

// Where a ray meets the quad's plane, from 0 to 1 along its sides.
vec2 place_on(Quad quad, Ray local, out float distance) {
  const vec3 normal = normal_of(quad.facing);
  distance = dot(quad.corner - local.origin, normal) / dot(local.direction, normal);
  return on_face(quad.facing, local.origin + local.direction * distance - quad.corner) / quad.size;
}

// How much of the pixel the edges of the quad's two triangles cover.
float wire_cover(Quad quad, vec2 pixel, vec2 place) {
  const Volume volume = volume_at(quad.volume);
  float unused;
  const vec2 right = place_on(quad, to_local(volume, camera_ray(pixel + vec2(1, 0))), unused) - place;
  const vec2 down = place_on(quad, to_local(volume, camera_ray(pixel + vec2(0, 1))), unused) - place;
  const vec3 along_x = vec3(right, right.x - right.y), along_y = vec3(down, down.x - down.y);
  const vec3 pixels = abs(vec3(min(place, 1 - place), place.x - place.y)) / sqrt(along_x * along_x + along_y * along_y);
  return 1 - smoothstep(0.2, 1, least(pixels));
}

Surface surface_of(uint id, vec2 pixel, Ray ray) {
  const Quad quad = quad_at(id);
  const Volume volume = volume_at(quad.volume);
  Surface surface = no_surface;
  const vec2 place = clamp(place_on(quad, to_local(volume, ray), surface.distance), 0, 0.9999);
  const vec3 normal = direction_to_frame(volume, normal_of(quad.facing));
  const float width = footprint(surface.distance);
  surface.normal = faceforward(normal, ray.direction, normal);
  surface.restless = volume.low.w != 0;
  surface.openness = mix(openness_at(quad.occlusion, place), 1, min(width * width, 1));
  surface.look =
      Look(quad.look.material, textured(quad.look, quad.facing, fract(place * quad.size), lit ? width : 0).rgb);
  const ivec2 steps = ivec2(place * quad.size);
  Hit hit;
  hit.voxel = quad.voxel + width_axis(quad.facing) * steps.x + height_axis(quad.facing) * steps.y;
  if (lit) surface.look.color = darkened(surface.look.color, quad.damage) * grain(hit.voxel, quad.look.material, width);
  if (lit) surface.look.color *= plant_shade(quad.facing, fract(place * quad.size));
  if (authoring) {
    hit.face = quad.facing;
    hit.volume = quad.volume;
    surface.look.color = locate(volume, false, hit) ? authoring_color(hit) : clay;
    if (frame.view == view_cost) surface.look.color = heat(1 - log2(quad.size.x * quad.size.y) / 10);
  }
  if (frame.wireframe != 0) surface.look.color *= 1 - 0.8 * wire_cover(quad, pixel, place);
  return surface;
}

// A mesh is hollow, so the brickmap says where the section plane passes through the world's voxels.
void cap_section(Ray ray, inout Surface surface) {
  float near = 0, far = surface.distance;
  clip_to_section(ray, near, far);
  if (near == 0 || near > far) return;
  Hit hit;
  hit.voxel = ivec3(floor(ray.origin + ray.direction * (near + 1e-3)));
  if (!locate(frame.world, true, hit)) return;
  hit.volume = hit.face = 0;
  surface = Surface(near, voxel_look(hit), frame.section.xyz, 1, false, true, false);
  if (authoring) surface.look.color = authoring_color(hit);
}

// Takes the quad that a layer has at the pixel, if that is nearer than `distance`.
bool take_nearer(ivec2 pixel, uint layer, Ray ray, inout uint id, inout float distance) {
  const uint seen = imageLoad(quad_ids, ivec3(pixel, layer)).x;
  if (seen == 0) return false;
  const Quad quad = quad_at(seen - 1);
  float its_distance;
  place_on(quad, to_local(volume_at(quad.volume), ray), its_distance);
  if (!(its_distance < distance)) return false;
  id = seen - 1;
  distance = its_distance;
  return true;
}

void main() {
  const ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
  if (any(greaterThanEqual(pixel, frame.size))) return;
  const vec2 sampled = vec2(pixel) + pass.jitter;
  const Ray ray = camera_ray(sampled);
  uint opaque, clear;
  float distance = far_away;
  take_nearer(pixel, opaque_ids, ray, opaque, distance);
  take_nearer(pixel, filled_ids, ray, opaque, distance);
  const bool solid = distance != far_away;
  const bool glazed = pass.flag != 0 && take_nearer(pixel, clear_ids, ray, clear, distance);

  Surface surface = no_surface;
  if (solid || glazed && !lit) surface = surface_of(glazed && !lit ? clear : opaque, sampled, ray);
  if (glazed && lit) {
    const Surface pane = surface_of(clear, sampled, ray);
    const vec4 passed = passing(pane.look, surface.distance - pane.distance);
    const float mirrored = pane_reflectance(pane.look.material, -dot(ray.direction, pane.normal));
    store_surface(pixel, pane_surface, pane);
    const vec3 point = solid ? along(ray, surface.distance) : ray.direction;
    store_beyond(pixel, Beyond(point, passed.rgb * (1 - mirrored), passed.a));
    surface.behind_pane = true;
  }
  cap_section(ray, surface);
  store_surface(pixel, opaque_surface, surface);
}
