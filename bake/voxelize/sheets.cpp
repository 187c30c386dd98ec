#include "bake/voxelize/sheets.hpp"

#include <cmath>

namespace brickyard {
namespace {

/// The whole numbers from `first` to `last`.
struct Span {
  double first, last;

  [[nodiscard]] Span within(const Span& other) const {
    return {std::max(first, other.first), std::min(last, other.last)};
  }
};

/// Merely touching a voxel is not having area in it, whichever way a quotient was rounded.
constexpr double touch = 1e-9;

/// The voxels along axis `solved` that one direction does not separate from the triangle, given the other two.
class Slab {
 public:
  Slab() = default;
  Slab(const WorkTriangle& triangle, const glm::dvec3& direction, int solved) {
    const glm::dvec3 scaled = direction * (1 / direction[solved]);
    const double a = glm::dot(scaled, glm::dvec3(triangle.corners[0])),
                 b = glm::dot(scaled, glm::dvec3(triangle.corners[1])),
                 c = glm::dot(scaled, glm::dvec3(triangle.corners[2]));
    const double radius = (std::abs(scaled.x) + std::abs(scaled.y) + std::abs(scaled.z)) * (0.5 - touch);
    span_ = {std::min({a, b, c}) / subvoxels - radius, std::max({a, b, c}) / subvoxels + radius};
    per_y_ = solved == 1 ? 0 : scaled.y;
    per_z_ = solved == 2 ? 0 : scaled.z;
  }

  [[nodiscard]] Span at(int y, int z) const {
    const double shift = per_y_ * y + per_z_ * z;
    return {span_.first - shift, span_.last - shift};
  }

 private:
  Span span_{-1, work_edge};
  double per_y_ = 0, per_z_ = 0;
};

/// The triangle's outline, seen along `view`, as limits along `solved`. The bounds stand for edges along that axis.
class Outline {
 public:
  Outline(const WorkTriangle& triangle, int view, int solved) {
    glm::dvec3 along(0);
    along[view] = 1;
    for (int i = 0; i < 3; ++i) {
      const glm::dvec3 direction = glm::cross(glm::dvec3(triangle.corners[(i + 1) % 3] - triangle.corners[i]), along);
      if (direction[solved] != 0) slabs_[i] = Slab(triangle, direction, solved);
    }
  }

  [[nodiscard]] Span at(int y, int z, const Span& bounds) const {
    return bounds.within(slabs_[0].at(y, z)).within(slabs_[1].at(y, z)).within(slabs_[2].at(y, z));
  }

 private:
  std::array<Slab, 3> slabs_;
};

}  // namespace

// A triangle and a voxel overlap unless one of thirteen directions separates them. Each direction limits a row.
void keep_sheet(const WorkTriangle& triangle, const WorkBox& region, WorkGrid& kept,
                const std::function<bool(WorkCoord)>* present) {
  const WorkBox box = region.intersection({WorkCoord::of((triangle.low + subvoxels / 2) >> subvoxel_bits),
                                           WorkCoord::of((triangle.high + subvoxels * 3 / 2 - 1) >> subvoxel_bits)});
  if (box.empty() || triangle.normal == glm::dvec3(0)) return;
  const auto span_of = [&](int axis) { return Span{static_cast<double>(box.min[axis]), box.max[axis] - 1.0}; };
  const Outline from_x(triangle, 0, 2), from_y(triangle, 1, 0), from_z(triangle, 2, 0);
  const Slab plane = triangle.normal.x != 0 ? Slab(triangle, triangle.normal, 0) : Slab();  // Else `from_x` has it.
  std::array<Span, work_edge> by_z;
  for (int z = box.min.z; z < box.max.z; ++z) by_z[z] = from_y.at(0, z, span_of(0));

  for (int y = box.min.y; y < box.max.y; ++y) {
    const Span by_y = from_z.at(y, 0, span_of(0)), rows = from_x.at(y, 0, span_of(2));
    if (rows.first > rows.last) continue;
    for (int z = static_cast<int>(std::ceil(rows.first)); z <= static_cast<int>(rows.last); ++z) {
      const Span span = by_y.within(by_z[z]).within(plane.at(y, z));
      if (span.first > span.last) continue;
      const int first = static_cast<int>(std::ceil(span.first)), end = static_cast<int>(span.last) + 1;
      if (present == nullptr) {
        kept[y][z] |= work_row(first, end);
        continue;
      }
      for (int x = first; x < end; ++x) {
        if (!kept.test({x, y, z}) && (*present)({x, y, z})) kept.set({x, y, z});
      }
    }
  }
}

}  // namespace brickyard
