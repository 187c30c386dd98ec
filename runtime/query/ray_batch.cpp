#include <algorithm>
#include <new>
#include <type_traits>
#include <utility>

#include "runtime/query/ray.hpp"

#if defined(__x86_64__)
#include "runtime/query/four_rays.hpp"
#endif

namespace brickyard {

#if defined(__x86_64__)
namespace {

constexpr std::size_t most_flights = 64;

/// A ray on its way.
struct Flight : MaskSearch {
  Crossings crossings;
  ChunkWalk walk;
  const Chunk* chunk;
  std::size_t number;
  int slot;
};

class Queue {
 public:
  /// The condition costs no branch.
  void add(Flight* flight, bool condition = true) {
    flights_[size_] = flight;
    size_ += condition;
  }
  [[nodiscard]] std::size_t size() const { return size_; }
  Flight* take_one() { return flights_[--size_]; }
  /// They last until more are added.
  std::span<Flight* const> take_all() { return std::span(flights_).first(std::exchange(size_, 0)); }

 private:
  std::array<Flight*, most_flights + 1> flights_;
  std::size_t size_ = 0;
};

/// Keeps many rays in flight, and does one stage of all before the next stage of any. So what a ray needs from
/// memory arrives while the others are served, and rays at the same stage can share vector instructions.
/// `Answer` is a RayHit for the closest hit, or a RayOutcome for any.
template <class Answer>
class Batch {
 public:
  Batch(const Grid& grid, std::span<const Ray> rays, std::span<Answer> answers)
      : grid_(grid), rays_(rays), answers_(answers) {
    for (Flight& flight : flights_) idle_.add(&flight);
  }

  [[BY_AVX2]] void run() {
    while (launched_ < rays_.size() || idle_.size() < most_flights) {
      while (launched_ < rays_.size() && idle_.size() > 0) launch(launched_++);
      for (Flight* flight : leaving_chunk_.take_all()) {
        flight->walk.advance(flight->crossings);
        enter_chunk(*flight);
      }
      search_bricks();
      search_voxels();
      for (Flight* flight : arrived_.take_all())
        stop(*flight, ChunkVoxel::of(flight->slot, flight->found).in(flight->walk.at()));
    }
  }

 private:
  static constexpr bool closest = std::is_same_v<Answer, RayHit>;

  void launch(std::size_t number) {
    answers_[number] = {};
    if (!rays_[number].usable()) return;
    Flight& flight = *idle_.take_one();
    const Crossings& crossings = flight.crossings = Crossings(rays_[number]);
    flight.walk = {grid_, crossings};
    flight.number = number;
    flight.period = crossings.period;
    flight.forward = index_of(glm::ivec3(crossings.forward(0), crossings.forward(1), crossings.forward(2)));
    enter_chunk(flight);
  }

  void enter_chunk(Flight& flight) {
    ChunkView view = flight.walk.seek(grid_, flight.crossings);
    if constexpr (!closest) {
      for (; view.presence == Presence::not_resident; view = flight.walk.seek(grid_, flight.crossings)) {
        answers_[flight.number] = RayOutcome::not_resident;
        flight.walk.advance(flight.crossings);
      }
    }
    flight.chunk = view.chunk;
    flight.time = flight.walk.cells().entered;
    if (view.chunk) {
      flight.next = flight.walk.cells().next;
      flight.end = flight.walk.leaving();
      flight.mask = &view.chunk->filled();
      among_bricks_.add(&flight);
      prefetch(view.chunk->filled());
    } else if (view.presence == Presence::air) {
      idle_.add(&flight);
    } else {
      stop(flight, flight.crossings.voxel_at(flight.time));
    }
  }

  void search_bricks() {
    const std::span<Flight* const> flights = among_bricks_.take_all();
    search<3>(flights);
    for (Flight* flight : flights) {
      among_voxels_.add(flight, flight->found >= 0);
      leaving_chunk_.add(flight, flight->found < 0);
    }
  }

  void search_voxels() {
    const std::span<Flight* const> flights = among_voxels_.take_all();
    for (Flight* flight : flights) {
      flight->slot = flight->found;
      flight->mask = &flight->chunk->occupancy(flight->slot);
      prefetch(*flight->mask);
    }
    search<0>(flights);
    for (Flight* flight : flights) {
      const bool missed = flight->found < 0, stays = flight->time < flight->end;
      flight->mask = &flight->chunk->filled();
      arrived_.add(flight, !missed);
      among_bricks_.add(flight, missed & stays);
      leaving_chunk_.add(flight, missed & !stays);
    }
  }

  template <int Shift>
  static void search(std::span<Flight* const> flights) {
    const auto at = [&](std::size_t i) { return flights[std::min(i, flights.size() - 1)]; };
    for (std::size_t i = 0; i < flights.size(); i += 4)
      FourRays::search<Shift>({at(i), at(i + 1), at(i + 2), at(i + 3)});
  }

  void stop(Flight& flight, VoxelCoord voxel) {
    if constexpr (closest) {
      // Made in place: a copy would stall on the narrow stores that it has just had.
      new (&answers_[flight.number]) RayHit(stop_at(rays_[flight.number], voxel, flight.time, flight.chunk));
    } else {
      answers_[flight.number] = RayOutcome::hit;
    }
    idle_.add(&flight);
  }

  static void prefetch(const BrickMask& mask) {
    __builtin_prefetch(&mask.words.front());
    __builtin_prefetch(&mask.words.back());
  }

  const Grid& grid_;
  std::span<const Ray> rays_;
  std::span<Answer> answers_;
  std::size_t launched_ = 0;
  std::array<Flight, most_flights> flights_;
  Queue idle_, leaving_chunk_, among_bricks_, among_voxels_, arrived_;
};

/// False if single rays would be as quick: for a few, or without AVX2.
template <class Answer>
bool run_batch(const Grid& grid, std::span<const Ray> rays, std::span<Answer> answers) {
  if (rays.size() < 8 || !has_avx2()) return false;
  Batch<Answer>(grid, rays, answers).run();
  return true;
}

}  // namespace
#endif

void cast_rays(const Grid& grid, std::span<const Ray> rays, std::span<RayHit> hits) {
#if defined(__x86_64__)
  if (run_batch(grid, rays, hits)) return;
#endif
  std::ranges::transform(rays, hits.begin(), [&](const Ray& ray) { return cast_ray(grid, ray); });
}

void any_hits(const Grid& grid, std::span<const Ray> rays, std::span<RayOutcome> outcomes) {
#if defined(__x86_64__)
  if (run_batch(grid, rays, outcomes)) return;
#endif
  std::ranges::transform(rays, outcomes.begin(), [&](const Ray& ray) { return any_hit(grid, ray); });
}

}  // namespace brickyard
