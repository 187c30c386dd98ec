#version 450
#extension GL_EXT_control_flow_attributes : require
// One pass of the a-trous filter over the indirect light: 3 x 3 taps, `pass.stride` apart, on the pixel's own surface.
// A tap counts for less the more it differs than noise can explain, so what has converged stays sharp.
//
// The first pass only measures that noise, from the moments of the pixel and its neighbours.

#include "bindings.glsl"
#include "color.glsl"
#include "sums.glsl"
#include "filtered.glsl"

layout(local_size_x = tile_edge, local_size_y = tile_edge) in;

const bool measures = (variant & variant_measure) != 0;
// How many deviations noise explains.
const float leniency = 4;

struct Blend {
  vec4 sum;
  float weight;
};

// Both pixels' noise counts alike, so that a rare bright sample is spread out and not lost.
void add_tap(inout Blend blend, vec4 own, vec4 tap, float weight) {
  if (!measures) weight *= exp(-abs(luminance(tap.rgb - own.rgb)) / (leniency * length(vec2(own.a, tap.a)) + 1e-6));
  blend.sum += vec4(tap.rgb, tap.a * tap.a * (measures ? 1 : weight)) * weight;
  blend.weight += weight;
}

Blend blend_from(vec4 own) { return Blend(vec4(own.rgb, own.a * own.a), 1); }

vec4 outcome(Blend blend, vec4 own, float samples) {
  const vec4 mean = blend.sum / blend.weight;
  if (!measures) return vec4(mean.rgb, sqrt(blend.sum.a) / blend.weight);
  return vec4(own.rgb, sqrt(max(mean.a - luminance(mean.rgb) * luminance(mean.rgb), 0) / samples));
}

void main() {
  const ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
  if (any(greaterThanEqual(pixel, frame.size))) return;
  const Guide guide = load_guide(pixel);
  const Indirect own = load_indirect(pixel, pass.source);
  if (guide.distance == 0) {  // The sky.
    store_indirect(pixel, pass.target, own);
    return;
  }
  const vec3 point = along(camera_ray(vec2(pixel)), guide.distance);
  const float tolerance = blend_tolerance(guide.distance);
  // A reflection is blurred no wider than its roughness blurs it.
  const float blur = min(0.2 * guide.roughness * guide.roughness * frame.size.y / pass.stride.x, 1);
  // A sliver of a face has no neighbours of its own, so until it has samples it borrows from the faces beside it.
  const float borrowed = pass.stride.x <= 2 ? min(2 / guide.samples.x, 0.25) : 0;

  Blend diffuse = blend_from(own.diffuse), specular = blend_from(own.specular);
  [[unroll]] for (int tap = 0; tap < 8; ++tap) {
    const int spot = tap + tap / 4;
    const ivec2 offset = ivec2(spot % 3, spot / 3) - 1, other = pixel + offset * pass.stride;
    if (any(greaterThanEqual(uvec2(other), uvec2(frame.size)))) continue;
    const Guide its = load_guide(other);
    const vec3 apart = along(camera_ray(vec2(other)), its.distance) - point;
    const float alike = likeness(guide.normal, its.normal, apart, tolerance);
    const float weight = its.distance == 0 ? 0 : measures ? 1 : offset.x * offset.y == 0 ? 0.5 : 0.25;
    const Indirect light = load_indirect(other, pass.source);
    add_tap(diffuse, own.diffuse, light.diffuse, weight * max(alike, length(apart) < 2 * tolerance ? borrowed : 0));
    if (own.specular.a == 0 && light.specular.a == 0) continue;
    add_tap(specular, own.specular, light.specular, its.roughness == guide.roughness ? weight * alike * blur : 0);
  }
  store_indirect(pixel, pass.target,
                 Indirect(outcome(diffuse, own.diffuse, guide.samples.x),
                          outcome(specular, own.specular, guide.samples.y)));
}
