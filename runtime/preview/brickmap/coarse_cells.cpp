#include "runtime/preview/brickmap/coarse_cells.hpp"

#include "runtime/preview/brickmap/air_boxes.hpp"
#include "runtime/preview/layout.hpp"

namespace brickyard::preview {
namespace {

/// Votes on the look of a cell.
class Ballot {
 public:
  void vote(Look look, int votes) {
    const auto found = std::ranges::find(tally_, look, &std::pair<Look, int>::first);
    (found == tally_.end() ? tally_.emplace_back(look, 0) : *found).second += votes;
  }
  [[nodiscard]] Look winner() const { return std::ranges::max(tally_, {}, &std::pair<Look, int>::second).first; }

 private:
  std::vector<std::pair<Look, int>> tally_;
};

/// The brick's voxels with an open side or top. What lies beyond the chunk counts as solid.
BrickMask open_cells(const Chunk& chunk, int slot) {
  BrickMask covered = BrickMask::full();
  for (const Face face : all_faces) {
    if (face == Face::neg_y) continue;
    const glm::ivec3 next = offset_of(slot) + normal_of(face);
    const bool within = next[axis_of(face)] >= 0 && next[axis_of(face)] < brick_edge;
    covered &= chunk.occupancy(slot).beyond(face, within ? chunk.occupancy(index_of(next)) : BrickMask::full());
  }
  return chunk.occupancy(slot) - covered;
}

void vote_for_brick(const Chunk& chunk, int slot, Ballot& ballot) {
  const Brick& brick = chunk.brick(slot);
  BrickMask open = open_cells(chunk, slot);
  for (const VeneerPatch& patch : chunk.veneers().patches(slot)) {
    ballot.vote(patch.look, patch.cells.count() * brick_voxels);
    open -= patch.cells;
  }
  brick.looks().for_each(brick.occupancy(), [&](Look look, const BrickMask& cells) {
    ballot.vote(look, (cells & open).count() * brick_voxels + cells.count());
  });
}

std::uint32_t short_look(Look look) {
  const auto level = [](int channel, int levels) { return static_cast<std::uint32_t>((channel * levels + 127) / 255); };
  return static_cast<std::uint32_t>(look.material) << 16 | level(look.color.r, 31) << 11 |
         level(look.color.g, 63) << 5 | level(look.color.b, 31);
}

}  // namespace

Words coarse_cells(const Chunk& chunk, int detail) {
  const int bricks = 1 << (detail - 1), edge = brick_edge / bricks, cells = edge * edge * edge;
  Words words(std::size_t{2} * cells);
  BrickMask filled;
  BrickBox{{}, {edge, edge, edge}}.for_each([&](BrickCoord cell) {
    VoxelBox box;
    Ballot ballot;
    BrickBox{{}, {bricks, bricks, bricks}}.for_each([&](BrickCoord within) {
      const int slot = slot_of(within + cell.vec() * bricks);
      if (!chunk.filled().test(slot)) return;
      box = box.united(chunk.occupancy(slot).bounds(within));
      vote_for_brick(chunk, slot, ballot);
    });
    if (box.empty()) return;
    filled.set(slot_of(cell));
    const int index = cell.x + edge * (cell.y + edge * cell.z);
    words[index] = layout::solid_box_bit | cell_word({VoxelCoord::of(box.min.vec() / bricks),
                                                      VoxelCoord::of((box.max.vec() + bricks - 1) / bricks)});
    words[cells + index] = short_look(ballot.winner());
  });
  write_air_boxes(filled, edge, words);
  return words;
}

}  // namespace brickyard::preview
