#include <deque>

#include "runtime/damage/shot.hpp"
#include "runtime/support/collapse.hpp"
#include "tests/bench/bench.hpp"
#include "tests/fixtures/worlds.hpp"

namespace brickyard::bench {
namespace {

constexpr int wall_height = 60, hits = 64;

/// Drywall on both sides of wooden studs, 3 m high.
test::PackageBuilder framed_wall(int length) {
  test::PackageBuilder wall;
  for (const int z : {0, 3}) wall.box({{0, 0, z}, {length, wall_height, z + 1}}, "drywall");
  for (const int y : {0, wall_height - 1}) wall.box({{0, y, 1}, {length, y + 1, 3}}, "wood");
  for (int x = 0; x < length; x += 8) wall.box({{x, 0, 1}, {x + 1, wall_height, 3}}, "wood");
  return wall;
}

/// The usual way: a flood over voxels from each neighbour of the hole, until it meets an anchor or a voxel that an
/// earlier one has reached.
class VoxelFlood {
 public:
  explicit VoxelFlood(const VoxelBox& bounds) : box_(bounds.grown(1)), marks_(index({0, 0, box_.size().z})) {}

  /// How many voxels are loose.
  std::size_t run(Draft& draft, const VoxelSet& removed) {
    std::size_t loose = 0;
    first_mark_ = mark_ + 1;
    for (const auto& rim : rim_of(draft, removed)) {
      rim.second.for_each([&](int cell) { loose += flood(draft, first_voxel(rim.first) + offset_of(cell)); });
    }
    return loose;
  }

 private:
  [[nodiscard]] std::size_t index(glm::ivec3 at) const { return (at.z * box_.size().y + at.y) * box_.size().x + at.x; }

  std::size_t flood(Draft& draft, VoxelCoord seed) {
    if (marks_[index(seed - box_.min)] >= first_mark_) return 0;
    marks_[index(seed - box_.min)] = ++mark_;
    queue_ = {seed};
    for (std::size_t next = 0; next < queue_.size(); ++next) {
      const VoxelCoord from = queue_[next];
      if (const Brick& own = draft.brick(brick_of(from)); own.has_anchors() && own.anchors().test(cell_of(from)))
        return 0;
      for (const Face face : all_faces) {
        const VoxelCoord at = from + normal_of(face);
        std::uint32_t& mark = marks_[index(at - box_.min)];
        if (mark == mark_ || !draft.solid(at)) continue;
        if (mark >= first_mark_) return 0;
        mark = mark_;
        queue_.push_back(at);
      }
    }
    return queue_.size();
  }

  VoxelBox box_;
  std::vector<std::uint32_t> marks_;
  std::uint32_t mark_ = 0, first_mark_ = 0;
  std::vector<VoxelCoord> queue_;
};

struct Costs {
  double ours = HUGE_VAL, flood = HUGE_VAL, command = HUGE_VAL;
};

/// The mean over through-shots around the middle of a wall, each into an untouched one.
Result<Costs> measure(int length) {
  const WorldState state = framed_wall(length).state();
  BY_TRY(const Grid resident, state.ledger.read_all());
  const Catalog& catalog = state.ledger.package().catalog();
  const Strengths strengths(catalog);
  const CrackStamps stamps(catalog);
  const Rules rules(catalog);
  VoxelFlood flood(resident.bounds());
  std::vector<Shot> shots;
  VoxelBox{{length / 2 - 4, 26, -9}, {length / 2 + 4, 34, -8}}.for_each(
      [&](VoxelCoord from) { shots.push_back({test::middle(from), {0, 0, 1}, 500 * power_unit}); });

  Costs costs;
  std::size_t loose = 0;
  const auto time = [&](double& best, auto&& work) {
    best = std::min(best, best_seconds(1, [&] {
                            for (int hit = 0; hit < hits; ++hit) work(hit);
                          }) / hits);
  };
  for (int run = 0; run < 20; ++run) {
    std::deque<Draft> drafts;
    std::vector<Cut> cuts;
    for (const Shot& shot : shots) {
      Demolition demolition(drafts.emplace_back(state.ledger));
      ShotTarget target{&demolition, shot};
      shoot({&target, 1}, strengths, stamps);
      cuts.push_back(demolition.take_cut());
    }
    time(costs.flood, [&](int hit) { loose += flood.run(drafts[hit], cuts[hit].cells); });
    time(costs.ours, [&](int hit) { loose += collapse(drafts[hit], std::move(cuts[hit]), {}).size(); });
    time(costs.command, [&](int hit) {
      WorldState own = state;
      Effects effects;
      rules.apply(shots[hit], own, effects);
    });
  }
  if (loose > 0) return bad_input("a shot through the wall cut something loose");
  return costs;
}

Result<> run(Scenes&, Report& report) {
  BY_TRY(const Costs small, measure(200));
  BY_TRY(const Costs large, measure(2000));
  report.figure("10 m", "Voxel flood with an early-out at anchors", small.flood * 1e6, "us");
  report.figure("10 m", "Support", small.ours * 1e6, "us");
  report.figure("10 m", "Support, against the flood", small.flood / small.ours, "x", at_least(50));
  report.figure("10 m", "The whole shot, with cracks and support", small.command * 1e6, "us");
  report.figure("100 m", "Support", large.ours * 1e6, "us");
  report.figure("100 m", "Support, times that of the short wall", large.ours / small.ours, "x", at_most(2));
  return {};
}

const Registration registration("support", "What still stands after a shot through a framed wall", run);

}  // namespace
}  // namespace brickyard::bench
