#version 450
// The distance to each pixel's first surface, glass included, in metres.

#include "bindings.glsl"
#include "color.glsl"
#include "surface.glsl"

layout(local_size_x = tile_edge, local_size_y = tile_edge) in;
layout(binding = depth_binding) writeonly buffer Depths { float depths[]; };

void main() {
  const ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
  if (any(greaterThanEqual(pixel, frame.size))) return;
  Surface surface = load_surface(pixel, opaque_surface);
  if (surface.behind_pane) surface = load_surface(pixel, pane_surface);
  const float infinity = uintBitsToFloat(0x7f800000);
  depths[pixel.y * frame.size.x + pixel.x] =
      surface.distance == far_away ? infinity : surface.distance * frame.voxel_size;
}
