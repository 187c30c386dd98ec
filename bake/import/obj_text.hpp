#pragma once

#include <cstdint>
#include <limits>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "bake/import/mesh.hpp"
#include "formats/io/result.hpp"

namespace brickyard {

struct ObjCorner {
  static constexpr std::uint32_t none = std::numeric_limits<std::uint32_t>::max();

  std::uint32_t position = 0, uv = none;
};

struct ObjFace {
  std::uint32_t corners = 0;
  std::uint32_t line = 0;  ///< Counted from its run's `lines_before`.
};

/// Faces that follow each other, in one material and node.
struct ObjRun {
  std::vector<ObjFace> faces;
  std::vector<ObjCorner> corners;
  std::uint32_t material = 0, lines_before = 0;
  std::optional<std::uint32_t> node;
};

struct ObjVertices {
  std::vector<glm::vec3> positions;
  std::vector<std::optional<glm::vec3>> colors;  ///< As far as the last position that has one.
  std::vector<glm::vec2> uvs;
};

/// What the lines of an OBJ file say. Faces may name vertices and materials that come later.
struct ObjContent : ObjVertices {
  std::vector<ObjRun> runs;  ///< None is empty.
  std::map<std::string, std::uint32_t> materials{{"", 0}};
  std::vector<std::string> libraries;
  std::vector<MeshNode> nodes;  ///< Objects, and the groups in them.
};

/// Parses pieces of about `piece_bytes` side by side. Their size does not change what the content says.
[[nodiscard]] Result<ObjContent> parse_obj(std::string_view text, std::size_t piece_bytes = 1 << 20);

[[nodiscard]] Error at_obj_line(const Error& error, std::uint32_t line);

}  // namespace brickyard
