#pragma once

#include <memory>

#include "formats/voxel/material.hpp"
#include "runtime/mesh/mesh.hpp"
#include "runtime/world/grid.hpp"

namespace brickyard {

enum class MeshMethod : std::uint8_t {
  greedy,  ///< Faces that look alike merge.
  faces,   ///< A quad for each face.
};

struct MesherOptions {
  MeshMethod method = MeshMethod::greedy;
  bool occlusion = true;  ///< The coarser levels never have it.
};

/// Makes meshes, and keeps its working memory from one to the next. Each thread needs its own.
///
/// A face is drawn unless the voxel in front of it is opaque or of the same material. A mesh depends only on its
/// section and the voxels that touch it, and never on the level of a neighbour: a coarse cell is solid if any of
/// its voxels is, and its face on the section's border is drawn unless real voxels cover all of it. So any mix of
/// levels is closed.
class Mesher {
 public:
  explicit Mesher(const MaterialTable& materials, MesherOptions options = {});
  Mesher(Mesher&&) noexcept;
  Mesher& operator=(Mesher&&) noexcept;
  ~Mesher();

  /// Replaces `mesh`, and reuses its memory.
  void build(const Grid& grid, const MeshSection& section, SectionMesh& mesh);

 private:
  class Work;
  std::unique_ptr<Work> work_;
};

}  // namespace brickyard
