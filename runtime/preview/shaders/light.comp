#version 450
// Lights one sample of each pixel with the sun, the lamps and the ambient light, for both paths.

#include "bindings.glsl"
#include "color.glsl"
#include "trace.glsl"
#include "voxel.glsl"
#include "surface.glsl"
#include "sums.glsl"
#include "lamps.glsl"
#include "follow.glsl"
#include "scatter.glsl"
#include "sight.glsl"

layout(local_size_x = tile_edge, local_size_y = tile_edge) in;

const vec3 plain_background = vec3(38, 42, 51) / 255;
// Sets the caps of a section apart from real faces, where no light does.
const float cut_shade = 0.5;
// Light this faint is not worth a shadow ray.
const float faintest = indirect ? 0.0003 : 0.002;
// A draft's ambient light fades within this many metres of another surface.
const float occlusion_reach = 0.9;

// In a draft, only opaque voxels cast shadows.
vec3 unshadowed(vec3 point, vec3 toward, bool by_pieces_only) {
  const float distance = length(toward);
  const Ray ray = Ray(point, toward / distance);
  Hit hit;
  if (!indirect) return vec3(!trace(ray, 0, distance - 0.05, true, true, by_pieces_only, hit));
  Passage passage;
  return follow(ray, distance - 0.05, by_pieces_only, any_emission, hit, passage) ? vec3(0) : passage.through;
}

// What the sun and the lamps make of a white matte surface, and of a white glossy one.
struct Direct {
  vec3 matte, shine;
};

Direct direct_light(vec2 disc, Ray from, vec3 to_eye, float roughness, bool mapped) {
  const vec3 point = from.origin, normal = from.direction;
  Direct sum = Direct(vec3(0), vec3(0));
  LampRecord lamp = frame.sun;
  for (uint index = 0;;) {
    const Arrival arrival = arrival_from(lamp, point, disc);
    vec3 light = arrival.light * dot(arrival.direction, normal);
    if (most(light) > faintest) {
      const float seen = mapped && index == 0 ? mapped_sunlight(point, normal, disc) : -1;
      if (seen < 0 || seen > 0 && frame.pieces > 0) light *= unshadowed(point, arrival.toward, seen > 0);
      sum.matte += light * abs(seen);
      sum.shine += light * abs(seen) * highlight(roughness, normal, to_eye, arrival.direction);
    }
    while (index < frame.lamps && distance(lamps[index].position, point) > lamps[index].range) ++index;
    if (index == frame.lamps) return sum;
    lamp = lamps[index++];
  }
}

float unoccluded(ivec2 pixel, Ray from) {
  if (rasterized) return 0.9;
  const float reach = occlusion_reach / frame.voxel_size;
  Hit hit;
  trace(Ray(from.origin, scatter(from.direction, spread_in_space(pixel))), 0, reach, true, true, hit);
  return mix(0.25, 1, hit.distance / reach);
}

void light_unlit(ivec2 pixel) {
  const Surface surface = load_surface(pixel, opaque_surface);
  vec3 color = to_linear(surface.look.color);
  const bool costs = authoring && frame.view == view_cost && !rasterized;
  if (surface.distance == far_away && !costs) {
    color = to_linear(plain_background);
  } else if (authoring && !costs) {
    const vec3 direction = camera_ray(vec2(pixel) + pass.jitter).direction;
    const float shade = 0.5 + dot(surface.normal, vec3(-0.12, 0.32, 0.1)) - 0.22 * dot(surface.normal, direction);
    color *= shade * surface.openness * (surface.cut ? cut_shade : 1);
  }
  add_to_sum(pixel, sharp_sum, vec4(color, 1));
}

// All that a pane adds, but for what the indirect light has.
vec3 pane_light(Sight sight, Direct direct) {
  const MaterialRecord material = materials[sight.pane.look.material];
  vec3 light = pane_albedo(sight) * (direct.matte + ambient(sight.pane.normal) * frame.ambient);
  light += to_linear(sight.pane.look.color) * material.emission;
  if (!sight.pane.cut) light += material.reflectance * direct.shine;
  if (!indirect) light += mirrored_by_pane(sight) * sky(reflect(sight.ray.direction, sight.pane.normal));
  return light;
}

// Adds all but the pane's light, and returns the pixel's sharp light.
vec3 light_surface(ivec2 pixel, Sight sight, Direct direct) {
  const Surface surface = sight.surface;
  vec3 albedo = sight.albedo * sight.beyond.through, soft = vec3(0), sharp;
  if (sight.solid) {
    const MaterialRecord material = materials[surface.look.material];
    sharp = albedo * material.emission;
    // With nothing to mirror, a draft's metal is a little matte.
    soft = direct.matte * (1 - (indirect ? 1 : 0.7) * material.metalness) +
           direct.shine * mix(material.reflectance / sight.albedo, vec3(1), material.metalness);
    const float open = indirect ? surface.openness : unoccluded(pixel, standpoint(sight, false));
    soft += ambient(surface.normal) * frame.ambient * open;
    if (!indirect) albedo *= surface.openness;
  } else {
    sharp = sight.beyond.through * sky(frame.eye.w == 0 ? sight.beyond.point : vec3(0, -1, 0));
  }
  add_to_sum(pixel, soft_sum, vec4(soft, 1) * luminance(albedo));
  add_to_sum(pixel, albedo_sum, vec4(albedo, sight.finish.matte));
  add_to_sum(pixel, guide_sum, sight.solid ? vec4(surface.normal, surface.distance) : vec4(0));
  return sharp;
}

void main() {
  const ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
  if (any(greaterThanEqual(pixel, frame.size))) return;
  if (!lit) {
    light_unlit(pixel);
    return;
  }

  const Sight sight = sight_at(pixel);
  Direct direct = Direct(vec3(0), vec3(0));
  vec3 sharp = vec3(0);
  bool of_pane = sight.surface.behind_pane;
  while (of_pane || sight.solid) {
    const float roughness = materials[of_pane ? sight.pane.look.material : sight.surface.look.material].roughness;
    direct = direct_light(cone_sample(pixel), standpoint(sight, of_pane), -sight.ray.direction, roughness,
                          rasterized && !sight.surface.cut);
    if (!of_pane) break;
    sharp = pane_light(sight, direct);
    of_pane = false;
  }
  // Reading the sight again is quicker than holding it in registers through the rays.
  add_to_sum(pixel, sharp_sum, vec4(sharp + light_surface(pixel, sight_at(pixel), direct), 1));
}
