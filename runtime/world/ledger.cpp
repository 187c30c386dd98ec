#include "runtime/world/ledger.hpp"

#include <algorithm>
#include <iterator>

namespace brickyard {

bool ChunkRecord::grounded() const {
  if (air()) return true;
  return rewritten() ? change->grounded : std::ranges::all_of(entry->support.pieces, &Piece::grounded);
}

std::optional<Hash> ChunkRecord::base() const {
  if (rewritten()) return change->base;
  return entry ? std::optional(entry->content) : std::nullopt;
}

const ChunkSupport* ChunkRecord::support() const {
  if (air()) return nullptr;
  return change ? change->support.get() : &entry->support;
}

Result<std::shared_ptr<const Chunk>> ChunkRecord::load() const {
  if (air()) return nullptr;
  if (!rewritten()) return page->load(*entry);
  return change->voxels->load().map_error([&](const Error& error) { return error.in(describe(change->at)); });
}

Ledger::Ledger(std::shared_ptr<const Package> package, std::shared_ptr<Swap> swap)
    : package_(std::move(package)),
      index_(std::make_shared<IndexCache>(package_)),
      pager_(std::make_shared<Pager>(package_, std::move(swap))),
      voxels_(package_->info().totals.voxels),
      bounds_(package_->info().totals.bounds) {}

Hash Ledger::hash() const {
  Hash hash = package_->info().state;
  for (const auto& [region, changes] : changes_) {
    for (const ChunkChange& change : *changes) {
      if (change.base) hash -= state_term(change.at, *change.base);
      if (change.voxels) hash += state_term(change.at, change.voxels->content());
    }
  }
  return hash;
}

std::vector<RegionCoord> Ledger::regions() const {
  std::vector<RegionCoord> regions;
  for (const RegionEntry& region : package_->regions()) regions.push_back(region.at);
  for (const auto& [region, changes] : changes_) {
    if (!package_->find_region(region)) regions.push_back(region);
  }
  std::ranges::sort(regions);
  return regions;
}

std::vector<ChunkCoord> Ledger::chunks(RegionCoord at, const IndexPage* page) const {
  std::vector<ChunkCoord> chunks;
  const std::span<const ChunkEntry> entries = page ? page->entries() : std::span<const ChunkEntry>();
  auto entry = entries.begin();
  for (const ChunkChange& change : changes(at)) {
    if (!change.rewritten) continue;
    for (; entry != entries.end() && entry->at <= change.at; ++entry) {
      if (entry->at != change.at) chunks.push_back(entry->at);
    }
    if (change.voxels) chunks.push_back(change.at);
  }
  for (; entry != entries.end(); ++entry) chunks.push_back(entry->at);
  return chunks;
}

std::span<const ChunkChange> Ledger::changes(RegionCoord at) const {
  const auto found = changes_.find(at);
  return found == changes_.end() ? std::span<const ChunkChange>() : *found->second;
}

const ChunkChange* Ledger::change(ChunkCoord at) const { return find_at(changes(region_of(at)), at); }

Result<ChunkRecord> Ledger::find(ChunkCoord at) const {
  ChunkRecord record{change(at)};
  if (record.rewritten()) return record;
  BY_TRY(record.page, page(region_of(at)));
  if (record.page) record.entry = find_at(record.page->entries(), at);
  return record;
}

Result<> Ledger::for_each_chunk(const VoxelBox& box, const ChunkVisitor& visit) const {
  for (const RegionCoord region : regions()) {
    if (voxels_of(region).intersection(box).empty()) continue;
    BY_TRY(const auto index, page(region));
    for (const ChunkCoord at : chunks(region, index.get())) {
      if (voxels_of(at).intersection(box).empty()) continue;
      BY_TRY(const ChunkRecord record, find(at));
      BY_TRY(const auto chunk, record.load());
      BY_CHECK(visit(at, chunk));
    }
  }
  return {};
}

Result<Grid> Ledger::read_all() const {
  Grid grid;
  grid.include(bounds_);
  BY_CHECK(for_each_chunk(bounds_, [&](ChunkCoord at, const auto& chunk) {
    grid.put(at, chunk);
    return Result<>();
  }));
  return grid;
}

void Ledger::write(std::vector<ChunkChange> changes, std::uint64_t voxels, const VoxelBox& bounds) {
  std::ranges::sort(changes, stored_before, &ChunkChange::at);
  for (auto first = changes.begin(); first != changes.end();) {
    const RegionCoord region = region_of(first->at);
    const auto end = std::find_if(first, changes.end(), [&](const auto& next) { return region_of(next.at) != region; });
    const std::span<const ChunkChange> earlier = this->changes(region);
    auto merged = std::make_shared<std::vector<ChunkChange>>();
    merged->reserve(earlier.size() + (end - first));
    std::ranges::set_union(std::span(first, end), earlier, std::back_inserter(*merged), {}, &ChunkChange::at,
                           &ChunkChange::at);
    changes_[region] = std::move(merged);
    first = end;
  }
  voxels_ = voxels;
  bounds_ = bounds;
}

}  // namespace brickyard
