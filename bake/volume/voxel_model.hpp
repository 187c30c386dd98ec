#pragma once

#include <map>
#include <unordered_map>
#include <vector>

#include "bake/volume/look_brick.hpp"

namespace brickyard {

/// The cells of a voxel file, in flat lists that are hashed and stored as they are. The material of a look is one of
/// the file's own slots.
struct VoxelModel {
  struct StoredBrick {
    BrickMask cells;
    std::uint64_t width = 0;  ///< The bytes of each cell's index into `looks`; zero if all have one look.
    std::uint64_t where = 0;  ///< That look's index, or else the start of the cells' in `indices`.
  };
  using Table = std::array<std::uint32_t, chunk_bricks>;

  std::vector<ChunkCoord> chunks;      ///< In order.
  std::vector<Table> tables;           ///< For each chunk, by slot: an index into `bricks`.
  std::vector<StoredBrick> bricks{1};  ///< The first is empty.
  Bytes indices;
  std::vector<std::uint64_t> looks;  ///< As keys.
  VoxelBox bounds;
  std::uint64_t cells = 0;
  bool colored = true;  ///< If not, the physical material's colour shows.

  [[nodiscard]] Look look(const StoredBrick& brick, int cell) const {
    std::uint64_t index = brick.width == 0 ? brick.where : 0;
    for (std::uint64_t i = 0; i < brick.width; ++i)
      index |= std::uint64_t{indices[brick.where + cell * brick.width + i]} << 8 * i;
    return from_key<Look>(looks[index]);
  }
  /// Calls `visit(at, brick)` for those of one of `chunks` that have cells.
  template <class Visit>
  void for_each_brick(std::size_t chunk, Visit&& visit) const {
    for (int slot = 0; slot < chunk_bricks; ++slot) {
      if (tables[chunk][slot] != 0) visit(regrid<3>(chunks[chunk]) + offset_of(slot), bricks[tables[chunk][slot]]);
    }
  }
};

/// Finds a model's bricks, quickly if each is near the last.
class ModelReader {
 public:
  explicit ModelReader(const VoxelModel& model) : model_(model) { turn_to(chunk_); }

  [[nodiscard]] const VoxelModel::StoredBrick& brick(BrickCoord at) {
    if (chunk_of(at) != chunk_) turn_to(chunk_of(at));
    return model_.bricks[(*table_)[slot_of(at)]];
  }
  [[nodiscard]] bool holds(VoxelCoord at) { return brick(brick_of(at)).cells.test(cell_of(at)); }

 private:
  void turn_to(ChunkCoord chunk);

  const VoxelModel& model_;
  ChunkCoord chunk_;
  const VoxelModel::Table* table_ = nullptr;
};

class ModelBuilder {
 public:
  /// It has cells, and they replace any that are there.
  void add(const LookBrick& brick);
  [[nodiscard]] VoxelModel finish() &&;

 private:
  [[nodiscard]] std::uint32_t store(const LookBrick& brick);
  [[nodiscard]] std::uint32_t number_of(Look look);

  VoxelModel model_;
  std::map<ChunkCoord, VoxelModel::Table> tables_;
  std::unordered_map<std::uint64_t, std::uint32_t> numbers_;  // Of the looks.
  std::array<std::uint32_t, 256> recent_{};                   // By the low byte of a look's slot: a guess at that.
  std::unordered_map<std::uint32_t, std::uint32_t> blocks_;   // By look, the one full brick that has only it.
};

/// The model without the cells of the marked slots.
[[nodiscard]] VoxelModel without_slots(const VoxelModel& model, const std::vector<bool>& slots);

}  // namespace brickyard
