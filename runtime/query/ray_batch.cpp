#include <algorithm>
#include <new>
#include <utility>

#include "runtime/query/ray_walk.hpp"

#if defined(__x86_64__)
#include "runtime/query/eight_rays.hpp"
#endif

namespace brickyard {
namespace {

/// Rays, and a place for each one's answer: in `hits` for the closest hit, or else in `outcomes` for any.
struct Casts {
  const Grid& grid;
  std::span<const Ray> rays;
  std::span<RayHit> hits;
  std::span<RayOutcome> outcomes;

  [[nodiscard]] bool closest() const { return !hits.empty(); }
  void cast_alone(std::size_t number) const {
    if (closest()) {
      hits[number] = cast_ray(grid, rays[number]);
    } else {
      outcomes[number] = any_hit(grid, rays[number]);
    }
  }
};

}  // namespace

#if defined(__x86_64__)

namespace lanes {
namespace {

constexpr int most_flights = 128, region_edge = first_voxel(RegionCoord{1}).x;

struct Flights {
  EightRays rays;
  Words number;  // In the batch.
  Words chunk;   // Into `chunks_`, once it is found.
};

struct PlacedFlights {
  Flights flights;
  Words voxel[3];
};

/// Keeps many rays in flight, and does one stage of all before the next stage of any. So what a ray needs from
/// memory arrives while the others are served, and every vector is full. A ray that misses in any stage goes back to
/// the first.
class Batch {
 public:
  explicit Batch(const Casts& casts) : casts_(casts) {}

  [[BY_AVX2]] void run() {
    for (std::size_t next = 0; next < casts_.rays.size() || among_chunks_.size() > 0;) {
      for (; next < casts_.rays.size() && among_chunks_.size() + width <= most_flights; next += width) launch(next);
      const int seeking = among_chunks_.clear();
      for (int first = 0; first < seeking; first += width) find_chunks(first, first_lanes(seeking - first));
      // Most of these miss the table of pages too. Such misses overlap only if they come close together.
      for (const Chunk* chunk : std::span(met_).first(std::exchange(met_count_, 0))) prefetch(chunk->filled());
      const int in_chunks = among_bricks_.clear();
      for (int first = 0; first < in_chunks; first += width) search_bricks(first, first_lanes(in_chunks - first));
      const int in_bricks = among_voxels_.clear();
      for (int first = 0; first < in_bricks; first += width) find_bricks(first, first_lanes(in_bricks - first));
      for (int first = 0; first < in_bricks; first += width) search_voxels(first);
    }
  }

 private:
  /// Of eight flights that are among voxels.
  struct alignas(sizeof(Words)) FoundBricks {
    Words voxel[3];
    Masks masks;
    Set searching;
  };

  struct KnownRegion {
    RegionCoord at{INT32_MAX};
    Grid::RegionView region;
  };

  [[BY_AVX2]] void launch(std::size_t first) {
    const std::span<const Ray> rays =
        casts_.rays.subspan(first, std::min<std::size_t>(casts_.rays.size() - first, width));
    if (casts_.closest()) {
      std::ranges::fill(casts_.hits.subspan(first, rays.size()), RayHit{});
    } else {
      std::ranges::fill(casts_.outcomes.subspan(first, rays.size()), RayOutcome::miss);
    }
    Flights flights;
    flights.number = flights.chunk = numbers + static_cast<std::uint32_t>(first);
    const Set sure = keep_sure(flights, first_lanes(static_cast<int>(rays.size())), flights.rays.launch(rays));
    flights.rays.reach(casts_.grid.bounds());
    among_chunks_.add(flights, sure);
  }

  [[BY_AVX2]] void find_chunks(int first, Set flying) {
    PlacedFlights placed;
    Flights& flights = placed.flights;
    among_chunks_.read(first, flights);
    const EightRays::Places at = flights.rays.locate();
    for (int axis = 0; axis < 3; ++axis) placed.voxel[axis] = at.voxel[axis];
    flying = keep_sure(flights, flying & ~at.spent, at.sure) & at.within(casts_.grid.bounds());
    // A ray that is in the same chunk as the one before it shares that one's look-up.
    Words moved{};
    for (const Words& voxel : at.voxel) moved |= voxel ^ permuted(voxel, numbers - 1);
    const Set leading = flying & ~(set_of(words_of(moved >> 6 == 0)) & flying << 1);
    Set resident = 0, absent = 0, in_empty_region = 0;
    for (Set left = leading; left != 0; left &= left - 1) {
      const int lane = std::countr_zero(left);
      const ChunkCoord chunk = chunk_of(at[lane]);
      const Grid::RegionView region = region_at(region_of(chunk));
      const ChunkView view = region.find(chunk);
      chunks_[first + lane] = view.chunk;
      met_[met_count_] = view.chunk;
      met_count_ += view.chunk != nullptr;
      resident |= Set{view.chunk != nullptr} << lane;
      absent |= Set{view.presence == Presence::not_resident} << lane;
      in_empty_region |= Set{region.region == nullptr} << lane;
    }
    const Words leaders = last_members(leading);
    flights.chunk = leaders + first;
    resident = set_of(truths_of(resident, leaders)) & flying;
    among_bricks_.add(placed, resident);
    if (flying == resident) return;
    absent = set_of(truths_of(absent, leaders)) & flying;
    stop(flights, at, absent);
    const Words air = pick(truths_of(in_empty_region, leaders), all(region_edge), all(chunk_edge));
    flights.rays.time = flights.rays.leaving(at, air);
    among_chunks_.add(flights, flying & ~resident & ~(casts_.closest() ? absent : 0));
  }

  /// Remembers what the grid would have to search for.
  Grid::RegionView region_at(RegionCoord at) {
    auto& [known, region] = regions_[(at.x & 3) | (at.y & 3) << 2 | (at.z & 3) << 4];
    if (known != at) [[unlikely]]
      region = casts_.grid.region(known = at);
    return region;
  }

  [[BY_AVX2]] void search_bricks(int first, Set flying) {
    PlacedFlights placed;
    among_bricks_.read(first, placed);
    Flights& flights = placed.flights;
    const Words chunks = of_flying(flights.chunk, flying);
    Masks masks;
    for (int lane = 0; lane < width; ++lane) masks[lane] = &chunks_[chunks[lane]]->filled();
    const Set hit = search<3>(flights, placed.voxel, masks, flying);
    among_voxels_.add(flights, hit);
  }

  [[BY_AVX2]] void find_bricks(int first, Set flying) {
    Flights flights;
    among_voxels_.read(first, flights);
    const EightRays::Places at = flights.rays.locate();
    const Words chunks = of_flying(flights.chunk, flying);
    const Words slots = (at.voxel[0] >> 3 & 7) | (at.voxel[1] & 7 << 3) | (at.voxel[2] & 7 << 3) << 3;
    auto& [voxel, masks, searching] = bricks_[first / width];
    for (int axis = 0; axis < 3; ++axis) voxel[axis] = at.voxel[axis];
    for (int lane = 0; lane < width; ++lane) {
      masks[lane] = &chunks_[chunks[lane]]->occupancy(static_cast<int>(slots[lane]));
      prefetch(*masks[lane]);
    }
    searching = keep_sure(flights, flying & ~at.spent, at.sure);
  }

  [[BY_AVX2]] void search_voxels(int first) {
    Flights flights;
    among_voxels_.read(first, flights);
    const auto& [voxel, masks, searching] = bricks_[first / width];
    const Set hit = search<0>(flights, voxel, masks, searching);
    if (hit == 0) return;
    const EightRays::Places at = flights.rays.locate();
    stop(flights, at, keep_sure(flights, hit & ~at.spent, at.sure));
  }

  /// Gives the flights that hit a cell. The others go on from beyond their masks.
  template <int Shift>
  [[BY_AVX2]] Set search(Flights& flights, const Words* voxel, const Masks& masks, Set flying) {
    const EightRays::Finds finds = flights.rays.search<Shift>(voxel, masks, flying);
    flying = keep_sure(flights, flying, finds.sure);
    among_chunks_.add(flights, flying & ~finds.hit);
    return flying & finds.hit;
  }

  /// Lanes past the end of a queue take the value of the first.
  [[BY_AVX2]] static Words of_flying(Words values, Set flying) { return permuted(values, numbers & truths_of(flying)); }

  /// Casts the others alone.
  [[BY_AVX2]] Set keep_sure(const Flights& flights, Set flying, Set sure) {
    for (Set left = flying & ~sure; left != 0; left &= left - 1) recast(flights.number[std::countr_zero(left)]);
    return flying & sure;
  }

  [[gnu::noinline, gnu::cold]] void recast(std::size_t number) { casts_.cast_alone(number); }

  /// They have met a voxel, or a chunk that is not resident.
  [[BY_AVX2]] void stop(const Flights& flights, const EightRays::Places& at, Set stopping) {
    for (; stopping != 0; stopping &= stopping - 1) {
      const int lane = std::countr_zero(stopping);
      const std::size_t number = flights.number[lane];
      const Chunk* chunk = chunks_[flights.chunk[lane]];
      if (casts_.closest()) {
        // Made in place: a copy would stall on the narrow stores that it has just had.
        new (&casts_.hits[number])
            RayHit(stop_at(casts_.rays[number], at[lane], static_cast<int>(at.axis[lane]), chunk));
      } else {
        casts_.outcomes[number] = chunk ? RayOutcome::hit : RayOutcome::not_resident;
      }
    }
  }

  static void prefetch(const BrickMask& mask) {
    __builtin_prefetch(&mask.words.front());
    __builtin_prefetch(&mask.words.back());
  }

  Casts casts_;
  Queue<Flights, most_flights> among_chunks_, among_voxels_;
  Queue<PlacedFlights, most_flights> among_bricks_;
  std::array<KnownRegion, 64> regions_;
  std::array<const Chunk*, most_flights> chunks_;
  std::array<const Chunk*, most_flights> met_;  // Those of them that are resident, with no gaps.
  std::size_t met_count_ = 0;
  std::array<FoundBricks, most_flights / width> bricks_;
};

}  // namespace
}  // namespace lanes

#endif

namespace {

void cast_all(const Casts& casts) {
#if defined(__x86_64__)
  constexpr std::size_t fewest = 16;  // Fewer are as quick one by one.
  if (casts.rays.size() >= fewest && casts.rays.size() <= UINT32_MAX && has_avx2()) return lanes::Batch(casts).run();
#endif
  for (std::size_t number = 0; number < casts.rays.size(); ++number) casts.cast_alone(number);
}

}  // namespace

void cast_rays(const Grid& grid, std::span<const Ray> rays, std::span<RayHit> hits) {
  cast_all({grid, rays, hits, {}});
}

void any_hits(const Grid& grid, std::span<const Ray> rays, std::span<RayOutcome> outcomes) {
  cast_all({grid, rays, {}, outcomes});
}

}  // namespace brickyard
