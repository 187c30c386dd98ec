#pragma once

#include <span>
#include <vector>

#include "formats/package/catalog.hpp"
#include "formats/package/chunk_codec.hpp"
#include "formats/package/index.hpp"

namespace brickyard {

/// A chunk with voxels, ready to be written.
struct FinishedChunk {
  ChunkCoord at;
  PackedChunk packed;
  Totals totals;
  ChunkSupport support;
};

struct WrittenPackage {
  PackageInfo info;
  std::uint64_t bytes = 0;
};

/// Writes each chunk as it comes, and keeps only its entry.
class PackageWriter {
 public:
  [[nodiscard]] static Result<PackageWriter> begin(Sink& sink);

  /// Chunks come in the order of `stored_before`.
  [[nodiscard]] Result<> add(FinishedChunk chunk);
  /// For marking the grounded pieces, before `finish`.
  [[nodiscard]] std::span<ChunkEntry> entries() { return entries_; }
  [[nodiscard]] Result<WrittenPackage> finish(const Catalog& catalog);

 private:
  explicit PackageWriter(ContainerWriter file) : file_(std::move(file)) {}
  Result<> write_index();

  ContainerWriter file_;
  PackageInfo info_;
  std::vector<ChunkEntry> entries_;
};

}  // namespace brickyard
