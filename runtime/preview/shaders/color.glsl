// Stored colours, and linear light.

struct Look {
  uint material;
  vec3 color;  // sRGB.
};

vec3 to_linear(vec3 srgb) {
  return mix(pow((srgb + 0.055) / 1.055, vec3(2.4)), srgb / 12.92, lessThanEqual(srgb, vec3(0.04045)));
}

vec3 to_srgb(vec3 linear) {
  return mix(1.055 * pow(linear, vec3(1 / 2.4)) - 0.055, linear * 12.92, lessThanEqual(linear, vec3(0.0031308)));
}

vec3 from_hex(uint rrggbb) { return unpackUnorm4x8(rrggbb).bgr; }

float luminance(vec3 color) { return dot(color, vec3(0.2126, 0.7152, 0.0722)); }
