#version 450
// Notes which chip a pixel sees.

#define PARTICLES_ACCESS readonly
#include "bindings.glsl"
#include "particles.glsl"

layout(location = 0) flat in uint id;
layout(location = 1) flat in Chip chip;
layout(location = 0) out uint seen;

void main() {
  vec3 normal;
  if (meet_chip(chip, camera_ray(gl_FragCoord.xy - 0.5 + pass.jitter), normal) == far_away) discard;
  seen = id + 1;
}
