#include "runtime/damage/near_shadows.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

namespace brickyard {
namespace {

/// The segments from the light to the nearest point of each cell of a brick.
class Sightlines {
 public:
  /// A segment in a grid plane would slip between two boxes. It is moved into its cell, or for a cell that is itself
  /// an occluder, out of it.
  Sightlines(glm::vec3 corner, bool to_occluders) {
    for (int axis = 0; axis < 3; ++axis) {
      for (int i = 0; i < brick_edge; ++i) {
        const float low = corner[axis] + static_cast<float>(i), nearest = std::clamp(0.0F, low, low + 1);
        const float aside = (low + 0.5F >= 0) != to_occluders ? 0x1p-10F : -0x1p-10F;
        per_offset_[axis][i] = 1 / (nearest != 0 ? nearest : aside);
      }
    }
  }

  /// Takes from `cells` those whose segments pass through the box. Each axis allows a stretch of a segment, and three
  /// stretches overlap if each two do.
  void shade(const Occluder& box, BrickMask& cells) const {
    std::array<Stretches, 3> within;
    for (int axis = 0; axis < 3; ++axis) {
      bool any = false;
      for (int i = 0; i < brick_edge; ++i) {
        const float one = box.min[axis] * per_offset_[axis][i], other = box.max[axis] * per_offset_[axis][i];
        within[axis].from[i] = std::max(std::min(one, other), 0.0F);
        within[axis].to[i] = std::min(std::max(one, other), 1 - 0x1p-20F);
        any |= within[axis].from[i] < within[axis].to[i];
      }
      if (!any) return;
    }
    std::uint64_t layer = 0;
    for (int y = 0; y < brick_edge; ++y) layer |= within[0].overlapping(within[1], y) << 8 * y;
    for (int z = 0; z < brick_edge; ++z) {
      std::uint64_t dark = layer & cells.words[z];
      if (dark != 0) dark &= within[0].overlapping(within[2], z) * BrickMask::first_column;
      if (dark == 0) continue;
      for_each_bit(within[1].overlapping(within[2], z),
                   [&](int y) { cells.words[z] &= ~(dark & BrickMask::first_row << 8 * y); });
    }
  }

 private:
  /// For each of a brick's layers on one axis, as fractions of a segment.
  struct Stretches {
    std::array<float, brick_edge> from, to;

    /// A bit for each that overlaps one of another axis.
    [[nodiscard]] std::uint64_t overlapping(const Stretches& other, int which) const {
      std::uint64_t bits = 0;
      for (int i = 0; i < brick_edge; ++i)
        bits |= std::uint64_t{std::max(from[i], other.from[which]) < std::min(to[i], other.to[which])} << i;
      return bits;
    }
  };

  std::array<std::array<float, brick_edge>, 3> per_offset_;
};

float longest(glm::vec3 v) { return std::max({v.x, v.y, v.z}); }

auto end_face(const Occluder& box, float x) { return std::tuple(box.min.y, box.max.y, box.min.z, box.max.z, x); }

/// Inline, it would be copied all over the sort.
[[gnu::noinline]] bool before_along_x(const Occluder& a, const Occluder& b) {
  return end_face(a, a.min.x) < end_face(b, b.min.x);
}

/// Fewer boxes that fill the same space: two that share a whole face become one.
std::vector<Occluder> joined(std::span<const Occluder> occluders) {
  std::vector<Occluder> boxes(occluders.begin(), occluders.end());
  for (int axis = 0; axis < 3 && !boxes.empty(); ++axis) {
    // Each round joins along x, and then turns the axes.
    std::ranges::sort(boxes, before_along_x);
    auto last = boxes.begin();
    for (const Occluder& box : std::span(boxes).subspan(1)) {
      if (end_face(box, box.min.x) == end_face(*last, last->max.x)) {
        last->max.x = box.max.x;
      } else {
        *++last = box;
      }
    }
    boxes.erase(last + 1, boxes.end());
    for (auto& [min, max] : boxes) {
      min = {min.y, min.z, min.x};
      max = {max.y, max.z, max.x};
    }
  }
  return boxes;
}

}  // namespace

NearShadows::NearShadows(std::span<const Occluder> occluders, int resolution, glm::vec3 corner, glm::ivec3 bricks)
    : occluders_(joined(occluders)),
      tiles_(std::min(resolution, 8 + 2 * static_cast<int>(std::sqrt(occluders_.size() / 4)))),
      corner_(corner),
      size_(bricks),
      links_(1),
      seen_by_(occluders_.size()) {
  if (occluders.empty()) return;
  beside_.resize(number_of({0, 0, size_.z}));
  for (const Occluder& box : occluders) mark_bricks_beside(box, resolution);
  first_.resize(tiles_.texels());
  for (std::uint32_t number = 0; number < occluders_.size(); ++number) {
    tiles_.for_each_row(occluders_[number].min, occluders_[number].max, [&](int first, int end) {
      for (int tile = first; tile < end; ++tile) {
        links_.push_back({number, first_[tile]});
        first_[tile] = static_cast<std::uint32_t>(links_.size() - 1);
      }
    });
  }
}

/// Those within a voxel and a texel's width.
void NearShadows::mark_bricks_beside(const Occluder& box, int resolution) {
  const float depth = longest(glm::max(glm::abs(box.min), glm::abs(box.max)));
  const float margin = 1 + 2 * depth / static_cast<float>(resolution);
  const glm::vec3 size = size_;
  const glm::ivec3 first = glm::clamp(glm::floor((box.min - margin - corner_) / float{brick_edge}), glm::vec3(0), size);
  const glm::ivec3 end = glm::clamp(glm::ceil((box.max + margin - corner_) / float{brick_edge}), glm::vec3(0), size);
  for (int z = first.z; z < end.z; ++z) {
    for (int y = first.y; y < end.y; ++y) {
      const auto row = beside_.begin() + static_cast<std::ptrdiff_t>(number_of({0, y, z}));
      std::fill(row + first.x, row + end.x, true);
    }
  }
}

/// Lists the occluders that may shade the brick.
void NearShadows::gather(glm::vec3 corner) {
  const glm::vec3 end = corner + float{brick_edge};
  gathered_.clear();
  ++bricks_;
  const glm::vec3 low = glm::min(corner, 0.0F), high = glm::max(end, 0.0F);
  tiles_.for_each_row(corner, end, [&](int first, int last) {
    for (int tile = first; tile < last; ++tile) {
      for (std::uint32_t link = first_[tile]; link != 0; link = links_[link].next) {
        if (std::exchange(seen_by_[links_[link].occluder], bricks_) == bricks_) continue;
        const Occluder& box = occluders_[links_[link].occluder];
        if (longest(glm::max(box.min - high, low - box.max)) <= 0) gathered_.push_back(&box);
      }
    }
  });
}

std::optional<BrickMask> NearShadows::lit(glm::vec3 corner, const BrickMask& cells, const BrickMask& blocking) {
  if (occluders_.empty() || !beside_[number_of((corner - corner_) / float{brick_edge})]) return std::nullopt;
  gather(corner);
  if (gathered_.empty()) return cells;
  BrickMask found;
  for (const bool to_occluders : {false, true}) {
    BrickMask own = to_occluders ? cells & blocking : cells - blocking;
    if (own.none()) continue;
    const Sightlines lines(corner, to_occluders);
    for (auto box = gathered_.begin(); box != gathered_.end() && own.any(); ++box) lines.shade(**box, own);
    found |= own;
  }
  return found;
}

}  // namespace brickyard
