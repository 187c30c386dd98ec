#include "runtime/c/triangles.hpp"

#include "runtime/c/values.hpp"

namespace brickyard::c {

void Triangles::add(const SectionMesh& mesh, VoxelCoord origin) {
  const glm::ivec3 offset = origin - section_.origin;
  complete_ = complete_ && mesh.complete;
  for (const Quad& quad : mesh.opaque) {
    add(quad, offset, false, indices_);
    if (quad.billboard()) add(quad, offset, true, indices_);
  }
  for (const Quad& quad : mesh.transparent) add(quad, offset, false, transparent_);
}

// A mirrored mesh in a mirrored space is the same picture, so handedness leaves the order of corners alone.
void Triangles::add(const Quad& quad, glm::ivec3 offset, bool back, std::vector<std::uint32_t>& indices) {
  using Order = std::array<std::uint32_t, 6>;
  for (const std::uint32_t corner : clockwise_ != back ? Order{0, 2, 1, 0, 3, 2} : Order{0, 1, 2, 0, 2, 3}) {
    indices.push_back(count_of(vertices_) + corner);
  }
  const glm::vec3 normal = quad.normal() * glm::vec3(back ? -mirror_ : mirror_);
  for (const Vertex& vertex : quad.vertices()) {
    const glm::vec3 at = glm::dvec3(vertex.position + offset) * voxel_size_ * mirror_;
    vertices_.push_back({.position = {at.x, at.y, at.z},
                         .normal = {normal.x, normal.y, normal.z},
                         .uv = {vertex.uv.x, vertex.uv.y},
                         .color = to_c(quad.color),
                         .shade = static_cast<std::uint8_t>(std::lround(vertex.shade() * 255)),
                         .material = to_c(quad.material),
                         .texture = quad.texture});
  }
}

by_mesh Triangles::finish() {
  const std::uint32_t opaque = count_of(indices_);
  indices_.insert(indices_.end(), transparent_.begin(), transparent_.end());
  const by_cell at = section_.level == 0 ? to_c(regrid<5>(section_.origin)) : to_c(chunk_of(section_.origin));
  return {.patch = {at, section_.level},
          .origin = to_c(glm::dvec3(section_.origin.vec()) * voxel_size_ * mirror_),
          .vertices = vertices_.data(),
          .indices = indices_.data(),
          .vertex_count = count_of(vertices_),
          .index_count = count_of(indices_),
          .opaque_index_count = opaque,
          .complete = complete_};
}

}  // namespace brickyard::c
