#version 450
// Finds the quads of each batch that face the viewpoint, lie in its frustum and cover the centre of some pixel, and
// lists them to be drawn. With `variant_fill`, it fills the small ones and lists the medium ones apart.

#define VISIBLE_ACCESS
#include "bindings.glsl"
#include "color.glsl"
#include "trace.glsl"
#include "voxel.glsl"
#include "quads.glsl"
#include "fill.glsl"

layout(local_size_x = tile_edge * tile_edge) in;

const bool fills = (variant & variant_fill) != 0;

shared uint kept_count, first_place;
shared uint kept[batch_quads];

// Whether the quad is left to be drawn as triangles.
bool sort_out(uint id, bool opaque) {
  const Quad quad = quad_at(id);
  const mat3x4 sides = sides_of(quad);
  vec3 normal = normal_of(quad.facing);
  if (quad.volume != 0) normal = direction_to_frame(pieces[quad.volume - 1], normal);
  if (quad.facing < 6 && dot(normal, pass.viewpoint.xyz - sides[2].xyz * pass.viewpoint.w) <= 0) return false;
  vec2 first, last;
  const int behind = find_pixels(sides, first, last);
  if (behind > 0) return behind < 4;
  if (any(greaterThan(first, last))) return false;
  const float pixels = (last.x - first.x + 1) * (last.y - first.y + 1);
  if (!fills || !opaque || pixels > medium_quad_pixels) return true;
  if (pixels <= small_quad_pixels) {
    fill(id, sides, first, last, 0, 1);
  } else if (pass.target == filled_depths) {
    visible[medium_end - 1 - atomicAdd(medium_count, 1)] = id;
  }
  return false;
}

void main() {
  const uint batch = gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x, lane = gl_LocalInvocationIndex;
  if (batch >= pass.count) return;
  const uint list = batches[batch].list;
  if (lane == 0) kept_count = 0;
  barrier();
  for (uint index = lane; index < batches[batch].count; index += gl_WorkGroupSize.x) {
    const uint id = batch * batch_quads + index;
    if (sort_out(id, list == opaque_quads) && pass.target == filled_depths) kept[atomicAdd(kept_count, 1)] = id;
  }
  barrier();
  if (lane == 0 && kept_count > 0) first_place = (draws[list].z + atomicAdd(draws[list].x, kept_count * 6)) / 6;
  barrier();
  for (uint index = lane; index < kept_count; index += gl_WorkGroupSize.x) visible[first_place + index] = kept[index];
}
