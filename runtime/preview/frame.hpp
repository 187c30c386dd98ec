#pragma once

#include <vector>

#include "formats/package/catalog.hpp"

namespace brickyard::preview {

/// The GPU's own time for a frame, in seconds, over all its samples.
struct FrameTimes {
  double shadow_map = 0;  ///< Nothing while the last one still serves.
  double particles = 0;   ///< Spawning and moving them. Drawing them counts as surfaces.
  double surfaces = 0;    ///< Finding what each pixel sees: primary rays, or culling and rasterizing.
  double lighting = 0;    ///< By the sun and the lamps.
  double probes = 0;      ///< Nothing once they have settled.
  double gathering = 0;   ///< The pixels' indirect light.
  double developing = 0;  ///< Filtering and tone mapping.

  [[nodiscard]] double total() const {
    return shadow_map + particles + surfaces + lighting + probes + gathering + developing;
  }
};

struct TriangleCounts {
  std::uint64_t all = 0;         ///< Of all meshes, each at its level of detail.
  std::uint64_t in_frustum = 0;  ///< Of the sections that the camera may see.
};

struct Frame {
  Image picture;  ///< Opaque.
  /// If asked for: metres along each pixel's central ray to its first surface, glass included, or infinity.
  std::vector<float> depths;
  int samples = 0;
  /// False while the probes are still taking in a change, so that drawing the same again gives a better picture.
  bool settled = true;
  FrameTimes times;
  TriangleCounts triangles;  ///< Of the mesh path.
};

}  // namespace brickyard::preview
