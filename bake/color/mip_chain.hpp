#pragma once

#include <memory>
#include <mutex>
#include <vector>

#include "bake/color/srgb.hpp"
#include "bake/import/mesh.hpp"

namespace brickyard {

/// A texture at every halved size, averaged in linear light, so that a voxel can take the colour of its footprint.
class MipChain {
 public:
  explicit MipChain(std::shared_ptr<const Image> image) : full_(std::move(image)) {}

  /// Makes the smaller sizes, if no thread has. They wait until they are needed, since a cached bake may need none.
  void halve() const;
  /// The size at which a texel is about as large as `footprint`, which is an area in UV space.
  [[nodiscard]] const Image& level_for(double footprint) const;

 private:
  std::shared_ptr<const Image> full_;
  mutable std::once_flag is_halved_;
  mutable std::vector<Image> halves_;
};

}  // namespace brickyard
