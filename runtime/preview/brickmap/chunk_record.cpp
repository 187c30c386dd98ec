#include "runtime/preview/brickmap/chunk_record.hpp"

#include "runtime/preview/brickmap/air_boxes.hpp"
#include "runtime/preview/brickmap/coarse_cells.hpp"
#include "runtime/preview/layout.hpp"

namespace brickyard::preview {
namespace {

using SlotWords = std::array<std::uint32_t, chunk_bricks>;

/// A chunk may gather this many words of patches, or its own size if that is more, before it is written afresh.
constexpr std::size_t patch_allowance = 8192;

SlotWords cell_words(const Chunk& chunk, const MaterialTable& materials) {
  SlotWords words{};
  std::array<std::uint32_t, chunk_bricks + 2> by_number{};
  chunk.filled().for_each([&](int slot) {
    std::uint32_t& word = by_number[chunk.brick_number(slot)];
    if (word == 0) word = brick_word(chunk.brick(slot), materials);
    words[slot] = word;
  });
  write_air_boxes(chunk.filled(), brick_edge, words);
  return words;
}

/// Appends the records of `slots`, and returns where in `words` each starts. Slots that share a brick share a record.
SlotWords append_records(const Chunk& chunk, const SlotMask& slots, const MaterialTable& materials, Words& words) {
  SlotWords starts{};
  std::array<std::optional<std::uint32_t>, chunk_bricks + 2> by_number{};
  slots.for_each([&](int slot) {
    std::optional<std::uint32_t> own;
    std::optional<std::uint32_t>& start =
        chunk.veneers().patches(slot).empty() ? by_number[chunk.brick_number(slot)] : own;
    if (!start) {
      start = static_cast<std::uint32_t>(words.size());
      append_brick_record(chunk, slot, materials, words);
    }
    starts[slot] = *start;
  });
  return starts;
}

}  // namespace

SlotMask changed_slots(const Chunk& before, const Chunk& after) {
  SlotMask changed = before.filled() ^ after.filled();
  (before.filled() & after.filled()).for_each([&](int slot) {
    if (!before.brick(slot).identical(after.brick(slot)) ||
        !std::ranges::equal(before.veneers().patches(slot), after.veneers().patches(slot))) {
      changed.set(slot);
    }
  });
  return changed;
}

std::optional<ChunkRecord> ChunkRecord::place(Heap& heap, const Chunk& chunk, int detail,
                                              const MaterialTable& materials) {
  Words words = detail > 0 ? coarse_cells(chunk, detail) : Words(table_words(0));
  const SlotWords starts = append_records(chunk, detail > 0 ? SlotMask{} : chunk.filled(), materials, words);
  std::optional<Pages> pages = heap.take(words.size());
  if (!pages) return std::nullopt;
  if (detail == 0) {
    std::ranges::copy(cell_words(chunk, materials), words.begin());
    chunk.filled().for_each([&](int slot) { words[chunk_bricks + slot] = pages->address() + starts[slot]; });
  }
  pages->write(0, words);
  ChunkRecord record;
  record.pages_ = *std::move(pages);
  record.detail_ = detail;
  return record;
}

bool ChunkRecord::patch(Heap& heap, const Chunk& chunk, const SlotMask& changed, const MaterialTable& materials) {
  if (const SlotMask rewritten = changed & chunk.filled(); rewritten.any()) {
    Words words;
    const SlotWords starts = append_records(chunk, rewritten, materials, words);
    std::size_t patched = words.size();
    for (const Pages& earlier : patches_) patched += earlier.size();
    if (patched > std::max<std::size_t>(pages_.size(), patch_allowance)) return false;
    std::optional<Pages> pages = heap.take(words.size());
    if (!pages) return false;
    pages->write(0, words);
    rewritten.for_each([&](int slot) {
      const std::uint32_t address = pages->address() + starts[slot];
      pages_.write(chunk_bricks + slot, {&address, 1});
    });
    patches_.push_back(*std::move(pages));
  }
  if (changed.any()) pages_.write(0, cell_words(chunk, materials));
  return true;
}

std::uint32_t ChunkRecord::word() const { return layout::filled_bit | pages_.address() | detail_; }

}  // namespace brickyard::preview
