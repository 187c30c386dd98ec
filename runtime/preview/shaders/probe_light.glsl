// The light that the probes know of at a point.
//
// A probe's distances are too coarse to tell on which side of a thin wall a point is. So a ray finds one probe that
// is in sight, the anchor, and the point takes only those that are linked to the anchor: its light has a way to it.

layout(binding = sampled_tiles_binding) uniform sampler2DArray sampled_tiles;

vec3 sample_tile(uint index, uint layer, vec3 direction) {
  const vec2 place = vec2(tile_corner(index)) + (probe_tile + to_square(direction) * probe_edge) / 2;
  const vec2 size = vec2(tiles_across, probe_capacity / tiles_across) * probe_tile;
  return textureLod(sampled_tiles, vec3(place / size, layer), 0).rgb;
}

ivec3 cell_corner(uint corner) { return ivec3(corner, corner >> 1, corner >> 2) & 1; }

// One of the eight probes around a point.
struct Neighbour {
  uint corner, index, links;
  vec3 position;
  float weight;  // 0 if it has no light, or is behind the surface.
};

Neighbour neighbour_at(CascadeRecord cascade, vec3 place, uint corner, Ray from) {
  const ivec3 cell = ivec3(place) + cell_corner(corner);
  const uint index = probe_index(cascade, cell);
  const ProbeRecord probe = probes[index];
  const vec3 position = probe_position(cascade, cell, probe), shares = 1.01 - abs(place - vec3(cell));
  const float height = clamp(8 * dot(position - from.origin, from.direction) / cascade.spacing, 0, 1);
  return Neighbour(corner, index, probe.links, position,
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

vec3 linked_light(CascadeRecord cascade, vec3 place, Neighbour anchor, Ray from) {
  const vec3 point = cascade.corner + place * cascade.spacing;
  vec4 sum = vec4(0);
  for (uint corner = 0; corner < 8; ++corner) {
    const Neighbour probe = neighbour_at(cascade, place, corner, from);
    if (probe.weight == 0 || (anchor.links & link_bit(cell_corner(corner) - cell_corner(anchor.corner))) == 0) continue;
    sum += vec4(sample_tile(probe.index, irradiance_tiles, from.direction), 1) * probe.weight *
           likely_seen(probe, point, cascade.spacing);
  }
  return sum.rgb / sum.a;
}

// Finds the finest cascade from `own` on that holds a point, and the point's place among its probes.
bool find_cascade(Ray from, float fade, inout uint own, out CascadeRecord cascade, out vec3 place) {
  for (; own < frame.cascade_count; ++own) {
    cascade = frame.cascades[own];
    place = (from.origin - cascade.corner) / cascade.spacing + from.direction * 0.25;
    const float margin = least(min(place - cascade.fade_low.xyz, cascade.fade_high.xyz - place));
    if (margin > fade && least(min(place, vec3(cascade.count - 1) - place)) > 0) break;
  }
  return own < frame.cascade_count;
}

// Draws one of the neighbours that are not `tried`. One with many links stands in the open, so it is likelier in sight.
bool choose_anchor(CascadeRecord cascade, vec3 place, Ray from, uint tried, out Neighbour anchor) {
  float total = 0;
  for (uint corner = 0; corner < 8; ++corner) {
    const Neighbour probe = neighbour_at(cascade, place, corner, from);
    if (probe.weight == 0 || (tried >> corner & 1) != 0) continue;
    const float links = bitCount(probe.links), weight = probe.weight * links * links * links;
    total += weight;
    if (roll() * total <= weight) anchor = probe;
  }
  return total > 0;
}

// The tries for an anchor after which a point asks at its way out, then at home, and then gives up.
const int own_tries = 4, near_tries = 6, all_tries = 8;
// Its own rays start this far toward its way out, since a step or a sill beside it would stop most of them.
const float lookout_share = 0.5;

// The mean light that falls on a surface at `from.origin`, whose normal is `from.direction`. Beyond all cascades it
// is the open sky's. In a nook that no probe sees, it is that at a point in sight: at `way_out`, which is near, or
// failing that at `home`, unless that is the point itself. False if that fails too.
bool probe_light(Ray from, vec3 way_out, vec3 home, out vec3 light) {
  const float fade = roll() * cascade_fade;
  const int last_try = home == from.origin ? near_tries : all_tries;
  CascadeRecord cascade;
  vec3 place;
  Neighbour anchor;
  uint own = 0, tried = 0;
  light = mix(skylight(vec3(0, -1, 0)), skylight(vec3(0, 1, 0)), from.direction.y * 0.5 + 0.5);
  for (int tries = 1;; ++tries) {
    if (!find_cascade(from, fade, own, cascade, place)) return true;
    const bool chosen = choose_anchor(cascade, place, from, tried, anchor);
    if (chosen && !parted(mix(from.origin, way_out, lookout_share), anchor.position)) break;
    if (tries == last_try) return false;
    if (tries == near_tries) {
      from.origin = way_out = home;
      own = tried = 0;
    } else if (from.origin != way_out && (!chosen || tries == own_tries)) {
      from.origin = way_out;
      tried = 0;
    } else if (chosen) {
      tried |= 1U << anchor.corner;
    } else if (own + 1 < frame.cascade_count) {
      ++own;
      tried = 0;
    }
  }
  light = linked_light(cascade, place, anchor, from);
  return true;
}
