#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <glm/glm.hpp>

#include "formats/level/file_frame.hpp"
#include "formats/package/catalog.hpp"

namespace brickyard {

enum class Wrap : std::uint8_t { repeat, mirror, clamp };

/// What a file's material asks of the physical one.
struct SurfaceOptics {
  bool is_glass = false;
  float emission = 0;  ///< Times the colour.
  bool operator==(const SurfaceOptics&) const = default;
};

/// A texture that says where a surface glows, and in which colour.
struct GlowMap {
  std::shared_ptr<const Image> texture;  ///< Null for none.
  glm::vec3 tint{1};                     ///< Linear.
  std::array<Wrap, 2> wrap{};
};

/// How some of a mesh's triangles are coloured: the product of `tint`, the texture and the vertex colours.
struct Surface {
  static constexpr std::uint8_t faint_alpha = 230;

  std::string name;
  glm::vec4 tint{1};  ///< Linear RGB, and alpha.
  std::shared_ptr<const Image> texture;
  std::array<Wrap, 2> wrap{};
  std::optional<float> cutoff;  ///< Where alpha is below this, there is no surface.
  bool colored = false;         ///< False if the file gives no colour at all: the physical material's then shows.
  SurfaceOptics optics;
  /// In their place where `glow` is lit or, without it, where alpha is below `faint_alpha`.
  std::optional<SurfaceOptics> patch_optics;
  GlowMap glow;
  std::optional<std::uint32_t> node;  ///< The innermost named one that holds its triangles.
};

/// A named node, object or group of a file.
struct MeshNode {
  std::string name;
  std::optional<std::uint32_t> parent;  ///< It comes earlier in the list.
  std::optional<glm::dmat4> pose;       ///< Only of an empty node, which is a marker.
  std::map<std::string, Property> properties;
};

struct MeshTriangle {
  std::array<std::uint32_t, 3> corners{};  ///< Anticlockwise from outside.
  std::uint32_t surface = 0;
};

/// Triangles in metres, Y up, with every node transform applied. All numbers are finite.
struct Mesh {
  std::vector<glm::vec3> positions;
  std::vector<glm::vec2> uvs;     ///< One a position, or none. (0, 0) is the texture's top left.
  std::vector<glm::vec4> colors;  ///< One a position, or none. Linear RGB, and alpha.
  std::vector<MeshTriangle> triangles;
  std::vector<Surface> surfaces{1};
  std::vector<glm::vec2> glow_uvs;  ///< Like `uvs`, for the surfaces' glow maps.
  std::vector<MeshNode> nodes;
  FileFrame frame;  ///< Already applied.
};

/// The textures and glow maps of its surfaces, each as often as it is used.
[[nodiscard]] inline std::vector<std::shared_ptr<const Image>> images_of(const Mesh& mesh) {
  std::vector<std::shared_ptr<const Image>> images;
  for (const Surface& surface : mesh.surfaces) {
    if (surface.texture) images.push_back(surface.texture);
    if (surface.glow.texture) images.push_back(surface.glow.texture);
  }
  return images;
}

}  // namespace brickyard
