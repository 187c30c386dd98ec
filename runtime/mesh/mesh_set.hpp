#pragma once

#include <functional>
#include <map>
#include <set>
#include <vector>

#include "runtime/mesh/detail.hpp"
#include "runtime/mesh/mesher.hpp"

namespace brickyard {

struct GridChanges;

/// The meshes of a grid's resident chunks, kept up to date by remaking only what has changed. Use either
/// `update` or `follow` for one set.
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
  /// The same for a world's grid, with the levels of `level_of_detail`. Where `update` looks at every chunk, this costs
  /// only as much as has changed or is near another level. `changes` are those since the last call; the first needs
  /// none.
  std::vector<MeshSection> follow(const Grid& grid, const GridChanges& changes, glm::dvec3 eye, double reach,
                                  const std::function<bool()>& out_of_time = {});
  /// Whether the last call left some.
  [[nodiscard]] bool behind() const { return behind_; }

  /// None is empty.
  [[nodiscard]] const std::map<MeshSection, SectionMesh>& meshes() const { return meshes_; }

 private:
  void doubt_around(const ChunkBox& box);
  void review(const Grid& grid, ChunkCoord chunk, std::optional<int> level, std::vector<MeshSection>& changed);
  [[nodiscard]] bool review_some(const Grid& grid, std::vector<MeshSection>& changed);
  void catch_up(const Grid& grid, const std::function<bool()>& out_of_time, std::vector<MeshSection>& changed);
  void remake(const Grid& grid, const MeshSection& section, std::vector<MeshSection>& changed);
  void drop(ChunkCoord chunk, int level, std::vector<MeshSection>& changed);

  Mesher mesher_;
  SectionMesh scratch_;
  std::map<MeshSection, SectionMesh> meshes_;
  std::map<ChunkCoord, int> levels_;  // Of the chunks that have their meshes.
  std::set<MeshSection> stale_;
  std::set<std::pair<int, ChunkCoord>> wanted_;  // Chunks that are to be meshed at another level, or at all.
  std::set<ChunkCoord> doubted_;                 // These are to be reviewed, as are those that `detail_` says.
  DetailWatch detail_;
  bool following_ = false, behind_ = false;
  std::set<Coord<5>> dirty_;
  std::map<MeshSection, int> waiting_;  // With the chunks around them that were not resident.
};

}  // namespace brickyard
