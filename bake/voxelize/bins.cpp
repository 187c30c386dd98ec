#include "bake/voxelize/bins.hpp"

#include <algorithm>
#include <ranges>
#include <tuple>
#include <unordered_map>

#include <tbb/parallel_for_each.h>

#include "bake/import/blocks.hpp"
#include "bake/voxelize/crossings.hpp"
#include "bake/voxelize/lanes.hpp"

namespace brickyard {
namespace {

constexpr int chunk_bits = subvoxel_bits + 6, chunk_subvoxels = 1 << chunk_bits;
constexpr int margin_subvoxels = work_margin * subvoxels;

auto column_order(ChunkCoord at) { return std::tuple(at.x, at.z, at.y); }
bool same_column(ChunkCoord a, ChunkCoord b) { return a.x == b.x && a.z == b.z; }

/// Visits the chunks of `range` that a large triangle comes near: across its plane, and within its outline.
template <class Visit>
void visit_near(const std::array<GridPoint, 3>& corners, const ChunkBox& range, Visit&& visit) {
  constexpr double radius = chunk_subvoxels / 2.0 + margin_subvoxels + 1;
  const glm::dvec3 a(corners[0]), normal = glm::cross(glm::dvec3(corners[1]) - a, glm::dvec3(corners[2]) - a);
  const int w = dominant_axis(normal), u = (w + 1) % 3, v = (w + 2) % 3;
  if (normal[w] == 0) return;  // A line has no voxels.
  const double spread = radius * (std::abs(normal.x) + std::abs(normal.y) + std::abs(normal.z)) / std::abs(normal[w]);
  const int first = range.min[w], last = range.max[w] - 1;
  for (int row = range.min[v]; row < range.max[v]; ++row) {
    const double middle_v = (row + 0.5) * chunk_subvoxels;
    double first_u = range.min[u], last_u = range.max[u] - 1;
    for (int i = 0; i < 3; ++i) {
      const glm::dvec3 from(corners[i]),
          edge = (glm::dvec3(corners[(i + 1) % 3]) - from) * (normal[w] > 0 ? 1.0 : -1.0);
      // A chunk is near enough while edge[v] * (its middle - from[u]) is at most this.
      const double room = edge[u] * (middle_v - from[v]) + radius * (std::abs(edge[u]) + std::abs(edge[v]));
      if (edge[v] == 0 && room < 0) last_u = first_u - 1;
      if (edge[v] == 0) continue;
      const double meets = (from[u] + room / edge[v]) / chunk_subvoxels - 0.5;
      edge[v] > 0 ? last_u = std::min(last_u, meets) : first_u = std::max(first_u, std::ceil(meets));
    }
    for (double column = first_u; column <= last_u; ++column) {
      const double middle_u = (column + 0.5) * chunk_subvoxels;
      const double depth = a[w] - (normal[u] * (middle_u - a[u]) + normal[v] * (middle_v - a[v])) / normal[w];
      const int end = std::min(last, static_cast<int>(std::floor((depth + spread) / chunk_subvoxels - 0.5))) + 1;
      ChunkCoord at;
      at[u] = static_cast<int>(column);
      at[v] = row;
      at[w] = std::max(first, static_cast<int>(std::ceil((depth - spread) / chunk_subvoxels - 0.5)));
      for (; at[w] < end; ++at[w]) visit(at);
    }
  }
}

/// Numbers chunks as they come. Triangles that follow each other mostly lie in the same few.
class ChunkNumbers {
 public:
  std::uint32_t of(ChunkCoord at) {
    std::uint32_t& recent = recent_[index_of(at.vec())];
    if (recent < chunks.size() && chunks[recent] == at) return recent;
    const auto [found, fresh] = numbers_.try_emplace(at, static_cast<std::uint32_t>(chunks.size()));
    if (fresh) chunks.push_back(at);
    return recent = found->second;
  }

  std::vector<ChunkCoord> chunks;

 private:
  std::array<std::uint32_t, 512> recent_{};
  std::unordered_map<ChunkCoord, std::uint32_t> numbers_;
};

/// Triangles that follow each other, and all reach one chunk.
struct BinRun {
  ChunkCoord at;
  std::uint32_t first = 0, end = 0;
};

/// The first and the last chunk whose work grid a triangle's bounds touch.
struct ChunkSpan {
  FourInts first, last;

  ChunkSpan(const std::vector<GridPoint>& points, const Triangle& triangle) {
    const auto& [a, b, c] = triangle.corners;
    const FourInts one = lanes_of(points[a]), other = lanes_of(points[b]), third = lanes_of(points[c]);
    first = (lesser(one, lesser(other, third)) - (margin_subvoxels + 1)) >> chunk_bits;
    last = (greater(one, greater(other, third)) + margin_subvoxels) >> chunk_bits;
  }
  [[nodiscard]] ChunkBox box() const {
    return {{first[0], first[1], first[2]}, {last[0] + 1, last[1] + 1, last[2] + 1}};
  }
  bool operator==(const ChunkSpan& other) const {
    return std::bit_cast<__uint128_t>((first ^ other.first) | (last ^ other.last)) == 0;
  }
};

/// Of the triangles from `first` to `end`, in their order. Small ones mostly reach the same chunks as the one before.
std::vector<BinRun> runs_within(const ChunkBox& reach, const std::vector<GridPoint>& points,
                                std::span<const Triangle> triangles, std::uint32_t first, std::uint32_t end) {
  std::vector<BinRun> runs;
  for (std::uint32_t next = first + 1; first < end; first = next++) {
    const ChunkSpan around(points, triangles[first]);
    const ChunkBox range = around.box().intersection(reach);
    const auto add = [&](ChunkCoord at) { runs.push_back({at, first, next}); };
    if (range.empty()) continue;
    if (glm::all(glm::lessThanEqual(range.size(), glm::ivec3(2)))) {
      while (next < end && ChunkSpan(points, triangles[next]) == around) ++next;
      range.for_each(add);
    } else {
      const auto& [a, b, c] = triangles[first].corners;
      visit_near({points[a], points[b], points[c]}, range, add);
    }
  }
  return runs;
}

}  // namespace

Bins::Bins(const std::vector<GridPoint>& points, std::span<const Triangle> triangles, bool closed,
           const ChunkBox& reach)
    : reach_(reach) {
  ChunkBox columns = reach;
  if (closed) columns.min.y = -(coordinate_limit / chunk_edge);  // The winding number comes up from below.
  const std::vector<std::vector<BinRun>> blocks = map_blocks(triangles.size(), [&](std::size_t first, std::size_t end) {
    return runs_within(columns, points, triangles, static_cast<std::uint32_t>(first), static_cast<std::uint32_t>(end));
  });

  ChunkNumbers numbers;
  std::vector<std::size_t> sizes;
  for (const BinRun& run : std::views::join(blocks)) {
    const std::uint32_t number = numbers.of(run.at);
    sizes.resize(numbers.chunks.size());
    sizes[number] += run.end - run.first;
  }
  std::size_t members = 0;
  entries_.reserve(sizes.size());
  for (const std::size_t size : sizes) {
    entries_.push_back({numbers.chunks[entries_.size()], members, members});
    members += size;
  }
  members_.resize(members);
  for (const BinRun& run : std::views::join(blocks)) {
    std::size_t& end = entries_[numbers.of(run.at)].end;
    for (std::uint32_t index = run.first; index < run.end; ++index) members_[end++] = index;
  }
  std::ranges::sort(entries_, {}, [](const Entry& entry) { return column_order(entry.at); });
  if (closed) wind(points, triangles);
}

void Bins::wind(const std::vector<GridPoint>& points, std::span<const Triangle> triangles) {
  constexpr WorkBox line_to_next_chunk{{0, 0, 0}, {1, chunk_edge + 1, 1}};
  const auto count_crossings = [&](Entry& entry) {
    const VoxelCoord origin = work_origin(entry.at);
    const int line_x = origin.x * subvoxels + subvoxels / 2;
    for (std::size_t member = entry.first; member < entry.end; ++member) {
      const Triangle& triangle = triangles[members_[member]];
      if (std::ranges::all_of(triangle.corners, [&](std::uint32_t corner) { return points[corner].x > line_x; }))
        continue;
      const WorkTriangle placed(points, triangle, origin);
      for_each_crossing<1>(placed, line_to_next_chunk,
                           [&](WorkCoord, double) { entry.winding_above += winding_step(placed, 1); });
    }
  };
  triangles.size() > block_items ? tbb::parallel_for_each(entries_, count_crossings)
                                 : void(std::ranges::for_each(entries_, count_crossings));
  for (std::size_t i = 1; i < entries_.size(); ++i) {
    if (!same_column(entries_[i - 1].at, entries_[i].at)) continue;
    entries_[i].winding = entries_[i - 1].winding_above;
    entries_[i].winding_above += entries_[i].winding;
  }
}

Bin Bins::find(ChunkCoord chunk) const {
  const auto next =
      std::ranges::upper_bound(entries_, column_order(chunk), {}, [](const Entry& e) { return column_order(e.at); });
  if (next == entries_.begin() || !same_column(next[-1].at, chunk)) return {};
  const Entry& entry = next[-1];
  if (entry.at != chunk) return {{}, entry.winding_above};
  return {std::span(members_).subspan(entry.first, entry.end - entry.first), entry.winding};
}

void Bins::for_each_chunk(const std::function<void(ChunkCoord)>& visit) const {
  for (std::size_t i = 0; i < entries_.size(); ++i) {
    ChunkCoord at = entries_[i].at;
    const bool last = i + 1 == entries_.size() || !same_column(entries_[i + 1].at, at);
    const int end = entries_[i].winding_above <= 0 ? at.y + 1 : last ? reach_.max.y : entries_[i + 1].at.y;
    for (at.y = std::max(at.y, reach_.min.y); at.y < end; ++at.y) visit(at);
  }
}

}  // namespace brickyard
