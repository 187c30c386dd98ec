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

  /// `solid` must last until the next start.
  void start(const WorkGrid& solid);
  /// Sorts the chunk's faces of one direction, and adds the level ones to `level`, which is their axis's.
  void sort(Face face, ChunkRows& level);

  [[nodiscard]] std::span<const Row> doubtful() const { return doubtful_; }
  /// All faces of that direction, to `flatness_depth` voxels around the chunk.
  [[nodiscard]] WorkRow faces(int y, int z) const { return (*faces_[y])[z]; }

 private:
  using OwnLayer = std::array<std::uint64_t, chunk_edge>;

  void find_faces(Face face);
  void erode_along_z(int y);
  void sort_across_x(int y, std::uint64_t* level);
  template <int Axis>
  void sort_across(int y, std::uint64_t* level);

  const WorkGrid* solid_ = nullptr;
  std::array<int, work_edge> original_{};  // For each layer, the lowest of those that it repeats.
  std::array<const WorkGrid::Layer*, work_edge> faces_{};
  WorkGrid storage_;
  std::array<OwnLayer, work_edge> five_level_{}, five_near_{};  // For faces across x: in five rows along z.
  std::vector<Row> doubtful_;
};

}  // namespace brickyard
