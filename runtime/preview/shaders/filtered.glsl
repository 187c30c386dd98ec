// A picture's indirect light, as it is filtered and as the next picture remembers it.

layout(binding = filtered_binding, rgba32ui) uniform uimage2DArray filtered;

// The fourth channels are of the luminance: in the history its root mean square, and else the mean's deviation.
struct Indirect {
  vec4 diffuse;   // What falls on the surface.
  vec4 specular;  // What it and its pane send to the eye.
};

void store_indirect(ivec2 pixel, uint layer, Indirect light) {
  imageStore(filtered, ivec3(pixel, layer), uvec4(to_halves(light.diffuse), to_halves(light.specular)));
}

Indirect load_indirect(ivec2 pixel, uint layer) {
  const uvec4 stored = imageLoad(filtered, ivec3(pixel, layer));
  return Indirect(from_halves(stored.xy), from_halves(stored.zw));
}

struct Guide {
  float distance;
  vec3 normal;      // Short where the pixel sees an edge, and zero for the sky.
  float roughness;  // Zero for a pane.
  vec2 samples;     // Of the diffuse and the specular light.
};

void store_guide(ivec2 pixel, Guide guide) {
  imageStore(filtered, ivec3(pixel, guide_layer),
             uvec4(floatBitsToUint(guide.distance), to_halves(vec4(guide.normal, guide.roughness)),
                   packHalf2x16(guide.samples)));
}

Guide load_guide(ivec2 pixel) {
  const uvec4 stored = imageLoad(filtered, ivec3(pixel, guide_layer));
  const vec4 shape = from_halves(stored.yz);
  return Guide(uintBitsToFloat(stored.x), shape.xyz, shape.w, unpackHalf2x16(stored.w));
}

// All of a pixel's light. `pass.source` is the layer of the soft light, and `pass.count` that of the indirect.
vec3 light_of(ivec2 pixel, out vec3 albedo) {
  const vec4 sharp = load_sum(pixel, sharp_sum), soft = load_sum(pixel, pass.source);
  const vec4 surface = load_sum(pixel, albedo_sum) / sharp.a;
  albedo = surface.rgb;
  const vec3 direct = sharp.rgb / sharp.a + albedo * soft.rgb / max(soft.a, 1e-12);
  if (!indirect) return direct;
  const Indirect light = load_indirect(pixel, pass.count);
  return direct + albedo * surface.a * light.diffuse.rgb + light.specular.rgb;
}
