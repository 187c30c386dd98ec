#pragma once

#include "runtime/mesh/mesh_set.hpp"
#include "runtime/preview/gpu/heap.hpp"
#include "runtime/preview/layout.hpp"

namespace brickyard::preview {

/// The meshes of one grid, in a heap.
class QuadStore {
 public:
  struct Placed {
    Pages pages;
    std::array<std::uint32_t, layout::quad_lists> counts{};  ///< The lists lie one after another.
  };

  QuadStore(Heap& heap, const MaterialTable& materials, MeshMethod method)
      : heap_(&heap), meshes_(materials, {.method = method}) {}

  /// Catches up with the grid and the eye, and says whether any mesh changed. Lengths are voxels.
  bool update(const Grid& grid, glm::dvec3 eye, double reach);
  /// Whether all meshes found room. Those that did not are the farthest.
  [[nodiscard]] bool fits() const { return placed_.size() == meshes_.meshes().size(); }
  [[nodiscard]] const std::map<MeshSection, Placed>& placed() const { return placed_; }

 private:
  void mark_changes(const Grid& grid);
  void place(const MeshSection& section, const SectionMesh& mesh);

  Heap* heap_;
  MeshSet meshes_;
  Grid meshed_;
  std::map<MeshSection, Placed> placed_;
};

}  // namespace brickyard::preview
