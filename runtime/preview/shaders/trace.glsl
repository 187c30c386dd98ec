// The one traversal of the brickmap.

struct Hit {
  float distance;
  ivec3 voxel;  // In its volume.
  uint face;
  uint volume;
  uint chunk, cell, record;  // The brickmap's words.
  bool inside;               // The ray began within the voxel.
};

uint steps_taken = 0;

ivec3 three_fields(uint word) { return ivec3(word, word >> 3, word >> 6) & 7; }
int cell_shift(uint chunk) { return max(int(chunk & detail_mask), 1) + 2; }
uint chunk_address(uint chunk) { return chunk & ~(filled_bit | detail_mask); }

uint find_chunk(Volume volume, ivec3 voxel) {
  const ivec3 sector = (voxel >> 9) * volume.root.xyz, chunk = voxel >> 6 & 7;
  return words[words[sector.x + sector.y + sector.z + volume.root.w] + uint(chunk.x | chunk.y << 3 | chunk.z << 6)];
}

uint cell_address(uint chunk, ivec3 voxel) {
  const int shift = cell_shift(chunk), bits = 6 - shift;
  const ivec3 cell = (voxel & 63) >> shift;
  return chunk_address(chunk) + uint(cell.x | (cell.y | cell.z << bits) << bits);
}

uint find_record(uint chunk, uint cell_at) { return words[cell_at + (1U << 3 * (6 - cell_shift(chunk)))]; }

uvec2 find_block(uint mask, ivec3 voxel) {
  return word_pairs[(mask >> 1) + uint((voxel.x >> 2 & 1) | (voxel.y >> 1 & 2) | (voxel.z & 4))];
}
uint half_block(uvec2 block, ivec3 voxel) { return (voxel.z & 2) != 0 ? block.y : block.x; }
uint bit_in_half_block(ivec3 voxel) { return uint((voxel.x & 3) | (voxel.y & 3) << 2 | (voxel.z & 1) << 4); }

// Fills in the brickmap's words for `hit.voxel`. False where there is no voxel, or with `opaque_only` no opaque one.
bool locate(Volume volume, bool opaque_only, inout Hit hit) {
  const ivec3 voxel = hit.voxel;
  if (any(lessThan(voxel, volume.low.xyz)) || any(greaterThanEqual(voxel, volume.high.xyz))) return false;
  hit.chunk = find_chunk(volume, voxel);
  if (hit.chunk < filled_bit) return false;
  const uint cell_at = cell_address(hit.chunk, voxel);
  hit.cell = words[cell_at];
  const ivec3 eighth = voxel >> (cell_shift(hit.chunk) - 3) & 7;
  if (hit.cell < filled_bit || any(lessThan(eighth, three_fields(hit.cell >> 9))) ||
      any(lessThan(7 - eighth, three_fields(hit.cell)))) {
    return false;
  }
  hit.record = find_record(hit.chunk, cell_at);
  if ((hit.cell & solid_box_bit) != 0) return true;
  const uint mask = hit.record + (opaque_only && (hit.cell & see_through_bit) != 0 ? mask_words : 0);
  return (half_block(find_block(mask, voxel), voxel) >> bit_in_half_block(voxel) & 1) != 0;
}

// Finds a hit from `near` up to `hit.distance`. The ray is mirrored so that it rises on every axis. Each step finds
// the largest box of air that is known around its voxel, and leaves it.
bool walk(Volume volume, Ray ray, float near, bool opaque_only, inout Hit hit) {
  const bvec3 back = lessThan(ray.direction, vec3(0));
  const ivec3 flip = -ivec3(back);
  const uint flipped_fields = uint((flip.x & 7) | (flip.y & 7 << 3) | (flip.z & 7 << 6));
  const vec3 origin = mix(ray.origin, -ray.origin, back), speed = max(abs(ray.direction), 1e-12), slowness = 1 / speed;
  const ivec3 low = mix(volume.low.xyz, -volume.high.xyz, back), high = mix(volume.high.xyz, -volume.low.xyz, back);

  vec3 times = (vec3(low) - origin) * slowness;
  float time = max(near, most(times));
  const float far = min(hit.distance, least((vec3(high) - origin) * slowness));
  if (!(time < far)) return false;
  int axis = time == times.x ? 0 : time == times.y ? 1 : time == times.z ? 2 : 3;
  ivec3 at = clamp(ivec3(floor(origin + speed * time)), low, high - 1);

  uint chunk, cell_at, cell;
  int moved = 64;
  while (true) {
    ++steps_taken;
    const ivec3 voxel = at ^ flip;
    if (uint(moved) >= 64) chunk = find_chunk(volume, voxel);
    int shift = 6;
    cell = chunk;
    if (chunk >= filled_bit) {
      shift = cell_shift(chunk);
      cell_at = cell_address(chunk, voxel);
      cell = words[cell_at];
    }
    const uint swapped = (cell ^ cell >> 9) & flipped_fields;
    const ivec3 ahead = three_fields(cell ^ swapped);
    ivec3 next;
    if (cell < filled_bit) {
      next = ((at >> shift) + ahead + 1) << shift;
    } else {
      const ivec3 eighth = at >> (shift - 3) & 7, behind = three_fields(cell >> 9 ^ swapped);
      const ivec3 corner = at >> shift << shift, gap_end = corner + (behind << (shift - 3));
      next = corner + (1 << shift);
      if (all(lessThan(eighth + ahead, ivec3(8)))) {
        if (eighth.y < behind.y) {
          next.y = gap_end.y;
        } else if (eighth.x < behind.x) {
          next.x = gap_end.x;
        } else if (eighth.z < behind.z) {
          next.z = gap_end.z;
        } else {
          if ((cell & solid_box_bit) != 0) break;
          const uint second = opaque_only && (cell & see_through_bit) != 0 ? mask_words : 0;
          const uvec2 block = find_block(words[cell_at + 512] + second, voxel);
          const uint bits = half_block(block, voxel), bit = bit_in_half_block(voxel);
          if ((bits >> bit & 1) != 0) break;
          next = (at | ((block.x | block.y) == 0 ? 3 : (bits >> (bit & 10) & 0x00330033) == 0 ? 1 : 0)) + 1;
        }
      }
    }

    times = (vec3(next) - origin) * slowness;
    time = least(times);
    if (!(time < far)) return false;
    axis = time == times.x ? 0 : time == times.y ? 1 : 2;
    const ivec3 within = clamp(ivec3(floor(origin + speed * time)), at, next - 1);
    const ivec3 reached = mix(within, next, equal(ivec3(axis), ivec3(0, 1, 2))), changed = reached ^ at;
    moved = changed.x | changed.y | changed.z;
    at = reached;
  }

  hit.inside = axis == 3;
  if (hit.inside) {
    times = (vec3(at) - origin) * slowness;
    axis = times.x == most(times) ? 0 : times.y == most(times) ? 1 : 2;
  }
  hit.distance = max(time, near);
  hit.voxel = at ^ flip;
  hit.face = uint(axis * 2 + ((axis == 0 ? back.x : axis == 1 ? back.y : back.z) ? 0 : 1));
  hit.chunk = chunk;
  hit.cell = cell;
  hit.record = find_record(chunk, cell_at);
  return true;
}

// Narrows a ray's span to what the section plane leaves.
void clip_to_section(Ray ray, inout float near, inout float far) {
  const float room = frame.section.w - dot(frame.section.xyz, ray.origin), rate = dot(frame.section.xyz, ray.direction);
  if (rate < 0) near = max(near, room / rate);
  if (rate > 0) far = min(far, room / rate);
  if (rate == 0 && room < 0) far = 0;
}

bool may_reach(vec4 sphere, Ray ray, float far) {
  const vec3 to_centre = sphere.xyz - ray.origin;
  const vec3 miss = to_centre - ray.direction * clamp(dot(to_centre, ray.direction), 0, far);
  return dot(miss, miss) <= sphere.w * sphere.w;
}

// The nearest hit in the world and the pieces, or with `any_hit` the first that is found. The direction is a unit.
bool trace(Ray ray, float near, float far, bool opaque_only, bool any_hit, bool pieces_only, out Hit hit) {
  clip_to_section(ray, near, far);
  hit.distance = far;
  bool found = false;
  Volume volume = frame.world;
  Ray local = ray;
  for (uint index = 0;;) {
    if (!(pieces_only && index == 0) && walk(volume, local, near, opaque_only, hit)) {
      found = true;
      hit.volume = index;
      if (any_hit) break;
    }
    while (index < frame.pieces && !may_reach(pieces[index].sphere, ray, hit.distance)) ++index;
    if (index == frame.pieces) break;
    volume = pieces[index++];
    local = to_local(volume, ray);
  }
  return found;
}

bool trace(Ray ray, float near, float far, bool opaque_only, bool any_hit, out Hit hit) {
  return trace(ray, near, far, opaque_only, any_hit, false, hit);
}

// Whether an opaque voxel lies between two points.
bool parted(vec3 from, vec3 to) {
  const float far = max(distance(from, to), 1e-6);
  Hit hit;
  return trace(Ray(from, (to - from) / far), 0, far, true, true, hit);
}
