#pragma once

#include <string>
#include <vector>

namespace brickyard {

struct Layer {
  double thickness = 0.2;
  std::string material;  ///< Empty for the object's.
  bool operator==(const Layer&) const = default;
};

/// From the outside in.
using Layers = std::vector<Layer>;

[[nodiscard]] double thickness_of(const Layers& layers);

}  // namespace brickyard
