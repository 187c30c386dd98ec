// How light passes billboards, glass and fluids.

// After so many steps among them, a ray sees only what is opaque.
const int see_through_limit = 24;

// Moves the hit to the nearer of its voxel's two diagonals that is not cut out there. A ray that starts on one does
// not meet it.
bool meet_billboard(Ray local, Look look, inout Hit hit, out uint facing) {
  const vec3 from = local.origin - vec3(hit.voxel);
  float nearest = far_away;
  for (uint diagonal = 6; diagonal < 8; ++diagonal) {
    const vec3 normal = normal_of(diagonal);
    const float apart = dot(0.5 - from, normal), distance = apart / dot(local.direction, normal);
    const vec3 point = from + local.direction * distance;
    if (abs(apart) > 2e-3 && distance >= hit.distance && distance < nearest && most(abs(point - 0.5)) <= 0.5 &&
        textured(look, diagonal, point.xy, 0).a >= 0.5) {
      nearest = distance;
      facing = diagonal;
    }
  }
  if (nearest == far_away) return false;
  hit.distance = nearest;
  hit.inside = false;
  return true;
}

float just_past(float distance) { return distance * 1.000002 + 1e-3; }

// When a ray passes the far sides of a box of voxels.
vec3 exit_times(Ray local, ivec3 low, ivec3 high) {
  const vec3 sides = mix(vec3(high + 1), vec3(low), lessThan(local.direction, vec3(0)));
  return abs(sides - local.origin) / max(abs(local.direction), 1e-12);
}

float leaving(Ray local, ivec3 voxel) { return just_past(least(exit_times(local, voxel, voxel))); }

// Where a body of glass or fluid ends.
struct Shore {
  float distance;
  vec3 normal;  // Against the ray.
  bool to_air;
};

// Measures the body in which the ray's hit lies. It strides over blocks of 4³ that hold nothing opaque and no air.
Shore shore_of(Volume volume, Ray ray, Hit hit, uint material) {
  const Ray local = to_local(volume, ray);
  float time = hit.distance;
  ivec3 stride;
  bool solid = true;
  for (int steps = 0; steps < 64; ++steps) {
    const uvec2 clear = find_block(hit.record, hit.voxel) & ~find_block(hit.record + mask_words, hit.voxel);
    const int span = (clear.x & clear.y) == ~0U ? 3 : 0;
    const ivec3 low = hit.voxel & ~span, high = hit.voxel | span;
    const vec3 times = exit_times(local, low, high);
    time = max(time, least(times));
    stride = times.x == least(times) ? ivec3(1, 0, 0) : times.y == least(times) ? ivec3(0, 1, 0) : ivec3(0, 0, 1);
    stride = mix(stride, -stride, lessThan(local.direction, vec3(0)));
    hit.voxel = clamp(ivec3(floor(along(local, time))), low, high) + stride;
    solid = locate(volume, false, hit);
    if (!solid || (hit.cell & see_through_bit) == 0 || voxel_look(hit).material != material) break;
  }
  return Shore(time, direction_to_frame(volume, -vec3(stride)), !solid);
}

// The light that a body lets through, and then how much of its own colour it shows. Glass does the same at any
// thickness. A fluid has its opacity at a depth of four metres, takes its hue sooner, and is darker than a solid.
vec4 passing(Look look, float thickness) {
  const MaterialRecord material = materials[look.material];
  const vec3 tint = to_linear(look.color);
  const float opacity = material.opacity;
  if (material.form != fluid_form) {
    return vec4(mix(vec3(1), tint, min(2 * opacity, 1)) * (1 - opacity * opacity), opacity * opacity);
  }
  const float metres = min(max(thickness, 0) * frame.voxel_size, 1e4), clear = pow(1 - opacity, 0.1 + 0.225 * metres);
  const vec3 hue = (tint + 0.01) / (most(tint) + 0.01);
  return vec4(pow(hue, vec3(opacity * (0.3 + 0.25 * metres))) * clear, (1 - clear) * mix(0.4, 1, opacity * opacity));
}

float fresnel(float head_on, float facing) {
  return head_on + (min(50 * head_on, 1) - head_on) * pow(1 - clamp(facing, 0, 1), 5);
}

// A sheet of glass mirrors at its front and at its back.
float pane_reflectance(uint material, float facing) {
  const float once = fresnel(materials[material].reflectance, facing);
  return materials[material].form == fluid_form ? once : 2 * once / (1 + once);
}
