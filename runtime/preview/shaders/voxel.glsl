// What a voxel that was hit is made of, and how its faces are coloured.

// The voxel's key in one of its brick's layers, or zero.
uvec2 layer_key(Hit hit, uint layer) {
  if ((hit.chunk & detail_mask) != 0) return uvec2(0);
  const uint masks = (hit.cell & solid_box_bit) != 0 ? 0 : (hit.cell & see_through_bit) != 0 ? 2 : 1;
  const uint header = hit.record + masks * mask_words, layers = words[header];
  if ((layers >> layer & 1) == 0) return uvec2(0);
  const uint entry = words[header + 1 + bitCount(layers & (1U << layer) - 1)];
  const uint start = header + (entry >> 4), width = entry & 15;
  const ivec3 at = hit.voxel & 7;
  const uint cell = uint(at.x | at.y << 3 | at.z << 6);
  uint index = 0;
  for (uint bit = 0; bit < width; ++bit) {
    index |= (words[start + bit * mask_words + (cell >> 5)] >> (cell & 31) & 1) << bit;
  }
  return word_pairs[(start + width * mask_words >> 1) + index];
}

Look look_of(uvec2 key) { return Look(key.x >> 24 | (key.y & 0xff) << 8, from_hex(key.x)); }

Look voxel_look(Hit hit) {
  if ((hit.chunk & detail_mask) == 0) return look_of(layer_key(hit, look_layer));
  const uvec3 levels = uvec3(31, 63, 31);
  return Look(hit.record >> 16, vec3(uvec3(hit.record) >> uvec3(11, 5, 0) & levels) / vec3(levels));
}

// Gives `look` the face's veneer, if it has one.
bool wear_veneer(Hit hit, inout Look look) {
  const uvec2 key = layer_key(hit, first_veneer_layer + hit.face);
  if ((key.y & veneer_key_bit) == 0) return false;
  look = look_of(key);
  return true;
}

// Darkens an sRGB colour by as much as a mesh's vertices darken linear light.
vec3 darkened(vec3 color, uint damage) { return color * pow(1 - 0.75 * float(damage) / 255, 1 / 2.2); }

// A facing is one of the six faces, or one of a billboard's two diagonals.
vec3 normal_of(uint facing) {
  if (facing >= 6) return vec3(facing == 6 ? -1 : 1, 0, 1) * sqrt(0.5);
  return vec3(equal(uvec3(facing >> 1), uvec3(0, 1, 2))) * ((facing & 1) == 0 ? 1 : -1);
}
ivec3 width_axis(uint facing) { return facing < 2 ? ivec3(0, 0, 1) : ivec3(1, 0, 0); }
ivec3 height_axis(uint facing) { return facing >> 1 == 1 ? ivec3(0, 0, 1) : ivec3(0, 1, 0); }
vec2 on_face(uint facing, vec3 point) { return vec2(dot(point, width_axis(facing)), dot(point, height_axis(facing))); }

uint texture_of(uint material, uint facing) {
  if (facing >> 1 != 1) return materials[material].side_texture;
  return materials[material].top_and_bottom_textures >> (facing & 1) * 16 & 0xffff;
}

// What a look's face comes to from afar.
vec3 mean_color(Look look, uint facing) {
  const uint layer = texture_of(look.material, facing);
  return layer == no_texture ? look.color : unpackUnorm4x8(texels[layer]).rgb;
}

// The texel at a place on a voxel's face. Texels much smaller than `pixel` fade to the texture's mean.
vec4 texel_at(uint layer, uint facing, vec2 place, float pixel) {
  const bool mirrored = facing == 0 || facing == 2 || facing == 5;
  const uint edge = frame.texture_edge;
  const uvec2 at = min(uvec2(vec2(mirrored ? 1 - place.x : place.x, 1 - place.y) * edge), edge - 1);
  const vec4 texel = unpackUnorm4x8(texels[frame.textures + (layer * edge + at.y) * edge + at.x]);
  return vec4(mix(texel.rgb, unpackUnorm4x8(texels[layer]).rgb, smoothstep(0.1, 0.6, pixel)), texel.a);
}

// The colour of a look at a place on a face, with the alpha that cuts out a billboard.
vec4 textured(Look look, uint facing, vec2 place, float pixel) {
  const uint layer = texture_of(look.material, facing);
  if (layer == no_texture) return vec4(look.color, 1);
  return texel_at(layer, facing, clamp(place, 0, 1), pixel);
}
