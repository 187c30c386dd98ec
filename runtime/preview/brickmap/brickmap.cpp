#include "runtime/preview/brickmap/brickmap.hpp"

#include "runtime/preview/brickmap/detail_plan.hpp"

namespace brickyard::preview {
namespace {

/// The finest detail at which a chunk stays once it is no longer resident.
constexpr int remembered_detail = 2;

/// A chunk's bricks take about as much on the GPU as they do here.
std::size_t estimate_words(const Chunk& chunk) { return table_words(0) + (chunk.memory_bytes() - sizeof chunk) / 4; }

}  // namespace

void Brickmap::update(const Grid& grid, const MaterialTable& materials, glm::dvec3 viewer, std::size_t words) {
  const VoxelCoord place_of_viewer = VoxelCoord::of(glm::floor(viewer));
  if (!sectors_.cover(*heap_, grid.bounds(), place_of_viewer)) {
    entries_.clear();
    sectors_ = {};
    std::ignore = sectors_.cover(*heap_, grid.bounds(), place_of_viewer);  // If not even now, it covers nothing.
  }
  follow(grid, materials);
  for (const Change& change : plan(viewer, words)) place(change.at, entries_.at(change.at), change.detail, materials);
  sectors_.commit();
}

/// An edit costs a visit to each entry, so this reads no chunk that is still the same.
void Brickmap::follow(const Grid& grid, const MaterialTable& materials) {
  std::size_t still_resident = 0;
  for (auto next = entries_.begin(); next != entries_.end();) {
    auto& [at, entry] = *next;
    const ChunkView view = sectors_.covers(at) ? grid.find(at) : ChunkView{};
    const bool stays = view.chunk && (view.chunk == entry.source.get() || !view.chunk->empty());
    if (stays) {
      take_source(grid, at, *view.chunk, entry);
      ++still_resident;
    } else {
      const bool remembered = view.presence == Presence::not_resident && entry.record;
      if (remembered && entry.source) place(at, entry, std::max(entry.record->detail(), remembered_detail), materials);
      if (!remembered) take_out(at, entry);
      entry.source = entry.shown = nullptr;
    }
    next = stays || entry.record ? std::next(next) : entries_.erase(next);
  }
  const std::vector<ChunkCoord> resident = grid.resident();
  if (resident.size() == still_resident) return;
  for (const ChunkCoord at : resident) {
    if (entries_.contains(at) || !sectors_.covers(at)) continue;
    if (const Chunk& chunk = *grid.find(at).chunk; !chunk.empty()) take_source(grid, at, chunk, entries_[at]);
  }
}

void Brickmap::take_source(const Grid& grid, ChunkCoord at, const Chunk& chunk, Entry& entry) {
  if (entry.source.get() == &chunk) return;
  entry.source = grid.share(at);
  entry.exact_words = estimate_words(chunk);
}

/// Frees the room of all that must shrink or go, and lists what must be written, nearest first.
std::vector<Brickmap::Change> Brickmap::plan(glm::dvec3 viewer, std::size_t words) {
  std::vector<Claim> claims;
  claims.reserve(entries_.size());
  for (const auto& [at, entry] : entries_) {
    claims.push_back(
        {distance_to(voxels_of(at), viewer), entry.source ? entry.exact_words : table_words(remembered_detail)});
  }
  const DetailPlan details = DetailPlan::within(words, claims);
  complete_ = std::isinf(details.reach) && !sectors_.partial();

  std::vector<Change> changes;
  auto claim = claims.begin();
  for (auto& [at, entry] : entries_) {
    const double distance = claim++->distance;
    const std::optional<int> detail = details.detail_at(distance);
    if (!detail || (entry.source && entry.record && entry.record->detail() != *detail)) take_out(at, entry);
    if (detail && entry.source && (!entry.record || entry.shown != entry.source)) {
      changes.push_back({distance, at, *detail});
    }
  }
  std::ranges::sort(changes, {}, [](const Change& change) { return std::pair(change.distance, change.at); });
  return changes;
}

void Brickmap::place(ChunkCoord at, Entry& entry, int detail, const MaterialTable& materials) {
  const Chunk& chunk = *entry.source;
  const std::shared_ptr<const Chunk> before = std::exchange(entry.shown, entry.source);
  if (detail == 0 && before && entry.record &&
      entry.record->patch(*heap_, chunk, changed_slots(*before, chunk), materials)) {
    return;
  }
  entry.record.reset();
  for (; detail <= coarsest_detail && !entry.record; ++detail) {
    entry.record = ChunkRecord::place(*heap_, chunk, detail, materials);
  }
  if (!entry.record || !sectors_.set(*heap_, at, entry.record->word())) take_out(at, entry);
}

void Brickmap::take_out(ChunkCoord at, Entry& entry) {
  entry.record.reset();
  entry.shown = nullptr;
  sectors_.clear(at);
}

std::size_t Brickmap::exact_chunks() const {
  return std::ranges::count_if(
      entries_, [](const auto& pair) { return pair.second.record && pair.second.record->detail() == 0; });
}

std::size_t Brickmap::chunks() const {
  return std::ranges::count_if(entries_, [](const auto& pair) { return pair.second.record.has_value(); });
}

}  // namespace brickyard::preview
