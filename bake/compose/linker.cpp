#include "bake/compose/linker.hpp"

#include <climits>

#include <tbb/parallel_for.h>

#include "bake/lint/findings.hpp"
#include "bake/lint/fittings.hpp"

namespace brickyard {
namespace {

/// For each floating piece.
std::vector<int> lowest_layers(const FloatingPieces& floating, std::span<const ChunkEntry> entries) {
  std::vector<int> layers(floating.pieces.size(), INT_MAX);
  for (const FloatingPart& part : floating.parts) {
    const ChunkEntry& entry = entries[part.entry];
    layers[part.whole] = std::min(layers[part.whole], entry.support.pieces[part.piece].seed.in(entry.at).y);
  }
  return layers;
}

}  // namespace

Result<> Linker::add(FinishedChunk chunk) {
  BY_TRY(const Blob blob, spool_.put(chunk.packed.frame));
  entries_.push_back({chunk.at, blob, chunk.packed.content, std::move(chunk.support)});
  totals_.push_back(chunk.totals);
  return {};
}

Result<PackedChunk> Linker::packed(const ChunkEntry& entry) {
  BY_TRY(Bytes frame, spool_.get(entry.blob));
  return PackedChunk{std::move(frame), entry.content};
}

Result<> Linker::rewrite(ChunkEntry& entry, const MaterialTable& materials, const std::function<void(Chunk&)>& change) {
  BY_TRY(const PackedChunk before, packed(entry));
  BY_TRY(Chunk chunk, unpack_chunk(before, materials));
  change(chunk);
  totals_[&entry - entries_.data()] = chunk.totals(entry.at);
  if (chunk.empty()) return {};
  const PackedChunk after = pack_chunk(chunk, materials);
  entry.content = after.content;
  BY_TRY(entry.blob, spool_.put(after.frame));
  return {};
}

/// Plants may stand in the chunks above one whose top layer has lost these voxels.
Result<> Linker::uproot_above(ChunkCoord at, FaceBits gone, const MaterialTable& materials) {
  while (gone != FaceBits{} && has_soft_materials(materials)) {
    at = at + normal_of(Face::pos_y);
    ChunkEntry* above = find_at(entries_, at, stored_before);
    if (!above || totals_[above - entries_.data()].voxels == above->voxels()) break;
    BY_CHECK(rewrite(*above, materials,
                     [&](Chunk& chunk) { gone = remove_floating(chunk, materials, above->support, gone); }));
  }
  return {};
}

/// Only the chunks that hold a floating piece, or its plants, change.
Result<> Linker::apply_policy(const FloatingPieces& floating, const Scene& scene) {
  const MaterialTable& materials = scene.catalog.materials;
  const std::vector<int> lowest = lowest_layers(floating, entries_);
  const std::vector<std::span<const FloatingPart>> chunks = floating.parts_by_chunk();
  std::vector<Result<>> outcomes(chunks.size());
  std::vector<FaceBits> gone(chunks.size());
  tbb::parallel_for(std::size_t{0}, chunks.size(), [&](std::size_t i) {
    ChunkEntry& entry = entries_[chunks[i].front().entry];
    outcomes[i] = rewrite(entry, materials, [&](Chunk& chunk) {
      if (scene.checks.floating == FloatingPolicy::remove)
        return void(gone[i] = remove_floating(chunk, materials, entry.support, {}));
      std::vector<std::optional<int>> layers(entry.support.pieces.size());
      for (const FloatingPart& part : chunks[i]) layers[part.piece] = lowest[part.whole] - first_voxel(entry.at).y;
      anchor_floating(chunk, materials, entry.support, layers);
    });
  });
  for (const Result<>& outcome : outcomes) BY_CHECK(outcome);
  for (std::size_t i = 0; i < chunks.size(); ++i)
    BY_CHECK(uproot_above(entries_[chunks[i].front().entry].at, gone[i], materials));
  std::vector<ChunkEntry> left;
  for (std::size_t i = 0; i < entries_.size(); ++i) {
    if (totals_[i].voxels != 0) left.push_back(std::move(entries_[i]));
  }
  entries_ = std::move(left);
  std::erase(totals_, Totals{});
  return {};
}

Result<WrittenPackage> Linker::write(const Catalog& catalog, Sink& sink) {
  BY_TRY(PackageWriter writer, PackageWriter::begin(sink));
  for (std::size_t i = 0; i < entries_.size(); ++i) {
    BY_TRY(PackedChunk chunk, packed(entries_[i]));
    BY_CHECK(writer.add({entries_[i].at, std::move(chunk), totals_[i], std::move(entries_[i].support)}));
  }
  return writer.finish(catalog);
}

Result<LinkReport> Linker::finish(const Plan& plan, std::function<bool(std::size_t step)> has_effect, Sink& sink) {
  const Scene& scene = *plan.scene;
  const auto read = [&](const ChunkEntry& entry) -> Result<std::shared_ptr<const Chunk>> {
    BY_TRY(const PackedChunk frame, packed(entry));
    BY_TRY(Chunk chunk, unpack_chunk(frame, scene.catalog.materials));
    return std::make_shared<const Chunk>(std::move(chunk));
  };
  const FloatingPieces floating = FloatingPieces::of(entries_);
  Evidence evidence{plan, {entries_, read}, floating, {}, std::move(has_effect)};
  for (const Totals& totals : totals_) evidence.totals += totals;
  LinkReport report{.floating_pieces = floating.pieces.size(), .floating_voxels = floating.voxels()};
  BY_TRY(report.findings, list_findings(evidence));
  Catalog catalog = scene.catalog;
  BY_TRY(catalog.fittings, find_fittings(evidence));

  if (scene.checks.floating != FloatingPolicy::keep) BY_CHECK(apply_policy(floating, scene));
  BY_TRY(report.costs, measure_peak_costs({entries_, read}, scene.catalog, scene.budgets, CostScope::budgeted));
  BY_TRY(report.package, write(catalog, sink));

  const std::uint64_t voxels = report.package.info.totals.voxels;
  report.costs.insert(report.costs.begin(), {{"package_bytes", report.package.bytes, scene.budgets.package_bytes},
                                             {"voxels", voxels, scene.budgets.voxels}});
  add_budget_findings(report.costs, scene, report.findings);
  if (voxels == 0) report.findings.push_back({.rule = "empty", .message = "no voxel is left, so the package is empty"});
  report.waived = judge(report.findings, scene.checks);
  return report;
}

}  // namespace brickyard
