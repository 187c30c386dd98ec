#version 450
// Sends the paths that are listed, and adds what they find to their pixels' indirect light.

#define PROBES_ACCESS readonly
#define ERRANDS_ACCESS readonly
#include "bindings.glsl"
#include "path.glsl"
#include "surface.glsl"
#include "sight.glsl"
#include "gathered.glsl"
#include "errands.glsl"

layout(local_size_x = errand_group) in;

// Probes lie farther apart with distance, so a far surface's way out is this share of the picture's height there.
const float eye_share = 0.05;
// In a room that is narrower than the probes are apart, these bounces are all the indirect light that `good` has.
// Behind a pane the room is dim, and a town has thousands.
const int surface_detours = 3, glazed_detours = 1;

bool is_for_surface(uint errand) { return errand == glazed_errand || errand == plain_errand; }

// How much of the path's light reaches the eye. The filter comes before a surface's own colour does.
vec3 share_of(uint errand, Sight sight) {
  if (is_for_surface(errand)) return vec3(1);
  if (errand == pane_errand) return pane_albedo(sight);
  return sight.surface.behind_pane ? vec3(mirrored_by_pane(sight)) : sight.finish.gloss;
}

Path path_for(uint errand, Sight sight, vec2 numbers) {
  const bool of_pane = !is_for_surface(errand) && sight.surface.behind_pane;
  const Ray from = standpoint(sight, of_pane);
  const int bounces = frame.quality == quality_reference ? endless : int(errand != pane_errand);
  if (errand == mirror_errand) {
    const vec3 direction = glance(sight.ray.direction, from.direction, mirror_roughness(sight.surface), numbers);
    return Path(from, direction, from.origin, false, true, bounces, 0, far_away);
  }
  Path path = Path(from, scatter(from.direction, numbers), from.origin, true, false, bounces, 0, far_away);
  const float distance = of_pane ? sight.pane.distance : sight.surface.distance;
  const float view_height = frame.size.y * footprint(distance);
  // What lies between a surface and the eye is free, unless a pane has bent the ray.
  const float toward_eye = min(max(way_out_length(distance), eye_share * view_height), 0.8 * distance);
  if (errand != glazed_errand) path.way_out = along(sight.ray, distance - toward_eye);
  if (!of_pane && frame.quality == quality_good) {
    path.reach = max(max(0.6 / frame.voxel_size, 2), 0.04 * view_height);
    path.detours = errand == glazed_errand ? glazed_detours : surface_detours;
  }
  return path;
}

// False for an invocation beyond the end of its list.
bool find_errand(out uint errand, out uint place) {
  uint rank = gl_WorkGroupID.y * errand_groups_across * errand_group + gl_GlobalInvocationID.x;
  for (errand = 0; errand + 1 < errand_lists; ++errand) {
    const uint room = (listed.in_list[errand] + errand_group - 1) / errand_group * errand_group;
    if (rank < room) break;
    rank -= room;
  }
  if (rank >= listed.in_list[errand]) return false;
  place = imageLoad(errands, errand_place(errand, rank)).x;
  return true;
}

void main() {
  uint errand, place;
  if (!find_errand(errand, place)) return;
  const ivec2 pixel = ivec2(place & 0xffff, place >> 16);
  const uint serial = frame.serial + pass.sample_index;
  dice = scramble(place + (errand << 14)) + serial * 0x632be5abU;
  const vec2 numbers = fract(spread_in_space(pixel) + spread_in_time(uint(pixel.x >> 2 | pixel.y >> 2 << 16), serial));
  float distance;
  vec3 light = light_along(path_for(errand, sight_at(pixel), numbers), numbers, distance);

  // Reading the sight again is quicker than holding it in registers through the rays.
  const Sight sight = sight_at(pixel);
  light *= share_of(errand, sight);
  // One sample that is no number would spread to its neighbours, and stay in their history.
  if (!(luminance(light) < far_away)) return;
  const uint layer = is_for_surface(errand) ? diffuse_sum : errand == pane_errand ? pane_sum : specular_sum;
  const float weight = is_for_surface(errand) ? diffuse_weight(sight) : 1;
  const vec4 added = vec4(light, luminance(light) * luminance(light)) * weight;
  imageStore(gathered, ivec3(pixel, layer), imageLoad(gathered, ivec3(pixel, layer)) + added);
}
