#include "bake/compose/limits.hpp"

#include <cmath>

#include <fmt/format.h>
#include <tbb/parallel_for.h>

#include "bake/generate/terrain/field.hpp"
#include "bake/voxelize/snapped_mesh.hpp"
#include "formats/json/literals.hpp"

namespace brickyard {
namespace {

/// Leaves room for the margins of the outermost chunks.
constexpr double reach_limit = coordinate_limit - 4 * chunk_edge;

static_assert(extent_limit == TerrainField::height_limit);

/// In voxels.
struct Measures {
  glm::dvec3 low{HUGE_VAL}, high{-HUGE_VAL};
  double area = 0;
  bool finite = true;

  [[nodiscard]] double extent() const { return std::max({high.x - low.x, high.y - low.y, high.z - low.z}); }
  [[nodiscard]] double reach() const { return std::max({-low.x, -low.y, -low.z, high.x, high.y, high.z}); }
};

Measures measure(const Placement& placement, double voxel_size) {
  const glm::dmat4 transform = to_voxels(placement, voxel_size);
  std::vector<glm::dvec3> positions;
  positions.reserve(placement.mesh->positions.size());
  for (const glm::vec3& position : placement.mesh->positions)
    positions.emplace_back(transform * glm::dvec4(position, 1));
  Measures measures;
  for (const MeshTriangle& triangle : placement.mesh->triangles) {
    const glm::dvec3 &a = positions[triangle.corners[0]], &b = positions[triangle.corners[1]],
                     &c = positions[triangle.corners[2]];
    measures.low = glm::min(glm::min(measures.low, a), glm::min(b, c));
    measures.high = glm::max(glm::max(measures.high, a), glm::max(b, c));
    measures.area += glm::length(glm::cross(b - a, c - a)) / 2;
  }
  measures.finite = std::isfinite(measures.area);
  return measures;
}

std::string size_of(const Placement& placement, const Measures& measures, double voxel_size) {
  const glm::dvec3 size = (measures.high - measures.low) * voxel_size;
  return fmt::format("{} is {:.6g} x {:.6g} x {:.6g} m", quote_briefly(placement.object), size.x, size.y, size.z);
}

/// A shape or a terrain comes from a level's file, and has no units to get wrong.
std::string_view size_hint(const Placement& placement) {
  if (placement.file.ends_with(".json")) return "Lengths are metres. A larger voxel size allows more of them";
  return "Lengths are metres: a mesh in centimetres needs \"units\": \"cm\" (--units cm) or a \"scale\" of 0.01. "
         "A larger voxel size helps too";
}

}  // namespace

glm::dmat4 to_voxels(const Placement& placement, double voxel_size) {
  glm::dmat4 transform = placement.transform;
  for (int column = 0; column < 4; ++column) {
    for (int row = 0; row < 3; ++row) transform[column][row] /= voxel_size;
  }
  return transform;
}

Error too_many_bricks(const Scene& scene, double bricks, const Placement& largest) {
  const double voxel_size = scene.catalog.voxel_size;
  return {Fault::input,
          fmt::format("{}: at {:g} m a voxel, this is about {:.1f} times the limit of {:g} million bricks; {}. {}",
                      scene.file, voxel_size, bricks / bricks_limit, bricks_limit / 1e6,
                      size_of(largest, measure(largest, voxel_size), voxel_size), size_hint(largest))};
}

Result<> check_limits(const Scene& scene) {
  const double voxel_size = scene.catalog.voxel_size;
  std::vector<Measures> all(scene.placements.size());
  tbb::parallel_for(std::size_t{0}, all.size(),
                    [&](std::size_t i) { all[i] = measure(scene.placements[i], voxel_size); });

  double area = 0, largest_area = -1;
  const Placement* largest = nullptr;
  for (std::size_t i = 0; i < all.size(); ++i) {
    const Placement& placement = scene.placements[i];
    if (!all[i].finite || all[i].extent() > extent_limit) {
      return bad_input(fmt::format("{}: {}, and the limit for one object is {:g} m ({} voxels) on a side. {}",
                                   placement.file, size_of(placement, all[i], voxel_size), extent_limit * voxel_size,
                                   extent_limit, size_hint(placement)));
    }
    if (all[i].reach() > reach_limit) {
      return bad_input(fmt::format("{}: {} and reaches {:.6g} m from the origin, and the limit is {:g} m. {}",
                                   placement.file, size_of(placement, all[i], voxel_size), all[i].reach() * voxel_size,
                                   reach_limit * voxel_size, size_hint(placement)));
    }
    if (placement.terrain && !TerrainField::is_upright(placement.transform)) {
      return bad_input(
          fmt::format("{}: {} is tilted, and a terrain must stay level for its water and plants. Turn it, and what it "
                      "is on or in, only about y",
                      placement.file, quote_briefly(placement.object)));
    }
    if (placement.operation != Operation::add) continue;
    area += all[i].area;
    if (all[i].area > largest_area) std::tie(largest_area, largest) = std::pair(all[i].area, &placement);
  }
  const double bricks = area / (brick_edge * brick_edge);
  if (bricks > bricks_limit) return fail(too_many_bricks(scene, bricks, *largest));
  return {};
}

}  // namespace brickyard
