// How surfaces send light on, and the numbers that choose a ray's way.

uint dice = 0;

// From 0 up to 1.
float roll() {
  dice = scramble(dice + 0x9e3779b9U);
  return float(dice >> 8) / 16777216;
}

// Successive `turn`s cover the unit square evenly.
vec2 spread_in_time(uint seed, uint turn) {
  const uint start = scramble(seed);
  return vec2((uvec2(start, start << 16) + turn * uvec2(3242174889U, 2447445414U)) >> 8) / 16777216;
}

// Any 4 x 4 pixels cover the unit square evenly too.
vec2 spread_in_space(ivec2 pixel) {
  const uint rank = pattern_rank(pixel);
  return (vec2(rank, rank * 7 % 16) + 0.5) / 16;
}

// The direction at a height along `axis`, and a share of a turn about it.
vec3 about(vec3 axis, float height, float turn) {
  const vec3 side = normalize(cross(axis, abs(axis.y) < 0.9 ? vec3(0, 1, 0) : vec3(1, 0, 0)));
  const vec3 around = side * cos(2 * pi * turn) + cross(axis, side) * sin(2 * pi * turn);
  return axis * height + around * sqrt(max(1 - height * height, 0));
}

// A direction that is likelier by its cosine.
vec3 scatter(vec3 normal, vec2 numbers) { return about(normal, sqrt(1 - 0.9999 * numbers.x), numbers.y); }

// A direction that is mirrored in one of the GGX facets that the ray can see. One that would go into the surface is
// turned out again, so no light is lost.
vec3 glance(vec3 direction, vec3 normal, float roughness, vec2 numbers) {
  const float width = roughness * roughness;
  const vec3 stretched = -normalize(mix(normal * dot(direction, normal), direction, width) - normal * 1e-6);
  const float height = dot(stretched, normal);
  const vec3 halfway = stretched + about(normal, (1 - 0.9999 * numbers.x) * (1 + height) - height, numbers.y);
  const vec3 mirrored = reflect(direction, normalize(mix(normal * dot(halfway, normal), halfway, width)));
  return mirrored - 2 * normal * min(dot(mirrored, normal), 0);
}

// The GGX lobe, as a multiple of what a white matte surface sends.
float highlight(float roughness, vec3 normal, vec3 to_eye, vec3 to_light) {
  const vec3 halfway = normalize(to_eye + to_light);
  const float width = pow(max(roughness, 0.2), 4), height = dot(normal, halfway), edge = dot(to_light, halfway);
  const float spread = height * height * (width - 1) + 1;
  return width / (spread * spread * 4 * max(edge * edge, 0.1));
}

// What a surface does with the light of its surroundings. A rough one is all matte.
struct Finish {
  float matte;  // Times its albedo.
  vec3 gloss;
};

Finish finish_of(MaterialRecord material, vec3 albedo, float facing) {
  const float polish = 1 - smoothstep(0.45, 0.65, material.roughness);
  const float coat = mix(fresnel(material.reflectance, facing), material.reflectance, material.roughness);
  return Finish(1 - polish * mix(coat, 1, material.metalness), polish * mix(vec3(coat), albedo, material.metalness));
}

// Plants are lit as the ground under them is, whichever way their cards face.
vec3 lighting_normal(uint material, vec3 normal) {
  return materials[material].form == billboard_form ? vec3(0, 1, 0) : normal;
}
