#include "runtime/world/grid.hpp"

#include <algorithm>

namespace brickyard {

void Grid::Region::flip(ChunkCoord at) {
  const int change = holds(at) ? -1 : 1;
  held[word(at)] ^= bit(at);
  for (int later = word(at) + 1; later < words; ++later) {
    before[later] = static_cast<std::uint16_t>(before[later] + change);
  }
}

std::optional<Voxel> Grid::voxel(VoxelCoord at) const {
  const Chunk* chunk = find(chunk_of(at)).chunk;
  return chunk ? chunk->voxel(ChunkVoxel::of(at)) : std::nullopt;
}

bool Grid::known(const ChunkBox& box) const {
  const ChunkBox asked = box.intersection(chunks_in(bounds_));
  if (asked.empty()) return true;
  // Only the table's regions are visited, so a box may be of any size.
  const auto first = std::ranges::lower_bound(keys_, key_of(region_of(asked.min)));
  const auto end = std::ranges::upper_bound(keys_, key_of(region_of(asked.max - glm::ivec3(1))));
  bool known = true;
  for (auto index = first - keys_.begin(); known && index < end - keys_.begin(); ++index) {
    asked.intersection(chunks_in(voxels_of(coordinates_[index]))).for_each([&](ChunkCoord at) {
      known = known && RegionView{&regions_[index]}.find(at).presence != Presence::not_resident;
    });
  }
  return known;
}

std::vector<ChunkCoord> Grid::resident() const {
  std::vector<ChunkCoord> found;
  for (std::size_t index = 0; index < regions_.size(); ++index) {
    auto chunk = regions_[index].chunks.begin();
    for (int word = 0; word < Region::words; ++word) {
      for_each_bit(regions_[index].held[word], [&](int bit) {
        if (*chunk++) found.push_back(chunk_in_region(coordinates_[index], word * 64 + bit));
      });
    }
  }
  return found;
}

std::shared_ptr<const Chunk> Grid::share(ChunkCoord at) const {
  const Region* region = find_region(region_of(at));
  return region && region->holds(at) ? region->chunks[region->rank(at)] : nullptr;
}

Grid::Region& Grid::make_region(RegionCoord at) {
  const auto index = std::ranges::lower_bound(keys_, key_of(at)) - keys_.begin();
  if (index == std::ssize(keys_) || keys_[index] != key_of(at)) {
    keys_.insert(keys_.begin() + index, key_of(at));
    coordinates_.insert(coordinates_.begin() + index, at);
    regions_.emplace(regions_.begin() + index);
  }
  return regions_[index];
}

std::shared_ptr<const Chunk>& Grid::make_place(ChunkCoord at) {
  Region& region = make_region(region_of(at));
  if (!region.holds(at)) {
    region.flip(at);
    region.chunks.emplace(region.chunks.begin() + region.rank(at));
  }
  return region.chunks[region.rank(at)];
}

void Grid::put(ChunkCoord at, Chunk chunk) {
  include(chunk.totals(at).bounds);
  put(at, std::make_shared<Chunk>(std::move(chunk)));
}

void Grid::put(ChunkCoord at, std::shared_ptr<const Chunk> chunk) { make_place(at) = std::move(chunk); }

std::shared_ptr<const Chunk> Grid::take(ChunkCoord at) { return std::move(make_place(at)); }

void Grid::erase(ChunkCoord at) {
  if (!has_region(region_of(at))) return;
  Region& region = make_region(region_of(at));
  if (!region.holds(at)) return;
  region.chunks.erase(region.chunks.begin() + region.rank(at));
  region.flip(at);
}

Chunk& Grid::edit(ChunkCoord at) {
  std::shared_ptr<const Chunk>& place = make_place(at);
  if (!place) place = std::make_shared<Chunk>();
  if (place.use_count() > 1) place = std::make_shared<Chunk>(*place);
  return const_cast<Chunk&>(*place);  // No chunk is made const, and nobody else has this one.
}

void Grid::unlist(RegionCoord at) { make_region(at) = {.listed = false}; }

void Grid::list(RegionCoord at, std::span<const ChunkCoord> chunks) {
  Region& region = make_region(at);
  region.listed = true;
  region.chunks.reserve(chunks.size());
  for (const ChunkCoord chunk : chunks) make_place(chunk);
}

std::size_t Grid::table_bytes() const {
  std::size_t bytes = regions_.capacity() * (sizeof(Region) + sizeof keys_[0] + sizeof coordinates_[0]);
  for (const Region& region : regions_) bytes += region.chunks.capacity() * sizeof region.chunks[0];
  return bytes;
}

}  // namespace brickyard
