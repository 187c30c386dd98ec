// Follows light that is not on its way to the eye. It goes straight through glass and fluids, and takes their tint.

#include "clear.glsl"

// Which emissive voxels a ray counts, if not those of one glow.
const uint no_glow = glow_limit, any_emission = glow_limit + 1;

// What a voxel gives a ray, times its colour. Rays that are aimed at the glows count those, and the others the rest.
float emission_of(Hit hit, uint material, uint counted) {
  const float emission = materials[material].emission;
  if (emission == 0 || counted == any_emission) return emission;
  const vec3 middle = vec3(hit.voxel) + 0.5;
  uint glow = hit.volume == 0 ? 0 : frame.glow_count;
  while (glow < frame.glow_count && clamp(middle, frame.glows[glow].low, frame.glows[glow].high) != middle) ++glow;
  return (glow == frame.glow_count ? no_glow : glow) == counted ? emission : 0;
}

struct Passage {
  vec3 through;  // The share of light that passes.
  vec3 emitted;  // By glass and fluids on the way.
  uint facing;   // Of what stopped it.
};

// Whether something stops the ray. A billboard does where it is not cut out.
bool follow(Ray ray, float far, bool pieces_only, uint counted, out Hit hit, out Passage passage) {
  passage = Passage(vec3(1), vec3(0), 0);
  Look body;
  float near = 0, shore = 0;
  for (int passed = 0;; ++passed) {
    const bool wades = shore > near;
    const bool found =
        trace(ray, near, wades ? min(shore, far) : far, wades || passed >= see_through_limit, false, pieces_only, hit);
    passage.facing = hit.face;
    if (wades) {
      passage.through *= passing(body, hit.distance - near).rgb;
      near = shore;
      if (!found) continue;
    }
    if (!found || (hit.cell & see_through_bit) == 0) return found;
    body = voxel_look(hit);
    const uint form = materials[body.material].form;
    if (form == opaque_form) return true;

    const Volume volume = volume_at(hit.volume);
    if (form == billboard_form) {
      const Ray local = to_local(volume, ray);
      uint diagonal;
      if (meet_billboard(local, body, hit, diagonal)) {
        passage.facing = diagonal;
        return true;
      }
      near = leaving(local, hit.voxel);
    } else {
      body.color = mean_color(body, hit.face);
      passage.emitted += passage.through * to_linear(body.color) * emission_of(hit, body.material, counted);
      if (!hit.inside) passage.through *= 1 - pane_reflectance(body.material, 1);
      near = hit.distance;
      shore = just_past(shore_of(volume, ray, hit, body.material).distance);
    }
  }
}
