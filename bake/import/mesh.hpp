#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <glm/glm.hpp>

#include "formats/package/catalog.hpp"

namespace brickyard {

enum class Wrap : std::uint8_t { repeat, mirror, clamp };

/// How some of a mesh's triangles are coloured: the product of `tint`, the texture and the vertex colours.
struct Surface {
  std::string name;
  glm::vec4 tint{1};  ///< Linear RGB, and alpha.
  std::shared_ptr<const Image> texture;
  std::array<Wrap, 2> wrap{};
  std::optional<float> cutoff;  ///< Where alpha is below this, there is no surface.
  bool colored = false;         ///< False if the file gives no colour at all: the physical material's then shows.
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
};

}  // namespace brickyard
