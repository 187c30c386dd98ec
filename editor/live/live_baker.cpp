#include "editor/live/live_baker.hpp"

#include <thread>

#include "editor/live/live_chunks.hpp"
#include "editor/live/sketch.hpp"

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

ShownLevel level_to_show(const BakeRequest& request) {
  return {request.outline, request.path,
          request.hidden.empty() ? Ids() : request.outline->with_followers(request.hidden)};
}

void leave_out_hidden(const ShownLevel& level, Scene& scene) {
  const auto is_hidden = [&](std::uint32_t entry) { return level.hidden.contains(level.outline->id_of(entry)); };
  std::erase_if(scene.placements, [&](const Placement& placement) { return is_hidden(placement.entry); });
  for (std::size_t i = scene.light_entries.size(); i-- > 0;) {
    if (is_hidden(scene.light_entries[i]))
      scene.catalog.lights.erase(scene.catalog.lights.begin() + static_cast<std::ptrdiff_t>(i));
  }
  std::erase_if(scene.light_entries, is_hidden);
  scene.fitting_wishes.clear();  // They count lights, and only the findings of the whole level need them.
}

}  // namespace

struct LiveBaker::State {
  Result<> replan(const BakeRequest& request);

  SceneLoader loader;
  MeshBounds mesh_bounds;
  BakedLevel baked;
  std::uint64_t catalog_revision = 0;
  LiveChunks shown;
  ShownLevel shown_level;   // The one that its scene was made of.
  bool can_review = false;  // That scene is the whole unfolding of the last request.
  // While anything is hidden, the findings come from a second bake, of the whole level.
  std::shared_ptr<const Scene> whole_scene;
  std::optional<LiveChunks> whole;
};

Result<> LiveBaker::State::replan(const BakeRequest& request) {
  const auto level = std::make_shared<UnfoldedLevel>(UnfoldedLevel{request.outline});
  ShownLevel wanted = level_to_show(request);
  BY_TRY(level->scene, loader.load(request.outline->shared_level(), request.path));
  if (request.hidden.empty()) {
    whole_scene.reset();
    whole.reset();
  } else {
    whole_scene = std::make_shared<Scene>(level->scene);
    level->whole = false;
    leave_out_hidden(wanted, level->scene);
  }
  Result<> outcome = shown.follow({level, &level->scene}, request.viewer);
  if (shown.scene() == &level->scene) {
    measure(*level, mesh_bounds);
    if (level->scene.catalog != baked.catalog()) ++catalog_revision;
    baked.unfolded = level;
    shown_level = std::move(wanted);
  }
  return outcome;
}

LiveBaker::LiveBaker() : state_(std::make_unique<State>()) {}
LiveBaker::~LiveBaker() = default;

void LiveBaker::start(const BakeRequest& request) {
  const Result<> outcome = state_->replan(request);
  state_->can_review = outcome.has_value();
  if (outcome) return;
  const Finding refusal{"refused", Severity::error, outcome.error().message};
  state_->baked.findings = std::make_shared<std::vector<Finding>>(1, refusal);
}

bool LiveBaker::sketch(const BakeRequest& request) {
  State& state = *state_;
  if (!state.shown.scene()) return false;
  ShownLevel wanted = level_to_show(request);
  std::optional<Sketch> sketch = sketch_edit(state.shown_level, *state.shown.scene(), wanted, state.loader);
  if (!sketch) return false;
  const auto scene = std::make_shared<const Scene>(std::move(sketch->scene));
  const Result<> outcome = state.shown.follow(scene, request.viewer, std::move(sketch->origins));
  if (state.shown.scene() == scene.get()) state.shown_level = std::move(wanted);
  state.can_review = false;
  return outcome.has_value();
}

std::size_t LiveBaker::bake(std::size_t most) { return state_->shown.bake(most); }

std::size_t LiveBaker::chunks_waiting() const { return state_->shown.waiting(); }

void LiveBaker::review(const std::function<bool()>& is_wanted) {
  State& state = *state_;
  if (!state.can_review || chunks_waiting() != 0) return;
  if (state.whole_scene && !state.whole) state.whole.emplace();
  const bool has_whole = state.whole && state.whole->follow(state.whole_scene, glm::dvec3(0));
  while (has_whole && state.whole->bake(batch()) != 0) {
    if (is_wanted && !is_wanted()) return;
  }
  state.baked.findings = std::make_shared<std::vector<Finding>>(
      has_whole ? state.whole->findings(false) : state.shown.findings(state.whole_scene != nullptr));
}

std::size_t LiveBaker::batch() { return std::size_t{4} * std::max(1U, std::thread::hardware_concurrency()); }

bool LiveBaker::sources_changed() { return state_->loader.sources().refresh(); }

std::shared_ptr<const BakedLevel> LiveBaker::snapshot() const {
  auto baked = std::make_shared<BakedLevel>(state_->baked);
  baked->grid = state_->shown.grid();
  baked->totals = state_->shown.totals();
  baked->revision = state_->shown.revision() + state_->catalog_revision;
  baked->chunks_waiting = chunks_waiting();
  return baked;
}

}  // namespace brickyard::editor
