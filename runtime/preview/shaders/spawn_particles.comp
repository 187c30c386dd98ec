#version 450
// Makes chips of removed voxels. A workgroup takes a brick, and each invocation a row of it.

#define PARTICLES_ACCESS
#include "bindings.glsl"
#include "particles.glsl"

layout(local_size_x = 64) in;
layout(binding = seeds_binding) readonly buffer Seeds { SeedRecord seeds[]; };

// In metres. Smaller voxels give chips of their own size at most.
const float largest_chip = 0.06;

void spawn(uint seed, ivec3 cell, inout uint key) {
  const vec3 offset = vec3(cell) + 0.1 + 0.8 * vec3(chance(key), chance(key), chance(key));
  const vec3 away = offset - seeds[seed].source;
  const bool is_pushed = seeds[seed].has_source != 0 && away != vec3(0);
  const vec3 direction = mix(any_direction(key), is_pushed ? normalize(away) : vec3(0, 0.6, 0), 0.45);
  const vec3 velocity = seeds[seed].drift + direction * seeds[seed].speed * mix(0.3, 1, chance(key));
  const float share = chance(key), size = min(largest_chip / frame.voxel_size, 1) * mix(0.25, 1, share * share);
  const float life = particle_life * mix(0.4, 1, chance(key));
  particles[atomicAdd(spawned.x, 1) % particle_capacity] =
      ParticleRecord(seeds[seed].home, -seeds[seed].delay, offset, life, velocity, size, key, seeds[seed].color,
                     seeds[seed].material, 0);
}

void main() {
  const uint seed = gl_WorkGroupID.x, row = gl_LocalInvocationID.x;
  uint key = scramble(seeds[seed].key * 64 + row);
  for (uint cells = seeds[seed].cells[row / 4] >> row % 4 * 8 & 255; cells != 0; cells &= cells - 1) {
    for (int left = int(seeds[seed].chips + chance(key)); left > 0; --left) {
      spawn(seed, ivec3(findLSB(cells), row & 7, row >> 3), key);
    }
  }
}
