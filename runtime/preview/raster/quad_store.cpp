#include "runtime/preview/raster/quad_store.hpp"

#include "runtime/preview/brickmap/chunk_record.hpp"

namespace brickyard::preview {

bool QuadStore::update(const Grid& grid, glm::dvec3 eye, double reach) {
  mark_changes(grid);
  meshed_ = grid;
  const std::vector<MeshSection> changed =
      meshes_.update(grid, [&](ChunkCoord chunk) { return level_of_detail(chunk, eye, reach); });
  for (const MeshSection& section : changed) placed_.erase(section);
  if (fits()) return !changed.empty();

  std::vector<MeshSection> missing;
  for (const auto& [section, mesh] : meshes_.meshes()) {
    if (!placed_.contains(section)) missing.push_back(section);
  }
  std::ranges::sort(missing, {},
                    [&](const MeshSection& section) { return glm::distance(glm::dvec3(section.origin.vec()), eye); });
  for (const MeshSection& section : missing) place(section, meshes_.meshes().at(section));
  return true;
}

void QuadStore::mark_changes(const Grid& grid) {
  if (meshed_.bounds().empty()) return;
  const Chunk air;
  const auto compare = [&](ChunkCoord at, const Chunk* before, const Chunk* after) {
    if (before == after) return;
    changed_slots(before ? *before : air, after ? *after : air).for_each([&](int slot) {
      meshes_.mark(voxels_of(regrid<3>(at) + offset_of(slot)));
    });
  };
  for (const ChunkCoord at : grid.resident()) compare(at, meshed_.find(at).chunk, grid.find(at).chunk);
  for (const ChunkCoord at : meshed_.resident()) {
    if (!grid.find(at).chunk) compare(at, meshed_.find(at).chunk, nullptr);
  }
}

void QuadStore::place(const MeshSection& section, const SectionMesh& mesh) {
  constexpr std::size_t quad_words = sizeof(Quad) / 4;
  std::optional<Pages> pages = heap_->take((mesh.opaque.size() + mesh.transparent.size()) * quad_words);
  if (!pages) return;
  pages->write(0, std::as_bytes(std::span(mesh.opaque)));
  pages->write(static_cast<std::uint32_t>(mesh.opaque.size() * quad_words), std::as_bytes(std::span(mesh.transparent)));
  const auto billboards = static_cast<std::uint32_t>(std::ranges::count_if(mesh.opaque, &Quad::billboard));
  placed_[section] = {*std::move(pages),
                      {static_cast<std::uint32_t>(mesh.opaque.size()) - billboards, billboards,
                       static_cast<std::uint32_t>(mesh.transparent.size())}};
}

}  // namespace brickyard::preview
