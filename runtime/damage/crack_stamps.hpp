#pragma once

#include <vector>

#include "formats/package/catalog.hpp"

namespace brickyard {

/// The pool of crack pictures, each redrawn with one pixel a voxel: the package's own, or else the built-in ones.
/// It is empty where a whole crack would fit into one voxel.
class CrackStamps {
 public:
  explicit CrackStamps(const Catalog& catalog);

  [[nodiscard]] int count() const { return static_cast<int>(stamps_.size()); }
  /// In voxels, from the middle pixel to the edge.
  [[nodiscard]] int radius() const { return radius_; }
  /// The depth of a crack, 0 to 255, at an offset from its middle; 0 beyond the radius.
  [[nodiscard]] int depth(int stamp, glm::ivec2 offset) const;

 private:
  int radius_;
  std::vector<CrackStamp> stamps_;
};

}  // namespace brickyard
