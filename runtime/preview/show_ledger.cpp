#include "runtime/preview/show_ledger.hpp"

namespace brickyard::preview {
namespace {

/// Returns the bytes that this frees. `eye` is in voxels.
std::size_t drop_farther_half(Grid& grid, glm::dvec3 eye) {
  std::vector<ChunkCoord> chunks = grid.resident();
  std::ranges::sort(chunks, {}, [&](ChunkCoord at) {
    return glm::distance(glm::dvec3(first_voxel(at).vec() + chunk_edge / 2), eye);
  });
  std::size_t freed = 0;
  for (const ChunkCoord at : std::span(chunks).subspan(chunks.size() / 2)) {
    freed += grid.find(at).chunk->memory_bytes();
    grid.put(at, nullptr);
  }
  return freed;
}

}  // namespace

Result<> show_voxels(Renderer& renderer, const Ledger& ledger, glm::dvec3 eye, std::size_t bytes) {
  const Catalog& catalog = ledger.package().catalog();
  Grid grid;
  grid.include(ledger.bounds());
  std::size_t held = 0;
  const auto take = [&](ChunkCoord at, const auto& chunk) -> Result<> {
    grid.put(at, chunk);
    held += chunk->memory_bytes();
    if (held <= bytes) return {};
    renderer.set_world(grid);
    BY_CHECK(renderer.upload(eye));
    held -= drop_farther_half(grid, eye / catalog.voxel_size);
    renderer.set_world(grid);
    return renderer.upload(eye);
  };
  BY_CHECK(ledger.for_each_chunk(ledger.bounds(), take));
  renderer.set_world(std::move(grid));
  return {};
}

Result<> show_ledger(Renderer& renderer, const Ledger& ledger, glm::dvec3 eye, std::size_t bytes) {
  BY_CHECK(renderer.set_catalog(ledger.package().catalog()));
  return show_voxels(renderer, ledger, eye, bytes);
}

}  // namespace brickyard::preview
