// What a pixel sees: both paths write it, and the lighting reads it.

struct Surface {
  float distance;  // `far_away` for the sky.
  Look look;
  vec3 normal;     // In frame space.
  float openness;  // What the voxels around it leave of the ambient light.
  bool behind_glass;
  bool cut;  // It is where the section plane passes through a voxel.
};

// Layer 0 is the first opaque surface, and layer 1 the glass before it.
layout(binding = surfaces_binding, rgba32ui) uniform uimage2DArray surfaces;

const Surface no_surface = Surface(far_away, Look(0, vec3(0)), vec3(0, 1, 0), 1, false, false);

void store_surface(ivec2 pixel, int layer, Surface surface) {
  const uvec3 normal = uvec3(surface.normal * 511 + 511.5);
  imageStore(surfaces, ivec3(pixel, layer),
             uvec4(floatBitsToUint(surface.distance), packUnorm4x8(vec4(surface.look.color, surface.openness)),
                   surface.look.material | uint(surface.behind_glass) << 16 | uint(surface.cut) << 17,
                   normal.x | normal.y << 10 | normal.z << 20));
}

Surface load_surface(ivec2 pixel, int layer) {
  const uvec4 stored = imageLoad(surfaces, ivec3(pixel, layer));
  const vec4 color = unpackUnorm4x8(stored.y);
  const vec3 normal = (vec3(uvec3(stored.w) >> uvec3(0, 10, 20) & 1023) - 511) / 511;
  return Surface(uintBitsToFloat(stored.x), Look(stored.z & 0xffff, color.rgb), normal, color.a,
                 (stored.z >> 16 & 1) != 0, (stored.z >> 17 & 1) != 0);
}
