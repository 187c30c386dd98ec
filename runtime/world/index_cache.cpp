#include "runtime/world/index_cache.hpp"

#include "runtime/world/pager.hpp"

namespace brickyard {

Result<std::shared_ptr<const Chunk>> IndexPage::load(const ChunkEntry& entry) const {
  std::weak_ptr<const Chunk>& in_use = in_use_[&entry - entries_.data()];
  std::unique_lock lock(mutex_);
  if (auto chunk = in_use.lock()) return chunk;
  lock.unlock();
  BY_TRY(Chunk read, package_->read_chunk(entry));
  auto chunk = shared_chunk(std::move(read));
  lock.lock();
  in_use = chunk;
  return chunk;
}

std::size_t IndexPage::memory_bytes() const {
  std::size_t bytes = sizeof *this + entries_.capacity() * (sizeof(ChunkEntry) + sizeof in_use_[0]);
  for (const ChunkEntry& entry : entries_) {
    bytes += entry.support.pieces.capacity() * sizeof(Piece) + entry.support.contacts.capacity() * sizeof(Contact);
  }
  return bytes;
}

Result<std::shared_ptr<const IndexPage>> IndexCache::page(RegionCoord at) {
  const RegionEntry* region = package_->find_region(at);
  if (!region) return nullptr;
  std::weak_ptr<const IndexPage>& in_use = in_use_[region - package_->regions().data()];
  std::unique_lock lock(mutex_);
  if (auto page = in_use.lock()) return page;
  lock.unlock();
  BY_TRY(RegionPage entries, package_->read_region(*region));
  lock.lock();
  if (auto page = in_use.lock()) return page;
  auto page = std::make_shared<const IndexPage>(package_, std::move(entries));
  in_use = recent_[reads_++ % recent_.size()] = page;
  return page;
}

}  // namespace brickyard
