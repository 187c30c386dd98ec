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

/// How the lit view finds the light that does not come straight from the sun or a lamp. See docs/light.md.
enum class Quality : std::uint8_t {
  draft,      ///< It does not: an ambient light is everywhere.
  good,       ///< From probes.
  best,       ///< From a true bounce, which probes carry on.
  reference,  ///< By whole paths. It needs many samples, and takes nothing from earlier pictures.
};

inline constexpr std::array<std::string_view, 4> quality_names = {"draft", "good", "best", "reference"};

/// All on the side that `normal` points to is cut away, and casts no shadow. In metres.
struct SectionPlane {
  glm::dvec3 point{0};
  glm::dvec3 normal{0, 1, 0};
  friend bool operator==(const SectionPlane&, const SectionPlane&) = default;
};

struct DrawSettings {
  static constexpr int edge_limit = 8192, pixel_limit = 4096 * 4096, sample_limit = 4096;
  static constexpr int unfiltered_samples = 1024;  ///< From so many on, a bounce is not filtered.
  static constexpr int until_settled = 1 << 16;    ///< More light steps than the probes ever need.

  glm::ivec2 size{1280, 720};
  Path path = Path::rays;
  View view = View::lit;
  /// For each pixel; the first is at its centre. The albedo view takes only that one.
  int samples = 1;
  Quality quality = Quality::draft;
  /// The most steps that the probes take before the picture. Each refreshes six of their directions.
  int light_steps = 1;
  /// How much of a draft's ambient light the other qualities get, so that an unlit room can be read.
  double ambient = 0;
  bool adapt = true;    ///< The exposure follows the light in view, as an eye does.
  double exposure = 1;  ///< Multiplies the light.
  std::optional<SectionPlane> section;
  /// The height of an endless floor that is ruled in metres. It takes shadows and stops chips, but casts none, and
  /// no section cuts it.
  std::optional<double> floor;
  bool depth = false;  ///< Whether the frame has depths.

  // For the mesh path:
  MeshMethod mesher = MeshMethod::greedy;
  bool wireframe = false;
};

}  // namespace brickyard::preview
