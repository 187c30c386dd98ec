// Fills opaque quads in a compute shader. Most quads of a level cover few pixels, and setting up their triangles costs
// more than that. A first run finds each pixel's nearest depth, and a second the quad that has it.

layout(binding = quad_ids_binding, r32ui) uniform uimage2DArray quad_ids;

// A quad with up to so many pixels around it is filled by one invocation, by one workgroup, or else as triangles.
const float small_quad_pixels = 32, medium_quad_pixels = 16384;

// The first and last pixels whose centres a quad may cover. Returns how many of its corners are behind the eye; with
// any, the pixels mean nothing.
int find_pixels(mat3x4 sides, out vec2 first, out vec2 last) {
  const mat3x4 clip = pass.to_clip * sides;
  vec2 low = vec2(far_away), high = vec2(-far_away);
  int behind = 0;
  for (int corner = 0; corner < 4; ++corner) {
    const vec4 point = clip * vec3(corner & 1, corner >> 1, 1);
    behind += int(point.w <= 0);
    low = min(low, point.xy / point.w);
    high = max(high, point.xy / point.w);
  }
  first = max(ceil((low * 0.5 + 0.5) * pass.target_size - 0.5 - overlap_pixels), 0);
  last = min(floor((high * 0.5 + 0.5) * pass.target_size - 0.5 + overlap_pixels), pass.target_size - 1);
  return behind;
}

// Fills one of each `lanes` pixels from `first` to `last`.
void fill(uint id, mat3x4 sides, vec2 first, vec2 last, uint lane, uint lanes) {
  const mat4x3 clip = transpose(pass.to_clip * sides);
  const vec2 start = (first + 0.5) / pass.target_size * 2 - 1, size = last - first + 1;
  // From a pixel, counted from `first`, to (u, v, 1) / w on the quad.
  const mat3 to_quad = inverse(transpose(mat3((clip[0] - start.x * clip[3]) * pass.target_size.x / 2,
                                              (clip[1] - start.y * clip[3]) * pass.target_size.y / 2, clip[3])));
  const vec3 uncut = vec4(-frame.section.xyz, frame.section.w) * sides;
  const vec2 overlap = overlap_pixels * (abs(to_quad[0].xy) + abs(to_quad[1].xy));
  for (float index = lane; index < size.x * size.y; index += lanes) {
    const float row = floor((index + 0.5) / size.x);
    const vec3 at = vec3(index - row * size.x, row, 1), place = to_quad * at;
    const float depth = dot(clip[2], place);
    const vec2 margin = min(place.xy, place.z - place.xy) + overlap;
    if (!(min(margin.x, margin.y) >= 0 && dot(uncut, place) >= 0 && depth > 0 && depth <= 1)) continue;
    const ivec2 pixel = ivec2(first + at.xy);
    if (pass.target == filled_depths) {
      imageAtomicMax(quad_ids, ivec3(pixel, filled_depths), floatBitsToUint(depth));
    } else if (floatBitsToUint(depth) == imageLoad(quad_ids, ivec3(pixel, filled_depths)).x) {
      imageAtomicMax(quad_ids, ivec3(pixel, filled_ids), id + 1);
    }
  }
}
