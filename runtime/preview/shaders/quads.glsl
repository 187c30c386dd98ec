// The runtime's quads, as they lie in its meshes.

layout(binding = quads_binding) readonly buffer Quads { uvec4 quads[]; };
layout(binding = batches_binding) readonly buffer Batches { BatchRecord batches[]; };

// For each list, the arguments of its draw. Then a batch and a place in it for each quad that may be seen.
layout(binding = visible_binding) VISIBLE_ACCESS buffer Visible {
  uvec4 draws[quad_lists + 1];
  uint visible[];
};

struct Quad {
  uint volume, facing;
  ivec3 voxel;               // The lowest, in its volume.
  vec3 corner, across, up;
  vec2 size;
  vec4 occlusion;
  uint damage, level;
  Look look;
};

Quad quad_at(uint id) {
  const BatchRecord batch = batches[id / batch_quads];
  const uvec4 stored = quads[batch.address / 4 + id % batch_quads];
  Quad quad;
  quad.volume = batch.volume;
  quad.facing = stored.x >> 24;
  quad.voxel = batch.origin + ivec3(uvec3(stored.x) >> uvec3(0, 8, 16) & 255);
  quad.size = vec2(stored.y & 255, stored.y >> 8 & 255);
  quad.corner = vec3(quad.voxel) + (quad.facing < 6 ? max(normal_of(quad.facing), 0) : vec3(0, 0, quad.facing - 6));
  quad.across = quad.facing < 6 ? width_axis(quad.facing) * quad.size.x : vec3(1, 0, quad.facing == 6 ? 1 : -1);
  quad.up = height_axis(quad.facing) * quad.size.y;
  quad.occlusion = vec4(uvec4(stored.y) >> uvec4(16, 18, 20, 22) & 3);
  quad.damage = stored.y >> 24;
  quad.level = stored.z >> 24;
  quad.look = Look(stored.w & 0xffff, unpackUnorm4x8(stored.z).rgb);
  return quad;
}

vec3 point_of(Quad quad, vec2 place) {
  const vec3 local = quad.corner + quad.across * place.x + quad.up * place.y;
  return quad.volume == 0 ? local : point_to_frame(pieces[quad.volume - 1], local);
}
