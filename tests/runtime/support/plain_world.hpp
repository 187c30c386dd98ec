#pragma once

#include <set>
#include <unordered_map>

#include "tests/fixtures/worlds.hpp"

namespace brickyard::test {

using Cells = std::set<VoxelCoord>;

inline Cells cells_of(const Grid& grid) {
  Cells cells;
  for_each_voxel(grid, [&](VoxelCoord at, const Voxel&) { cells.insert(at); });
  return cells;
}

/// The rules of support, a voxel at a time.
class PlainWorld {
 public:
  explicit PlainWorld(const PackageBuilder& builder) : materials_(builder.catalog.materials) {
    for_each_voxel(builder.grid, [&](VoxelCoord at, const Voxel& voxel) { voxels_[at] = voxel; });
  }

  [[nodiscard]] Cells cells() const {
    Cells cells;
    for (const auto& [at, voxel] : voxels_) cells.insert(at);
    return cells;
  }

  /// Takes the removed voxels from an outcome, and finds the pieces that it should have.
  std::set<Cells> follow(const Command& command, const Outcome& outcome) {
    Cells gone, unsettled;
    for (const Rubble& rubble : outcome.rubble) {
      rubble.cells.for_each([&](int cell) { gone.insert(first_voxel(rubble.brick) + offset_of(cell)); });
    }
    for (const VoxelCoord at : gone) {
      voxels_.erase(at);
      unsettled.insert(at + up);
    }
    if (const auto* place = std::get_if<Place>(&command)) {
      place->box.for_each([&](VoxelCoord at) {
        if (voxels_.insert({at, {.look = place->look, .anchor = place->anchor}}).second) unsettled.insert(at);
      });
    }
    std::set<Cells> pieces;
    for (Cells sand = drop_sand(unsettled); !sand.empty();) {
      const Cells heap = flood(*sand.begin(), [&](VoxelCoord at) { return sand.contains(at); });
      for (const VoxelCoord at : heap) gone.insert(sand.extract(at));
      pieces.insert(heap);
    }
    drop_unanchored(gone, pieces);
    return pieces;
  }

 private:
  static constexpr glm::ivec3 up{0, 1, 0};

  static Cells flood(VoxelCoord seed, const auto& solid) {
    Cells found = {seed};
    for (std::vector<VoxelCoord> open = {seed}; !open.empty();) {
      const VoxelCoord at = open.back();
      open.pop_back();
      for (const Face face : all_faces) {
        if (const VoxelCoord next = at + normal_of(face); solid(next) && found.insert(next).second)
          open.push_back(next);
      }
    }
    return found;
  }

  Cells drop_sand(const Cells& unsettled) {
    const auto falls = [&](VoxelCoord at) {
      const auto voxel = voxels_.find(at);
      return voxel != voxels_.end() && materials_[voxel->second.look.material].falls && !voxel->second.anchor &&
             !voxels_.contains(at - up);
    };
    Cells sand;
    for (VoxelCoord at : unsettled) {
      for (; falls(at); at = at + up) sand.insert(voxels_.extract(at).key());
    }
    return sand;
  }

  void drop_unanchored(const Cells& gone, std::set<Cells>& pieces) {
    Cells standing;
    for (const VoxelCoord hole : gone) {
      for (const Face face : all_faces) {
        const VoxelCoord seed = hole + normal_of(face);
        if (!voxels_.contains(seed) || standing.contains(seed)) continue;
        Cells piece = flood(seed, [&](VoxelCoord at) { return voxels_.contains(at); });
        if (std::ranges::any_of(piece, [&](VoxelCoord at) { return voxels_.at(at).anchor; })) {
          standing.merge(piece);
        } else {
          for (const VoxelCoord at : piece) voxels_.erase(at);
          pieces.insert(piece);
        }
      }
    }
  }

  MaterialTable materials_;
  std::unordered_map<VoxelCoord, Voxel> voxels_;
};

}  // namespace brickyard::test
