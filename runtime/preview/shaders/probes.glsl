// Where the probes are, and where each keeps its tiles.

layout(binding = probes_binding) PROBES_ACCESS buffer Probes { ProbeRecord probes[]; };

// Bits of a probe's links. It is traced once it has tiles.
const uint in_use_bit = 1U << probe_links, traced_bit = 1U << 27;
// In spacings. A probe tells no greater distances apart.
const float probe_sight = 2;

uint link_bit(ivec3 toward) { return 1U << toward.x + 3 * toward.y + 9 * toward.z + int(probe_links); }

uint probe_index(CascadeRecord cascade, ivec3 cell) {
  const ivec3 at = cell + cascade.wrap & ivec3(slot_width, slot_height, slot_width) - 1;
  return cascade.slot * slot_probes + uint(at.x + slot_width * (at.y + slot_height * at.z));
}

vec3 probe_position(CascadeRecord cascade, ivec3 cell, ProbeRecord probe) {
  return cascade.corner + vec3(cell) * cascade.spacing + probe.offset;
}

ivec2 tile_corner(uint index) { return ivec2(index % tiles_across, index / tiles_across) * probe_tile; }

// One of the `pass.count` probes of all cascades.
void find_probe(uint number, out CascadeRecord cascade, out ivec3 cell) {
  uint own = frame.cascade_count - 1;
  while (frame.cascades[own].first > number) --own;
  cascade = frame.cascades[own];
  const int rank = int(number - cascade.first), row = rank / cascade.count.x;
  cell = ivec3(rank % cascade.count.x, row % cascade.count.y, row / cascade.count.y);
}

// A point of the octahedron, for a place in the 6 x 6 directions.
vec3 tile_direction(vec2 place) { return on_octahedron(place * (2.0 / probe_edge) - 1); }
