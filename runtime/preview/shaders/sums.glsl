// Where samples add up. A pixel's direct light is `sharp + albedo * soft`, and only `soft` is smoothed across pixels,
// guided by their normals and distances, so that colours and textures stay crisp. The fourth channel of `albedo` is
// the share of it that is matte.

layout(binding = sums_binding, rgba32f) uniform image2DArray sums;

vec4 load_sum(ivec2 pixel, uint layer) { return imageLoad(sums, ivec3(pixel, layer)); }
void store_sum(ivec2 pixel, uint layer, vec4 value) { imageStore(sums, ivec3(pixel, layer), value); }

void add_to_sum(ivec2 pixel, uint layer, vec4 value) {
  if (pass.sample_index > 0) value += load_sum(pixel, layer);
  store_sum(pixel, layer, value);
}

// The mean normal of a pixel's samples, and their mean distance. It is zero for the sky.
vec4 mean_guide(ivec2 pixel) { return load_sum(pixel, guide_sum) / float(pass.sample_index + 1); }

// How nearly two pixels see one flat surface, from 0 to 1. `apart` is from one's point to the other's.
float likeness(vec3 normal, vec3 its_normal, vec3 apart, float tolerance) {
  const vec3 turn = its_normal - normal;
  const float height = dot(apart, normal) / tolerance;
  return clamp(1 - 2.5 * dot(turn, turn), 0, 1) * clamp(1 - height * height, 0, 1);
}

// How far from a pixel's plane the pixels that are blended with it may lie.
float blend_tolerance(float distance) { return 0.1 / frame.voxel_size + 1.5 * footprint(distance); }
