#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <span>

#include "formats/package/catalog.hpp"
#include "formats/package/chunk_codec.hpp"
#include "formats/package/index.hpp"

namespace brickyard {

/// What one part of a file takes on the disk.
struct SectionSize {
  std::string name;
  std::uint64_t bytes = 0;
};

/// A baked level, open for reading from any thread. It caches nothing. Every error names the file.
class Package {
 public:
  /// Reads the catalog and the list of regions, and no chunk or page of the index.
  [[nodiscard]] static Result<std::shared_ptr<const Package>> open(std::shared_ptr<const Source> source);
  [[nodiscard]] static Result<std::shared_ptr<const Package>> open(const std::filesystem::path& path);

  [[nodiscard]] std::string name() const { return file_.source().name(); }
  [[nodiscard]] std::uint64_t bytes() const { return file_.source().size(); }
  [[nodiscard]] const Catalog& catalog() const { return catalog_; }
  [[nodiscard]] const PackageInfo& info() const { return info_; }
  /// "chunks", "index", each tagged section, and "framing", with the largest first. They add up to `bytes`.
  [[nodiscard]] std::vector<SectionSize> section_sizes() const;
  /// The regions that hold voxels, in order.
  [[nodiscard]] std::span<const RegionEntry> regions() const { return regions_; }
  [[nodiscard]] const RegionEntry* find_region(RegionCoord at) const;

  [[nodiscard]] Result<RegionPage> read_region(const RegionEntry& region) const;
  [[nodiscard]] Result<Chunk> read_chunk(const ChunkEntry& entry) const;
  /// Reads each chunk in turn, and stops at the first error, be it the visitor's.
  [[nodiscard]] Result<> for_each_chunk(const std::function<Result<>(const ChunkEntry&, Chunk)>& visit) const;
  /// Checks every byte of the file, and that its chunks add up to its totals.
  [[nodiscard]] Result<> verify() const;

 private:
  explicit Package(Container file) : file_(std::move(file)) {}
  Result<> read_section(std::string_view tag, const std::function<void(ByteReader&)>& read) const;

  Container file_;
  Catalog catalog_;
  PackageInfo info_;
  std::vector<RegionEntry> regions_;
};

}  // namespace brickyard
