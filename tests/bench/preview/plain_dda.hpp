#pragma once

#include <vector>

#include "formats/io/result.hpp"
#include "runtime/preview/camera.hpp"

namespace brickyard::bench {

struct DdaRuns {
  std::vector<double> seconds;  ///< The GPU's, for each run.
  std::vector<float> depths;    ///< In metres; huge for a miss.
};

/// Casts a picture's primary rays with a plain two-level DDA. It finds distances only, and no colours.
[[nodiscard]] Result<DdaRuns> run_plain_dda(const Grid& grid, double voxel_size, const preview::Camera& camera,
                                            glm::ivec2 size, int runs);

}  // namespace brickyard::bench
