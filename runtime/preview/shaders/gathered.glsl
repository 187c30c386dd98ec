// Where the samples of indirect light add up, on top of what is remembered from the last picture.

layout(binding = gathered_binding, rgba32f) uniform image2DArray gathered;

// Each has its sum of light, and then of its squared luminance. Diffuse samples are weighted by their albedo.
// A pane's own colour counts as specular, but has a layer to itself, since another invocation adds to it.
struct Gathered {
  vec4 diffuse, specular;
  float weight;
  vec2 samples;
};

void store_gathered(ivec2 pixel, Gathered sums) {
  imageStore(gathered, ivec3(pixel, diffuse_sum), sums.diffuse);
  imageStore(gathered, ivec3(pixel, specular_sum), sums.specular);
  imageStore(gathered, ivec3(pixel, pane_sum), vec4(0));
  imageStore(gathered, ivec3(pixel, counts_sum), vec4(sums.samples, sums.weight, 0));
}

Gathered load_gathered(ivec2 pixel) {
  const vec4 counts = imageLoad(gathered, ivec3(pixel, counts_sum));
  const vec4 specular = imageLoad(gathered, ivec3(pixel, specular_sum)) + imageLoad(gathered, ivec3(pixel, pane_sum));
  return Gathered(imageLoad(gathered, ivec3(pixel, diffuse_sum)), specular, counts.z, counts.xy);
}

float mirror_roughness(Surface surface) {
  return surface.behind_pane || surface.distance == far_away ? 0 : materials[surface.look.material].roughness;
}
