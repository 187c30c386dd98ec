#version 450
// Lights one sample of each pixel's surface, for both paths.

#include "bindings.glsl"
#include "color.glsl"
#include "trace.glsl"
#include "voxel.glsl"
#include "surface.glsl"
#include "sums.glsl"
#include "lamps.glsl"
#include "bounce.glsl"

layout(local_size_x = tile_edge, local_size_y = tile_edge) in;

const vec3 plain_background = vec3(38, 42, 51) / 255;
// Sets the caps of a section apart from real faces, where no light does.
const float cut_shade = 0.5;
// Light this faint is not worth a shadow ray.
const float faintest = 0.002;

float fresnel(float head_on, float facing) { return head_on + (1 - head_on) * pow(1 - clamp(facing, 0, 1), 5); }

// The GGX lobe, as a multiple of what a white matte surface sends.
float highlight(float roughness, vec3 normal, vec3 to_eye, vec3 to_light) {
  const vec3 halfway = normalize(to_eye + to_light);
  const float width = pow(max(roughness, 0.2), 4), along = dot(normal, halfway), edge = dot(to_light, halfway);
  const float spread = along * along * (width - 1) + 1;
  return width / (spread * spread * 4 * max(edge * edge, 0.1));
}

// The sun's and the lamps' light, as a multiple of the albedo.
vec3 direct_light(ivec2 pixel, Surface surface, vec3 point, vec3 to_eye, MaterialRecord material, vec3 albedo) {
  const vec3 normal = surface.normal;
  const vec2 disc = cone_sample(pixel);
  const vec3 gloss = mix(material.reflectance / albedo, vec3(1), material.metalness);
  vec3 sum = vec3(0);
  LampRecord lamp = frame.sun;
  for (uint index = 0;;) {
    const Arrival arrival = arrival_from(lamp, point, disc);
    const vec3 light = arrival.light * dot(arrival.direction, normal);
    if (most(light) > faintest) {
      float seen = rasterized && index == 0 && !surface.cut ? mapped_sunlight(point, normal, disc) : -1;
      if (seen < 0 || seen > 0 && frame.pieces > 0) seen = shadowed(point, arrival, seen > 0) ? 0 : abs(seen);
      const float shine = highlight(material.roughness, normal, to_eye, arrival.direction);
      sum += light * seen * (1 - 0.7 * material.metalness + gloss * shine);
    }
    while (index < frame.lamps && distance(lamps[index].position, point) > lamps[index].range) ++index;
    if (index == frame.lamps) return sum;
    lamp = lamps[index++];
  }
}

vec3 ambient_light(ivec2 pixel, vec3 point, vec3 normal) {
  if (rasterized) return ambient(normal) * 0.9;
  Hit hit;
  const Ray ray = Ray(point, scatter(normal, 1, spread_sample(pixel)));
  trace(ray, 0, occlusion_reach / frame.voxel_size, true, true, hit);
  return ambient(normal) * unoccluded(hit.distance);
}

// Just off the surface, by more than its position can be wrong.
vec3 point_on(Surface surface, Ray ray) {
  return ray.origin + ray.direction * surface.distance +
         surface.normal * ((surface.cut ? 0.05 : 0.01) + surface.distance * 2e-5);
}

void light_unlit(ivec2 pixel, Surface surface, Ray ray) {
  vec3 color = to_linear(surface.look.color);
  const bool costs = authoring && frame.view == view_cost && !rasterized;
  if (surface.distance == far_away && !costs) {
    color = to_linear(plain_background);
  } else if (authoring && !costs) {
    const float shade = 0.5 + dot(surface.normal, vec3(-0.12, 0.32, 0.1)) - 0.22 * dot(surface.normal, ray.direction);
    color *= shade * surface.openness * (surface.cut ? cut_shade : 1);
  }
  add_to_sum(pixel, sharp_sum, vec4(color, 1));
}

void main() {
  const ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
  if (any(greaterThanEqual(pixel, frame.size))) return;
  const Ray ray = camera_ray(vec2(pixel) + pass.jitter);
  const Surface surface = load_surface(pixel, 0);
  if (!lit) {
    light_unlit(pixel, surface, ray);
    return;
  }

  vec3 sharp = vec3(0), soft = vec3(0), albedo = vec3(0), mirrored = vec3(0);
  const vec2 numbers = spread_sample(pixel);
  Ray scattered, reflected;
  const bool solid = surface.distance != far_away;
  if (!solid) {
    sharp = sky(frame.eye.w == 0 ? ray.direction : vec3(0, -1, 0));
  } else {
    const MaterialRecord material = materials[surface.look.material];
    const vec3 point = point_on(surface, ray);
    albedo = max(to_linear(surface.look.color), 0.004);
    sharp = albedo * material.emission;
    soft = direct_light(pixel, surface, point, -ray.direction, material, albedo);
    if (bounced) {
      // One sample in four of each cone gives clean shadows without smoothing.
      sharp += albedo * soft;
      soft = vec3(0);
      const vec3 axis =
          normalize(mix(surface.normal, reflect(ray.direction, surface.normal), material.metalness * 0.9));
      scattered = Ray(point, scatter(axis, mix(1, material.roughness, material.metalness), numbers));
    } else {
      soft += ambient_light(pixel, point, surface.normal);
      albedo *= surface.openness;
    }
  }

  float reflectance = 0;
  if (surface.behind_glass) {
    const Surface glass = load_surface(pixel, 1);
    const MaterialRecord material = materials[glass.look.material];
    const vec3 tint = to_linear(glass.look.color);
    reflectance = fresnel(2 * material.reflectance, -dot(ray.direction, glass.normal));
    const vec3 through = mix(vec3(1), tint, min(2 * material.opacity, 1)) * (1 - material.opacity) * (1 - reflectance);
    sharp = sharp * through + tint * (material.opacity * ambient(glass.normal) + material.emission);
    albedo *= through;
    reflected = Ray(point_on(glass, ray), reflect(ray.direction, glass.normal));
    mirrored = sky(reflected.direction);
  }

  if (bounced) {
    for (int turn = solid ? 0 : 1; turn < (surface.behind_glass ? 2 : 1); ++turn) {
      const vec3 light = gather(turn == 0 ? scattered : reflected, ambient(surface.normal), turn == 1,
                                fract(numbers.x * 17 + numbers.y * 5));
      if (turn == 0) soft = light; else mirrored = light;
    }
    albedo *= mix(surface.openness, 1, 0.4);
  }

  const float weight = luminance(albedo);
  add_to_sum(pixel, sharp_sum, vec4(sharp + mirrored * reflectance, 1));
  add_to_sum(pixel, soft_sum, vec4(soft, 1) * weight);
  add_to_sum(pixel, albedo_sum, vec4(albedo, 0));
  add_to_sum(pixel, guide_sum, solid ? vec4(surface.normal, surface.distance) : vec4(0));
}
