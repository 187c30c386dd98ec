#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "runtime/mesh/mesher.hpp"

namespace brickyard::preview {

enum class Path : std::uint8_t {
  rays,  ///< Walks the voxels themselves.
  mesh,  ///< Rasterizes the runtime's meshes, as a host engine would.
};

/// docs/preview.md says what each shows.
enum class View : std::uint8_t { lit, albedo, material, planes, anchors, support, veneers, damage, chunks, cost };

inline constexpr std::array<std::string_view, 10> view_names = {"lit",     "albedo",  "material", "planes", "anchors",
                                                                "support", "veneers", "damage",   "chunks", "cost"};

/// All on the side that `normal` points to is cut away, and casts no shadow. In metres.
struct SectionPlane {
  glm::dvec3 point{0};
  glm::dvec3 normal{0, 1, 0};
};

struct DrawSettings {
  static constexpr int edge_limit = 8192, pixel_limit = 4096 * 4096, sample_limit = 4096;

  glm::ivec2 size{1280, 720};
  Path path = Path::rays;
  View view = View::lit;
  /// For each pixel; the first is at its centre. The albedo view takes only that one.
  int samples = 1;
  /// Light bounces once, and glass mirrors the level. It takes about four samples to look clean.
  bool bounce = false;
  bool adapt = true;    ///< The exposure follows the light in view, as an eye does.
  double exposure = 1;  ///< Multiplies the light.
  std::optional<SectionPlane> section;
  bool depth = false;  ///< Whether the frame has depths.

  // For the mesh path:
  MeshMethod mesher = MeshMethod::greedy;
  bool wireframe = false;
  /// At the default field of view, meshes are exact up to this many voxels away, and coarser with each doubling.
  double mesh_reach = 1024;
};

}  // namespace brickyard::preview
