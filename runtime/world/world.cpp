#include "runtime/world/world.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>

namespace brickyard {
namespace {

constexpr std::ptrdiff_t batch_commands = 256;
constexpr int chunks_per_paging = 8;

template <class Cell>
void sort_and_thin(std::vector<Cell>& cells) {
  std::ranges::sort(cells);
  cells.erase(std::unique(cells.begin(), cells.end()), cells.end());
}

/// Leaves the last update of each chunk. They are in falling order, in which a grid loses chunks fastest.
void thin_updates(std::vector<ChunkUpdate>& updates) {
  std::ranges::stable_sort(updates, std::greater(), &ChunkUpdate::at);
  std::vector<ChunkUpdate> last;
  for (ChunkUpdate& update : updates) {
    if (!last.empty() && last.back().at == update.at) {
      update.created = update.created || last.back().created;
      last.pop_back();
    }
    last.push_back(std::move(update));
  }
  updates = std::move(last);
}

}  // namespace

World::World(WorldState state, const WorldSettings& settings)
    : settings_(settings),
      state_(std::make_shared<WorldState>(std::move(state))),
      rules_(std::make_shared<Rules>(catalog())),
      streamer_(ledger(), settings.tasks, settings.resident_budget) {}

MemoryUse World::memory() const {
  MemoryUse use{streamer_.resident_chunks(), streamer_.resident_bytes(), streamer_.index_bytes(),
                state_->ledger.pager()->held_bytes()};
  for (const auto& debris : state_->debris) use.debris_bytes += debris->memory_bytes;
  return use;
}

bool World::must_page() const {
  const Pager& pager = *state_->ledger.pager();
  return pager.held_bytes() > settings_.changed_budget && pager.has_candidates();
}

bool World::busy() const { return changing() || streamer_.busy() || paging_.in_flight() || must_page(); }

Result<> World::set_viewers(std::vector<Viewer> viewers) {
  for (const Viewer& viewer : viewers) {
    if (!std::isfinite(glm::length(viewer.position) + viewer.radius) || viewer.radius < 0) {
      return bad_input("a viewer needs a finite position, and a finite radius that is not negative");
    }
  }
  streamer_.set_viewers(std::move(viewers));
  return {};
}

Result<CommandId> World::submit(Command command) {
  BY_CHECK(validate(command, catalog()));
  queue_.push_back(std::move(command));
  return CommandId{state_->commands + queue_.size() - 1};
}

void World::amend(WorldState state, Effects effects) {
  thin_updates(effects.updates);
  sort_and_thin(effects.dirty);
  batch_ = {nullptr, [&] { return Batch{std::make_shared<WorldState>(std::move(state)), std::move(effects)}; }};
}

World::Batch World::run_batch(const Rules& rules, WorldState state, std::span<const Command> commands, Duration time) {
  const Deadline deadline(time);
  Effects effects;
  for (const Command& command : commands) {
    rules.apply(command, state, effects);
    if (deadline.passed()) break;
  }
  thin_updates(effects.updates);
  sort_and_thin(effects.dirty);
  return {std::make_shared<WorldState>(std::move(state)), std::move(effects)};
}

void World::take_in(Batch batch) {
  Effects& effects = batch.effects;
  state_ = std::move(batch.state);
  queue_.erase(queue_.begin(), queue_.begin() + std::ssize(effects.outcomes));
  streamer_.follow(ledger(), effects.updates, events_);
  std::ranges::move(effects.outcomes, std::back_inserter(events_.outcomes));
  if (!events_.dirty.empty()) {
    effects.dirty.insert(effects.dirty.end(), events_.dirty.begin(), events_.dirty.end());
    sort_and_thin(effects.dirty);
  }
  events_.dirty = std::move(effects.dirty);
}

void World::complete(const Deadline& deadline) {
  if (batch_.ready()) take_in(batch_.take());
  if (paging_.ready()) {
    if (Result<> paged = paging_.take(); !paged) events_.errors.push_back(std::move(paged).error());
  }
  streamer_.complete(deadline, events_);
}

void World::schedule(Duration batch_time) {
  if (!batch_.in_flight() && !queue_.empty()) {
    std::vector<Command> commands(queue_.begin(), queue_.begin() + std::min(std::ssize(queue_), batch_commands));
    batch_ = {settings_.tasks, [rules = rules_, state = state_, commands = std::move(commands), batch_time] {
                return run_batch(*rules, *state, commands, batch_time);
              }};
  }
  streamer_.schedule();
  if (!paging_.in_flight() && must_page()) {
    paging_ = {settings_.tasks, [pager = state_->ledger.pager(), budget = settings_.changed_budget]() -> Result<> {
                 for (int paged = 0; paged < chunks_per_paging && pager->held_bytes() > budget; ++paged) {
                   BY_CHECK(pager->page_out_oldest());
                 }
                 return {};
               }};
  }
}

const Events& World::close_frame() {
  sort_and_thin(events_.loaded);
  sort_and_thin(events_.dropped);
  sort_and_thin(events_.listed);
  // A chunk may come and go within a frame; it is listed as what it did last.
  std::erase_if(events_.loaded, [&](ChunkCoord at) { return !grid().find(at).chunk; });
  std::erase_if(events_.dropped, [&](ChunkCoord at) { return grid().find(at).chunk; });
  return events_;
}

const Events& World::update(Duration budget) {
  const Deadline deadline(budget);
  events_ = {};
  if (settings_.tasks) {
    complete(deadline);
    schedule(settings_.batch_time);
    return close_frame();
  }
  do {
    schedule(deadline.left());
    complete(deadline);
  } while (busy() && !deadline.passed());
  return close_frame();
}

const Events& World::finish() {
  const Deadline never(Duration::max());
  events_ = {};
  while (busy()) {
    schedule(settings_.batch_time);
    batch_.wait();
    paging_.wait();
    streamer_.wait();
    complete(never);
  }
  return close_frame();
}

}  // namespace brickyard
