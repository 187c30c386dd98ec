#include "editor/live/live_baker.hpp"

#include <unordered_set>

#include <fmt/core.h>
#include <tbb/enumerable_thread_specific.h>
#include <tbb/parallel_for.h>

#include "bake/compose/chunk_baker.hpp"
#include "bake/compose/findings.hpp"
#include "bake/compose/lost_paint.hpp"
#include "bake/scene/load.hpp"

namespace brickyard::editor {
namespace {

/// The bounds of meshes, which are held so that no other takes their addresses.
using MeshBounds = std::unordered_map<std::shared_ptr<const Mesh>, Bounds>;

void measure(UnfoldedLevel& level, MeshBounds& known) {
  MeshBounds used;
  level.own_bounds.resize(level.outline->entries().size());
  for (const Placement& placement : level.scene.placements) {
    const auto [mesh, is_new] = used.try_emplace(placement.mesh);
    if (is_new) mesh->second = known.contains(placement.mesh) ? known[placement.mesh] : bounds_of(*placement.mesh);
    const glm::dmat4 to_own = glm::inverse(level.outline->entries()[placement.entry].space) * placement.transform;
    level.own_bounds[placement.entry].include(mesh->second, to_own);
    level.placed.emplace_back().include(mesh->second, placement.transform);
  }
  known = std::move(used);
}

}  // namespace

struct LiveBaker::State {
  struct ChunkRecord {
    Hash recipe = 0;
    Totals totals;
    ChunkSupport support;
    std::vector<std::uint64_t> shown_paint;  ///< The serials of placements.
  };

  Result<> replan(const BakeRequest& request);
  void list_waiting(glm::dvec3 viewer);
  [[nodiscard]] Totals totals() const;

  SceneLoader loader;
  MeshBounds mesh_bounds;
  BakedLevel baked;
  Plan plan;
  std::unordered_map<ChunkCoord, ChunkRecord> records;
  std::vector<const Plan::Job*> waiting;  // The nearest is last.
  bool failed = false, hides = false;
  tbb::enumerable_thread_specific<std::unique_ptr<ChunkBaker>> bakers{[] { return std::make_unique<ChunkBaker>(); }};
};

Result<> LiveBaker::State::replan(const BakeRequest& request) {
  const auto level = std::make_shared<UnfoldedLevel>(UnfoldedLevel{request.outline});
  BY_TRY(level->scene, loader.load(request.outline->shared_level(), request.path));
  const Ids hidden = request.outline->with_followers(request.hidden);
  std::erase_if(level->scene.placements, [&](const Placement& placement) {
    return hidden.contains(request.outline->entries()[placement.entry].object->id);
  });
  BY_CHECK(update_plan(plan, level->scene));
  measure(*level, mesh_bounds);
  // Chunks that are out of date go on showing, unless they could not be drawn with the new catalog.
  const Catalog& catalog = level->scene.catalog;
  const bool fits = plan.jobs.size() <= chunks_limit;
  if (!fits || catalog.voxel_size != baked.voxel_size() ||
      catalog.materials.all().size() < baked.catalog().materials.all().size()) {
    baked.grid = {};
    records.clear();
    waiting.clear();
    ++baked.revision;
  }
  if (catalog != baked.catalog()) ++baked.revision;
  baked.unfolded = level;
  hides = !hidden.empty();
  if (fits) return {};
  return bad_input(
      fmt::format("the level has {} chunks, past the editor's limit of {}; hide some of it, or use larger voxels",
                  plan.jobs.size(), chunks_limit));
}

void LiveBaker::State::list_waiting(glm::dvec3 viewer) {
  std::unordered_map<ChunkCoord, ChunkRecord> kept(plan.jobs.size());
  waiting.clear();
  for (const Plan::Job& job : plan.jobs) {
    auto record = records.extract(job.chunk);
    if (!record || record.mapped().recipe != plan.recipe_of(job)) waiting.push_back(&job);
    kept.insert(std::move(record));
  }
  for (const auto& [at, record] : records) baked.grid.erase(at);
  if (!records.empty()) ++baked.revision;
  records = std::move(kept);
  const glm::dvec3 from = viewer / (baked.voxel_size() * chunk_edge) - 0.5;
  std::ranges::sort(waiting, std::greater(),
                    [&](const Plan::Job* job) { return glm::distance(glm::dvec3(job->chunk.vec()), from); });
}

Totals LiveBaker::State::totals() const {
  Totals sum;
  for (const auto& [at, record] : records) sum += record.totals;
  return sum;
}

LiveBaker::LiveBaker() : state_(std::make_unique<State>()) {}
LiveBaker::~LiveBaker() = default;

void LiveBaker::start(const BakeRequest& request) {
  const Result<> outcome = state_->replan(request);
  state_->failed = !outcome;
  if (outcome) return state_->list_waiting(request.viewer);
  const Finding refusal{"refused", Severity::error, outcome.error().message};
  state_->baked.findings = std::make_shared<std::vector<Finding>>(1, refusal);
}

std::size_t LiveBaker::bake(std::size_t most) {
  State& state = *state_;
  const auto jobs = std::span(state.waiting).last(std::min(most, state.waiting.size()));
  std::vector<BakedChunk> results(jobs.size());
  std::vector<Totals> totals(jobs.size());
  tbb::parallel_for(std::size_t{0}, jobs.size(), [&](std::size_t i) {
    results[i] = state.bakers.local()->bake(state.plan, *jobs[i]);
    results[i].chunk.compact();
    if (!results[i].chunk.empty()) totals[i] = results[i].chunk.totals(jobs[i]->chunk);
  });
  for (std::size_t i = 0; i < jobs.size(); ++i) {
    const ChunkCoord at = jobs[i]->chunk;
    State::ChunkRecord& record =
        state.records[at] = {state.plan.recipe_of(*jobs[i]), totals[i], std::move(results[i].support)};
    for (const std::uint32_t step : results[i].shown_paint) record.shown_paint.push_back(state.plan.serials[step]);
    if (results[i].chunk.empty()) {
      state.baked.grid.erase(at);
    } else {
      state.baked.grid.include(totals[i].bounds);
      state.baked.grid.put(at, std::make_shared<Chunk>(std::move(results[i].chunk)));
    }
  }
  if (!jobs.empty()) ++state.baked.revision;
  state.waiting.resize(state.waiting.size() - jobs.size());
  return jobs.size();
}

std::size_t LiveBaker::chunks_waiting() const { return state_->waiting.size(); }

void LiveBaker::review() {
  State& state = *state_;
  if (state.failed || !state.plan.scene || !state.waiting.empty()) return;
  std::vector<ChunkEntry> entries;
  std::unordered_set<std::uint64_t> shown;
  for (const Plan::Job& job : state.plan.jobs) {
    const State::ChunkRecord& record = state.records.at(job.chunk);
    if (record.totals.voxels != 0) entries.push_back({.at = job.chunk, .support = record.support});
    shown.insert(record.shown_paint.begin(), record.shown_paint.end());
  }
  // What stands on a hidden object, or is painted on one, only seems to have lost it.
  std::vector<Finding> findings = list_findings(state.plan, state.hides ? std::vector<FloatingPiece>() : link(entries),
                                                {.info = {.totals = state.totals()}});
  add_lost_paint(
      *state.plan.scene, [&](std::size_t step) { return state.hides || shown.contains(state.plan.serials[step]); },
      findings);
  std::erase_if(findings, [](const Finding& finding) { return finding.rule == "empty"; });
  state.baked.findings = std::make_shared<std::vector<Finding>>(std::move(findings));
}

bool LiveBaker::sources_changed() { return state_->loader.sources().refresh(); }

std::shared_ptr<const BakedLevel> LiveBaker::snapshot() const {
  auto baked = std::make_shared<BakedLevel>(state_->baked);
  baked->totals = state_->totals();
  baked->chunks_waiting = chunks_waiting();
  return baked;
}

}  // namespace brickyard::editor
