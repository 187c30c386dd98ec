#version 450
// Six vertices for each visible quad.

#define VISIBLE_ACCESS readonly
#include "bindings.glsl"
#include "color.glsl"
#include "trace.glsl"
#include "voxel.glsl"
#include "quads.glsl"

layout(location = 0) flat out uint id;
layout(location = 1) out vec2 place;
out float gl_ClipDistance[1];

void main() {
  id = visible[gl_VertexIndex / 6];
  const Quad quad = quad_at(id);
  const int corner = gl_VertexIndex % 6;
  place = vec2(0x16 >> corner & 1, 0x34 >> corner & 1);
  const mat3x4 sides = sides_of(quad);
  const float overlap = overlap_pixels * footprint(distance((sides * vec3(place, 1)).xyz, frame.eye.xyz));
  const vec3 point = (sides * vec3(place + (place * 2 - 1) * overlap / quad.size, 1)).xyz;
  gl_Position = pass.to_clip * vec4(point, 1);
  gl_ClipDistance[0] = frame.section.w - dot(frame.section.xyz, point);
}
