#include "runtime/world/streamer.hpp"

#include <algorithm>

namespace brickyard {
namespace {

constexpr std::size_t chunks_per_load = 8, loads_per_thread = 4;

std::shared_ptr<KeptChunk> version_of(const Ledger& ledger, ChunkCoord at) {
  const ChunkChange* change = ledger.change(at);
  return change ? change->voxels : nullptr;
}

}  // namespace

Streamer::Streamer(std::shared_ptr<const Ledger> ledger, Tasks* tasks, std::size_t budget)
    : ledger_(std::move(ledger)), tasks_(tasks), budget_(budget) {
  for (const RegionCoord region : ledger_->regions()) grid_.unlist(region);
  grid_.include(ledger_->bounds());
}

std::size_t Streamer::index_bytes() const {
  std::size_t bytes = grid_.table_bytes() + sizes_.table_bytes();
  for (const auto& [at, page] : regions_) bytes += page && *page ? (*page)->memory_bytes() : 0;
  return bytes;
}

bool Streamer::busy() const {
  return !spent_.empty() || outdated_ || planning_.in_flight() || has_chores() || !loads_.empty() ||
         next_ < plan_.missing.size();
}

void Streamer::set_viewers(std::vector<Viewer> viewers) {
  const double slack = Interest::slack * ledger_->package().catalog().voxel_size;
  const auto served = [&](const Viewer& now, const Viewer& planned) {
    return glm::distance(now.position, planned.position) + std::abs(now.radius - planned.radius) <= slack;
  };
  outdated_ = outdated_ || !std::ranges::equal(viewers, planned_for_, served);
  viewers_ = std::move(viewers);
}

PinId Streamer::pin(const VoxelBox& box) {
  outdated_ = true;
  return pins_.emplace(PinId{pins_made_++}, box).first->first;
}

void Streamer::unpin(PinId pin) { outdated_ = pins_.erase(pin) != 0 || outdated_; }

bool Streamer::listed(RegionCoord at) const {
  const auto found = regions_.find(at);
  return found != regions_.end() && found->second.has_value();
}

void Streamer::put(ChunkCoord at, std::shared_ptr<const Chunk> chunk, std::size_t bytes) {
  forget(at);
  grid_.put(at, std::move(chunk));
  sizes_.add(at, bytes);
}

/// Makes a chunk not resident, and tells whether it was.
bool Streamer::forget(ChunkCoord at) {
  if (!sizes_.remove(at)) return false;
  spent_.push_back(grid_.take(at));
  return true;
}

void Streamer::drop(ChunkCoord at, Events& events) {
  if (forget(at)) events.dropped.push_back(at);
}

void Streamer::follow(const ChunkUpdate& update, Events& events) {
  if (const RegionCoord region = region_of(update.at); !listed(region)) {
    if (!grid_.has_region(region)) grid_.unlist(region);
  } else if (!update.chunk) {
    forget(update.at);
    grid_.erase(update.at);
  } else if (const Presence before = grid_.find(update.at).presence; before != Presence::not_resident) {
    put(update.at, update.chunk, update.bytes);
    if (before == Presence::air) events.loaded.push_back(update.at);
  }
}

void Streamer::follow(std::shared_ptr<const Ledger> ledger, std::span<const ChunkUpdate> updates, Events& events) {
  spent_.push_back(std::exchange(ledger_, std::move(ledger)));
  grid_.include(ledger_->bounds());
  for (const ChunkUpdate& update : updates) follow(update, events);
  outdated_ = outdated_ || std::ranges::any_of(updates, &ChunkUpdate::created);
  keep_to_budget(events);
}

void Streamer::keep_to_budget(Events& events) {
  for (; sizes_.bytes() > budget_ && plan_.order.size() > plan_.pinned_end; plan_.order.pop_back()) {
    drop(plan_.order.back(), events);
    outdated_ = outdated_ || planning_.in_flight();  // That plan takes the chunk for resident.
  }
  plan_.missing.erase(std::ranges::lower_bound(plan_.missing, plan_.order.size()), plan_.missing.end());
}

void Streamer::adopt(StreamPlan plan) {
  spent_.push_back(std::make_shared<StreamPlan>(std::exchange(plan_, std::move(plan))));
  next_ = 0;
  for (const auto& [at, page] : regions_) {
    if (plan_.regions.erase(at) == 0) leaving_.push_back(at);
  }
}

void Streamer::do_chore(Events& events) {
  if (!plan_.unwanted.empty()) {
    drop(plan_.unwanted.back(), events);
    plan_.unwanted.pop_back();
  } else if (!leaving_.empty()) {
    const RegionCoord at = leaving_.back();
    leaving_.pop_back();
    for (const ChunkChange& change : ledger_->changes(at)) drop(change.at, events);  // Those made since the plan.
    grid_.unlist(at);
    spent_.push_back(regions_.extract(at).mapped().value_or(nullptr));
  } else {
    const auto& [at, page] = *regions_.insert(plan_.regions.extract(plan_.regions.begin())).position;
    if (!page) return events.errors.push_back(page.error());
    grid_.list(at, ledger_->chunks(at, page->get()));
    events.listed.push_back(at);
  }
}

void Streamer::install(Loaded& loaded, Events& events) {
  if (loaded.place >= plan_.order.size() || grid_.find(loaded.at).presence != Presence::not_resident) return;
  if (loaded.version != version_of(*ledger_, loaded.at)) {
    outdated_ = true;
  } else if (loaded.chunk) {
    put(loaded.at, *std::move(loaded.chunk), loaded.bytes);
    events.loaded.push_back(loaded.at);
    keep_to_budget(events);
  } else {
    sizes_.add(loaded.at, 0);
    events.errors.push_back(loaded.chunk.error());
  }
}

void Streamer::complete(const Deadline& deadline, Events& events) {
  if (planning_.ready()) adopt(planning_.take());
  do {
    if (has_chores()) {
      do_chore(events);
    } else if (!loads_.empty() && loads_.front().ready()) {
      std::vector<Loaded> chunks = loads_.front().take();
      loads_.pop_front();
      for (Loaded& loaded : chunks) install(loaded, events);
    } else {
      return keep_to_budget(events);
    }
  } while (!deadline.passed());
}

std::vector<Streamer::Loaded> Streamer::read(const Ledger& ledger, std::vector<Loaded> chunks) {
  for (Loaded& loaded : chunks) {
    loaded.version = version_of(ledger, loaded.at);
    loaded.chunk = ledger.find(loaded.at).and_then(&ChunkRecord::load);
    if (loaded.chunk) loaded.bytes = (*loaded.chunk)->memory_bytes();
  }
  return chunks;
}

void Streamer::start_plan() {
  Interest interest{viewers_};
  for (const auto& [id, box] : pins_) interest.pins.push_back(box);
  planning_ = {tasks_, [ledger = ledger_, interest = std::move(interest), resident = sizes_.all()] {
                 return plan_streaming(*ledger, interest, resident);
               }};
  planned_for_ = viewers_;
  outdated_ = false;
}

void Streamer::start_load() {
  std::vector<Loaded> chunks;
  for (; next_ < plan_.missing.size() && chunks.size() < chunks_per_load; ++next_) {
    const std::size_t place = plan_.missing[next_];
    const ChunkCoord at = plan_.order[place];
    if (grid_.find(at).presence == Presence::not_resident) chunks.push_back({at, place});
  }
  if (chunks.empty()) return;
  loads_.emplace_back(tasks_, [ledger = ledger_, chunks = std::move(chunks)] { return read(*ledger, chunks); });
}

void Streamer::schedule() {
  if (tasks_ && !spent_.empty()) tasks_->run([spent = std::move(spent_)] {});
  spent_.clear();
  if (planning_.in_flight() || has_chores()) return;
  // Each plan gets a round of loads, or a viewer that never rests would get none.
  if (outdated_ && (next_ > 0 || plan_.missing.empty())) {
    if (loads_.empty()) start_plan();
    return;
  }
  const std::size_t most = tasks_ ? loads_per_thread * std::max(tasks_->width(), 1) : 1;
  while (loads_.size() < most && next_ < plan_.missing.size()) start_load();
}

void Streamer::wait() const {
  planning_.wait();
  if (!loads_.empty()) loads_.front().wait();
}

}  // namespace brickyard
