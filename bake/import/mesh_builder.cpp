#include "bake/import/mesh_builder.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include <fmt/core.h>

namespace brickyard {
namespace {

template <int Size>
bool is_finite(const glm::vec<Size, float>& value) {
  for (int i = 0; i < Size; ++i) {
    if (!std::isfinite(value[i])) return false;
  }
  return true;
}

/// Gives the vertex `at` its value, and `plain` to any before it that have none.
template <class T>
void append(std::vector<T>& values, std::size_t at, T value, T plain) {
  values.resize(at, plain);
  values.push_back(is_finite(value) ? value : plain);
}

template <class T>
void keep_used(std::vector<T>& values, const std::vector<std::uint8_t>& used, T plain) {
  if (values.empty()) return;
  values.resize(used.size(), plain);
  std::size_t kept = 0;
  for (std::size_t at = 0; at < used.size(); ++at) {
    if (used[at]) values[kept++] = values[at];
  }
  values.resize(kept);
}

}  // namespace

void MeshBuilder::reserve(std::size_t vertices, std::size_t triangles) {
  mesh_.positions.reserve(vertices);
  mesh_.triangles.reserve(triangles);
}

std::uint32_t MeshBuilder::add_surface(Surface surface, std::optional<std::uint32_t> node) {
  surface.node = node;
  surface.tint = is_finite(surface.tint) ? glm::clamp(surface.tint, 0.F, 1.F) : glm::vec4(1);
  mesh_.surfaces.push_back(std::move(surface));
  return static_cast<std::uint32_t>(mesh_.surfaces.size() - 1);
}

std::uint32_t MeshBuilder::add_node(MeshNode node) {
  for (int column = 0; node.pose && column < 4; ++column) {
    if (!is_finite(glm::vec4((*node.pose)[column]))) node.pose.reset();
  }
  mesh_.nodes.push_back(std::move(node));
  return static_cast<std::uint32_t>(mesh_.nodes.size() - 1);
}

std::uint32_t MeshBuilder::add_vertex(glm::vec3 position, std::optional<glm::vec2> uv, std::optional<glm::vec4> color) {
  const std::uint32_t at = vertex_count();
  mesh_.positions.push_back(position);
  if (uv && mesh_.uvs.empty()) mesh_.uvs.reserve(mesh_.positions.capacity());
  if (uv) append(mesh_.uvs, at, *uv, glm::vec2(0));
  if (color) append(mesh_.colors, at, glm::clamp(*color, 0.F, 1.F), glm::vec4(1));
  return at;
}

void MeshBuilder::add_glow_uv(glm::vec2 uv) { append(mesh_.glow_uvs, vertex_count() - 1, uv, glm::vec2(0)); }

Result<> MeshBuilder::add_polygon(std::span<const std::uint32_t> vertices, std::uint32_t surface) {
  if (vertices.size() > polygon_corner_limit) {
    return bad_input(fmt::format("a face has {} corners, past the limit of {}", vertices.size(), polygon_corner_limit));
  }
  if (mesh_.triangles.size() + vertices.size() > triangle_limit + 2) {
    return bad_input(fmt::format("is past the limit of {} triangles", triangle_limit));
  }
  const auto is_placed = [&](std::uint32_t vertex) { return is_finite(mesh_.positions[vertex]); };
  if (vertices.size() < 3 || !std::ranges::all_of(vertices, is_placed)) return {};
  if (vertices.size() == 3) {
    mesh_.triangles.push_back({{vertices[0], vertices[1], vertices[2]}, surface});
    return {};
  }

  corners_.clear();
  triples_.clear();
  for (const std::uint32_t vertex : vertices) corners_.push_back(mesh_.positions[vertex]);
  triangulate(corners_, triples_);
  for (const auto [a, b, c] : triples_) mesh_.triangles.push_back({{vertices[a], vertices[b], vertices[c]}, surface});
  return {};
}

void drop_unused_vertices(Mesh& mesh) {
  std::vector<std::uint8_t> used(mesh.positions.size());
  for (const MeshTriangle& triangle : mesh.triangles) {
    for (const std::uint32_t corner : triangle.corners) used[corner] = 1;
  }
  keep_used(mesh.positions, used, glm::vec3(0));
  keep_used(mesh.uvs, used, glm::vec2(0));
  keep_used(mesh.glow_uvs, used, glm::vec2(0));
  keep_used(mesh.colors, used, glm::vec4(1));
  if (mesh.positions.size() == used.size()) return;

  std::vector<std::uint32_t> renumbered(used.size());
  std::exclusive_scan(used.begin(), used.end(), renumbered.begin(), std::uint32_t{0});
  for (MeshTriangle& triangle : mesh.triangles) {
    for (std::uint32_t& corner : triangle.corners) corner = renumbered[corner];
  }
}

Result<Mesh> MeshBuilder::finish(const FileFrame& frame) && {
  if (mesh_.triangles.empty()) return bad_input(std::string(no_triangles_message));
  drop_unused_vertices(mesh_);
  mesh_.frame = frame;
  return std::move(mesh_);
}

}  // namespace brickyard
