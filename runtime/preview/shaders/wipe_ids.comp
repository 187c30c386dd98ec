#version 450
// Clears the quad ids. On a card with few raster units this is several times quicker than its own clearing.

#include "bindings.glsl"

layout(local_size_x = tile_edge, local_size_y = tile_edge) in;
layout(binding = quad_ids_binding, r32ui) uniform writeonly uimage2DArray quad_ids;

void main() {
  const ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
  if (any(greaterThanEqual(pixel, frame.size))) return;
  for (uint layer = 0; layer < id_layers; ++layer) imageStore(quad_ids, ivec3(pixel, layer), uvec4(0));
}
