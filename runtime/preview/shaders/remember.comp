#version 450
// Turns the sums of indirect light into means, for the filter and for the next picture.

#include "bindings.glsl"
#include "color.glsl"
#include "surface.glsl"
#include "sums.glsl"
#include "filtered.glsl"
#include "gathered.glsl"

layout(local_size_x = tile_edge, local_size_y = tile_edge) in;

vec4 mean_of(vec4 sum, float weight) {
  const vec4 mean = sum / max(weight, 1e-12);
  return vec4(mean.rgb, sqrt(mean.a));
}

void main() {
  const ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
  if (any(greaterThanEqual(pixel, frame.size))) return;
  const Gathered sums = load_gathered(pixel);
  const vec4 guide = mean_guide(pixel);
  store_indirect(pixel, history_layer,
                 Indirect(mean_of(sums.diffuse, sums.weight), mean_of(sums.specular, sums.samples.y)));
  store_guide(pixel, Guide(guide.w, guide.xyz, mirror_roughness(load_surface(pixel, opaque_surface)), sums.samples));
}
