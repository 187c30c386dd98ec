#version 450
// Lists the quads of each batch that face the viewpoint, lie in its frustum and cover the centre of some pixel.

#define VISIBLE_ACCESS
#include "bindings.glsl"
#include "color.glsl"
#include "trace.glsl"
#include "voxel.glsl"
#include "quads.glsl"

layout(local_size_x = tile_edge * tile_edge) in;

shared uint kept_count, first_place;
shared uint kept[batch_quads];

bool may_show(Quad quad) {
  const vec3 normal = direction_to_frame(volume_at(quad.volume), normal_of(quad.facing));
  if (quad.facing < 6 && dot(normal, pass.viewpoint.xyz - point_of(quad, vec2(0)) * pass.viewpoint.w) <= 0) return false;
  vec2 low = vec2(far_away), high = vec2(-far_away);
  int behind = 0;
  for (int corner = 0; corner < 4; ++corner) {
    const vec4 clip = pass.to_clip * vec4(point_of(quad, vec2(corner & 1, corner >> 1)), 1);
    behind += int(clip.w <= 0);
    low = min(low, clip.xy / clip.w);
    high = max(high, clip.xy / clip.w);
  }
  if (behind > 0) return behind < 4;
  const vec2 first = max(ceil((low * 0.5 + 0.5) * pass.target_size - 0.53), 0);
  const vec2 last = min(floor((high * 0.5 + 0.5) * pass.target_size - 0.47), pass.target_size - 1);
  return all(lessThanEqual(first, last));
}

void main() {
  const uint batch = gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x, lane = gl_LocalInvocationIndex;
  if (batch >= pass.count) return;
  if (lane == 0) kept_count = 0;
  barrier();
  for (uint index = lane; index < batches[batch].count; index += gl_WorkGroupSize.x) {
    const uint id = batch * batch_quads + index;
    if (may_show(quad_at(id))) kept[atomicAdd(kept_count, 1)] = id;
  }
  barrier();
  const uint list = batches[batch].list;
  if (lane == 0) first_place = (draws[list].z + atomicAdd(draws[list].x, kept_count * 6)) / 6;
  barrier();
  for (uint index = lane; index < kept_count; index += gl_WorkGroupSize.x) visible[first_place + index] = kept[index];
}
