#version 450
// Turns the sums into the picture.

#include "bindings.glsl"
#include "color.glsl"
#include "sums.glsl"

layout(local_size_x = tile_edge, local_size_y = tile_edge) in;
layout(binding = picture_binding) writeonly buffer Picture { uint picture[]; };

// Leaves shadows and middle tones as they are, and rolls highlights off toward white without changing their hue.
vec3 tone_map(vec3 light) {
  const float knee = 0.55, peak = most(light);
  if (peak <= knee) return light;
  const float mapped = 1 - (1 - knee) * (1 - knee) / (peak + 1 - 2 * knee);
  return mix(light * (mapped / peak), vec3(mapped), 1 - 1 / (1 + 0.2 * (peak - mapped)));
}

void main() {
  const ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
  if (any(greaterThanEqual(pixel, frame.size))) return;
  const vec4 sharp = load_sum(pixel, sharp_sum);
  vec3 color = sharp.rgb / sharp.a;
  if (lit) {
    const vec4 soft = load_sum(pixel, pass.source);
    color += load_sum(pixel, albedo_sum).rgb / sharp.a * soft.rgb / max(soft.a, 1e-12);
    color = tone_map(max(color, 0) * frame.exposure);
  }
  picture[pixel.y * frame.size.x + pixel.x] = packUnorm4x8(vec4(to_srgb(color), 1));
}
