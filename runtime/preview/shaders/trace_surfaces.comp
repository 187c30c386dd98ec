#version 450
// The rays path: what each pixel sees, found in the brickmap.

#include "bindings.glsl"
#include "color.glsl"
#include "trace.glsl"
#include "voxel.glsl"
#include "surface.glsl"
#include "dress.glsl"

layout(local_size_x = tile_edge, local_size_y = tile_edge) in;

// Past so many voxels of glass or billboards, a ray sees only what is opaque.
const int see_through_limit = 24;

// Moves the hit to the nearer of its voxel's two diagonals that is not cut out there.
bool meet_billboard(Ray local, Look look, inout Hit hit, out uint facing) {
  const vec3 from = local.origin - vec3(hit.voxel);
  float nearest = far_away;
  for (uint diagonal = 6; diagonal < 8; ++diagonal) {
    const vec3 normal = normal_of(diagonal);
    const float distance = dot(0.5 - from, normal) / dot(local.direction, normal);
    const vec3 point = from + local.direction * distance;
    if (distance >= hit.distance && distance < nearest && most(abs(point - 0.5)) <= 0.5 &&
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

float leaving(Ray local, ivec3 voxel) {
  const vec3 sides = vec3(voxel) + step(0, local.direction);
  return least(abs(sides - local.origin) / max(abs(local.direction), 1e-12)) * 1.000002 + 1e-3;
}

void main() {
  const ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
  if (any(greaterThanEqual(pixel, frame.size))) return;
  const Ray ray = camera_ray(vec2(pixel) + pass.jitter);

  Hit hit;
  Look look;
  uint facing;
  bool found, behind_glass = false;
  float near = 0;
  for (int passed = 0;; ++passed) {
    found = trace(ray, near, far_away, passed == see_through_limit, false, hit);
    if (!found) break;
    look = voxel_look(hit);
    facing = hit.face;
    if ((hit.cell & see_through_bit) == 0) break;
    const uint form = materials[look.material].form;
    if (form == opaque_form) break;

    const Volume volume = volume_at(hit.volume);
    const Ray local = to_local(volume, ray);
    if (form == billboard_form) {
      if (meet_billboard(local, look, hit, facing)) break;
    } else if (!lit) {
      break;
    } else if (!behind_glass) {
      wear_veneer(hit, look);
      look.color = darkened(look.color, layer_key(hit, damage_layer).x);
      store_surface(pixel, 1,
                    Surface(hit.distance, look, direction_to_frame(volume, normal_of(facing)), 1, false, false));
      behind_glass = true;
    }
    near = leaving(local, hit.voxel);
  }

  Surface surface = no_surface;
  if (found) {
    hit.inside = hit.inside && near == 0;
    surface = dress(hit, ray, look, facing);
  } else if (authoring) {
    surface.look.color = cost_color();
  }
  surface.behind_glass = behind_glass;
  store_surface(pixel, 0, surface);
}
