#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "bake/export/mesh_tiles.hpp"

namespace brickyard {

/// A vertex as it lies in the file.
struct GltfVertex {
  glm::vec3 position, normal;
  glm::u16vec4 color;  ///< Linear.
  glm::vec2 uv;        ///< Left out where there is no texture.

  [[nodiscard]] static constexpr std::size_t bytes(const Finish& finish) {
    return finish.texture == Quad::untextured ? offsetof(GltfVertex, uv) : sizeof(GltfVertex);
  }
};

/// What the JSON says of some quads, which have four vertices each.
struct GltfPrimitive {
  std::size_t quads = 0;
  glm::vec3 low, high;  ///< Of their positions.
};

/// The JSON of a glTF file, and with it the layout of its buffer: the vertices in the order in which they are
/// added, and then `tail`.
class GltfOutline {
 public:
  /// So that 16-bit indices serve, and all primitives share them.
  static constexpr std::size_t most_quads = 16383;

  /// Positions count from `origin`, in metres.
  GltfOutline(const Catalog& catalog, glm::dvec3 origin) : catalog_(catalog), origin_(origin) {}

  void add_primitive(const Finish& finish, const GltfPrimitive& primitive);
  /// Makes a node of the primitives that were added since the last one.
  void add_node(std::string_view name);

  /// Whole words of four bytes each.
  struct Parts {
    std::string json;
    std::uint64_t vertex_bytes = 0;
    Bytes tail;  ///< The indices and images.
  };
  /// Adds the lights and markers too.
  [[nodiscard]] Parts finish();

 private:
  std::size_t add_view(std::uint64_t bytes, std::string_view more);
  std::size_t add_accessor(std::size_t view, std::size_t offset, std::size_t count, std::string_view more);
  std::size_t material_of(const Finish& finish);

  const Catalog& catalog_;
  glm::dvec3 origin_;
  std::uint64_t buffer_bytes_ = 0;
  std::size_t longest_ = 0;  // In quads.
  std::map<Finish, std::size_t> material_numbers_;
  std::map<std::uint16_t, std::size_t> texture_numbers_;
  std::set<std::string_view> extensions_;  // In quotes.
  std::vector<std::string> views_{1}, accessors_, primitives_, meshes_, nodes_,
      materials_;  // The first view is the indices'.
};

}  // namespace brickyard
