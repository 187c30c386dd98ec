#version 450
// Answers the host's rays, for picking.

#include "bindings.glsl"
#include "trace.glsl"

layout(local_size_x = tile_edge * tile_edge) in;
layout(binding = picks_binding) buffer Queries { PickRecord queries[]; };

void main() {
  const uint index = gl_GlobalInvocationID.x;
  if (index >= pass.count) return;
  const PickRecord query = queries[index];
  Hit hit;
  const bool found = trace(Ray(query.origin, query.direction), 0, query.range, false, false, hit);
  queries[index] =
      PickRecord(query.origin, hit.distance, query.direction, found ? int(hit.volume) : -1, hit.voxel, hit.face);
}
