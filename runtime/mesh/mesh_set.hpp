#pragma once

#include <functional>
#include <map>
#include <set>
#include <vector>

#include "runtime/mesh/mesher.hpp"

namespace brickyard {

/// The level of a chunk as seen from `eye`: 0 up to `reach`, and one more for each doubling. Both are in voxels.
[[nodiscard]] int level_of_detail(ChunkCoord chunk, glm::dvec3 eye, double reach);

/// The meshes of a grid's resident chunks, kept up to date by remaking only what has changed.
class MeshSet {
 public:
  using LevelOf = std::function<int(ChunkCoord)>;

  explicit MeshSet(const MaterialTable& materials, MesherOptions options = {}) : mesher_(materials, options) {}

  /// Notes a section that is dirty: a voxel in it, or one that touches it, has changed.
  void mark(Coord<5> section) { dirty_.insert(section); }
  /// Notes that the voxels of a box have changed.
  void mark(const VoxelBox& changed);

  /// Catches up with the marks, the chunks that came and went, and the levels; with no `level_of`, all are 0.
  /// Returns, in order, the sections whose meshes are new, different or gone.
  ///
  /// `out_of_time` is asked after each marked section, and then after each chunk, the finest first. Once it is true,
  /// the rest is left for later calls.
  std::vector<MeshSection> update(const Grid& grid, const LevelOf& level_of = {},
                                  const std::function<bool()>& out_of_time = {});
  /// Whether the last update left some.
  [[nodiscard]] bool behind() const { return behind_; }

  /// None is empty.
  [[nodiscard]] const std::map<MeshSection, SectionMesh>& meshes() const { return meshes_; }

 private:
  void find_stale(const Grid& grid);
  void remake(const Grid& grid, const MeshSection& section, std::vector<MeshSection>& changed);
  void drop(ChunkCoord chunk, int level, std::vector<MeshSection>& changed);

  Mesher mesher_;
  SectionMesh scratch_;
  std::map<MeshSection, SectionMesh> meshes_;
  std::map<ChunkCoord, int> levels_;  // Of the chunks that have their meshes.
  std::set<MeshSection> stale_;
  bool behind_ = false;
  std::set<Coord<5>> dirty_;
  std::map<MeshSection, int> waiting_;  // With the chunks around them that were not resident.
};

}  // namespace brickyard
