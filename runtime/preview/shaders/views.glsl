// The colours of the views for authors, in sRGB.

const vec3 clay = vec3(0.80, 0.79, 0.76);

// Neighbouring numbers get hues that are far apart.
vec3 distinct_color(uint number) {
  return 0.62 + 0.3 * cos(2 * pi * (fract(float(number % 4096) * 0.618034) - vec3(0, 1, 2) / 3));
}

// From dark blue at 0, through red, to pale yellow at 1.
vec3 heat(float level) {
  const vec3 low = mix(vec3(0.08, 0.09, 0.30), vec3(0.85, 0.22, 0.32), smoothstep(0, 0.55, level));
  return mix(low, vec3(1, 0.95, 0.55), smoothstep(0.45, 1, level));
}

vec3 cost_color() { return heat(float(steps_taken) / 48); }

vec3 plane_color(uint code) {
  if (code == 0) return vec3(0.25);
  const uint slopes = 33, axis = (code - 1) / (slopes * slopes);
  const vec3 rolled = vec3(16, vec2((code - 1) / slopes % slopes, (code - 1) % slopes) - 16);
  return 0.3 + 0.65 * abs(normalize(axis == 0 ? rolled : axis == 1 ? rolled.zxy : rolled.yzx));
}

// Each chunk has a hue, its bricks are chequered, and coarser levels are darker.
vec3 chunk_color(Hit hit) {
  const ivec3 chunk = hit.voxel >> 6 & 7, cell = hit.voxel >> cell_shift(hit.chunk);
  const float chequer = ((cell.x ^ cell.y ^ cell.z) & 1) == 0 ? 1 : 0.88;
  return distinct_color(uint(chunk.x + 11 * chunk.y + 4 * chunk.z)) * chequer * (1 - 0.14 * (hit.chunk & detail_mask));
}

vec3 authoring_color(Hit hit) {
  Look look = voxel_look(hit);
  const vec3 anchors = layer_key(hit, anchor_layer).x != 0 ? vec3(0.16, 0.45, 0.90) : clay;
  const uint plane = layer_key(hit, plane_layer).x, damage = layer_key(hit, damage_layer).x;
  switch (frame.view) {
    case view_material: return distinct_color(look.material);
    case view_planes: return plane_color(plane);
    case view_anchors: return anchors;
    case view_support: return plane == floating_plane || hit.volume != 0 ? vec3(0.92, 0.12, 0.10) : anchors;
    case view_veneers: return wear_veneer(hit, look) ? distinct_color(look.material) : clay * 0.6;
    case view_damage: return damage == 0 ? clay : heat(0.9 - 0.7 * float(damage) / 255);
    case view_chunks: return chunk_color(hit);
  }
  return cost_color();
}
