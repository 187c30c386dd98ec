#pragma once

#include "runtime/preview/brickmap/brick_record.hpp"
#include "runtime/preview/gpu/heap.hpp"

namespace brickyard::preview {

/// At detail 0 a chunk is exact. At 1, 2 and 3, each cell of 8, 16 or 32 voxels is one box of one look.
inline constexpr int coarsest_detail = 3;

/// The words that a chunk takes at a detail above 0, and that its tables take at detail 0.
constexpr std::size_t table_words(int detail) { return std::size_t{2} * chunk_bricks >> 3 * std::max(detail - 1, 0); }

/// The slots in which two chunks may differ.
[[nodiscard]] SlotMask changed_slots(const Chunk& before, const Chunk& after);

/// One chunk in a heap.
class ChunkRecord {
 public:
  /// Nothing if it does not fit.
  [[nodiscard]] static std::optional<ChunkRecord> place(Heap& heap, const Chunk& chunk, int detail,
                                                        const MaterialTable& materials);

  /// Writes only the changed bricks of a record at detail 0. False, with nothing changed, if they do not fit or if the
  /// bricks that they replace have come to waste too much.
  [[nodiscard]] bool patch(Heap& heap, const Chunk& chunk, const SlotMask& changed, const MaterialTable& materials);

  [[nodiscard]] int detail() const { return detail_; }
  /// What its sector holds for it.
  [[nodiscard]] std::uint32_t word() const;

 private:
  Pages pages_;
  std::vector<Pages> patches_;
  int detail_ = 0;
};

}  // namespace brickyard::preview
