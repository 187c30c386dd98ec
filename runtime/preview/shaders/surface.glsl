// What a pixel sees: both paths write it, and the lighting reads it.

struct Surface {
  float distance;  // `far_away` for the sky. Behind a pane, it is the length of the bent ray.
  Look look;
  vec3 normal;     // In frame space.
  float openness;  // What the voxels around it leave of the ambient light.
  bool behind_pane;
  bool cut;       // It is where the section plane, or the eye, lies within a voxel.
  bool restless;  // It has moved since the last picture.
};

// A pane is the first surface of glass or fluid. This is what lies between it and the opaque surface.
struct Beyond {
  vec3 point;    // Of the opaque surface; for the sky, the direction.
  vec3 through;  // The share of its light that comes out.
  float haze;    // How much the pane's own colour shows.
};

layout(binding = surfaces_binding, rgba32ui) uniform uimage2DArray surfaces;

const Surface no_surface = Surface(far_away, Look(0, vec3(0)), vec3(0, 1, 0), 1, false, false, false);

void store_surface(ivec2 pixel, uint layer, Surface surface) {
  const uint flags = uint(surface.behind_pane) | uint(surface.cut) << 1 | uint(surface.restless) << 2;
  imageStore(surfaces, ivec3(pixel, layer),
             uvec4(floatBitsToUint(surface.distance), packUnorm4x8(vec4(surface.look.color, surface.openness)),
                   surface.look.material | flags << 16, packSnorm2x16(to_square(surface.normal))));
}

Surface load_surface(ivec2 pixel, uint layer) {
  const uvec4 stored = imageLoad(surfaces, ivec3(pixel, layer));
  const vec4 color = unpackUnorm4x8(stored.y);
  const bvec3 flags = notEqual(uvec3(stored.z) >> uvec3(16, 17, 18) & 1, uvec3(0));
  return Surface(uintBitsToFloat(stored.x), Look(stored.z & 0xffff, color.rgb),
                 normalize(on_octahedron(unpackSnorm2x16(stored.w))), color.a, flags.x, flags.y, flags.z);
}

void store_beyond(ivec2 pixel, Beyond beyond) {
  imageStore(surfaces, ivec3(pixel, beyond_pane),
             uvec4(floatBitsToUint(beyond.point), packUnorm4x8(sqrt(vec4(beyond.through, beyond.haze)))));
}

Beyond load_beyond(ivec2 pixel) {
  const uvec4 stored = imageLoad(surfaces, ivec3(pixel, beyond_pane));
  const vec4 roots = unpackUnorm4x8(stored.w);
  return Beyond(uintBitsToFloat(stored.xyz), roots.rgb * roots.rgb, roots.a * roots.a);
}
