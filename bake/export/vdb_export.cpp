#include "bake/export/census.hpp"
#include "bake/volume/look_brick.hpp"
#include "bake/volume/vdb_program.hpp"
#include "formats/io/hash.hpp"
#include "formats/io/sink.hpp"

namespace brickyard {
namespace {

Bytes request_for(const Grid& grid, const Catalog& catalog) {
  ByteWriter request;
  request.put(catalog.voxel_size);
  request.put(static_cast<int>(catalog.materials.all().size()));
  for (const Material& material : catalog.materials.all()) request.text(material.name);
  LookBrick brick;
  for (const ChunkCoord at : grid.resident()) {
    const Chunk& chunk = *grid.find(at).chunk;
    chunk.filled().for_each([&](int slot) {
      const CellMap<Look>& looks = chunk.brick(slot).looks();
      brick.at = regrid<3>(at) + offset_of(slot);
      brick.cells = chunk.occupancy(slot);
      brick.only = looks.keys.uniform() ? std::optional(looks[0]) : std::nullopt;
      if (!brick.only) brick.cells.for_each([&](int cell) { brick.looks[cell] = looks[cell]; });
      brick.write(request);
    });
  }
  LookBrick::end_list(request);
  return request.take();
}

/// OpenVDB draws the UUID in a file's header at random. One made from the content gives the same bytes every time.
void settle_uuid(Bytes& file) {
  constexpr std::size_t offset = 21, length = 36;
  if (file.size() < offset + length) return;
  const std::string digits = hash_text(hash_of(std::span(file).subspan(offset + length)));
  for (std::size_t i = 0; i < length; ++i) {
    if (file[offset + i] != '-') file[offset + i] = digits[i % digits.size()];
  }
}

}  // namespace

Result<ExportedVoxels> export_vdb(const Grid& grid, const Catalog& catalog, const std::filesystem::path& path) {
  BY_TRY(const auto file, AtomicFile::create(path));
  Result<Bytes> content = run_vdb_program(VdbJob::write, request_for(grid, catalog));
  if (!content) return fail(content.error().in(path.string()));
  settle_uuid(*content);
  BY_CHECK(file->write(*content));
  BY_CHECK(file->commit());
  ExportedVoxels report = GridCensus(grid).report(catalog, ".vdb");
  report.bytes = content->size();
  return report;
}

}  // namespace brickyard
