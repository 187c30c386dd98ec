// Turns a hit into the surface that the view shows.

#include "views.glsl"

// `corners` is how occluded each is, from 0 to 3: the lowest, along the width, along the height, and both.
float openness_at(vec4 corners, vec2 place) {
  const vec2 edges = mix(corners.xz, corners.yw, place.x);
  return 1 - 0.2 * mix(edges.x, edges.y, place.y);
}

float openness_of(Volume volume, Hit hit, vec2 place) {
  const ivec3 front = hit.voxel + ivec3(normal_of(hit.face)), across = width_axis(hit.face), up = height_axis(hit.face);
  uint ring = 0;
  for (int index = 0; index < 8; ++index) {
    const int spot = index + index / 4;
    hit.voxel = front + across * (spot % 3 - 1) + up * (spot / 3 - 1);
    ring |= uint(locate(volume, true, hit)) << spot;
  }
  const uvec4 beside = uvec4(ring) >> uvec4(3, 5, 3, 5) & 1, over = uvec4(ring) >> uvec4(1, 1, 7, 7) & 1;
  return openness_at(vec4(beside + over + (uvec4(ring) >> uvec4(0, 2, 6, 8) & 1 | beside & over)), place);
}

// Rough voxels differ a little in brightness, so that a plain wall shows its scale.
float grain(ivec3 voxel, uint material, float pixel) {
  const uvec3 at = uvec3(voxel & 511);
  const float noise = float(scramble(at.x | at.y << 9 | at.z << 18) >> 16) / 32768 - 1;
  return 1 + noise * 0.035 * materials[material].roughness * max(1 - pixel, 0);
}

// Plants are lit as flat ground is, so their colours give them depth: darker at the foot, and on one of the two cards.
float plant_shade(uint facing, vec2 place) {
  return facing < 6 ? 1 : mix(0.7, 1, sqrt(place.y)) * (facing == 6 ? 0.9 : 1);
}

bool on_section_plane(Hit hit) { return hit.inside && hit.distance > 0 && frame.section.xyz != vec3(0); }

// `facing` is the hit's face, or a diagonal of its billboard.
Surface dress(Hit hit, Ray ray, Look look, uint facing) {
  const Volume volume = volume_at(hit.volume);
  const Ray local = to_local(volume, ray);
  const vec2 place = clamp(on_face(facing, local.origin + local.direction * hit.distance - vec3(hit.voxel)), 0, 1);
  const float pixel = footprint(hit.distance);
  Surface surface =
      Surface(hit.distance, look, direction_to_frame(volume, normal_of(facing)), 1, false, false, volume.low.w != 0);
  if (on_section_plane(hit)) {
    surface.normal = frame.section.xyz;
    surface.cut = true;
  } else if (facing >= 6) {
    surface.normal = faceforward(surface.normal, ray.direction, surface.normal);
  } else {
    wear_veneer(hit, surface.look);
    if ((lit || authoring) && pixel < 1) surface.openness = mix(openness_of(volume, hit, place), 1, pixel * pixel);
  }
  surface.look.color = textured(surface.look, facing, place, lit ? pixel : 0).rgb;
  if (lit) {
    surface.look.color = darkened(surface.look.color, layer_key(hit, damage_layer).x);
    surface.look.color *= grain(hit.voxel, surface.look.material, pixel) * plant_shade(facing, place);
  }
  if (authoring) surface.look.color = authoring_color(hit);
  return surface;
}
