#pragma once

#include <unordered_map>

#include "runtime/preview/brickmap/chunk_record.hpp"
#include "runtime/preview/brickmap/sector_table.hpp"
#include "runtime/world/grid.hpp"

namespace brickyard::preview {

/// A grid as the GPU walks it. It shares the grid's chunks, so an edit, which copies one, shows as a new pointer.
class Brickmap {
 public:
  explicit Brickmap(Heap& heap) : heap_(&heap) {}

  /// Catches up with the grid within about `words` of the heap, by making far chunks coarser. A chunk that is no
  /// longer resident stays, coarsely. The queue must be flushed before the next call.
  void update(const Grid& grid, const MaterialTable& materials, glm::dvec3 viewer, std::size_t words);

  [[nodiscard]] layout::Volume volume(SectorCoord origin) const { return sectors_.volume(origin); }
  [[nodiscard]] std::size_t exact_chunks() const;
  [[nodiscard]] std::size_t chunks() const;
  /// Whether another viewer would get the same map.
  [[nodiscard]] bool complete() const { return complete_; }

 private:
  struct Entry {
    std::shared_ptr<const Chunk> source;  // Null once it is not resident.
    std::shared_ptr<const Chunk> shown;   // What the record was made from, while `source` is set.
    std::optional<ChunkRecord> record;
    std::size_t exact_words = 0;
  };
  struct Change {
    double distance;
    ChunkCoord at;
    int detail;
  };

  void follow(const Grid& grid, const MaterialTable& materials);
  static void take_source(const Grid& grid, ChunkCoord at, const Chunk& chunk, Entry& entry);
  std::vector<Change> plan(glm::dvec3 viewer, std::size_t words);
  void place(ChunkCoord at, Entry& entry, int detail, const MaterialTable& materials);
  void take_out(ChunkCoord at, Entry& entry);

  Heap* heap_;
  SectorTable sectors_;
  std::unordered_map<ChunkCoord, Entry> entries_;
  bool complete_ = true;
};

}  // namespace brickyard::preview
