// The light that the probes know of at a point.
//
// A probe's distances are too coarse to tell on which side of a thin wall a point is. So the point casts one ray to
// a probe, its anchor, and then takes only those that are linked to the anchor: light that it takes has a way to it.

layout(binding = sampled_tiles_binding) uniform sampler2DArray sampled_tiles;

const int anchor_tries = 14;

vec3 sample_tile(uint index, uint layer, vec3 direction) {
  const vec2 place = vec2(tile_corner(index)) + (probe_tile + to_square(direction) * probe_edge) / 2;
  const vec2 size = vec2(tiles_across, cascade_limit * slot_probes / tiles_across) * probe_tile;
  return textureLod(sampled_tiles, vec3(place / size, layer), 0).rgb;
}

ivec3 cell_corner(uint corner) { return ivec3(corner, corner >> 1, corner >> 2) & 1; }

// One of the eight probes around a point.
struct Neighbour {
  uint index, links;
  vec3 position;
  float weight;  // 0 if it has no light, or is behind the surface.
};

Neighbour neighbour_at(CascadeRecord cascade, vec3 place, uint corner, Ray from) {
  const ivec3 cell = ivec3(place) + cell_corner(corner);
  const uint index = probe_index(cascade, cell);
  const ProbeRecord probe = probes[index];
  const vec3 position = probe_position(cascade, cell, probe), shares = 1.01 - abs(place - vec3(cell));
  const float height = clamp(8 * dot(position - from.origin, from.direction) / cascade.spacing, 0, 1);
  return Neighbour(index, probe.links, position,
                   (probe.links & traced_bit) != 0 ? shares.x * shares.y * shares.z * height : 0);
}

// Chebyshev's bound on how likely the probe is to see a point.
float likely_seen(Neighbour probe, vec3 point, float spacing) {
  const vec3 toward = (point - probe.position) / spacing + 1e-5;
  const vec2 moments = sample_tile(probe.index, distance_tiles, toward).xy;
  const float variance = max(moments.y - moments.x * moments.x, 0.002), past = max(length(toward) - moments.x, 0);
  const float chance = variance / (variance + past * past);
  return max(chance * chance, 0.01);
}

vec3 linked_light(CascadeRecord cascade, vec3 place, uint anchor, uint links, Ray from) {
  const vec3 point = cascade.corner + place * cascade.spacing;
  vec4 sum = vec4(0);
  for (uint corner = 0; corner < 8; ++corner) {
    const Neighbour probe = neighbour_at(cascade, place, corner, from);
    if (probe.weight == 0 || (links & link_bit(cell_corner(corner) - cell_corner(anchor))) == 0) continue;
    sum += vec4(sample_tile(probe.index, irradiance_tiles, from.direction), 1) * probe.weight *
           likely_seen(probe, point, cascade.spacing);
  }
  return sum.rgb / sum.a;
}

// The mean light that falls on a surface at `from.origin`, whose normal is `from.direction`. Beyond all cascades it
// is the open sky's. In a nook that no probe sees, it is that at a point in sight: at `way_out`, which is near, or
// failing that at `home`. Failing that too, there is none.
vec3 probe_light(Ray from, vec3 way_out, vec3 home) {
  float fade = roll() * cascade_fade;
  CascadeRecord cascade;
  vec3 place;
  uint own = 0, tried = 0, anchor, links;
  bool covered = false;
  for (int tries = 0;; ++tries) {
    for (; own < frame.cascade_count; ++own) {
      cascade = frame.cascades[own];
      place = (from.origin - cascade.corner) / cascade.spacing + from.direction * 0.25;
      const float margin = least(min(place - cascade.fade_low.xyz, cascade.fade_high.xyz - place));
      if (margin > fade && least(min(place, vec3(cascade.count - 1) - place)) > 0) break;
    }
    if (own == frame.cascade_count || tries == anchor_tries) {
      if (!covered) return mix(skylight(vec3(0, -1, 0)), skylight(vec3(0, 1, 0)), from.direction.y * 0.5 + 0.5);
      if (fade < 0) return vec3(0);
      from.origin = way_out = home;
      fade = -far_away;
      own = tried = 0;
      tries = anchor_tries / 2;
      continue;
    }
    covered = true;

    float total = 0;
    vec3 position;
    for (uint corner = 0; corner < 8; ++corner) {
      const Neighbour probe = neighbour_at(cascade, place, corner, from);
      if (probe.weight == 0 || (tried >> corner & 1) != 0) continue;
      total += probe.weight;
      if (roll() * total > probe.weight) continue;
      anchor = corner;
      links = probe.links;
      position = probe.position;
    }
    if (total == 0) {
      if (from.origin == way_out) ++own;
      from.origin = way_out;
      tried = 0;
    } else if (parted(from.origin, position)) {
      tried |= 1U << anchor;
    } else {
      break;
    }
  }
  return linked_light(cascade, place, anchor, links, from);
}
