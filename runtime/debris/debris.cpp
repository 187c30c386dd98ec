#include "runtime/debris/debris.hpp"

namespace brickyard {

bool Debris::solid(VoxelCoord at) const {
  if (const auto* array = std::get_if<VoxelArray>(&storage)) return array->solid(at);
  const Chunk* chunk = bounds.contains(at) ? std::get<Grid>(storage).find(chunk_of(at)).chunk : nullptr;
  return chunk && chunk->solid(ChunkVoxel::of(at));
}

std::optional<Voxel> Debris::voxel(VoxelCoord at) const {
  return std::visit([&](const auto& own) { return own.voxel(at); }, storage);
}

Grid Debris::grid() const {
  const auto* array = std::get_if<VoxelArray>(&storage);
  return array ? array->grid() : std::get<Grid>(storage);
}

std::shared_ptr<const Debris> make_debris(DebrisId id, const Grid& grid, const Catalog& catalog) {
  auto debris = std::make_shared<Debris>();
  Grid tight;
  std::size_t bytes = 0;
  for (const ChunkCoord at : grid.resident()) {
    const Totals totals = grid.find(at).chunk->totals(at);
    if (totals.voxels == 0) continue;
    tight.include(totals.bounds);
    tight.put(at, grid.share(at));
    debris->voxels += totals.voxels;
    bytes += grid.find(at).chunk->memory_bytes();
  }
  bytes += tight.table_bytes();
  debris->id = id;
  debris->bounds = tight.bounds();
  debris->body = weigh(tight, catalog);
  if (std::optional<VoxelArray> array = VoxelArray::of(tight); array && array->heap_bytes() < bytes) {
    bytes = array->heap_bytes();
    debris->storage = *std::move(array);
  } else {
    debris->storage = std::move(tight);
  }
  debris->memory_bytes = sizeof(Debris) + bytes;
  return debris;
}

}  // namespace brickyard
