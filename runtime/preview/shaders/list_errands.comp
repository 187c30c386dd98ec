#version 450
// Readies each pixel's sums for one more sample of indirect light, and lists the paths that it needs.

#define ERRANDS_ACCESS
#include "bindings.glsl"
#include "color.glsl"
#include "trace.glsl"
#include "voxel.glsl"
#include "clear.glsl"
#include "scatter.glsl"
#include "surface.glsl"
#include "sight.glsl"
#include "sums.glsl"
#include "filtered.glsl"
#include "gathered.glsl"
#include "recall.glsl"
#include "errands.glsl"

layout(local_size_x = tile_edge, local_size_y = tile_edge) in;

void add_errand(uint list, ivec2 pixel) {
  const uint rank = atomicAdd(listed.in_list[list], 1);
  imageStore(errands, errand_place(list, rank), uvec4(pixel.x | pixel.y << 16));
  if (rank % errand_group != 0) return;
  const uint group = atomicAdd(listed.groups, 1);
  if (group < errand_groups_across) atomicAdd(listed.dispatch.x, 1);
  if (group % errand_groups_across == 0) atomicAdd(listed.dispatch.y, 1);
}

void main() {
  const ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
  if (any(greaterThanEqual(pixel, frame.size))) return;
  const Sight sight = sight_at(pixel);
  const float weight = diffuse_weight(sight);
  const Gathered sums = pass.sample_index == 0 ? recall(sight, weight) : load_gathered(pixel);
  store_gathered(pixel, Gathered(sums.diffuse, sums.specular, sums.weight + weight, sums.samples + 1));

  const bool glazed = sight.surface.behind_pane;
  if (glazed ? !sight.pane.cut : most(sight.finish.gloss) > 0) add_errand(mirror_errand, pixel);
  if (weight > 0 && glazed) add_errand(glazed_errand, pixel);
  if (weight > 0 && !glazed) add_errand(plain_errand, pixel);
  if (glazed) add_errand(pane_errand, pixel);
}
