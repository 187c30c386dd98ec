// The one path of indirect light, for pixels and for probes. It scatters from surface to surface, takes the light of
// the sources at each, and asks the probes for the rest where it ends.

#include "color.glsl"
#include "trace.glsl"
#include "voxel.glsl"
#include "lamps.glsl"
#include "follow.glsl"
#include "scatter.glsl"
#include "sources.glsl"
#include "probes.glsl"
#include "probe_light.glsl"

// A path that no probes end goes on at random, and hardly ever this far.
const int endless = 64;

struct Path {
  Ray from;        // A point and, if it is matte, its normal.
  vec3 direction;  // Of the next ray.
  vec3 way_out;    // Near the point, in sight of it and more in the open; or the point itself, if none is known.
  bool matte;      // It stands for all that falls on the point, but for the sun and the lamps.
  bool mirrored;   // It shows what it meets, so it counts the glows and sees the sky as the eye does.
  int bounces;     // Before it asks the probes.
  int detours;     // The most bounces that it adds, one at a time, while no probe is in sight.
  // Short of `far_away`, the ray only looks for what is too near for the probes to know of, and takes that to be lit
  // as the point is.
  float reach;
};

// The look of the face or the card that stopped a ray, with the mean of its texture, in linear light.
Look linear_look(Hit hit, uint facing) {
  Look look = voxel_look(hit);
  wear_veneer(hit, look);
  return Look(look.material, to_linear(mean_color(look, facing)));
}

// A path on its way.
struct Walker {
  Path path;  // What is left of it.
  vec3 weight, lamp_weight, glow_weight;
  uint sources;          // Those that its point has yet to ask.
  vec3 light;            // Found so far.
  float first_distance;  // Negative until its first ray is cast.
};

// Moves on to the surface that the path's ray has met, and chooses the next ray.
void bounce(inout Walker walker, Ray ray, Hit hit, uint facing, Look look) {
  const MaterialRecord material = materials[look.material];
  const vec3 normal = lighting_normal(look.material, direction_to_frame(volume_at(hit.volume), normal_of(facing)));
  const Finish finish = finish_of(material, look.color, -dot(ray.direction, normal));
  const vec3 matte = look.color * finish.matte, both = matte + finish.gloss;
  walker.path.from = Ray(along(ray, hit.distance) + normal * (0.02 + hit.distance * 2e-5), normal);
  walker.sources = to_sun | (frame.bounce_lamps > 0 ? to_lamp : 0);
  walker.lamp_weight = walker.weight * both;
  if (--walker.path.bounces == 0) {
    walker.weight = walker.glow_weight = walker.lamp_weight;
    return;
  }

  walker.sources |= glow_sources();
  walker.glow_weight = walker.weight * matte;
  const float glossy = luminance(finish.gloss) / max(luminance(both), 1e-9);
  const bool may_end = frame.quality == quality_reference && walker.path.bounces < endless - 2;
  const float survival = may_end ? min(2 * most(walker.lamp_weight), 0.95) : 1;
  const bool mirrored = roll() < glossy;
  const vec2 numbers = vec2(roll(), roll());
  walker.weight *= (mirrored ? finish.gloss / glossy : matte / (1 - glossy)) / survival;
  if (roll() >= survival) walker.weight = vec3(0);
  walker.path.mirrored = mirrored;
  walker.path.direction =
      mirrored ? glance(ray.direction, normal, material.roughness, numbers) : scatter(normal, numbers);
}

// How far from a surface its way out lies, on a ray that is free for `distance`.
float way_out_length(float distance) { return min(0.8 * distance, 0.5 / frame.voxel_size); }

// Adds what a path finds up to its end. Each turn of the loop casts one ray, to a source or onward, so that the shader
// holds the traversal once. Lavapipe runs all of a loop's body on each turn, the one that leaves it too.
void walk_on(inout Walker walker, inout vec2 numbers) {
  do {
    const Ray from = walker.path.from;
    const bool onward = walker.sources == 0, to_lamps = (walker.sources & (to_sun | to_lamp)) != 0;
    const bool near_only = onward && walker.path.reach != far_away;
    Beam beam = Beam(walker.weight * min(walker.path.bounces, 1), walker.path.direction, walker.path.reach,
                     walker.path.mirrored ? any_emission : no_glow, 0);
    if (!onward) beam = beam_to(walker.sources, from, walker.lamp_weight, walker.glow_weight, walker.light, numbers);
    walker.sources &= walker.sources - 1;
    if (most(beam.light) > 0) {
      const Ray ray = Ray(from.origin, beam.direction);
      Hit hit;
      Passage passage;
      const bool stopped = follow(ray, beam.far, false, beam.counted, hit, passage);
      if (near_only) passage = Passage(vec3(1), vec3(0), passage.facing);
      const float nearness = near_only ? 1 - hit.distance / beam.far : 1;
      Look look = Look(0, vec3(0));
      if (stopped && !to_lamps && hit.distance > 0) {
        look = linear_look(hit, passage.facing);
        passage.emitted += passage.through * look.color * emission_of(hit, look.material, beam.counted) * nearness;
      }
      walker.light += beam.light * (to_lamps ? passage.through * float(!stopped) : passage.emitted);

      if (near_only) {
        if (walker.path.way_out == from.origin) walker.path.way_out = along(ray, way_out_length(hit.distance));
        if (stopped) walker.weight *= mix(vec3(1), look.color, nearness);
        walker.path.bounces = 0;
      } else if (onward) {
        walker.path.way_out = along(ray, hit.distance - way_out_length(hit.distance));
        if (walker.first_distance < 0) walker.first_distance = hit.distance;
        walker.weight *= passage.through;
        const vec3 open_air = walker.path.mirrored ? sky(ray.direction) : skylight(ray.direction);
        if (!stopped) walker.light += walker.weight * open_air;
        if (most(look.color) > 0) bounce(walker, ray, hit, passage.facing, look); else walker.weight = vec3(0);
        numbers = vec2(roll(), roll());
      }
    }
  } while (walker.sources != 0 || walker.path.bounces > 0 && most(walker.weight) > 0);
}

// `distance` is that of the path's first ray. Its last point asks the glows after the probes, since it then knows
// what they would add to.
vec3 light_along(Path path, vec2 numbers, out float distance) {
  const bool leaves = path.bounces > 0 && path.reach == far_away;
  Walker walker = Walker(path, vec3(1), vec3(0), vec3(1), path.matte && leaves ? glow_sources() : 0, vec3(0), -1);
  do {
    walk_on(walker, numbers);
    if (path.bounces == endless || most(walker.weight) == 0) break;
    const Ray end = walker.path.from;
    vec3 known;
    const bool found = probe_light(end, walker.path.way_out, leaves ? path.from.origin : end.origin, known);
    if (found) walker.light += walker.weight * known;
    if (found || walker.path.detours == 0) walker.weight = vec3(0);
    const vec3 onward = scatter(end.direction, vec2(roll(), roll()));
    walker.path = Path(end, onward, end.origin, true, false, 1, walker.path.detours - 1, far_away);
    walker.sources = glow_sources();
  } while (walker.sources != 0 || most(walker.weight) > 0);
  distance = walker.first_distance;
  return walker.light;
}
