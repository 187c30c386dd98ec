#version 450
// Smooths the soft light along a row or a column, across pixels of one surface. Its five taps weigh each pixel of a
// pattern of two or four alike.

#include "bindings.glsl"
#include "sums.glsl"

layout(local_size_x = tile_edge, local_size_y = tile_edge) in;

// The mean point, from the eye, and the mean normal of the pixel's samples.
void locate_pixel(ivec2 pixel, out vec3 point, out vec3 normal) {
  const vec4 guide = load_sum(pixel, guide_sum) / float(pass.sample_index + 1);
  const Ray ray = camera_ray(vec2(pixel));
  point = ray.origin - frame.eye.xyz + ray.direction * guide.w;
  normal = guide.xyz;
}

void main() {
  const ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
  if (any(greaterThanEqual(pixel, frame.size))) return;
  vec3 point, normal;
  locate_pixel(pixel, point, normal);
  const float tolerance = 1.5 + 1.5 * footprint(length(point));
  vec4 sum = load_sum(pixel, pass.source);
  for (int tap = 0; tap < 4; ++tap) {
    const int steps = tap + tap / 2 - 2;
    ivec2 other = pixel + pass.stride * steps;
    // Beyond the picture's edge stands a pixel of the same place in the pattern.
    other += 4 * pass.stride * (ivec2(lessThan(other, ivec2(0))) - ivec2(greaterThanEqual(other, frame.size)));
    other = clamp(other, ivec2(0), frame.size - 1);
    vec3 its_point, its_normal;
    locate_pixel(other, its_point, its_normal);
    const vec3 turn = its_normal - normal;
    const float apart = dot(its_point - point, normal) / tolerance;
    const float likeness = clamp(1 - 2.5 * dot(turn, turn), 0, 1) * clamp(1 - apart * apart, 0, 1);
    sum += load_sum(other, pass.source) * (likeness / abs(steps));
  }
  store_sum(pixel, pass.target, sum);
}
