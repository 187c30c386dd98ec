#version 450
// Adds one sample of each pixel's indirect light.

#define PROBES_ACCESS readonly
#include "bindings.glsl"
#include "path.glsl"
#include "surface.glsl"
#include "sight.glsl"
#include "sums.glsl"
#include "filtered.glsl"
#include "gathered.glsl"
#include "recall.glsl"

layout(local_size_x = tile_edge, local_size_y = tile_edge) in;

// A pixel sends up to three paths: for its surface, for what that or its pane mirrors, and for its pane's own colour.
const uint for_surface = 1, for_mirror = 2, for_pane = 4;

uint errands_of(Sight sight) {
  const uint surface = most(sight.albedo * sight.beyond.through) > 0 ? for_surface : 0;
  if (!sight.surface.behind_pane) return surface | (most(sight.finish.gloss) > 0 ? for_mirror : 0);
  return surface | (sight.pane.cut ? 0 : for_mirror) | for_pane;
}

// `weight` is how much of the path's light counts.
Path path_for(uint errand, Sight sight, vec2 numbers, out vec3 weight) {
  const bool of_pane = errand != for_surface && sight.surface.behind_pane;
  const Ray from = standpoint(sight, of_pane);
  const int bounces = frame.quality == quality_reference ? endless : 1;
  if (errand == for_mirror) {
    weight = of_pane ? vec3(mirrored_by_pane(sight)) : sight.finish.gloss;
    const vec3 direction = glance(sight.ray.direction, from.direction, mirror_roughness(sight.surface), numbers);
    return Path(from, direction, false, true, bounces, far_away);
  }
  Path path = Path(from, scatter(from.direction, numbers), true, false, bounces, far_away);
  weight = of_pane ? pane_albedo(sight) : vec3(1);
  if (of_pane && bounces != endless) path.bounces = 0;
  if (frame.quality == quality_good) {
    path.reach = max(max(0.6 / frame.voxel_size, 2), 0.04 * frame.size.y * footprint(sight.surface.distance));
  }
  return path;
}

vec4 with_square(vec3 light) { return vec4(light, luminance(light) * luminance(light)); }

void main() {
  const ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
  if (any(greaterThanEqual(pixel, frame.size))) return;
  const uint serial = frame.serial + pass.sample_index;
  dice = scramble(uint(pixel.x | pixel.y << 16)) + serial * 0x632be5abU;
  const vec2 numbers = fract(spread_in_space(pixel) + spread_in_time(uint(pixel.x >> 2 | pixel.y >> 2 << 16), serial));

  vec3 diffuse = vec3(0), specular = vec3(0);
  uint done = 0, errands;
  do {
    const Sight sight = sight_at(pixel);
    errands = errands_of(sight);
    const uint errand = errands & ~done & -(errands & ~done);
    if (errand == 0) break;
    done |= errand;
    vec3 weight;
    float distance;
    const vec3 light = light_along(path_for(errand, sight, numbers, weight), numbers, distance);
    // One sample that is no number would spread to its neighbours, and stay in their history.
    const vec3 found = dot(light, weight) < far_away ? light * weight : vec3(0);
    if (errand == for_surface) diffuse = found; else specular += found;
  } while (done != errands);

  const Sight sight = sight_at(pixel);
  const float weight = luminance(sight.albedo * sight.beyond.through);
  Gathered sums = pass.sample_index == 0 ? recall(sight, weight) : load_gathered(pixel);
  store_gathered(pixel, Gathered(sums.diffuse + with_square(diffuse) * weight, sums.specular + with_square(specular),
                                 sums.weight + weight, sums.samples + 1));
}
