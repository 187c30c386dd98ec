#version 450
// Turns the sums into the picture.

#include "bindings.glsl"
#include "color.glsl"
#include "sums.glsl"
#include "filtered.glsl"

layout(local_size_x = tile_edge, local_size_y = tile_edge) in;
layout(binding = picture_binding) writeonly buffer Picture { uint picture[]; };

// Leaves shadows and middle tones as they are, and rolls the rest off toward 1.
vec3 roll_off(vec3 light) {
  const float knee = 0.55;
  return min(light, 1 - (1 - knee) * (1 - knee) / (max(light, knee) + 1 - 2 * knee));
}

// Channel by channel, a highlight turns white as on film; by its brightest channel, it keeps its hue. This takes both.
vec3 tone_map(vec3 light) {
  const float peak = max(most(light), 1e-6);
  return mix(roll_off(light), light * roll_off(vec3(peak)) / peak, 0.35);
}

void main() {
  const ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
  if (any(greaterThanEqual(pixel, frame.size))) return;
  vec3 color;
  if (lit) {
    vec3 albedo;
    const float adapted = frame.adapts != 0 ? load_sum(ivec2(0), pass.target).x : 1;
    const float dither = (float(pattern_rank(pixel)) - 7.5) / (16 * 255);
    color = to_srgb(tone_map(max(light_of(pixel, albedo), 0) * frame.exposure * adapted)) + dither;
  } else {
    const vec4 sharp = load_sum(pixel, sharp_sum);
    color = to_srgb(sharp.rgb / sharp.a);
  }
  picture[pixel.y * frame.size.x + pixel.x] = packUnorm4x8(vec4(color, 1));
}
