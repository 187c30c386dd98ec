#version 450
// The peer of the preview's traversal: a step for each brick of a dense grid, and for each voxel of a filled one.
// The words are the grid, with 0 for air or else the address of a mask, and then the masks.

#include "runtime/preview/shaders/bindings.glsl"

layout(local_size_x = tile_edge, local_size_y = tile_edge) in;
layout(binding = depth_binding) writeonly buffer Depths { float depths[]; };

// Steps to the next cell, and returns when the ray enters it.
float advance(inout ivec3 cell, inout vec3 next, ivec3 stride, vec3 period) {
  const float time = least(next);
  const bvec3 crossed = bvec3(next.x == time, next.x != time && next.y == time, next.x != time && next.y != time);
  cell += mix(ivec3(0), stride, crossed);
  next += mix(vec3(0), period, crossed);
  return time;
}

float first_hit(Ray ray) {
  const vec3 direction = mix(ray.direction, vec3(1e-12), equal(ray.direction, vec3(0))), slowness = 1 / direction;
  const vec3 forward = step(0, direction), period = abs(slowness);
  const ivec3 stride = ivec3(forward) * 2 - 1, bricks = frame.world.high.xyz >> 3;
  float time = max(most((vec3(frame.world.high.xyz) * (1 - forward) - ray.origin) * slowness), 0);
  if (time > least((vec3(frame.world.high.xyz) * forward - ray.origin) * slowness)) return far_away;

  ivec3 brick = clamp(ivec3(floor((ray.origin + direction * time) / 8)), ivec3(0), bricks - 1);
  vec3 next_brick = ((vec3(brick) + forward) * 8 - ray.origin) * slowness;
  while (all(lessThan(uvec3(brick), uvec3(bricks)))) {
    const uint mask = words[brick.x + bricks.x * (brick.y + bricks.y * brick.z)];
    if (mask != 0) {
      ivec3 voxel = clamp(ivec3(floor(ray.origin + direction * time)) - brick * 8, 0, 7);
      vec3 next_voxel = (vec3(brick * 8 + voxel) + forward - ray.origin) * slowness;
      while (uint(voxel.x | voxel.y | voxel.z) < 8) {
        const uint cell = uint(voxel.x | voxel.y << 3 | voxel.z << 6);
        if ((words[mask + (cell >> 5)] >> (cell & 31) & 1) != 0) return time;
        time = advance(voxel, next_voxel, stride, period);
      }
    }
    time = advance(brick, next_brick, stride, period * 8);
  }
  return far_away;
}

void main() {
  const ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
  if (any(greaterThanEqual(pixel, frame.size))) return;
  depths[pixel.y * frame.size.x + pixel.x] = first_hit(camera_ray(vec2(pixel))) * frame.voxel_size;
}
