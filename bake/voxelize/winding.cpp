#include "bake/voxelize/winding.hpp"

#include <cstring>

#include "bake/voxelize/crossings.hpp"

namespace brickyard {
namespace {

template <class Count>
using CountRow = std::array<Count, work_edge>;

template <class Count>
WorkRow positive_bits(const CountRow<Count>& counts) {
  std::array<std::uint8_t, work_edge> flags;
  for (int x = 0; x < work_edge; ++x) flags[x] = counts[x] > 0 ? 1 : 0;
  std::array<std::uint64_t, 2> halves{};
  for (int group = 0; group < work_edge / 8; ++group) {
    std::uint64_t eight = 0;
    std::memcpy(&eight, &flags[std::size_t{8} * group], 8);
    halves[group / 8] |= low_bits_of_bytes(eight) << group % 8 * 8;
  }
  return WorkRow{halves[1]} << 64 | halves[0];
}

/// Adds to the counts from `first` up to `end`, in a loop of fixed length that compiles to a few vector steps.
template <class Count>
void add_to_span(CountRow<Count>& counts, int first, int end, int step) {
  using Place = std::make_unsigned_t<Count>;
  const auto from = static_cast<Place>(first), length = static_cast<Place>(end - first);
  const auto added = static_cast<Count>(step);
  for (Place x = 0; x < work_edge; ++x)
    counts[x] = static_cast<Count>(counts[x] + (static_cast<Place>(x - from) < length ? added : 0));
}

}  // namespace

/// A step may wrap around, as long as each winding number fits a `Count`.
template <class Count>
class WindingFill::Counter {
 public:
  void fill(std::span<const WorkTriangle> triangles, int winding, const WorkBox& region, WorkGrid& inside) {
    start_first_layer(triangles, winding, region);
    for (const WorkTriangle& triangle : triangles) add_steps(triangle, region);
    sweep(region, inside);
  }

 private:
  void start_first_layer(std::span<const WorkTriangle> triangles, int winding, const WorkBox& region);
  void add_steps(const WorkTriangle& triangle, const WorkBox& region);
  void sweep(const WorkBox& region, WorkGrid& inside);

  // How the number changes from the centre below, by y and z; all zero between fills.
  std::array<std::array<CountRow<Count>, work_edge>, work_edge> steps_{};
  std::array<std::array<bool, work_edge>, work_edge> stepped_{};
  std::array<CountRow<Count>, work_edge> layer_{};
};

/// The number is carried from the first centre along z, and from that line along x.
template <class Count>
void WindingFill::Counter<Count>::start_first_layer(std::span<const WorkTriangle> triangles, int winding,
                                                    const WorkBox& region) {
  const WorkBox layer{region.min, {region.max.x, region.min.y + 1, region.max.z}};
  const WorkBox line{region.min, {region.min.x + 1, region.min.y + 1, region.max.z}};
  std::array<int, work_edge> along_z{};
  layer_ = {};
  for (const WorkTriangle& triangle : triangles) {
    if (triangle.low.y > region.min.y * subvoxels) continue;
    for_each_crossing<2>(triangle, line, [&](WorkCoord at, double) { along_z[at.z] += winding_step(triangle, 2); });
    for_each_crossing<0>(triangle, layer, [&](WorkCoord at, double) {
      add_to_span(layer_[at.z], at.x, region.max.x, winding_step(triangle, 0));
    });
  }
  for (int z = region.min.z; z < region.max.z; ++z) {
    winding += along_z[z];
    if (winding != 0) add_to_span(layer_[z], region.min.x, region.max.x, winding);
  }
}

template <class Count>
void WindingFill::Counter<Count>::add_steps(const WorkTriangle& triangle, const WorkBox& region) {
  const int step = winding_step(triangle, 1);
  if (triangle.low.y != triangle.high.y) {
    for_each_crossing<1>(triangle, region, [&](WorkCoord at, double) {
      steps_[at.y][at.z][at.x] = static_cast<Count>(steps_[at.y][at.z][at.x] + step);
      stepped_[at.y][at.z] = true;
    });
  } else if (const int y = centre_from(triangle.low.y); y > region.min.y && y < region.max.y) {
    const LineRange<1> lines(triangle, region);
    if (lines.empty() || triangle.normal.y == 0) return;
    for_each_line_row(triangle, lines, [&](int z, int first_x, int end_x) {
      add_to_span(steps_[y][z], first_x, end_x, step);
      stepped_[y][z] = true;
    });
  }
}

template <class Count>
void WindingFill::Counter<Count>::sweep(const WorkBox& region, WorkGrid& inside) {
  const int first = region.min.z, end = region.max.z;
  for (int z = first; z < end; ++z) inside[region.min.y][z] = positive_bits(layer_[z]);
  for (int y = region.min.y + 1; y < region.max.y; ++y) {
    std::copy_n(&inside[y - 1][first], end - first, &inside[y][first]);
    if (stepped_[y] == std::array<bool, work_edge>{}) continue;
    for (int z = first; z < end; ++z) {
      if (!stepped_[y][z]) continue;
      for (int x = 0; x < work_edge; ++x) layer_[z][x] = static_cast<Count>(layer_[z][x] + steps_[y][z][x]);
      steps_[y][z] = {};
      inside[y][z] = positive_bits(layer_[z]);
    }
    stepped_[y] = {};
  }
}

WindingFill::WindingFill() = default;
WindingFill::~WindingFill() = default;

void WindingFill::fill(std::span<const WorkTriangle> triangles, int winding, const WorkBox& region, WorkGrid& inside) {
  // The straight way from the first centre to any other crosses no triangle twice.
  const std::size_t most = std::abs(winding) + triangles.size();
  const auto fill_with = [&]<class Count>(std::unique_ptr<Counter<Count>>& counter) {
    if (!counter) counter = std::make_unique<Counter<Count>>();
    counter->fill(triangles, winding, region, inside);
  };
  most <= INT8_MAX ? fill_with(narrow_) : most <= INT16_MAX ? fill_with(middle_) : fill_with(wide_);
}

}  // namespace brickyard
