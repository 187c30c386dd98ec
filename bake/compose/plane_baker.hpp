#pragma once

#include <array>
#include <vector>

#include "bake/compose/level_faces.hpp"
#include "formats/voxel/chunk.hpp"
#include "runtime/surface/flatness.hpp"

namespace brickyard {

/// Gives every voxel of a chunk what `voxel_plane` would. Level faces are found a row at a time, and only those that
/// may be oblique are fitted. It is large: make one a thread, on the heap.
class PlaneBaker {
 public:
  /// `solid` holds the chunk's voxels and those of its margin.
  void bake(const WorkGrid& solid, Chunk& chunk);

 private:
  /// A fit's error and then its plane's code, so that the least is the best.
  using Grade = std::uint32_t;

  template <int Axis>
  void fit_doubtful(const WorkGrid& solid, Face face);
  template <int Axis>
  void gather_columns();
  Grade grade_by_columns(int axis, int along, int u, int v);
  void apply(Chunk& chunk);

  LevelFaces faces_;
  std::array<ChunkRows, 3> level_;  // By axis.
  ChunkRows fitted_{};
  std::array<Grade, chunk_voxels> grades_{};  // Of the fitted voxels, by row and x.
  /// The exposed faces by column: window w holds the 16 places from 8w + 4 on.
  std::array<std::array<std::array<std::uint16_t, work_edge>, work_edge>, 8> columns_{};
  struct Memo {
    __uint128_t heights = 0;
    Grade grade = 0;
  };
  std::array<Memo, 4096> memos_{};
};

}  // namespace brickyard
