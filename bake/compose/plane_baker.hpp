#pragma once

#include <array>

#include "bake/compose/face_columns.hpp"
#include "formats/voxel/chunk.hpp"

namespace brickyard {

/// Gives every voxel of a chunk the flattest `face_plane` of its exposed faces, and of equals the first. Level faces
/// are found a row at a time, and only those that may be oblique are fitted. It is large: make one a thread, on the
/// heap.
class PlaneBaker {
 public:
  /// `solid` holds the chunk's voxels and those of its margin.
  void bake(const WorkGrid& solid, Chunk& chunk);

 private:
  /// A fit's error and then its plane's code, so that the least is the best.
  using Grade = std::uint32_t;

  /// A fit that was made before, by its axis and columns.
  struct Memo {
    std::array<std::uint64_t, 4> key{};
    Grade grade = 0;
  };
  static constexpr int memo_bits = 11;

  template <int Axis>
  void find_planes();
  template <int Axis>
  void fit_doubtful();
  Grade grade(const ColumnPatch& patch, int axis);
  void store_fitted(Chunk& chunk);

  LevelFaces faces_;
  FaceColumns columns_;
  ChunkRows level_rows_;
  std::array<ChunkMask, 3> level_;  // By axis.
  ChunkRows fitted_{};              // None between bakes.
  bool has_fitted_ = false;
  ChunkMask cells_;
  std::array<std::array<Grade, brick_voxels>, chunk_bricks> grades_;  // Of the fitted voxels, by slot and cell.
  std::array<Memo, 1 << memo_bits> memos_{};
};

}  // namespace brickyard
