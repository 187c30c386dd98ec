// The runtime's quads, as they lie in its meshes.

layout(binding = quads_binding) readonly buffer Quads { uvec4 quads[]; };
layout(binding = batches_binding) readonly buffer Batches { BatchRecord batches[]; };

// For each list, the arguments of its draw. Then a batch and a place in it for each quad that may be seen.
layout(binding = visible_binding) VISIBLE_ACCESS buffer Visible {
  uvec4 draws[quad_lists];
  uint medium_count, medium_end;  // That list grows down from the end of the opaque one's room.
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

// The quad's two sides and its corner, in frame space.
mat3x4 sides_of(Quad quad) {
  if (quad.volume == 0) return mat3x4(vec4(quad.across, 0), vec4(quad.up, 0), vec4(quad.corner, 1));
  const Volume volume = pieces[quad.volume - 1];
  return mat3x4(vec4(direction_to_frame(volume, quad.across), 0), vec4(direction_to_frame(volume, quad.up), 0),
                vec4(point_to_frame(volume, quad.corner), 1));
}

// So much overlap closes the cracks where a corner meets a longer edge.
const float overlap_pixels = 0.02;
