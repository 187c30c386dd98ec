// The light that reaches a surface from other surfaces.

// Two numbers from 0 to 1. Any 4 x 4 pixels cover the square evenly, and so do one pixel's samples.
vec2 spread_sample(ivec2 pixel) {
  const uint rank = pattern_rank(pixel);
  vec2 offset = vec2(0);
  if (bounced) {
    offset = unpackUnorm2x16(scramble(uint(pixel.x >> 2 | pixel.y >> 2 << 16)));
    offset += float(pass.sample_index) * vec2(0.754878, 0.569840);
  }
  return fract(vec2(float(rank) + 0.5, float(rank * 7 % 16) + 0.5) / 16 + offset);
}

// A direction about `axis`, more likely by the cosine when `width` is 1, and nearer to it when that is less.
vec3 scatter(vec3 axis, float width, vec2 numbers) {
  const float height = 1 - 2 * numbers.x, angle = 2 * pi * numbers.y;
  const vec3 side = normalize(cross(axis, abs(axis.y) < 0.9 ? vec3(0, 1, 0) : vec3(1, 0, 0)));
  const vec3 around = (side * cos(angle) + cross(axis, side) * sin(angle)) * sqrt(1 - height * height);
  return normalize(axis + (axis * height + around) * width * 0.999);
}

// Ambient light fades within this many metres of another surface.
const float occlusion_reach = 0.9;

float unoccluded(float distance) { return mix(0.25, 1, min(distance * frame.voxel_size / occlusion_reach, 1)); }

// One of the lamps, chosen by its brightness at the point, and made to stand for them all.
Arrival any_lamp(vec3 point, vec3 normal, float chance) {
  Arrival chosen = Arrival(vec3(0), normal, normal);
  float total = 0, own = 1;
  for (uint index = 0; index < frame.lamps; ++index) {
    const Arrival arrival = arrival_from(lamps[index], point, vec2(0));
    const float weight = luminance(arrival.light) * dot(arrival.direction, normal);
    if (weight <= 0) continue;
    total += weight;
    const float share = weight / total;
    if (chance <= share) {
      chosen = arrival;
      own = weight;
      chance /= share;
    } else {
      chance = (chance - share) / (1 - share);
    }
  }
  chosen.light *= total / own;
  return chosen;
}

// What a ray brings back, after one bounce. `fill` is the ambient light where it starts.
vec3 gather(Ray ray, vec3 fill, bool mirror, float chance) {
  Hit hit;
  if (!trace(ray, 0, far_away, true, false, hit)) return mirror ? sky(ray.direction) : skylight(ray.direction);
  Look look = voxel_look(hit);
  wear_veneer(hit, look);
  const vec3 albedo = to_linear(textured(look, hit.face, vec2(0), 1).rgb);
  const vec3 normal = direction_to_frame(volume_at(hit.volume), normal_of(hit.face));
  const vec3 point = ray.origin + ray.direction * hit.distance + normal * 0.02;

  vec3 light = vec3(min(materials[look.material].emission, 2));
  Arrival arrival = arrival_from(frame.sun, point, vec2(0));
  const Arrival lamp = any_lamp(point, normal, chance);
  for (int turn = 0; turn < 2; ++turn, arrival = lamp) {
    const vec3 arriving = arrival.light * dot(arrival.direction, normal);
    if (most(arriving) > 0 && !shadowed(point, arrival, false)) light += arriving * min(1, 2 / most(arriving));
  }
  if (mirror) return albedo * (light + ambient(normal));
  return albedo * light + fill * mix(albedo, vec3(0.6), 0.5) * 0.6 * unoccluded(hit.distance);
}
