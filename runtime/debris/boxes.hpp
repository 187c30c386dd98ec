#pragma once

#include <optional>
#include <unordered_map>
#include <vector>

#include "runtime/world/events.hpp"

namespace brickyard {

/// A few disjoint boxes that make up the voxels of a section. Fluids and billboards are left out. Nothing if the
/// section is not resident.
[[nodiscard]] std::optional<std::vector<VoxelBox>> merged_boxes(const Grid& grid, const MaterialTable& materials,
                                                                SectionCoord at);

/// The world as boxes for a physics engine. They are merged when they are first asked for, and kept while in use.
class NearBoxes {
 public:
  /// Forgets what a frame changed, and what nobody has asked for in a while. Call it once a frame.
  void follow(const Events& events);
  /// Appends the boxes that reach into `near`. False if some of that is not resident: what is there must not move.
  bool find(const Grid& grid, const MaterialTable& materials, const VoxelBox& near, std::vector<VoxelBox>& found);

 private:
  struct Kept {
    std::vector<VoxelBox> boxes;
    std::uint64_t used = 0;
  };

  std::unordered_map<SectionCoord, Kept> sections_;
  std::uint64_t frame_ = 0;
};

}  // namespace brickyard
