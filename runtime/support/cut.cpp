#include "runtime/support/cut.hpp"

#include <algorithm>

namespace brickyard {
namespace {

/// Past this, renewing the chunks' parts of the graph costs less than a proof that may fail.
constexpr std::size_t proof_bricks_limit = 48;
/// How many voxels around a hole the proof looks, at first and at most.
constexpr std::array<int, 2> margins = {1, 8};

bool connected_within(Draft& draft, const VoxelSet& rim, const VoxelBox& window) {
  VoxelSet unreached;
  bricks_in(window).for_each([&](BrickCoord at) { unreached.add(at, draft.bearing(at) & BrickMask::of(window, at)); });
  unreached.take_connected(rim.first());
  return std::ranges::all_of(rim, [&](const auto& own) { return (unreached.cells(own.first) & own.second).none(); });
}

}  // namespace

void Cut::remove(Draft& draft, BrickCoord at, const BrickMask& solid) {
  const Brick& brick = draft.brick(at);
  if (!draft.grounded(chunk_of(at)) || (brick.has_anchors() && (brick.anchors() & solid).any())) kept_anchors = false;
  cells.add(at, solid & draft.bearing(brick));
  draft.remove(at, solid);
}

VoxelSet rim_of(Draft& draft, const VoxelSet& removed) {
  VoxelSet rim;
  for (const auto& [at, cells] : removed) {
    rim.add(at, dilated(cells) & draft.bearing(at));
    for (const Face face : all_faces) {
      const BrickMask touching = touching_across(face, cells);
      if (touching.any()) rim.add(at + normal_of(face), touching & draft.bearing(at + normal_of(face)));
    }
  }
  return rim;
}

bool proven_harmless(Draft& draft, const Cut& cut) {
  if (!cut.kept_anchors || cut.cells.bricks() > proof_bricks_limit) return false;
  for (VoxelSet holes = cut.cells; !holes.empty();) {
    const VoxelSet hole = holes.take_connected(holes.first());
    const VoxelSet rim = rim_of(draft, hole);
    const auto suffices = [&](int margin) { return connected_within(draft, rim, hole.bounds().grown(margin)); };
    if (!rim.empty() && std::ranges::none_of(margins, suffices)) return false;
  }
  return true;
}

}  // namespace brickyard
