#version 450
// Fills the quads of medium size, a workgroup for each.

#define VISIBLE_ACCESS readonly
#include "bindings.glsl"
#include "color.glsl"
#include "trace.glsl"
#include "voxel.glsl"
#include "quads.glsl"
#include "fill.glsl"

layout(local_size_x = tile_edge * tile_edge) in;

void main() {
  for (uint index = gl_WorkGroupID.x; index < medium_count; index += gl_NumWorkGroups.x) {
    const uint id = visible[medium_end - 1 - index];
    const mat3x4 sides = sides_of(quad_at(id));
    vec2 first, last;
    find_pixels(sides, first, last);
    fill(id, sides, first, last, gl_LocalInvocationIndex, gl_WorkGroupSize.x);
  }
}
