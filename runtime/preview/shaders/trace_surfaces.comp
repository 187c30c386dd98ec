#version 450
// The rays path: what each pixel sees, found in the brickmap.

#include "bindings.glsl"
#include "color.glsl"
#include "trace.glsl"
#include "voxel.glsl"
#include "surface.glsl"
#include "dress.glsl"
#include "clear.glsl"

layout(local_size_x = tile_edge, local_size_y = tile_edge) in;

// Tilts the top of a fluid in small waves, as high as it is rough.
vec3 rippled(Surface pane, Ray ray) {
  const vec2 metres = (along(ray, pane.distance).xz + vec2(frame.origin.xz & 0xffff)) * frame.voxel_size;
  const float facing = -dot(ray.direction, pane.normal), pixel = footprint(pane.distance) * frame.voxel_size / facing;
  vec2 slope = vec2(0), wave = vec2(2.1, 1.3);
  for (int octave = 0; octave < 5; ++octave, wave *= mat2(-0.9, 1.3, -1.3, -0.9)) {
    const float phase = dot(wave, metres) + 3 * (slope.x + slope.y) / 4;
    slope += normalize(wave) * cos(phase) * max(1 - 0.4 * pixel * length(wave), 0);
  }
  slope *= 0.2 * min(materials[pane.look.material].roughness, 0.1) * min(6 * facing, 1);
  return normalize(pane.normal + vec3(slope.x, 0, slope.y));
}

Surface pane_at(Hit hit, Ray ray, Look look) {
  const Volume volume = volume_at(hit.volume);
  Surface pane = no_surface;
  pane.distance = hit.distance;
  pane.cut = hit.inside;
  if (!hit.inside) pane.normal = direction_to_frame(volume, normal_of(hit.face));
  const vec3 within = along(to_local(volume, ray), hit.distance) - vec3(hit.voxel);
  wear_veneer(hit, look);
  look.color = textured(look, hit.face, on_face(hit.face, within), footprint(hit.distance)).rgb;
  pane.look = Look(look.material, darkened(look.color, layer_key(hit, damage_layer).x));
  return pane;
}

// Turns a ray at a distance along it, where it stays at that distance.
void bend(inout Ray ray, float distance, vec3 direction) {
  ray = Ray(along(ray, distance) - direction * distance, direction);
}

// A body of glass or fluid that the ray is within.
struct Wading {
  Look look;
  Shore shore;
  vec3 direction;  // From before it.
};

// Glass is taken for a flat sheet, since the steps of one that lies askew would be so many prisms: a ray leaves it
// as it came. A fluid bends the ray again, or mirrors it back. Returns the distance from which to go on.
float leave(inout Ray ray, Wading wading, inout float index) {
  const MaterialRecord material = materials[wading.look.material];
  const Shore shore = wading.shore;
  if (material.form == fluid_form && !shore.to_air) return just_past(shore.distance);
  const vec3 onward = material.form == fluid_form ? refract(ray.direction, shore.normal, index) : wading.direction;
  const bool escapes = onward != vec3(0);
  if (escapes) index = 1;
  bend(ray, shore.distance, escapes ? onward : reflect(ray.direction, shore.normal));
  return just_past(shore.distance);
}

void main() {
  const ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
  if (any(greaterThanEqual(pixel, frame.size))) return;
  Ray ray = camera_ray(vec2(pixel) + pass.jitter);

  Hit hit;
  Look look;
  uint facing;
  Wading wading;
  Beyond beyond = Beyond(vec3(0), vec3(1), -1);
  bool found, wades = false, behind_pane = false;
  float near = 0, index = 1;
  for (int passed = 0;; ++passed) {
    const bool opaque_only = wades || passed >= see_through_limit;
    found = trace(ray, near, wades ? just_past(wading.shore.distance) : far_away, opaque_only, false, hit);
    if (wades) {
      const vec4 left = passing(wading.look, hit.distance - near);
      beyond.through *= left.rgb;
      if (beyond.haze < 0) beyond.haze = left.a;
      wades = false;
      if (!found) {
        near = leave(ray, wading, index);
        continue;
      }
    }
    if (!found) break;
    look = voxel_look(hit);
    facing = hit.face;
    if ((hit.cell & see_through_bit) == 0) break;
    const uint form = materials[look.material].form;
    if (form == opaque_form) break;

    const Volume volume = volume_at(hit.volume);
    if (form == billboard_form) {
      const Ray local = to_local(volume, ray);
      if (meet_billboard(local, look, hit, facing)) break;
      near = leaving(local, hit.voxel);
      continue;
    }
    if (!lit) break;

    Surface pane = pane_at(hit, ray, look);
    if (form == fluid_form && pane.normal.y > 0.9 && !pane.cut) pane.normal = rippled(pane, ray);
    if (!behind_pane) store_surface(pixel, pane_surface, pane);
    behind_pane = wades = true;
    wading.look = pane.look;
    wading.direction = ray.direction;
    const float own_index = materials[look.material].refractive_index;
    if (!pane.cut) {
      beyond.through *= 1 - pane_reflectance(look.material, -dot(ray.direction, pane.normal));
      bend(ray, hit.distance, refract(ray.direction, pane.normal, min(index / own_index, 1)));
    }
    index = own_index;
    near = hit.distance;
    wading.shore = shore_of(volume, ray, hit, look.material);
  }

  Surface surface = no_surface;
  if (found) {
    hit.inside = hit.inside && near == 0;
    surface = dress(hit, ray, look, facing);
  } else if (authoring) {
    surface.look.color = cost_color();
  }
  surface.behind_pane = behind_pane;
  store_surface(pixel, opaque_surface, surface);
  beyond.point = found ? along(ray, hit.distance) : ray.direction;
  if (behind_pane) store_beyond(pixel, beyond);
}
