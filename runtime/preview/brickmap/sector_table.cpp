#include "runtime/preview/brickmap/sector_table.hpp"

#include "runtime/preview/brickmap/air_boxes.hpp"

namespace brickyard::preview {
namespace {

glm::ivec3 strides_of(const Box<SectorCoord>& window) {
  return {1, window.size().x, window.size().x * window.size().y};
}

int index_in(const Box<SectorCoord>& window, SectorCoord at) {
  const glm::ivec3 parts = (at - window.min) * strides_of(window);
  return parts.x + parts.y + parts.z;
}

std::size_t sectors_in(const Box<SectorCoord>& window) {
  return static_cast<std::size_t>(strides_of(window).z) * window.size().z;
}

}  // namespace

std::optional<Pages> place_air_sector(Heap& heap) {
  std::array<std::uint32_t, chunk_bricks> words{};
  write_air_boxes({}, brick_edge, words);
  std::optional<Pages> pages = heap.take(words.size());
  if (pages) pages->write(0, words);
  return pages;
}

bool SectorTable::cover(Heap& heap, const VoxelBox& bounds, VoxelCoord viewer) {
  const Box<SectorCoord> all = brickyard::cover<9>(bounds);
  const SectorCoord middle = SectorCoord::of(glm::min(glm::max(regrid<9>(viewer).vec(), all.min.vec()), all.max.vec()));
  const Box<SectorCoord> window = all.intersection(Box<SectorCoord>{middle, middle}.grown(reach));
  if (window != window_) {
    root_ = {};
    window_ = {};
    bounds_ = {};
    if (window.empty()) return true;
    std::optional<Pages> root = heap.take(sectors_in(window));
    if (!root) return false;
    root_ = *std::move(root);
    window_ = window;
    root_changed_ = true;
  }
  partial_ = window != all;
  bounds_ = bounds.intersection({first_voxel(window.min), first_voxel(window.max)});
  return true;
}

bool SectorTable::set(Heap& heap, ChunkCoord at, std::uint32_t word) {
  auto found = sectors_.find(regrid<9>(at));
  if (found == sectors_.end()) {
    std::optional<Pages> pages = heap.take(chunk_bricks);
    if (!pages) return false;
    found = sectors_.emplace(regrid<9>(at), Sector{*std::move(pages)}).first;
    root_changed_ = true;
  }
  Sector& sector = found->second;
  sector.filled.set(index_of(at.vec()));
  sector.words[index_of(at.vec())] = word;
  sector.changed = true;
  return true;
}

void SectorTable::clear(ChunkCoord at) {
  const auto found = sectors_.find(regrid<9>(at));
  if (found == sectors_.end() || !found->second.filled.test(index_of(at.vec()))) return;
  found->second.filled.reset(index_of(at.vec()));
  found->second.changed = true;
  if (found->second.filled.any()) return;
  sectors_.erase(found);
  root_changed_ = true;
}

void SectorTable::commit() {
  for (auto& [at, sector] : sectors_) {
    if (!std::exchange(sector.changed, false)) continue;
    write_air_boxes(sector.filled, brick_edge, sector.words);
    sector.pages.write(0, sector.words);
  }
  if (!std::exchange(root_changed_, false) || window_.empty()) return;
  std::vector<std::uint32_t> root(sectors_in(window_));
  for (const auto& [at, sector] : sectors_) root[index_in(window_, at)] = sector.pages.address();
  root_.write(0, root);
}

layout::Volume SectorTable::volume(SectorCoord origin) const {
  if (sectors_.empty()) return {};
  const VoxelCoord corner = first_voxel(origin);
  return {.low = {bounds_.min - corner, 0},
          .high = {bounds_.max - corner, 0},
          .root = {strides_of(window_), static_cast<int>(root_.address() + index_in(window_, origin))}};
}

}  // namespace brickyard::preview
