#include "editor/live/live_chunks.hpp"

#include <unordered_set>

#include <fmt/core.h>
#include <tbb/enumerable_thread_specific.h>
#include <tbb/parallel_for.h>

#include "bake/compose/chunk_baker.hpp"
#include "bake/lint/findings.hpp"

namespace brickyard::editor {

struct LiveChunks::State {
  /// An edit of more chunks than this is no drag that will come back to them.
  static constexpr std::size_t checkpoints_limit = 128;

  struct ChunkRecord {
    std::uint64_t listing = 0;  ///< The last one that had the chunk, of those in which it was stale.
    std::optional<Hash> recipe;
    Totals totals;
    ChunkSupport support;
    std::vector<std::uint64_t> effective_steps;  ///< The serials of placements.
  };

  void drop_unlisted();
  void list_waiting(glm::dvec3 viewer);
  void choose_checkpoints();
  void keep(const Plan::Job& job, BakedChunk baked, const Totals& totals);

  std::shared_ptr<const Scene> scene;
  Plan plan;
  std::uint64_t settled_serial = 0;  // Placements up to it are older than the last edit.
  Grid grid;
  std::uint64_t revision = 0, listing = 0;
  std::unordered_map<ChunkCoord, ChunkRecord> records;
  ChunkBox stale;  // All chunks outside it are up to date.
  std::unordered_map<ChunkCoord, ChunkBaker::Checkpoint> checkpoints;
  std::vector<const Plan::Job*> waiting;  // The nearest is last.
  tbb::enumerable_thread_specific<std::unique_ptr<ChunkBaker>> bakers{[] { return std::make_unique<ChunkBaker>(); }};
};

void LiveChunks::State::drop_unlisted() {
  std::erase_if(records, [&](const auto& it) {
    const bool is_gone = stale.contains(it.first) && it.second.listing != listing;
    if (is_gone) grid.erase(it.first);
    return is_gone;
  });
  ++revision;
}

void LiveChunks::State::list_waiting(glm::dvec3 viewer) {
  stale = plan.changed.united(waiting.empty() && !records.empty() ? ChunkBox() : stale);
  waiting.clear();
  ++listing;
  for (const Plan::Job& job : plan.jobs) {
    if (!stale.contains(job.chunk)) continue;
    ChunkRecord& record = records[job.chunk];
    record.listing = listing;
    if (record.recipe != plan.recipe_of(job)) waiting.push_back(&job);
  }
  if (records.size() > plan.jobs.size()) drop_unlisted();
  const glm::dvec3 from = viewer / (scene->catalog.voxel_size * chunk_edge) - 0.5;
  std::ranges::sort(waiting, std::greater(),
                    [&](const Plan::Job* job) { return glm::distance(glm::dvec3(job->chunk.vec()), from); });
}

/// A drag bakes the same chunks at each move, and only their last placements differ.
void LiveChunks::State::choose_checkpoints() {
  if (checkpoints.size() + waiting.size() > 2 * checkpoints_limit) checkpoints.clear();
  if (waiting.size() > checkpoints_limit) return;
  for (const Plan::Job* job : waiting) checkpoints.try_emplace(job->chunk);
}

void LiveChunks::State::keep(const Plan::Job& job, BakedChunk baked, const Totals& totals) {
  ChunkRecord& record = records[job.chunk] = {listing, plan.recipe_of(job), totals, std::move(baked.support)};
  for (const std::uint32_t step : baked.effective_steps) record.effective_steps.push_back(plan.serials[step]);
  if (baked.chunk.empty()) {
    grid.erase(job.chunk);
  } else {
    grid.include(totals.bounds);
    grid.put(job.chunk, std::make_shared<Chunk>(std::move(baked.chunk)));
  }
}

LiveChunks::LiveChunks() : state_(std::make_unique<State>()) {}
LiveChunks::~LiveChunks() = default;

Result<> LiveChunks::follow(std::shared_ptr<const Scene> scene, glm::dvec3 viewer, Origins known) {
  State& state = *state_;
  const std::uint64_t last_serial = state.plan.last_serial;
  BY_CHECK(update_plan(state.plan, *scene, std::move(known)));
  state.settled_serial = last_serial;
  const std::shared_ptr<const Scene> last = std::exchange(state.scene, std::move(scene));
  const Catalog& catalog = state.scene->catalog;
  const bool fits = state.plan.jobs.size() <= limit;
  // Chunks that are out of date go on showing, unless they could not be drawn with the new catalog.
  if (!fits || !last || catalog.voxel_size != last->catalog.voxel_size ||
      catalog.materials.all().size() < last->catalog.materials.all().size()) {
    state.grid = {};
    state.records.clear();
    state.waiting.clear();
    state.stale = state.plan.reach;
    ++state.revision;
  }
  if (!fits) {
    return bad_input(
        fmt::format("the level has {} chunks, past the editor's limit of {}; hide some of it, or use larger voxels",
                    state.plan.jobs.size(), limit));
  }
  state.list_waiting(viewer);
  state.choose_checkpoints();
  return {};
}

std::size_t LiveChunks::bake(std::size_t most) {
  State& state = *state_;
  const auto jobs = std::span(state.waiting).last(std::min(most, state.waiting.size()));
  std::vector<BakedChunk> results(jobs.size());
  std::vector<Totals> totals(jobs.size());
  tbb::parallel_for(std::size_t{0}, jobs.size(), [&](std::size_t i) {
    ChunkBaker& baker = *state.bakers.local();
    const auto checkpoint = state.checkpoints.find(jobs[i]->chunk);
    results[i] = checkpoint == state.checkpoints.end()
                     ? baker.bake(state.plan, *jobs[i])
                     : baker.bake_again(state.plan, *jobs[i], checkpoint->second, state.settled_serial);
    results[i].chunk.compact();
    if (!results[i].chunk.empty()) totals[i] = results[i].chunk.totals(jobs[i]->chunk);
  });
  for (std::size_t i = 0; i < jobs.size(); ++i) state.keep(*jobs[i], std::move(results[i]), totals[i]);
  if (!jobs.empty()) ++state.revision;
  state.waiting.resize(state.waiting.size() - jobs.size());
  return jobs.size();
}

const Scene* LiveChunks::scene() const { return state_->scene.get(); }
std::size_t LiveChunks::waiting() const { return state_->waiting.size(); }
const Grid& LiveChunks::grid() const { return state_->grid; }
std::uint64_t LiveChunks::revision() const { return state_->revision; }

Totals LiveChunks::totals() const {
  Totals sum;
  for (const auto& [chunk, record] : state_->records) sum += record.totals;
  return sum;
}

std::vector<Finding> LiveChunks::findings(bool is_part) const {
  const Plan& plan = state_->plan;
  std::vector<ChunkEntry> entries;
  std::unordered_set<std::uint64_t> effective;
  for (const Plan::Job& job : plan.jobs) {
    const State::ChunkRecord& record = state_->records.at(job.chunk);
    if (record.totals.voxels != 0) entries.push_back({.at = job.chunk, .support = record.support});
    effective.insert(record.effective_steps.begin(), record.effective_steps.end());
  }
  std::vector<Finding> findings = quick_findings(plan, entries, grid(), totals(), [&](std::size_t step) {
    return is_part || effective.contains(plan.serials[step]);
  });
  // Only the rules about support count voxels.
  if (is_part) std::erase_if(findings, [](const Finding& finding) { return finding.voxels.has_value(); });
  return findings;
}

}  // namespace brickyard::editor
