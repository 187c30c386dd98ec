#version 450
// Finds each probe a place in the air near its place on the grid, or leaves it out of use. One that is new, or has
// had to move, starts afresh. Unless something has changed, only new ones look.

#define PROBES_ACCESS
#include "bindings.glsl"
#include "trace.glsl"
#include "probes.glsl"

layout(local_size_x = probe_group) in;

bool buried(vec3 point) {
  Hit hit;
  hit.voxel = ivec3(floor(point));
  return dot(frame.section.xyz, point) <= frame.section.w && locate(frame.world, true, hit);
}

// No move, and then twice over, ever farther: along each axis, and toward each corner. Each ends in a voxel's middle.
const int moves = 29;
vec3 move_of(int number, float spacing) {
  if (number == 0) return vec3(0);
  const int way = (number - 1) % 14;
  const vec3 along_axis = vec3(equal(ivec3(way / 2), ivec3(1, 0, 2))) * (way % 2 == 0 ? 1 : -1);
  const vec3 to_corner = vec3(ivec3(way - 6) >> ivec3(0, 1, 2) & 1) * 2 - 1;
  return (way < 6 ? along_axis : to_corner) * ceil(spacing * (number <= 14 ? 0.25 : 0.5));
}

// Of the free places it prefers one that the next probe that way does not see, such as a corridor between two.
ProbeRecord placed(vec3 home, float spacing) {
  ProbeRecord probe = ProbeRecord(vec3(0), 0);
  for (int move = 0; move < moves; ++move) {
    const vec3 offset = move_of(move, spacing);
    if (buried(home + offset)) continue;
    if (move == 0 || parted(home + offset, home + sign(offset) * spacing)) return ProbeRecord(offset, in_use_bit);
    if (probe.links == 0) probe = ProbeRecord(offset, in_use_bit);
  }
  return probe;
}

void main() {
  if (gl_GlobalInvocationID.x >= pass.count) return;
  CascadeRecord cascade;
  ivec3 cell;
  find_probe(gl_GlobalInvocationID.x, cascade, cell);
  const uint index = probe_index(cascade, cell);
  const bool kept = all(greaterThanEqual(cell, cascade.kept_low.xyz)) && all(lessThan(cell, cascade.kept_high.xyz));
  if (kept && pass.flag == 0) return;
  const ProbeRecord probe = placed(probe_position(cascade, cell, ProbeRecord(vec3(0), 0)), cascade.spacing);
  if (!kept || probes[index].offset != probe.offset || (probes[index].links & in_use_bit) != probe.links) {
    probes[index] = probe;
  }
}
