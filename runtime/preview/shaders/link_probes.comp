#version 450
// Finds whether a probe and one of its neighbours see each other. Unless something has changed, only new ones ask.

#define PROBES_ACCESS
#include "bindings.glsl"
#include "trace.glsl"
#include "probes.glsl"

layout(local_size_x = probe_group) in;

void main() {
  if (gl_GlobalInvocationID.x >= pass.count) return;
  CascadeRecord cascade;
  ivec3 cell;
  find_probe(gl_GlobalInvocationID.x, cascade, cell);
  const ivec3 toward = ivec3(gl_GlobalInvocationID.y) / ivec3(1, 3, 9) % 3 - 1, its_cell = cell + toward;
  if (any(greaterThanEqual(uvec3(its_cell), uvec3(cascade.count)))) return;
  const uint index = probe_index(cascade, cell), its_index = probe_index(cascade, its_cell);
  const ProbeRecord probe = probes[index], other = probes[its_index];
  const uint both = probe.links & other.links;
  if ((both & in_use_bit) == 0 || (both & traced_bit) != 0 && pass.flag == 0) return;

  const bool linked = !parted(probe_position(cascade, cell, probe), probe_position(cascade, its_cell, other));
  if (linked != ((probe.links & link_bit(toward)) != 0)) atomicXor(probes[index].links, link_bit(toward));
  if (linked != ((other.links & link_bit(-toward)) != 0)) atomicXor(probes[its_index].links, link_bit(-toward));
}
