#pragma once

#include <vector>

#include "runtime/c/boundary.hpp"
#include "runtime/mesh/mesh.hpp"

namespace brickyard::c {

/// Quads as indexed triangles in metres, in the host's handedness and winding.
class Triangles {
 public:
  Triangles(const by_mesher_def& def, double voxel_size, const MeshSection& section)
      : mirror_(1, 1, def.left_handed ? -1 : 1),
        clockwise_(def.clockwise),
        voxel_size_(voxel_size),
        section_(section) {}

  /// Adds the mesh of a section that starts at `origin`.
  void add(const SectionMesh& mesh, VoxelCoord origin);
  /// It points into this, and nothing may be added afterwards.
  [[nodiscard]] by_mesh finish();

 private:
  void add(const Quad& quad, glm::ivec3 offset, bool back, std::vector<std::uint32_t>& indices);

  glm::dvec3 mirror_;
  bool clockwise_, complete_ = true;
  double voxel_size_;
  MeshSection section_;
  std::vector<by_vertex> vertices_;
  std::vector<std::uint32_t> indices_, transparent_;
};

}  // namespace brickyard::c
