// The light that the sun, the sky and the lamps bring to a point.

layout(binding = lamps_binding) readonly buffer Lamps { LampRecord lamps[]; };
layout(binding = shadow_map_binding) uniform sampler2DShadow shadow_map;

// The sky as the camera sees it, with plain ground below the horizon.
vec3 sky(vec3 direction) {
  const vec3 zenith = vec3(0.10, 0.24, 0.56), horizon = vec3(0.50, 0.59, 0.68), ground = vec3(0.11, 0.13, 0.16);
  const float height = 1 - exp(-3.5 * abs(direction.y));
  const float toward_sun = max(dot(direction, -frame.sun.direction), 0);
  const vec3 glow = min(frame.sun.color, 1) * (0.12 * pow(toward_sun, 8) + 0.6 * pow(toward_sun, 600));
  return mix(horizon, direction.y > 0 ? zenith : ground, height) + glow;
}

// As a source of light it is less blue, which stands for the eye's adapting to it, and the ground is warm.
vec3 skylight(vec3 direction) {
  return mix(vec3(0.20, 0.18, 0.16), vec3(0.36, 0.44, 0.58), smoothstep(-0.2, 0.1, direction.y));
}

// A light that is everywhere, so that a room with no lamp can be read. No two faces get the same.
vec3 ambient(vec3 normal) {
  return mix(vec3(0.22, 0.20, 0.18), vec3(0.31, 0.34, 0.39), normal.y * 0.5 + 0.5) *
         (1 + dot(normal.xz, vec2(0.05, 0.14)));
}

// One of four fixed points of the unit disc: neighbouring pixels take the others, and so do the next samples.
// After every fourth sample the four are turned and drawn in or out.
vec2 cone_sample(ivec2 pixel) {
  const uint round = pass.sample_index / 4, quarter = uint(pixel.x & 1 | (pixel.y & 1) << 1) + pass.sample_index;
  const float angle = 0.46 + float(quarter % 4) * pi / 2 + float(round) * 2.39996;
  return vec2(cos(angle), sin(angle)) * sqrt(fract(0.5 + float(round) * 0.618034));
}

struct Arrival {
  vec3 light;      // On a surface that faces it, if nothing is in the way.
  vec3 direction;  // Toward the middle of the source.
  vec3 toward;     // From the point to the sample on the source.
};

Arrival arrival_from(LampRecord lamp, vec3 point, vec2 disc) {
  const vec3 spread = lamp.across * disc.x + normalize(cross(lamp.direction, lamp.across)) * lamp.depth * disc.y;
  if (lamp.kind == sun_lamp) return Arrival(lamp.color, -lamp.direction, (spread - lamp.direction) * lamp.range);
  const vec3 toward = lamp.position - point;
  const float squared = dot(toward, toward), part = squared / (lamp.range * lamp.range);
  const vec3 direction = toward * inversesqrt(max(squared, 1e-6));
  const float facing = -dot(direction, lamp.direction), fade = clamp(1 - part * part, 0, 1);
  // The inverse square, softened within 30 cm so that a lamp does not burn out its own wall.
  float strength = fade * fade * 1.09 / (squared * frame.voxel_size * frame.voxel_size + 0.09);
  if (lamp.kind == spot_lamp) strength *= smoothstep(lamp.cone, mix(lamp.cone, 1, 0.35), facing);
  if (lamp.kind == area_lamp) strength *= max(facing, 0);
  return Arrival(lamp.color * strength, direction, toward + spread);
}

// How much sun the shadow map, which holds no pieces, lets through; negative beyond its edges.
float mapped_sunlight(vec3 point, vec3 normal, vec2 disc) {
  const vec3 at = (frame.to_shadow_map * vec4(point + normal * frame.shadow_texel * 2.5, 1)).xyz;
  if (max(abs(at.x), abs(at.y)) > 0.99 || at.z < 0) return -1;
  const vec2 place = at.xy * 0.5 + 0.5 + disc / vec2(textureSize(shadow_map, 0));
  return textureLod(shadow_map, vec3(place, at.z), 0);
}
