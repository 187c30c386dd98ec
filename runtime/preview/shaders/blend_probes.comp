#version 450
// Makes one row of a probe's tiles from its 36 directions.

#define PROBES_ACCESS
#include "bindings.glsl"
#include "probes.glsl"

layout(local_size_x = probe_group) in;
layout(binding = probe_rays_binding) readonly buffer ProbeRays { ProbeRayRecord probe_rays[]; };
layout(binding = tiles_binding, rgba16f) uniform writeonly image2DArray tiles;

// The direction that a texel shows. The border repeats what lies across the octahedron's seams.
ivec2 direction_at(ivec2 texel) {
  ivec2 inner = texel - 1;
  const bvec2 outside = greaterThanEqual(uvec2(inner), uvec2(probe_edge));
  inner = clamp(inner, 0, probe_edge - 1);
  return mix(inner, probe_edge - 1 - inner, outside.yx);
}

void main() {
  if (gl_GlobalInvocationID.x / probe_tile >= pass.count) return;
  CascadeRecord cascade;
  ivec3 cell;
  find_probe(gl_GlobalInvocationID.x / probe_tile, cascade, cell);
  const uint index = probe_index(cascade, cell), first = index * probe_directions;
  if ((probes[index].links & in_use_bit) == 0) return;

  const int row = int(gl_GlobalInvocationID.x % probe_tile);
  vec3 normals[probe_tile];
  vec4 sums[probe_tile];
  for (int column = 0; column < probe_tile; ++column) {
    normals[column] = normalize(tile_direction(vec2(direction_at(ivec2(column, row))) + 0.5));
    sums[column] = vec4(0);
  }
  for (int ray = 0; ray < probe_directions; ++ray) {
    // A direction's solid angle falls with the cube of the octahedron's radius there.
    const vec3 toward = tile_direction(vec2(ray % probe_edge, ray / probe_edge) + 0.5);
    const vec4 light = vec4(probe_rays[first + ray].light, 1) / (dot(toward, toward) * dot(toward, toward));
    for (int column = 0; column < probe_tile; ++column) sums[column] += light * max(dot(normals[column], toward), 0);
  }
  for (int column = 0; column < probe_tile; ++column) {
    const ivec2 texel = tile_corner(index) + ivec2(column, row), inner = direction_at(ivec2(column, row));
    const vec2 moments = unpackHalf2x16(probe_rays[first + inner.y * probe_edge + inner.x].distances);
    imageStore(tiles, ivec3(texel, irradiance_tiles), sums[column] / sums[column].a);
    imageStore(tiles, ivec3(texel, distance_tiles), vec4(moments, 0, 0));
  }
  if (row == 0) probes[index].links |= traced_bit;
}
