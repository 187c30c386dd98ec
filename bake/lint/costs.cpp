#include "bake/lint/costs.hpp"

#include <cmath>
#include <map>

#include <tbb/parallel_for.h>

#include "runtime/mesh/mesher.hpp"
#include "runtime/world/stream_plan.hpp"

namespace brickyard {
namespace {

/// Runs in parallel, and gives the error of the first that fails.
Result<> for_each_index(std::size_t count, const std::function<Result<>(std::size_t)>& work) {
  std::vector<Result<>> outcomes(count);
  tbb::parallel_for(std::size_t{0}, count, [&](std::size_t i) { outcomes[i] = work(i); });
  for (const Result<>& outcome : outcomes) BY_CHECK(outcome);
  return {};
}

PeakCost peak_of(const BakedChunks& chunks, const std::vector<std::uint64_t>& amounts) {
  if (amounts.empty()) return {};
  const auto most = std::ranges::max_element(amounts);
  return {*most, chunks.entries[most - amounts.begin()].at};
}

/// The chunks of one y and z, in order of x.
struct ChunkLine {
  int y = 0, z = 0;
  std::vector<int> xs;
  std::vector<std::size_t> entries;
  std::vector<std::uint64_t> bytes_before{0};  // One more than the chunks.
};

/// In order of z.
std::vector<ChunkLine> lines_of(const BakedChunks& chunks, const std::vector<std::uint64_t>& bytes) {
  std::map<ChunkCoord, std::size_t> order;
  for (std::size_t i = 0; i < bytes.size(); ++i) order.emplace(chunks.entries[i].at, i);
  std::vector<ChunkLine> lines;
  for (const auto& [at, entry] : order) {
    if (lines.empty() || lines.back().y != at.y || lines.back().z != at.z) lines.push_back({at.y, at.z});
    ChunkLine& line = lines.back();
    line.xs.push_back(at.x);
    line.entries.push_back(entry);
    line.bytes_before.push_back(line.bytes_before.back() + bytes[entry]);
  }
  return lines;
}

/// Adds to the sum of each chunk of `viewers` the bytes of those of `seen` whose gap to it is at most `reach` chunks.
void add_line(const ChunkLine& viewers, const ChunkLine& seen, double reach, std::vector<std::uint64_t>& sums) {
  const auto gap = [](int a, int b) { return std::max(std::abs(a - b) - 1.0, 0.0); };
  const double dy = gap(viewers.y, seen.y), dz = gap(viewers.z, seen.z), left = reach * reach - dy * dy - dz * dz;
  if (left < 0) return;
  const double along = std::sqrt(left) + 1;
  std::size_t first = 0, end = 0;
  for (std::size_t i = 0; i < viewers.xs.size(); ++i) {
    while (first < seen.xs.size() && viewers.xs[i] - seen.xs[first] > along) ++first;
    while (end < seen.xs.size() && seen.xs[end] - viewers.xs[i] <= along) ++end;
    sums[viewers.entries[i]] += seen.bytes_before[end] - seen.bytes_before[first];
  }
}

/// 8³ chunks are meshed together, with those around them.
using MeshBlock = Coord<9>;

Result<> count_quads(const BakedChunks& chunks, MeshBlock block, const MaterialTable& materials,
                     std::vector<std::uint64_t>& quads) {
  std::vector<const ChunkEntry*> near;
  chunks_in(voxels_of(block).grown(1)).for_each([&](ChunkCoord at) {
    if (const ChunkEntry* entry = chunks.find(at)) near.push_back(entry);
  });
  Grid grid;
  for (const ChunkEntry* entry : near) {
    BY_TRY(auto chunk, chunks.read(*entry));
    grid.include(voxels_of(entry->at));
    grid.put(entry->at, std::move(chunk));
  }
  Mesher mesher(materials);
  SectionMesh mesh;
  for (const ChunkEntry* entry : near) {
    if (regrid<9>(entry->at) != block) continue;
    for_each_section(entry->at, 0, [&](const MeshSection& section) {
      mesher.build(grid, section, mesh);
      quads[entry - chunks.entries.data()] += mesh.opaque.size() + mesh.transparent.size();
    });
  }
  return {};
}

Cost cost_of(std::string_view key, const PeakCost& peak, std::optional<std::uint64_t> budget) {
  if (peak.amount == 0) return {key, 0, budget};
  return {key, peak.amount, budget, first_voxel(peak.at) + glm::ivec3(chunk_edge / 2)};
}

}  // namespace

Result<PeakCost> measure_resident_bytes(const BakedChunks& chunks, double reach) {
  std::vector<std::uint64_t> bytes(chunks.entries.size()), sums(bytes.size());
  BY_CHECK(for_each_index(bytes.size(), [&](std::size_t i) {
    return chunks.read(chunks.entries[i]).map([&](const auto& chunk) { bytes[i] = chunk->memory_bytes(); });
  }));
  const std::vector<ChunkLine> lines = lines_of(chunks, bytes);
  const double chunk_reach = (reach + Interest::slack) / chunk_edge;
  tbb::parallel_for(std::size_t{0}, lines.size(), [&](std::size_t i) {
    auto seen =
        std::ranges::partition_point(lines, [&](const ChunkLine& it) { return lines[i].z - it.z > chunk_reach + 1; });
    for (; seen != lines.end() && seen->z - lines[i].z <= chunk_reach + 1; ++seen)
      add_line(lines[i], *seen, chunk_reach, sums);
  });
  return peak_of(chunks, sums);
}

Result<PeakCost> measure_chunk_quads(const BakedChunks& chunks, const MaterialTable& materials) {
  std::vector<MeshBlock> blocks;
  for (const ChunkEntry& entry : chunks.entries) blocks.push_back(regrid<9>(entry.at));
  std::ranges::sort(blocks);
  blocks.erase(std::ranges::unique(blocks).begin(), blocks.end());
  std::vector<std::uint64_t> quads(chunks.entries.size());
  BY_CHECK(
      for_each_index(blocks.size(), [&](std::size_t i) { return count_quads(chunks, blocks[i], materials, quads); }));
  return peak_of(chunks, quads);
}

Result<std::vector<Cost>> measure_peak_costs(const BakedChunks& chunks, const Catalog& catalog, const Budgets& budgets,
                                             CostScope scope) {
  std::vector<Cost> costs;
  if (budgets.resident_bytes || scope == CostScope::all) {
    BY_TRY(const PeakCost peak, measure_resident_bytes(chunks, budgets.view_distance / catalog.voxel_size));
    costs.push_back(cost_of("resident_bytes", peak, budgets.resident_bytes));
  }
  if (budgets.chunk_quads || scope == CostScope::all) {
    BY_TRY(const PeakCost peak, measure_chunk_quads(chunks, catalog.materials));
    costs.push_back(cost_of("chunk_quads", peak, budgets.chunk_quads));
  }
  return costs;
}

}  // namespace brickyard
