#pragma once

#include <array>
#include <memory>
#include <mutex>
#include <vector>

#include "formats/package/package.hpp"

namespace brickyard {

/// One region of a package's index. Any thread may call it.
class IndexPage {
 public:
  IndexPage(std::shared_ptr<const Package> package, RegionPage entries)
      : package_(std::move(package)), entries_(std::move(entries)), in_use_(entries_.size()) {}

  [[nodiscard]] const RegionPage& entries() const { return entries_; }
  /// The chunk of one of its entries: the copy that somebody has already, or else one from the package.
  [[nodiscard]] Result<std::shared_ptr<const Chunk>> load(const ChunkEntry& entry) const;
  [[nodiscard]] std::size_t memory_bytes() const;

 private:
  std::shared_ptr<const Package> package_;
  RegionPage entries_;
  mutable std::mutex mutex_;
  mutable std::vector<std::weak_ptr<const Chunk>> in_use_;
};

/// The pages of an index that are in use, and the last few that were read. Any thread may call it.
class IndexCache {
 public:
  explicit IndexCache(std::shared_ptr<const Package> package)
      : package_(std::move(package)), in_use_(package_->regions().size()) {}

  /// Null where the package has no voxels. It may wait for the disk.
  [[nodiscard]] Result<std::shared_ptr<const IndexPage>> page(RegionCoord at);

 private:
  std::shared_ptr<const Package> package_;
  std::mutex mutex_;
  std::vector<std::weak_ptr<const IndexPage>> in_use_;
  std::array<std::shared_ptr<const IndexPage>, 8> recent_;
  std::size_t reads_ = 0;
};

}  // namespace brickyard
