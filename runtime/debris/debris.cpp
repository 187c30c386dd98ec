#include "runtime/debris/debris.hpp"

namespace brickyard {

std::shared_ptr<const Debris> make_debris(DebrisId id, Grid grid, const Catalog& catalog) {
  auto debris = std::make_shared<Debris>();
  debris->id = id;
  debris->body = weigh(grid, catalog);
  debris->memory_bytes = sizeof(Debris) + grid.table_bytes();
  for (const ChunkCoord at : grid.resident()) {
    const Chunk& chunk = *grid.find(at).chunk;
    chunk.filled().for_each([&](int slot) { debris->voxels += chunk.occupancy(slot).count(); });
    debris->memory_bytes += chunk.memory_bytes();
  }
  debris->grid = std::move(grid);
  return debris;
}

}  // namespace brickyard
