#pragma once

#include <memory>
#include <vector>

#include "bake/color/painter.hpp"
#include "bake/compose/chunk_styler.hpp"
#include "bake/compose/plan.hpp"
#include "bake/compose/plane_baker.hpp"
#include "bake/lint/effect_log.hpp"
#include "formats/package/chunk_support.hpp"

namespace brickyard {

struct BakedChunk {
  Chunk chunk;
  ChunkSupport support;
  std::vector<std::uint32_t> effective_steps;  ///< The placements that left a mark on it, each once or more.
};

/// The bake's second stage: applies a chunk's placements in their order, and adds planes, anchors and support.
/// It keeps nothing from one chunk to the next. It is large: make one a thread, on the heap.
class ChunkBaker {
  /// A veneer waits until the end, when it is known which faces are exposed.
  struct PendingVeneer {
    std::uint32_t step;
    FaceSet faces;
    std::optional<Look> look;                      // None for one that erases.
    std::vector<std::pair<int, BrickMask>> cells;  // By slot.
  };

  /// What is known of the chunk's fluids and billboards.
  struct Softness {
    bool any = false;
    bool is_mixed = false;           // A placement has added them among firm voxels, and `solid_` has them too.
    std::vector<TerrainStem> stems;  // The plants that go when their ground does.
  };

 public:
  /// A chunk after its first placements, so that a tool need not apply those again.
  class Checkpoint {
    friend ChunkBaker;
    std::vector<std::uint64_t> serials_;
    Chunk chunk_;
    WorkGrid solid_;
    Softness soft_;
    EffectLog effects_;
    std::vector<PendingVeneer> veneers_;  // With places among the chunk's steps, which outlast a plan, as `step`.
  };

  [[nodiscard]] BakedChunk bake(const Plan& plan, const Plan::Job& job);
  /// The same. It starts from the chunk's checkpoint if that still serves, and moves it on to the first placement whose
  /// serial is above `settled`.
  [[nodiscard]] BakedChunk bake_again(const Plan& plan, const Plan::Job& job, Checkpoint& checkpoint,
                                      std::uint64_t settled);

 private:
  void begin();
  [[nodiscard]] BakedChunk finish(const Plan& plan, const Plan::Job& job);
  void apply(const Plan& plan, std::uint32_t step, ChunkCoord at);
  void add_or_paint(const Placement& placement, const PreparedMesh& mesh, const MaterialTable& materials,
                    ChunkCoord at);
  void paint_cells(const Placement& placement, const MaterialTable& materials, ChunkCoord at);
  template <class Visit>
  void for_each_brick(const WorkGrid& grid, const WorkBox& region, Visit&& visit);
  void strip_pending_veneers();
  std::vector<std::uint32_t> lay_veneers();
  void add_anchors(const Plan& plan, ChunkCoord at);
  ChunkSupport find_pieces();

  // In chunk_forms.cpp:
  void paint_within_forms(const Placement& placement, const PreparedMesh& mesh, const MaterialTable& materials,
                          ChunkCoord at);
  void note_added(const Placement& placement, const MaterialTable& materials);
  void dress_terrain(const Placement& placement, int floor);
  void uproot(const WorkGrid& taken, const WorkBox& region, bool by_stem_too);
  void follow_styles(const Plan& plan, const Plan::Job& job);
  void find_firm_voxels(const Plan& plan, const Plan::Job& job);
  void take_firm_voxels(const Chunk& chunk, glm::ivec3 offset, const MaterialTable& materials);

  Chunk chunk_;
  WorkGrid solid_;  // The firm voxels.
  Softness soft_;
  std::vector<PendingVeneer> veneers_;
  EffectLog effects_;
  ChunkRows rows_{};
  ChunkMask mask_{};
  Voxelizer voxelizer_;
  Painter painter_;
  PlaneBaker planes_;
  ChunkStyler styler_;
  std::unique_ptr<ChunkBaker> neighbour_;  // Made when first needed.
};

/// Leaves the grid's own voxels in `mask_`.
template <class Visit>
void ChunkBaker::for_each_brick(const WorkGrid& grid, const WorkBox& region, Visit&& visit) {
  constexpr int few_bricks = 64;  // So many are gathered one by one in the time that all take at once.
  const BrickBox bricks = bricks_in(region.intersection(own_work_box).moved(glm::ivec3(-work_margin)));
  const bool are_few = bricks.size().x * bricks.size().y * bricks.size().z <= few_bricks;
  if (are_few) {
    std::ranges::fill(mask_, BrickMask{});
  } else {
    grid.copy_own(region, rows_);
    to_bricks(rows_, mask_);
  }
  bricks.for_each([&](BrickCoord brick) {
    const int slot = slot_of(brick);
    if (are_few) mask_[slot] = grid.own_brick(region, brick);
    if (mask_[slot].any()) visit(slot, mask_[slot]);
  });
}

}  // namespace brickyard
