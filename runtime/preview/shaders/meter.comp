#version 450
// Finds the exposure to which an eye would adapt, and leaves it in the first pixel of `pass.target`. It measures the
// light that falls on surfaces, not what they send back, so that dark materials stay dark.

#include "bindings.glsl"
#include "color.glsl"
#include "sums.glsl"
#include "filtered.glsl"

const uint meters = 256, spots = 16;
layout(local_size_x = meters) in;

shared vec2 readings[meters];

void main() {
  const uint own = gl_LocalInvocationIndex;
  vec2 reading = vec2(0);
  for (uint spot = own * spots; spot < (own + 1) * spots; ++spot) {
    vec3 albedo;
    const vec3 light = light_of(ivec2((vec2(spot % 64, spot / 64) + 0.5) / 64 * vec2(frame.size)), albedo);
    if (luminance(albedo) > 0) reading += vec2(sqrt(clamp(luminance(light) / luminance(albedo), 0, 3)), 1);
  }
  readings[own] = reading;
  for (uint apart = meters / 2; apart > 0; apart /= 2) {
    barrier();
    if (own < apart) readings[own] += readings[own + apart];
  }
  // The sky counts a little, as daylight, so that a speck before it does not decide the exposure.
  const float sky = 0.1 * (meters * spots - readings[0].y), root = (readings[0].x + sky) / (readings[0].y + sky);
  if (own == 0) store_sum(ivec2(0), pass.target, vec4(clamp(pow(root, -1.2), 0.5, 12)));
}
