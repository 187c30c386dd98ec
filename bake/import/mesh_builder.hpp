#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "bake/import/mesh.hpp"
#include "bake/import/polygon.hpp"
#include "formats/io/result.hpp"

namespace brickyard {

inline constexpr std::size_t triangle_limit = 100'000'000;
inline constexpr std::size_t polygon_corner_limit = 32'767;
inline constexpr std::string_view no_triangles_message = "has no triangles; points, lines and curves make no voxels";

void drop_unused_vertices(Mesh& mesh);

/// Gathers a file's polygons into a Mesh, and leaves out what has no surface.
class MeshBuilder {
 public:
  /// Makes room for about so many, which spares a large mesh being moved as it grows.
  void reserve(std::size_t vertices, std::size_t triangles);
  std::uint32_t add_surface(Surface surface, std::optional<std::uint32_t> node = {});
  std::uint32_t add_node(MeshNode node);
  /// Vertices are numbered from 0, in the order in which they are added.
  std::uint32_t add_vertex(glm::vec3 position, std::optional<glm::vec2> uv, std::optional<glm::vec4> color);
  /// For the vertex that was added last.
  void add_glow_uv(glm::vec2 uv);
  /// A point, a line and a polygon with a corner that is not finite add nothing.
  [[nodiscard]] Result<> add_polygon(std::span<const std::uint32_t> vertices, std::uint32_t surface);

  [[nodiscard]] std::uint32_t vertex_count() const { return static_cast<std::uint32_t>(mesh_.positions.size()); }

  /// The mesh, without the vertices that no triangle uses. One without triangles is an error.
  [[nodiscard]] Result<Mesh> finish(const FileFrame& frame = {}) &&;

 private:
  Mesh mesh_{.surfaces = {}};
  std::vector<glm::vec3> corners_;
  std::vector<CornerTriple> triples_;
};

}  // namespace brickyard
