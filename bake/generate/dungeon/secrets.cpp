#include "bake/generate/dungeon/building.hpp"

namespace brickyard::dungeon {
namespace {

/// A tunnel is narrower and lower than the secret wall before it.
constexpr int tunnel_half_width = 70, tunnel_height = 210, secret_overlap = 30;

/// The hint: a crack that wanders up the wall, a voxel deep.
void crack(const Bearing& wall, Site& site) {
  const int piece = site.within(30), sway = site.within(10);
  int bottom = site.voxels(40), aside = 0;
  for (const int turn : {1, 1, -1, 1, -1}) {
    site.box("crack", wall.between({0, bottom, aside}, {1, bottom + piece, aside + sway}), digging);
    bottom += piece;
    aside += turn * sway;
  }
}

void hide_way(const Link& link, Site& site) {
  const Bearing wall = site.wall_of(link.from);
  const int end = wall.along(site.wall_of(link.to).origin) + site.curve_of(link.to);
  const int half = site.voxels(tunnel_half_width), height = site.voxels(tunnel_height);
  site.box("secret tunnel", wall.box(-site.curve_of(link.from), end, half, 0, height), digging);
  site.box("secret wall", secret_wall_of(link, site), {.material = weak_masonry});
  crack(wall, site);
}

}  // namespace

VoxelBox secret_wall_of(const Link& link, const Site& site) {
  const int overlap = site.within(secret_overlap);
  return site.wall_of(link.from).box(0, brick_edge, site.voxels(tunnel_half_width) + overlap, 0,
                                     site.voxels(tunnel_height) + overlap);
}

void hide_ways(Site& site) {
  for (const Link& link : site.plan.links) {
    if (link.kind == LinkKind::secret_wall) hide_way(link, site);
  }
}

}  // namespace brickyard::dungeon
