#version 450
// Smooths the soft light across pixels of one surface. Its five taps a side weigh each pixel of a 4 x 4 pattern alike.

#include "bindings.glsl"
#include "sums.glsl"

layout(local_size_x = tile_edge, local_size_y = tile_edge) in;

// The mean point and normal of the pixel's samples, from the eye.
void locate_pixel(ivec2 pixel, out vec3 point, out vec3 normal) {
  const vec4 guide = load_sum(pixel, guide_sum) / float(pass.sample_index + 1);
  const Ray ray = camera_ray(vec2(pixel));
  point = ray.origin - frame.eye.xyz + ray.direction * guide.w;
  normal = guide.xyz;
}

// A tile of pixels that lie `stride` apart, with its margin, is read once.
const int margin = 2, span = int(tile_edge) + 2 * margin;
shared vec3 points[span * span], normals[span * span];
shared vec4 lights[span * span];

void main() {
  const int stride = int(pass.stride);
  const ivec2 group = ivec2(gl_WorkGroupID.xy), corner = group / stride * stride * int(tile_edge) + group % stride;
  for (int index = int(gl_LocalInvocationIndex); index < span * span; index += int(tile_edge * tile_edge)) {
    const ivec2 wanted = corner + (ivec2(index % span, index / span) - margin) * stride;
    // Beyond the picture's edge stands a pixel of the same place in the pattern.
    const ivec2 folded = wanted + 4 * stride * (ivec2(lessThan(wanted, ivec2(0))) - ivec2(greaterThanEqual(wanted, frame.size)));
    const ivec2 pixel = clamp(folded, ivec2(0), frame.size - 1);
    locate_pixel(pixel, points[index], normals[index]);
    lights[index] = load_sum(pixel, pass.source);
  }
  barrier();

  const ivec2 within = ivec2(gl_LocalInvocationID.xy), pixel = corner + within * stride;
  if (any(greaterThanEqual(pixel, frame.size))) return;
  const int centre = (within.y + margin) * span + within.x + margin;
  const vec3 point = points[centre], normal = normals[centre];
  const float tolerance = 1.5 + 1.5 * footprint(length(point));
  vec4 sum = vec4(0);
  for (int y = -margin; y <= margin; ++y) {
    for (int x = -margin; x <= margin; ++x) {
      const int index = centre + y * span + x;
      const vec3 turn = normals[index] - normal;
      const float apart = dot(points[index] - point, normal) / tolerance;
      const float likeness = clamp(1 - 2.5 * dot(turn, turn), 0, 1) * clamp(1 - apart * apart, 0, 1);
      sum += lights[index] * (likeness * (abs(x) == margin ? 0.5 : 1) * (abs(y) == margin ? 0.5 : 1));
    }
  }
  store_sum(pixel, pass.target, sum);
}
