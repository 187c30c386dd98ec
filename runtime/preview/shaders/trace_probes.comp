#version 450
// Refreshes six directions of each probe, and all 36 of a new one.
//
// While all is still, each ray takes a new way within its direction, and joins the mean. After a change the last ray
// is cast again instead. Any difference is then the change and not noise, so the mean takes all of it at once, and a
// probe that the change does not reach does not flicker.

#define PROBES_ACCESS readonly
#include "bindings.glsl"
#include "path.glsl"

layout(local_size_x = probe_group) in;
layout(binding = probe_rays_binding) buffer ProbeRays { ProbeRayRecord probe_rays[]; };

// After a change, a mean is worth no more than this share of the most, since the one ray may have missed the change.
const float trust = 0.2;

uint moments_of(float distance) { return packHalf2x16(vec2(distance, distance * distance)); }

void join(inout ProbeRayRecord ray, vec4 now) {
  // Later rays count for more than earlier ones, which knew of fewer bounces.
  const float share = 2 / (ray.rays + 2);
  ray.light = mix(ray.light, now.rgb, share);
  ray.distances = packHalf2x16(mix(unpackHalf2x16(ray.distances), vec2(now.a, now.a * now.a), share));
  ray.rays = min(ray.rays + 1, frame.probe_rays);
}

void correct(inout ProbeRayRecord ray, vec4 now) {
  const vec4 last = from_halves(ray.last);
  const vec3 brighter = ray.light + now.rgb - last.rgb, dimmer = ray.light * now.rgb / max(last.rgb, 1e-9);
  ray.light = mix(brighter, dimmer, lessThan(now.rgb, last.rgb));
  if (abs(now.a - last.a) > 0.01) ray.distances = moments_of(now.a);
  const float same = (luminance(min(now.rgb, last.rgb)) + 1e-9) / (luminance(max(now.rgb, last.rgb)) + 1e-9);
  ray.rays = clamp(ray.rays * same, 1, trust * frame.probe_rays);
}

void main() {
  if (gl_GlobalInvocationID.x >= pass.count) return;
  CascadeRecord cascade;
  ivec3 cell;
  find_probe(gl_GlobalInvocationID.x, cascade, cell);
  const uint index = probe_index(cascade, cell), column = gl_GlobalInvocationID.y % probe_edge;
  const uint round = gl_GlobalInvocationID.y / probe_edge, row = (pass.sample_index + round + 2 * column) % probe_edge;
  const ProbeRecord probe = probes[index];
  const bool is_new = (probe.links & traced_bit) == 0;
  if ((probe.links & in_use_bit) == 0 || round > 0 && !is_new) return;

  const uint at = index * probe_directions + row * probe_edge + column;
  const uint seed = is_new ? 0 : probe_rays[at].seed + uint(pass.flag == 0);
  dice = scramble(at) + seed * 0x632be5abU;
  const vec3 direction = normalize(tile_direction(vec2(column, row) + spread_in_time(at, seed)));
  const Ray from = Ray(probe_position(cascade, cell, probe), direction);
  // A probe's light is not quite that of the surfaces around it, and each time that a path takes it for theirs, the
  // error grows. True bounces thin that out, and carry a change on sooner. The finest cascade is the most in view.
  const int bounces = frame.probe_bounces + int(cascade.first == 0);
  const Path path = Path(from, direction, from.origin, false, false, bounces, 0, far_away);
  float distance;
  const vec3 light = light_along(path, vec2(0), distance);
  const uvec2 halves = to_halves(vec4(light, min(distance / cascade.spacing, probe_sight)));
  const vec4 now = from_halves(halves);

  ProbeRayRecord ray = probe_rays[at];
  if (is_new) {
    ray = ProbeRayRecord(now.rgb, 1, halves, moments_of(now.a), 0);
  } else if (pass.flag == 0) {
    join(ray, now);
  } else {
    correct(ray, now);
  }
  ray.last = halves;
  ray.seed = seed;
  probe_rays[at] = ray;
}
