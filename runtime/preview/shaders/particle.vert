#version 450
// Six vertices for each living chip: a square that faces the eye and covers it.

#define PARTICLES_ACCESS readonly
#include "bindings.glsl"
#include "particles.glsl"

layout(location = 0) flat out uint id;
layout(location = 1) flat out Chip chip;

void main() {
  id = living[gl_VertexIndex / 6];
  chip = chip_of(particles[id]);
  const float radius = length(chip.half_size);
  const vec3 sight = frame.eye.w != 0 ? frame.forward.xyz : normalize(chip.centre - frame.eye.xyz);
  const vec3 right = normalize(cross(sight, frame.up.xyz)), up = cross(right, sight);
  const int corner = gl_VertexIndex % 6;
  const vec2 place = (vec2(0x16 >> corner & 1, 0x34 >> corner & 1) * 2 - 1) * radius * 1.02;
  // One that is about to hit the eye would fill the picture.
  const bool hidden = dot(chip.centre - frame.eye.xyz, frame.forward.xyz) < 12 * radius ||
                      dot(frame.section.xyz, chip.centre) > frame.section.w;
  gl_Position = hidden ? vec4(2, 2, 2, 1) : pass.to_clip * vec4(chip.centre + right * place.x + up * place.y, 1);
}
