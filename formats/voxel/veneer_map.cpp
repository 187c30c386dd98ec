#include "formats/voxel/veneer_map.hpp"

#include <algorithm>
#include <tuple>

namespace brickyard {

std::span<const VeneerPatch> VeneerMap::patches(int slot) const {
  const auto found = std::ranges::equal_range(patches_, static_cast<std::uint16_t>(slot), {}, &VeneerPatch::slot);
  return {found.begin(), found.end()};
}

std::optional<Look> VeneerMap::find(ChunkVoxel voxel, Face face) const {
  for (const VeneerPatch& patch : patches(voxel.slot)) {
    if (patch.face == face && patch.cells.test(voxel.cell)) return patch.look;
  }
  return std::nullopt;
}

std::uint64_t VeneerMap::faces() const {
  std::uint64_t faces = 0;
  for (const VeneerPatch& patch : patches_) faces += patch.cells.count();
  return faces;
}

void VeneerMap::put(const VeneerPatch& patch) {
  if (patch.cells.none()) return;
  erase(patch.slot, patch.cells, patch.face);
  const auto order = [](const VeneerPatch& p) { return std::tuple(p.slot, p.face, p.look.key()); };
  const auto place = std::ranges::lower_bound(patches_, order(patch), {}, order);
  if (place != patches_.end() && order(*place) == order(patch)) {
    place->cells |= patch.cells;
  } else {
    patches_.insert(place, patch);
  }
}

void VeneerMap::erase(int slot, const BrickMask& cells, std::optional<Face> face) {
  const auto own = std::ranges::equal_range(patches_, static_cast<std::uint16_t>(slot), {}, &VeneerPatch::slot);
  for (VeneerPatch& patch : own) {
    if (!face || patch.face == *face) patch.cells -= cells;
  }
  const auto emptied = std::ranges::remove_if(own, [](const VeneerPatch& patch) { return patch.cells.none(); });
  patches_.erase(emptied.begin(), emptied.end());
}

}  // namespace brickyard
