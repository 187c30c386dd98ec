#pragma once

#include <memory>
#include <optional>
#include <unordered_map>
#include <vector>

#include "formats/voxel/forms.hpp"
#include "runtime/world/events.hpp"
#include "runtime/world/ledger.hpp"

namespace brickyard {

/// The new voxels of a chunk.
struct ChunkUpdate {
  ChunkCoord at;
  std::shared_ptr<const Chunk> chunk;  ///< Null for air.
  bool created = false;                ///< It was air before.
  std::size_t bytes = 0;
};

/// One command's private copy of the world. It reads chunks as they are asked for, resident or not, and copies them
/// as they are changed. A chunk that cannot be read seems to be air and spoils the draft, so callers need to ask
/// only once, at `commit`. References into a chunk last until that chunk is changed.
class Draft {
 public:
  explicit Draft(const Ledger& ledger)
      : ledger_(&ledger),
        catalog_(ledger.package().catalog()),
        may_be_soft_(has_soft_materials(catalog_.materials)),
        voxels_(ledger.voxels()),
        bounds_(ledger.bounds()) {}
  /// A copy of a piece of debris in place of the world. All of it counts as grounded, since it holds together.
  Draft(const Debris& piece, const Catalog& catalog)
      : piece_(piece.grid()),
        catalog_(catalog),
        may_be_soft_(has_soft_materials(catalog_.materials)),
        voxels_(piece.voxels),
        bounds_(piece.bounds) {}

  [[nodiscard]] const Catalog& catalog() const { return catalog_; }
  [[nodiscard]] const VoxelBox& bounds() const { return bounds_; }
  /// Null for air.
  [[nodiscard]] const Chunk* chunk(ChunkCoord at) { return chunk(sheet(at)); }
  [[nodiscard]] const Brick& brick(BrickCoord at) {
    const Chunk* own = chunk(chunk_of(at));
    return own ? own->brick(slot_of(at)) : air_;
  }
  [[nodiscard]] bool solid(VoxelCoord at) { return brick(brick_of(at)).occupancy().test(cell_of(at)); }
  /// False if every voxel is sure to be firm.
  [[nodiscard]] bool may_be_soft() const { return may_be_soft_; }
  [[nodiscard]] BrickMask firm(const Brick& own) const {
    return may_be_soft_ ? firm_cells(own, catalog_.materials) : own.occupancy();
  }
  [[nodiscard]] BrickMask firm(BrickCoord at) { return firm(brick(at)); }
  [[nodiscard]] bool firm(const Brick& own, int cell) const {
    return own.occupancy().test(cell) &&
           (!may_be_soft_ || catalog_.materials[own.looks()[cell].material].form == Form::cube);
  }
  [[nodiscard]] bool firm(VoxelCoord at) { return firm(brick(brick_of(at)), cell_of(at)); }
  /// The voxels that carry support are the firm ones of the world, and all those of a piece.
  [[nodiscard]] bool all_are_bearing() const { return !may_be_soft_ || !ledger_; }
  [[nodiscard]] BrickMask bearing(const Brick& own) const { return all_are_bearing() ? own.occupancy() : firm(own); }
  [[nodiscard]] BrickMask bearing(BrickCoord at) { return bearing(brick(at)); }
  /// Visits the bricks with voxels that reach into `box`, by chunk. The visitor may change the brick that it is given.
  template <class Visit>
  void for_each_brick(const VoxelBox& box, Visit&& visit) {
    const BrickBox bricks = bricks_in(box);
    chunks_in(box.intersection(bounds_)).for_each([&](ChunkCoord at) {
      const Chunk* own = chunk(at);
      if (!own) return;
      SlotMask(own->filled()).for_each([&](int slot) {
        if (const BrickCoord brick = regrid<3>(at) + offset_of(slot); bricks.contains(brick)) visit(brick);
      });
    });
  }

  /// Whether all of the chunk was known to reach an anchor when the command began.
  [[nodiscard]] bool grounded(ChunkCoord at) { return sheet(at).grounded; }
  /// The chunk's part of the support graph, or null if it is air or a change has outdated it.
  [[nodiscard]] const ChunkSupport* support(ChunkCoord at);
  const ChunkSupport& renew_support(ChunkCoord at, ChunkSupport support);

  /// `cells` are solid.
  void remove(BrickCoord at, const BrickMask& cells);
  /// `cells` are air.
  void fill(BrickCoord at, const BrickMask& cells, Look look, bool anchors);
  /// The chunk in which the caller must make voxels of `cells`, which are air. `grounded` says that they are known to
  /// reach an anchor.
  [[nodiscard]] Chunk& add(BrickCoord at, const BrickMask& cells, bool grounded);
  /// A brick, for changing the damage of `cells`, which are solid.
  [[nodiscard]] Brick& edit(BrickCoord at, const BrickMask& cells);
  /// Takes a whole chunk out of the world. Whatever touches it must go too.
  [[nodiscard]] std::shared_ptr<const Chunk> take(ChunkCoord at);

  /// Writes all changes to the ledger that the draft was made from, or else none, and appends them to the lists.
  /// The draft is then spent.
  [[nodiscard]] Result<> commit(Ledger& ledger, std::vector<ChunkUpdate>& updates, std::vector<SectionCoord>& dirty);
  [[nodiscard]] bool changed() const;
  /// What is left of a piece. The draft is then spent.
  [[nodiscard]] Grid take_piece();

 private:
  /// What the draft knows of one chunk.
  struct Sheet {
    ChunkRecord record;
    std::shared_ptr<const Chunk> read;
    std::unique_ptr<Chunk> own;
    const Chunk* current = nullptr;
    std::shared_ptr<const ChunkSupport> support;
    std::uint64_t dirty = 0;  // A bit for each of the 4³ sections in and around the chunk.
    bool loaded = false, grounded = true, support_replaced = false;
  };

  Sheet& sheet(ChunkCoord at) { return last_ && last_at_ == at ? *last_ : find_sheet(at); }
  const Chunk* chunk(Sheet& sheet) { return sheet.loaded ? sheet.current : load(sheet); }
  Sheet& find_sheet(ChunkCoord at);
  const Chunk* load(Sheet& sheet);
  Chunk& touch(BrickCoord at, const VoxelBox& changed);
  void outdate_support(ChunkCoord at, const VoxelBox& changed);
  ChunkChange rewrite(ChunkCoord at, Sheet& sheet, std::vector<ChunkUpdate>& updates);

  const Ledger* ledger_ = nullptr;  // Null for a piece.
  Grid piece_;
  const Catalog& catalog_;
  bool may_be_soft_;
  std::unordered_map<ChunkCoord, Sheet> sheets_;
  Sheet* last_ = nullptr;
  ChunkCoord last_at_;
  Brick air_;
  std::uint64_t voxels_;
  VoxelBox bounds_;
  std::optional<Error> error_;
};

}  // namespace brickyard
