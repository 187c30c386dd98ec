#version 450
// Smooths the soft light along a row or a column, across pixels of one surface. Its five taps weigh each pixel of a
// pattern of two or four alike.

#include "bindings.glsl"
#include "sums.glsl"

layout(local_size_x = tile_edge, local_size_y = tile_edge) in;

void main() {
  const ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
  if (any(greaterThanEqual(pixel, frame.size))) return;
  const vec4 guide = mean_guide(pixel);
  const vec3 point = along(camera_ray(vec2(pixel)), guide.w);
  vec4 sum = load_sum(pixel, pass.source);
  for (int tap = 0; tap < (guide.w == 0 ? 0 : 4); ++tap) {
    const int steps = tap + tap / 2 - 2;
    ivec2 other = pixel + pass.stride * steps;
    // Beyond the picture's edge stands a pixel of the same place in the pattern.
    other += 4 * pass.stride * (ivec2(lessThan(other, ivec2(0))) - ivec2(greaterThanEqual(other, frame.size)));
    other = clamp(other, ivec2(0), frame.size - 1);
    const vec4 its = mean_guide(other);
    const vec3 apart = along(camera_ray(vec2(other)), its.w) - point;
    sum += load_sum(other, pass.source) * (likeness(guide.xyz, its.xyz, apart, blend_tolerance(guide.w)) / abs(steps));
  }
  store_sum(pixel, pass.target, sum);
}
