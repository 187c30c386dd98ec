#version 450
// Notes which quad a pixel sees. All shading happens later, once a pixel.

#define VISIBLE_ACCESS readonly
#include "bindings.glsl"
#include "color.glsl"
#include "trace.glsl"
#include "voxel.glsl"
#include "quads.glsl"

layout(location = 0) flat in uint id;
layout(location = 1) in vec2 place;
layout(location = 0) out uint seen;

void main() {
  if ((variant & variant_cut_out) != 0) {
    const Quad quad = quad_at(id);
    if (textured(quad.look, quad.facing, place, 0).a < 0.5) discard;
  }
  seen = id + 1;
}
