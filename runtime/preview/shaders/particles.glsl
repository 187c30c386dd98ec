// The ring of chips. A new one takes the place of the oldest.

layout(binding = particles_binding) PARTICLES_ACCESS buffer Particles {
  uint vertices, instances, first_vertex, first_instance;  // The arguments of the one draw.
  uvec4 spawned;                                           // x counts all since the last wipe.
  uint living[particle_capacity];
  ParticleRecord particles[];
};

// From 0 to 1, and the next key.
float chance(inout uint key) {
  key = scramble(key + 0x632be5abU);
  return float(key >> 8) / 16777216;
}

vec3 any_direction(inout uint key) {
  const float y = chance(key) * 2 - 1, angle = chance(key) * 2 * pi;
  return vec3(cos(angle), 0, sin(angle)) * sqrt(1 - y * y) + vec3(0, y, 0);
}

vec3 place_in_frame(ParticleRecord particle) { return vec3(particle.home - frame.origin.xyz) + particle.offset; }

// A particle as it is drawn: a box that tumbles, and shrinks away at the end of its life.
struct Chip {
  vec3 centre, half_size;
  mat3 axes;
};

Chip chip_of(ParticleRecord particle) {
  uint key = particle.key;
  const vec3 pole = any_direction(key), first = normalize(cross(pole, any_direction(key)));
  const vec3 second = first * cos(particle.turn) + cross(pole, first) * sin(particle.turn);
  const float reach = particle.size / 2 * min((particle.life - particle.age) / 0.5, 1);
  // It collides as a point, and lies on top of that.
  return Chip(place_in_frame(particle) + vec3(0, reach * 0.6, 0), reach * vec3(1, 0.75, 0.45),
              mat3(pole, second, cross(pole, second)));
}

// The distance to the chip, or `far_away`.
float meet_chip(Chip chip, Ray ray, out vec3 normal) {
  const vec3 direction = ray.direction * chip.axes, slowness = 1 / max(abs(direction), 1e-9);
  const vec3 middle = (chip.centre - ray.origin) * chip.axes * (step(0, direction) * 2 - 1);
  const vec3 enters = (middle - chip.half_size) * slowness;
  const float distance = most(enters);
  normal = normalize(chip.axes * (step(distance, enters) * (1 - 2 * step(0, direction))));
  return distance > 0 && distance < least((middle + chip.half_size) * slowness) ? distance : far_away;
}
