// Where samples add up. A pixel's light is `sharp + albedo * soft`, and only `soft` is smoothed across pixels, guided
// by their normals and distances, so that colours and textures stay crisp.

layout(binding = sums_binding, rgba32f) uniform image2DArray sums;

vec4 load_sum(ivec2 pixel, uint layer) { return imageLoad(sums, ivec3(pixel, layer)); }
void store_sum(ivec2 pixel, uint layer, vec4 value) { imageStore(sums, ivec3(pixel, layer), value); }

void add_to_sum(ivec2 pixel, uint layer, vec4 value) {
  if (pass.sample_index > 0) value += load_sum(pixel, layer);
  store_sum(pixel, layer, value);
}

// The mean of a pixel's samples. `pass.source` is the smoothed soft light.
vec3 light_of(ivec2 pixel, out vec3 albedo) {
  const vec4 sharp = load_sum(pixel, sharp_sum), soft = load_sum(pixel, pass.source);
  albedo = load_sum(pixel, albedo_sum).rgb / sharp.a;
  return sharp.rgb / sharp.a + albedo * soft.rgb / max(soft.a, 1e-12);
}
