#include "bake/voxelize/sheets.hpp"

#include <bit>
#include <cmath>

#include "bake/voxelize/lanes.hpp"

namespace brickyard {
namespace {

/// A row as a vector, on which each operation is one instruction.
using RowWords [[gnu::vector_size(sizeof(WorkRow))]] = std::uint64_t;
RowWords words_of(const WorkRow& row) { return std::bit_cast<RowWords>(row); }

/// Four spans, each of the whole numbers from `first` to `last`.
struct Spans {
  FourReals first, last;

  [[nodiscard]] Spans within(const Spans& other) const {
    return {first < other.first ? other.first : first, other.last < last ? other.last : last};
  }
};

/// A span of voxels for each place along some axis.
struct Limits {
  std::array<int, work_edge + 4> first, end;

  /// `spans_at` takes four places, and gives spans that reach no further than the work grid.
  void set(int from, int to, const auto& spans_at) {
    constexpr double beyond = work_edge;
    for (FourReals places = FourReals{0, 1, 2, 3} + from; from < to; from += 4, places += 4) {
      const Spans spans = spans_at(places);
      const FourInts firsts =
          work_edge - __builtin_convertvector(beyond - (spans.first < beyond ? spans.first : beyond), FourInts);
      const FourInts ends = __builtin_convertvector((spans.last > -1 ? spans.last : -1) + 1, FourInts);
      const FourInts kept_ends = ends < firsts ? firsts : ends;
      std::memcpy(&first[from], &firsts, sizeof firsts);
      std::memcpy(&end[from], &kept_ends, sizeof kept_ends);
    }
  }
  [[nodiscard]] RowWords row(int at) const { return words_of(work_row(0, end[at])) ^ words_of(work_row(0, first[at])); }
};

/// Merely touching a voxel is not having area in it, whichever way a quotient was rounded.
constexpr double touch = 1e-9;

/// The voxels along one axis that a direction does not separate from the triangle, given their place on the others.
struct Slab {
  double first = -1, last = work_edge;  ///< Where the others are 0.
  glm::dvec2 slopes{0};

  Slab() = default;
  /// The direction is 1 along that axis and `across` along the others. `heights` are the corners' along it, in
  /// subvoxels.
  Slab(glm::dvec2 across, double one_height, double other_height) : slopes(across) {
    const double radius = (1 + std::abs(across.x) + std::abs(across.y)) * (0.5 - touch);
    first = std::min(one_height, other_height) / subvoxels - radius;
    last = std::max(one_height, other_height) / subvoxels + radius;
  }
  [[nodiscard]] Spans moved(FourReals by) const { return {first - by, last - by}; }
};

/// The triangle's outline in the plane of two axes, as limits along `Solved`. The bounds stand for edges along that
/// axis.
template <int Solved, int Given>
class Outline {
 public:
  /// Where it lies within one layer of voxels across either axis, the bounds say all.
  Outline(const WorkTriangle& triangle, const WorkBox& bounds)
      : limits_(bounds.size()[Solved] > 1 && bounds.size()[Given] > 1) {
    for (int i = 0; i < 3 && limits_; ++i) {
      const GridPoint &from = triangle.corners[i], &to = triangle.corners[(i + 1) % 3],
                      &other = triangle.corners[(i + 2) % 3];
      if (from[Given] == to[Given]) continue;
      const double slope = static_cast<double>(from[Solved] - to[Solved]) / (to[Given] - from[Given]);
      slabs_[i] = Slab({slope, 0}, from[Solved] + slope * from[Given], other[Solved] + slope * other[Given]);
    }
  }

  [[nodiscard]] bool limits() const { return limits_; }
  [[nodiscard]] Spans at(FourReals given, Spans spans) const {
    for (const Slab& slab : slabs_) spans = spans.within(slab.moved(slab.slopes.x * given));
    return spans;
  }

 private:
  bool limits_;
  std::array<Slab, 3> slabs_;
};

/// The limit along x that the triangle's plane sets.
Slab slab_of_plane(const WorkTriangle& triangle) {
  const glm::dvec2 slopes = glm::dvec2(triangle.normal.y, triangle.normal.z) / triangle.normal.x;
  const GridPoint& corner = triangle.corners[0];
  const double height = corner.x + slopes.x * corner.y + slopes.y * corner.z;
  return {slopes, height, height};
}

/// Calls `visit(y, z, row)` with the voxels of `box` that the triangle overlaps. A triangle and a voxel overlap unless
/// one of thirteen directions separates them, and each direction limits a row. The normal is one of the others unless
/// it is oblique to all three axes, and it alone needs both y and z.
template <class Visit>
void for_each_sheet_row(const WorkTriangle& triangle, const WorkBox& bounds, const WorkBox& box, Visit&& visit) {
  const auto span_of = [&](int axis) { return Spans{FourReals{} + box.min[axis], FourReals{} + (box.max[axis] - 1)}; };
  const Outline<2, 1> from_x(triangle, bounds);
  const Outline<0, 2> from_y(triangle, bounds);
  const Outline<0, 1> from_z(triangle, bounds);
  const glm::dvec3& normal = triangle.normal;
  const bool is_oblique = from_x.limits() && from_y.limits() && normal.x != 0 && normal.y != 0 && normal.z != 0;
  const Slab plane = is_oblique ? slab_of_plane(triangle) : Slab();
  const RowWords whole = words_of(work_row(box.min.x, box.max.x));
  Limits limits, rows;
  RowWords by_z[work_edge];
  if (from_y.limits()) limits.set(box.min.z, box.max.z, [&](FourReals z) { return from_y.at(z, span_of(0)); });
  for (int z = box.min.z; z < box.max.z; ++z) by_z[z] = from_y.limits() ? limits.row(z) : whole;
  if (from_z.limits()) limits.set(box.min.y, box.max.y, [&](FourReals y) { return from_z.at(y, span_of(0)); });
  if (from_x.limits()) rows.set(box.min.y, box.max.y, [&](FourReals y) { return from_x.at(y, span_of(2)); });

  Limits across;
  for (int y = box.min.y; y < box.max.y; ++y) {
    const int first = from_x.limits() ? rows.first[y] : box.min.z, end = from_x.limits() ? rows.end[y] : box.max.z;
    const RowWords by_y = from_z.limits() ? limits.row(y) : whole;
    if (is_oblique) {
      across.set(first, end,
                 [&](FourReals z) { return span_of(0).within(plane.moved(plane.slopes.x * y + plane.slopes.y * z)); });
      for (int z = first; z < end; ++z) visit(y, z, by_z[z] & by_y & across.row(z));
    } else {
      for (int z = first; z < end; ++z) visit(y, z, by_z[z] & by_y);
    }
  }
}

}  // namespace

void keep_sheet(const WorkTriangle& triangle, const WorkBox& region, WorkGrid& kept,
                const std::function<bool(WorkCoord)>* present) {
  const WorkBox bounds{WorkCoord::of((triangle.low + subvoxels / 2) >> subvoxel_bits),
                       WorkCoord::of((triangle.high + subvoxels * 3 / 2 - 1) >> subvoxel_bits)};
  const WorkBox box = region.intersection(bounds);
  if (box.empty() || triangle.normal == glm::dvec3(0)) return;
  if (present == nullptr) {
    return with_lanes([&] {
      for_each_sheet_row(triangle, bounds, box, [&](int y, int z, RowWords row) {
        kept[y][z] = std::bit_cast<WorkRow>(words_of(kept[y][z]) | row);
      });
    });
  }
  for_each_sheet_row(triangle, bounds, box, [&](int y, int z, RowWords row) {
    for_each_work_bit(std::bit_cast<WorkRow>(row) & ~kept[y][z], [&](int x) {
      if ((*present)({x, y, z})) kept.set({x, y, z});
    });
  });
}

}  // namespace brickyard
