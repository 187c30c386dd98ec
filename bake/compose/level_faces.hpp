#pragma once

#include <array>
#include <span>
#include <vector>

#include "bake/voxelize/work_grid.hpp"

namespace brickyard {

/// The part of the flatness check that masks can do. A face is level if all 25 columns around it have a face at its
/// height. It is doubtful, and needs a fit, if they all have one within reach. Any other has no plane.
/// Most layers of a building repeat the one below, and cost nothing here.
class LevelFaces {
 public:
  struct Row {
    int y = 0, z = 0;        ///< In the work grid.
    std::uint64_t bits = 0;  ///< The chunk's own.
  };

  void start(const WorkGrid& solid);
  /// Sorts the chunk's faces of one direction, and adds the level ones to `level`, which is their axis's.
  void sort(Face face, ChunkRows& level);

  /// In order of y.
  [[nodiscard]] std::span<const Row> doubtful() const { return doubtful_; }
  /// All faces of that direction, to `flatness_depth` voxels around the chunk.
  [[nodiscard]] WorkRow faces(int y, int z) const {
    return (*faces_[y])[0][z] | WorkRow{(*faces_[y])[1][z]} << 2 * work_margin;
  }

 private:
  using OwnLayer = std::array<std::uint64_t, chunk_edge>;
  /// The first 64 voxels of each row, and the last 64. Each voxel has all that is near it in one of the two, so no bit
  /// need be carried from word to word, and loops along z become vector code.
  using SplitLayer = std::array<std::array<std::uint64_t, work_edge>, 2>;

  void find_faces(Face face);
  void erode_along_z(int y);
  void sort_across_x(int y, std::uint64_t* level);
  template <int Axis>
  std::uint64_t five_within_reach(int y, int z);
  template <int Axis>
  void sort_across(int y, std::uint64_t* level);

  std::array<int, work_edge> original_{};              // For each layer, the lowest of those that it repeats.
  std::array<SplitLayer, work_edge> solid_, storage_;  // Only the original layers of the solid.
  std::array<const SplitLayer*, work_edge> faces_{};
  std::array<bool, work_edge> has_faces_{};
  std::array<OwnLayer, work_edge> five_level_, five_near_;  // For faces across x: in five rows along z.
  // For other faces: what `five_within_reach` has found, by y and z.
  std::array<std::array<std::uint64_t, work_edge>, work_edge> reached_;
  std::array<std::array<bool, work_edge>, work_edge> is_reached_known_;
  std::vector<Row> doubtful_;
};

}  // namespace brickyard
