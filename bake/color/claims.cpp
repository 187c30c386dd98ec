#include "bake/color/claims.hpp"

#include <ranges>

#include "bake/color/projection.hpp"
#include "bake/voxelize/lanes.hpp"

namespace brickyard {
namespace {

static_assert(lane_count == brick_edge);

constexpr int score_shift = 22, bid_slot_shift = 18;
/// The one above is that of a voxel with a note, or with no claim.
constexpr std::uint32_t worst_score = 1022;
/// A voxel on the surface has its centre no further than this from the outline of some triangle.
constexpr float outline_reach = 1.05F;

/// One layer of a brick across `Axis`, with bit u + 8v.
template <int Axis>
std::uint64_t tile_of(const BrickMask& cells, int layer) {
  if (Axis == 2) return cells.words[layer];
  std::uint64_t tile = 0;
  for (int z = 0; z < 8; ++z) {
    tile |= Axis == 0 ? (cells.words[z] >> layer & BrickMask::first_column) << z
                      : std::uint64_t{reinterpret_cast<const std::uint8_t*>(&cells.words[z])[layer]} << 8 * z;
  }
  return tile;
}

/// Lower is better. `height` is how far the plane lies in front of the voxel's centre.
WordLanes claim_scores(IntLanes is_open, FloatLanes height, FloatLanes outside, float flatness) {
  const IntLanes is_seen = is_open & (outside < 1e-3F) & (height > -0.75F) & (height < 1.25F);
  const WordLanes by_distance = 512 + to_word(to_int((height * height * flatness + outside * outside) * 128));
  return is_seen ? to_word(to_int((1.25F - height) * 128)) : lesser(by_distance, WordLanes{} + worst_score);
}

}  // namespace

/// Bids for the voxels near a triangle that faces `Axis` most: in each line along that axis that passes near its
/// outline, for the voxel that is nearest to its plane and the two beside that. Masks find those a tile of 8 x 8 lines
/// at a time, and lanes then score them.
template <int Axis>
class Claims::Bidder {
 public:
  /// For the voxels from `low` to `high`.
  Bidder(Claims& claims, const WorkGrid& grid, const ChunkMask& kept, const WorkTriangle& triangle, glm::ivec3 low,
         glm::ivec3 high)
      : claims_(claims), grid_(grid), kept_(kept), view_(triangle), low_(low), high_(high) {
    for (int i = 0; i < 3; ++i)
      planes_[i] = Planes{view_.edges[0][i], view_.edges[1][i], view_.edges[2][i], view_.depth[i]};
  }

  /// Lists its bids from `first` on, and returns their end.
  std::size_t bid(std::size_t first) {
    end_ = first;
    for (int tile_v = low_[v] & -brick_edge; tile_v <= high_[v]; tile_v += brick_edge) {
      for (int tile_u = low_[u] & -brick_edge; tile_u <= high_[u]; tile_u += brick_edge) list_tile(tile_u, tile_v);
    }
    const SurfaceVoxel* const bids = claims_.bids_.data();
    std::uint32_t* const best = claims_.claims_.data();
    for (; first < end_; first += batch) {
      const std::size_t count = std::min(batch, end_ - first);
      for (std::size_t at = 0; at < count; at += lane_count) score(load_lanes<IntLanes>(bids + first + at), at);
#pragma GCC unroll 4
      for (std::size_t at = 0; at < count; ++at) best[scored_[0][at]] = lesser(best[scored_[0][at]], scored_[1][at]);
    }
    return end_;
  }

 private:
  static constexpr int u = axis_u<Axis>, v = axis_v<Axis>;
  static constexpr std::size_t batch = 256;

  using Planes [[gnu::vector_size(16)]] = float;  // The three edges, and the depth.

  static auto value_of(const glm::vec3& plane, auto at_u, auto at_v) {
    return plane.y * at_v + plane.z + plane.x * at_u;
  }
  [[nodiscard]] FloatLanes inside(FloatLanes at_u, auto at_v) const {
    const auto& [a, b, c] = view_.edges;
    return lesser(lesser(value_of(a, at_u, at_v), value_of(b, at_u, at_v)), value_of(c, at_u, at_v));
  }

  void list_tile(int tile_u, int tile_v) {
    const int first_u = std::max(tile_u, low_[u]), last_u = std::min(tile_u + 7, high_[u]);
    const int first_v = std::max(tile_v, low_[v]), last_v = std::min(tile_v + 7, high_[v]);
    // A plane has its least and its greatest value at corners, and rounding keeps that so.
    const Planes at_first_u = planes_[0] * to_float(first_u), at_last_u = planes_[0] * to_float(last_u);
    const Planes at_first_v = planes_[1] * to_float(first_v) + planes_[2],
                 at_last_v = planes_[1] * to_float(last_v) + planes_[2];
    const Planes least = lesser(at_first_v, at_last_v) + lesser(at_first_u, at_last_u);
    const Planes greatest = greater(at_first_v, at_last_v) + greater(at_first_u, at_last_u);
    if (std::min({greatest[0], greatest[1], greatest[2]}) < -outline_reach) return;
    std::uint64_t near = bit_range(first_v % 8U * 8, last_v % 8U * 8 + 8);
    if (std::min({least[0], least[1], least[2]}) < -outline_reach) {
      near = 0;
      for (int line = first_v; line <= last_v; ++line)
        near |= std::uint64_t{bits_of(inside(to_float(tile_u + lane_numbers), to_float(line)) >= -outline_reach)}
                << line % 8U * 8;
    }
    near &= bit_range(first_u - tile_u, last_u + 1 - tile_u) * BrickMask::first_column;

    const auto nearest = [](float depth) { return to_int(std::floor(depth + 0.5F)); };
    const int last = std::min(nearest(greatest[3]) + 1, high_[Axis]);
    for (int layer = std::max(nearest(least[3]) - 1, low_[Axis]); layer <= last; ++layer) {
      const WorkCoord corner = work_coord<Axis>(layer, tile_u, tile_v);
      if (const std::uint64_t wanted = near & tile_of<Axis>(claims_.surface_[slot_of(corner)], layer & 7); wanted != 0)
        list_layer(corner, wanted);
    }
  }

  /// Those of a tile's `wanted` voxels that have air on the triangle's front.
  [[nodiscard]] std::uint64_t open_faces(WorkCoord corner, std::uint64_t wanted) const {
    corner[Axis] += view_.front;
    if (corner[Axis] >= 0 && corner[Axis] < chunk_edge)
      return wanted & ~tile_of<Axis>(kept_[slot_of(corner)], corner[Axis] & 7);
    for_each_bit(wanted, [&](int bit) {
      const bool is_covered = grid_.test(corner + (work_coord<Axis>(0, bit % 8, bit / 8).vec() + work_margin));
      wanted ^= std::uint64_t{is_covered} << bit;
    });
    return wanted;
  }

  /// A bid's top bit says that its voxel is open.
  void list_layer(WorkCoord corner, std::uint64_t wanted) {
    constexpr std::size_t room = 64 + lane_count;
    if (claims_.bids_.size() < end_ + room) claims_.bids_.resize(2 * (end_ + room));
    const std::uint64_t open = open_faces(corner, wanted);
    const SurfaceVoxel first =
        slot_of(corner) << bid_slot_shift | claims_.first_claims_[slot_of(corner)] | cell_of(corner);
    SurfaceVoxel* const bids = claims_.bids_.data();
    std::size_t end = end_;
    for (unsigned row = std::countr_zero(wanted) / 8U, rows = 8 - std::countl_zero(wanted) / 8U; row < rows; ++row) {
      const auto bits = static_cast<std::uint8_t>(wanted >> 8 * row);
      const auto places = load_lanes<WordLanes>(&set_bit_places[bits]);
      const WordLanes is_open = static_cast<std::uint32_t>(open >> 8 * row) >> places << 31;
      store_lanes(bids + end, (first | row << 3 * v) | places << 3 * u | is_open);
      end += std::popcount(bits);
    }
    end_ = end;
  }

  void score(IntLanes voxels, std::size_t at) {
    const auto place = [&](int axis) { return to_float(surface_coordinate(voxels, axis)); };
    const FloatLanes depth = value_of(view_.depth, place(u), place(v)), layer = place(Axis);
    const WordLanes scores = claim_scores(voxels < 0, (depth - layer) * to_float(view_.front),
                                          -lesser(inside(place(u), place(v)), FloatLanes{}), view_.flatness);
    const IntLanes is_far = (depth + 0.5F < layer - 1) | (depth + 0.5F >= layer + 2);
    const WordLanes offers = scores << score_shift | number_ | to_word(is_far);
    store_lanes(&scored_[0][at], to_word(voxels) % chunk_voxels);
    store_lanes(&scored_[1][at], offers);
  }

  Claims& claims_;
  const WorkGrid& grid_;
  const ChunkMask& kept_;
  Projection<Axis> view_;
  Planes planes_[3];  // Their factors for u, v and 1.
  glm::ivec3 low_, high_;
  std::uint32_t number_ = static_cast<std::uint32_t>(claims_.triangles());
  std::size_t end_ = 0;
  std::array<std::array<std::uint32_t, batch>, 2> scored_;  // Places among the claims, and what is offered there.
};

void Claims::find_surface(const Voxelizer& voxels, const ChunkMask& kept) {
  const WorkGrid& grid = voxels.kept();
  const WorkBox box = voxels.region().grown(-1).intersection(own_work_box);
  if (box != own_work_box) buried_rows_ = {};
  std::uint64_t any = 0;
  for (int y = box.min.y; y < box.max.y; ++y) {
    for (int z = box.min.z; z < box.max.z; ++z) {
      std::uint64_t buried = own_bits(voxels.centres()[y][z]);
      if (buried != 0) {
        const WorkRow row = grid[y][z];
        buried &= own_bits(row << 1 & row >> 1 & grid[y - 1][z] & grid[y + 1][z] & grid[y][z - 1] & grid[y][z + 1]);
      }
      any |= buried_rows_[row_of(y - work_margin, z - work_margin)] = buried;
    }
  }
  if (any != 0) to_bricks(buried_rows_, surface_);
  std::uint32_t count = 0;
  for (int slot = 0; slot < chunk_bricks; ++slot) {
    surface_[slot] = any != 0 ? kept[slot] - surface_[slot] : kept[slot];
    first_claims_[slot] = count;
    count += surface_[slot].any() ? brick_voxels : 0;
  }
  claims_.assign(count, ~0U);
}

void Claims::decide(const Voxelizer& voxels, const ChunkMask& kept) {
  ends_.clear();
  with_lanes([&] {
    find_surface(voxels, kept);
    std::size_t end = 0;
    for (const WorkTriangle& triangle : voxels.triangles() | std::views::take((1 << score_shift) - 1)) {
      const glm::ivec3 low = glm::max(((triangle.low - 1) >> subvoxel_bits) - work_margin, 0);
      const glm::ivec3 high = glm::min((triangle.high >> subvoxel_bits) + 1 - work_margin, chunk_edge - 1);
      const int axis = dominant_axis(triangle.normal);
      if (low.x <= high.x && low.y <= high.y && low.z <= high.z && triangle.source != Triangle::no_source &&
          triangle.normal[axis] != 0) {
        if (axis == 0) end = Bidder<0>(*this, voxels.kept(), kept, triangle, low, high).bid(end);
        if (axis == 1) end = Bidder<1>(*this, voxels.kept(), kept, triangle, low, high).bid(end);
        if (axis == 2) end = Bidder<2>(*this, voxels.kept(), kept, triangle, low, high).bid(end);
      }
      ends_.push_back(end);
    }
  });
}

std::span<const SurfaceVoxel> Claims::take_won_by(std::uint32_t triangle) {
  const std::size_t first = triangle == 0 ? 0 : ends_[triangle - 1];
  const std::span bids = std::span(bids_).subspan(first, ends_[triangle] - first);
  const std::uint32_t* claims = claims_.data();
  // Turned so, a claim has its number above its score.
  constexpr int turn = 32 - score_shift;
  const std::uint32_t own = triangle << turn;
  std::size_t count = 0;
#pragma GCC unroll 4
  for (const SurfaceVoxel voxel : bids) {
    bids[count] = voxel;
    count += std::rotl(claims[voxel % chunk_voxels], turn) - own < worst_score + 1;
  }
  return bids.first(count);
}

}  // namespace brickyard
