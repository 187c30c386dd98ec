#include "tests/bake/generate/style/plain_styles.hpp"

#include <algorithm>
#include <tuple>

#include "bake/generate/style/style_sampler.hpp"
#include "tests/bake/compose/baked.hpp"

namespace brickyard::test {
namespace {

/// One face of a voxel, with its own axes: `ahead` out of it, and `u` and `v` along it.
struct PlainFace {
  const std::set<VoxelCoord>& solid;
  VoxelCoord at;
  Face face;

  [[nodiscard]] VoxelCoord voxel(int ahead, int u = 0, int v = 0) const {
    VoxelCoord found = at + ahead * normal_of(face);
    found[(axis_of(face) + 1) % 3] += u;
    found[(axis_of(face) + 2) % 3] += v;
    return found;
  }
  [[nodiscard]] bool has(int ahead, int u = 0, int v = 0) const { return solid.contains(voxel(ahead, u, v)); }
  [[nodiscard]] bool buries(VoxelCoord other) const {
    return solid.contains(other) &&
           std::ranges::all_of(all_faces, [&](Face side) { return solid.contains(other + normal_of(side)); });
  }

  static constexpr std::array<std::array<int, 2>, 4> sides = {{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}};

  [[nodiscard]] EdgeDistances edges() const {
    EdgeDistances found;
    for (const auto [u, v] : sides) {
      int n = 1;
      while (n <= style_reach && has(0, n * u, n * v) && !has(1, n * u, n * v)) ++n;
      if (has(1, n * u, n * v) && has(2, n * u, n * v)) found.inner = std::min(found.inner, n);
      if (!has(1, n * u, n * v) && !has(0, n * u, n * v) && !has(-1, n * u, n * v))
        found.outer = std::min(found.outer, n);
    }
    return found;
  }

  [[nodiscard]] bool may_add(int layer) const {
    for (int ahead = 1; ahead <= layer + style_reach; ++ahead) {
      if (has(ahead)) return false;
    }
    return layer <= style_add_limit;
  }

  [[nodiscard]] bool may_carve(int layer) const {
    bool may = layer <= style_carve_limit && buries(voxel(-1));
    for (const auto [u, v] : sides) may = may && (!has(0, u, v) || buries(voxel(-1, u, v)));
    if (layer > 1)
      VoxelBox{{-4, -3, -3}, {1, 4, 4}}.for_each([&](VoxelCoord it) { may = may && has(it.x, it.y, it.z); });
    return may;
  }
};

struct PlainOwners {
  int maker = 0;
  std::optional<int> style;
};

std::map<VoxelCoord, PlainOwners> find_plain_owners(const Scene& scene) {
  std::map<VoxelCoord, PlainOwners> owners;
  for (int step = 0; step < std::ssize(scene.placements); ++step) {
    const Placement& placement = scene.placements[step];
    Scene alone{.catalog = scene.catalog, .placements = {placement}};
    alone.placements[0].operation = Operation::add;
    for (const auto& [at, voxel] : Baked(alone).voxels) {
      if (placement.operation != Operation::add && !owners.contains(at)) continue;
      if (placement.operation == Operation::carve) {
        owners.erase(at);
      } else if (placement.operation == Operation::style) {
        owners[at].style = placement.style ? std::optional(step) : std::nullopt;
      } else {
        owners[at] = {step};
      }
    }
  }
  return owners;
}

std::uint32_t plain_air_around(const std::set<VoxelCoord>& solid, VoxelCoord at) {
  std::uint32_t air = 0, bit = 1;
  voxels_of(at).grown(1).for_each([&](VoxelCoord other) {
    air |= solid.contains(other) ? 0 : bit;
    bit <<= 1;
  });
  return air;
}

}  // namespace

PlainStyles::PlainStyles(const Scene& scene) {
  const auto look_of = [&](int step) { return scene.catalog.materials.look(scene.placements[step].material); };
  std::set<std::tuple<int, int, int, int, int>> turns;  // The later object first, then the later style, then upward.
  std::map<int, StyleSampler> samplers;
  for (const auto& [at, owners] : find_plain_owners(scene)) {
    unstyled.insert(at);
    looks[at] = look_of(owners.maker);
    if (!owners.style) continue;
    turns.emplace(-owners.maker, -*owners.style, at.y, at.z, at.x);
    samplers.try_emplace(*owners.style, *scene.placements[*owners.style].style, scene.catalog.voxel_size);
  }

  std::map<VoxelCoord, Dressing> dressed;
  std::vector<VoxelCoord> carved;
  for (const auto& [maker, style, y, z, x] : turns) {
    const VoxelCoord at{x, y, z};
    if (PlainFace{unstyled}.buries(at)) continue;
    StyleSite site = samplers.at(-style).site_at(at, plain_air_around(unstyled, at));
    const PlainFace face{unstyled, at, site.face};
    site.edges = face.edges();
    const Dressing dressing = samplers.at(-style).dressing_at(site, look_of(-maker).material);
    dressed.emplace(at, dressing);
    for (int layer = 1; layer <= dressing.relief && face.may_add(layer); ++layer) {
      looks.emplace(face.voxel(layer), look_of(-maker));
      dressed.emplace(face.voxel(layer), dressing);
    }
    const auto is_spared = [&, &spared = scene.placements[-style].style->spared](VoxelCoord voxel) {
      return std::ranges::count(spared, looks.at(voxel).material) != 0;
    };
    for (int layer = 1; layer <= -dressing.relief && face.may_carve(layer); ++layer) {
      if (layer > 1 && is_spared(face.voxel(1 - layer))) break;
      carved.push_back(face.voxel(1 - layer));
      for (const Face side : all_faces) {
        const VoxelCoord next = carved.back() + normal_of(side);
        if (face.buries(next) && !is_spared(next) && (dressing.look.color || dressing.veneer.color))
          dressed.emplace(next, dressing);
      }
    }
  }
  for (const VoxelCoord at : carved) looks.erase(at);
  for (const auto& [at, dressing] : dressed) {
    if (!looks.contains(at)) continue;
    looks[at] = dressing.look.over(looks[at]);
    for (const Face side : all_faces) {
      if (dressing.veneer.color && !looks.contains(at + normal_of(side)))
        veneers[{at, side}] = dressing.veneer.over(looks[at]);
    }
  }
}

}  // namespace brickyard::test
