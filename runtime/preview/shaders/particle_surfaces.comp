#version 450
// Puts the chip that was drawn at a pixel in place of a surface behind it, so that it is lit like any voxel.

#define PARTICLES_ACCESS readonly
#include "bindings.glsl"
#include "color.glsl"
#include "trace.glsl"
#include "voxel.glsl"
#include "surface.glsl"
#include "particles.glsl"

layout(local_size_x = tile_edge, local_size_y = tile_edge) in;
layout(binding = quad_ids_binding, r32ui) uniform readonly uimage2DArray ids;

void main() {
  const ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
  if (any(greaterThanEqual(pixel, frame.size))) return;
  const uint seen = imageLoad(ids, ivec3(pixel, opaque_ids)).x;
  if (seen == 0) return;
  const ParticleRecord particle = particles[seen - 1];
  Surface chip = no_surface;
  const Ray ray = camera_ray(vec2(pixel) + pass.jitter);
  chip.distance = meet_chip(chip_of(particle), ray, chip.normal);
  chip.restless = true;
  const Surface behind = load_surface(pixel, opaque_surface);
  if (chip.distance >= behind.distance) return;
  chip.behind_pane = behind.behind_pane && load_surface(pixel, pane_surface).distance < chip.distance;
  if (chip.behind_pane) {
    Beyond beyond = load_beyond(pixel);
    beyond.point = along(ray, chip.distance);
    store_beyond(pixel, beyond);
  }
  chip.look = Look(particle.material, from_hex(particle.color));
  chip.look.color = mean_color(chip.look, 0);
  store_surface(pixel, opaque_surface, chip);
}
