#include "runtime/world/resident_sizes.hpp"

#include "formats/voxel/brick_mask.hpp"

namespace brickyard {
namespace {

std::uint64_t bit_of_place(int place) { return std::uint64_t{1} << (place & 63); }

}  // namespace

std::vector<ChunkCoord> ResidentSizes::all() const {
  std::vector<ChunkCoord> found;
  found.reserve(chunks_);
  for (const auto& region : regions_) {
    for (int word = 0; word < std::ssize(region.second.noted); ++word) {
      for_each_bit(region.second.noted[word],
                   [&](int bit) { found.push_back(chunk_in_region(region.first, word * 64 + bit)); });
    }
  }
  return found;
}

void ResidentSizes::add(ChunkCoord at, std::size_t bytes) {
  Region& region = regions_[region_of(at)];
  const int place = place_in_region(at);
  region.noted[place / 64] |= bit_of_place(place);
  region.bytes[place] = static_cast<std::uint32_t>(bytes);
  ++region.count;
  chunks_ += bytes > 0 ? 1 : 0;
  bytes_ += bytes;
}

bool ResidentSizes::remove(ChunkCoord at) {
  const auto found = regions_.find(region_of(at));
  const int place = place_in_region(at);
  if (found == regions_.end() || (found->second.noted[place / 64] & bit_of_place(place)) == 0) return false;
  Region& region = found->second;
  const std::size_t bytes = region.bytes[place];
  region.noted[place / 64] ^= bit_of_place(place);
  if (--region.count == 0) regions_.erase(found);
  chunks_ -= bytes > 0 ? 1 : 0;
  bytes_ -= bytes;
  return bytes > 0;
}

}  // namespace brickyard
