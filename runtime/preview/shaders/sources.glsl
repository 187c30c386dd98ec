// The light that the sun, the lamps and the glows bring to a point that a path meets: one ray to each of the three.

// A ray toward a source.
struct Beam {
  vec3 light;  // What it brings a white surface if it gets through. For a glow, times what it finds there.
  vec3 direction;
  float far;
  uint counted;  // The emission that it counts.
  float worth;   // About the luminance that it brings.
};

// A choice among things that come one by one, each as likely as its weight.
struct Lottery {
  float ticket;  // From 0 up to 1, and evenly spread again after each draw.
  float total, weight;
};

// It has no branch, since it runs for each lamp and each glow.
bool wins(inout Lottery lottery, float weight) {
  weight = max(weight, 0);
  const float others = lottery.total, mark = lottery.ticket * (others + weight);
  const bool won = mark < weight;
  lottery.total += weight;
  lottery.ticket = weight > 0 ? min((won ? mark : mark - weight) / (won ? weight : others), 0.9999) : lottery.ticket;
  lottery.weight = won ? weight : lottery.weight;
  return won;
}

// One of `count` bounce lamps, or with a count of 0 the sun, made to stand for them all.
Beam any_lamp(Ray from, uint count, vec2 numbers) {
  const vec2 disc = sqrt(roll()) * vec2(cos(2 * pi * numbers.y), sin(2 * pi * numbers.y));
  Lottery lottery = Lottery(numbers.x, 0, 1);
  vec3 light = vec3(0), toward = from.direction;
  uint index = 0;
  do {
    LampRecord lamp = frame.sun;
    if (count > 0) lamp = lamps[frame.lamps + index];
    if (distance(lamp.position, from.origin) > lamp.range) continue;
    const Arrival arrival = arrival_from(lamp, from.origin, disc);
    const vec3 falling = arrival.light * dot(arrival.direction, from.direction);
    if (wins(lottery, luminance(falling))) {
      light = falling;
      toward = arrival.toward;
    }
  } while (++index < count);
  return Beam(light * lottery.total / lottery.weight, normalize(toward), length(toward) - 0.05, no_glow, lottery.total);
}

// The ray aims at a point on the glow's box. So near the box that some points would count for far more than others,
// it scatters instead.
Beam any_glow(Ray from, vec2 numbers) {
  const vec3 point = from.origin, normal = from.direction;
  Lottery lottery = Lottery(numbers.x, 0, 1);
  uint chosen = 0;
  for (uint index = 0; index < frame.glow_count; ++index) {
    const GlowRecord glow = frame.glows[index];
    const vec3 half_size = (glow.high - glow.low) / 2, toward = glow.low + half_size - point;
    const float nearness = inversesqrt(dot(toward, toward) + dot(half_size, half_size));
    const float height = dot(toward, normal) + dot(half_size, abs(normal));
    if (wins(lottery, glow.power * min(height * nearness, 1) * nearness * nearness)) chosen = index;
  }
  const GlowRecord glow = frame.glows[chosen];
  const vec3 nearest = clamp(point, glow.low, glow.high), outside = abs(point - nearest);
  const vec3 size = glow.high - glow.low, areas = size.yzx * size.zxy, shares = areas * outside;
  const float odds = lottery.total / lottery.weight, far = length(outside) + length(size), worth = lottery.total / pi;
  numbers.x = lottery.ticket;
  if (4 * dot(outside, outside) < most(areas)) return Beam(vec3(odds), scatter(normal, numbers), far, chosen, worth);

  const float total = shares.x + shares.y + shares.z, face = roll() * total;
  const vec3 target = face < shares.x              ? vec3(nearest.x, glow.low.yz + size.yz * numbers)
                      : face < shares.x + shares.y ? vec3(glow.low.xz + size.xz * numbers, nearest.y).xzy
                                                   : vec3(glow.low.xy + size.xy * numbers, nearest.z);
  const float way = distance(target, point);
  const vec3 direction = (target - point) / way;
  return Beam(vec3(odds * dot(direction, normal) * total / (pi * way * way * way)), direction, far, chosen, worth);
}

const uint to_sun = 1, to_lamp = 2, to_glow = 4;

uint glow_sources() { return frame.glow_count > 0 ? to_glow : 0; }

// A beam that adds less than this share of a path's light is cast only now and then, and counts for as much more.
const float faint_share = 0.2;
// Below this share, only the reference casts one to a glow: a town's street lamps would cost every roof a long ray.
const float unseen_share = 0.005;
// The least light that a path is taken to have.
const float dimmest_path = 0.005;

// The beam to the first of some sources, whose light counts by one of two weights. The path has `found` so far.
Beam beam_to(uint sources, Ray from, vec3 lamp_weight, vec3 glow_weight, vec3 found, vec2 numbers) {
  Beam beam;
  if (sources == to_glow) {
    beam = any_glow(from, numbers);
  } else {
    beam = any_lamp(from, (sources & to_sun) != 0 ? 0 : frame.bounce_lamps, numbers);
  }
  const vec3 weight = sources == to_glow ? glow_weight : lamp_weight;
  const float share = beam.worth * most(weight) / max(luminance(found), dimmest_path);
  const bool unseen = share < unseen_share && sources == to_glow && frame.quality != quality_reference;
  const float chance = unseen ? 0 : min(share / faint_share, 1);
  beam.light *= roll() < chance ? weight / chance : vec3(0);
  return beam;
}
