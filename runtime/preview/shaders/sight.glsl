// A pixel's surfaces, ready to be lit.

struct Sight {
  Ray ray;
  Surface surface, pane;
  Beyond beyond;  // Without a pane, it lets all through.
  bool solid;     // Not the sky.
  vec3 albedo;
  Finish finish;  // Behind a pane all is matte: a pixel has one reflection.
};

// Just off the surface, by more than its position can be wrong.
vec3 lifted(vec3 point, Surface surface) {
  return point + surface.normal * ((surface.cut ? 0.05 : 0.01) + surface.distance * 2e-5);
}

Sight sight_at(ivec2 pixel) {
  Sight sight;
  sight.ray = camera_ray(vec2(pixel) + pass.jitter);
  sight.surface = load_surface(pixel, opaque_surface);
  const Surface surface = sight.surface;
  sight.solid = surface.distance != far_away;
  sight.albedo = sight.solid ? max(to_linear(surface.look.color), 0.004) : vec3(0);
  sight.surface.normal = lighting_normal(surface.look.material, surface.normal);
  sight.beyond = Beyond(sight.solid ? along(sight.ray, surface.distance) : sight.ray.direction, vec3(1), 0);
  sight.finish = Finish(1, vec3(0));
  if (surface.behind_pane) {
    sight.pane = load_surface(pixel, pane_surface);
    sight.beyond = load_beyond(pixel);
  } else if (sight.solid) {
    const float facing = -dot(sight.ray.direction, sight.surface.normal);
    sight.finish = finish_of(materials[surface.look.material], sight.albedo, facing);
  }
  return sight;
}

// How much a sample of the light that falls on the surface counts in its pixel.
float diffuse_weight(Sight sight) { return luminance(sight.albedo * sight.beyond.through); }

// Where light is taken for the pane, or else for the opaque surface.
Ray standpoint(Sight sight, bool of_pane) {
  if (of_pane) return Ray(lifted(along(sight.ray, sight.pane.distance), sight.pane), sight.pane.normal);
  return Ray(lifted(sight.beyond.point, sight.surface), sight.surface.normal);
}

float mirrored_by_pane(Sight sight) {
  if (sight.pane.cut) return 0;
  return pane_reflectance(sight.pane.look.material, -dot(sight.ray.direction, sight.pane.normal));
}

// What the pane sends back of the light that falls on it, as a matte surface would.
vec3 pane_albedo(Sight sight) {
  return to_linear(sight.pane.look.color) * sight.beyond.haze * (1 - mirrored_by_pane(sight));
}
