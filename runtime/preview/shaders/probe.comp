#version 450
// Answers the host's rays, for picking.

#include "bindings.glsl"
#include "trace.glsl"

layout(local_size_x = tile_edge * tile_edge) in;
layout(binding = probes_binding) buffer Probes { ProbeRecord probes[]; };

void main() {
  const uint index = gl_GlobalInvocationID.x;
  if (index >= pass.count) return;
  const ProbeRecord probe = probes[index];
  Hit hit;
  const bool found = trace(Ray(probe.origin, probe.direction), 0, probe.range, false, false, hit);
  probes[index] =
      ProbeRecord(probe.origin, hit.distance, probe.direction, found ? int(hit.volume) : -1, hit.voxel, hit.face);
}
