#pragma once

#include <optional>
#include <span>
#include <vector>

#include "formats/voxel/brick_mask.hpp"
#include "formats/voxel/look.hpp"

namespace brickyard {

/// The faces of one brick that point one way and wear one look.
struct VeneerPatch {
  std::uint16_t slot = 0;
  Face face = Face::pos_x;
  Look look;
  BrickMask cells;
  friend bool operator==(const VeneerPatch&, const VeneerPatch&) = default;
};

/// A chunk's veneers: looks that override single faces of single voxels.
class VeneerMap {
 public:
  /// In order of slot, face and look. None is empty, and no face is in two.
  [[nodiscard]] std::span<const VeneerPatch> patches() const { return patches_; }
  [[nodiscard]] std::span<const VeneerPatch> patches(int slot) const;
  [[nodiscard]] std::optional<Look> find(ChunkVoxel voxel, Face face) const;
  [[nodiscard]] std::uint64_t faces() const;

  /// Replaces whatever those faces wore.
  void put(const VeneerPatch& patch);
  /// Strips one face of the cells, or all six.
  void erase(int slot, const BrickMask& cells, std::optional<Face> face = {});

  [[nodiscard]] std::size_t heap_bytes() const { return patches_.capacity() * sizeof(VeneerPatch); }
  void shrink_to_fit() { patches_.shrink_to_fit(); }
  friend bool operator==(const VeneerMap&, const VeneerMap&) = default;

 private:
  std::vector<VeneerPatch> patches_;
};

}  // namespace brickyard
