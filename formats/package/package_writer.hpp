#pragma once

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

/// Writes each chunk as it comes, and keeps only the bytes of the index.
class PackageWriter {
 public:
  [[nodiscard]] static Result<PackageWriter> begin(Sink& sink);

  /// Chunks come in the order of `stored_before`.
  [[nodiscard]] Result<> add(FinishedChunk chunk);
  [[nodiscard]] Result<WrittenPackage> finish(const Catalog& catalog);

 private:
  struct EncodedPage {
    RegionCoord at;
    std::uint64_t origin = 0;
    Bytes bytes;
  };

  explicit PackageWriter(ContainerWriter file) : file_(std::move(file)) {}
  void close_page();
  Result<> write_index();

  ContainerWriter file_;
  PackageInfo info_;
  RegionPage entries_;  // Of the latest region.
  std::vector<EncodedPage> pages_;
};

}  // namespace brickyard
