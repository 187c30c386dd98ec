#include "bake/compose/limits.hpp"

#include <array>
#include <cmath>
#include <numeric>

#include <fmt/format.h>
#include <tbb/parallel_for.h>

#include "bake/generate/terrain/field.hpp"
#include "bake/import/blocks.hpp"
#include "bake/voxelize/lanes.hpp"
#include "bake/voxelize/snapped_mesh.hpp"
#include "formats/io/paths.hpp"
#include "formats/json/literals.hpp"

namespace brickyard {
namespace {

/// Leaves room for the margins of the outermost chunks.
constexpr double reach_limit = coordinate_limit - 4 * chunk_edge;

/// Of all placements together. Each chunk that one reaches is a step of work, also where it only carves or paints.
constexpr double chunks_reached_limit = 1e8;

static_assert(extent_limit == TerrainField::height_limit);

/// In voxels.
struct Measures {
  glm::dvec3 low{HUGE_VAL}, high{-HUGE_VAL};
  double area = 0, volume = 0;
  double spans = 0;  ///< The sum of the triangles' lengths, along an axis.

  [[nodiscard]] double extent() const { return std::max({high.x - low.x, high.y - low.y, high.z - low.z}); }
  [[nodiscard]] double reach() const { return std::max({-low.x, -low.y, -low.z, high.x, high.y, high.z}); }
};

Measures measure(const Mesh& mesh, std::span<const MeshTriangle> triangles, const glm::dmat4& transform) {
  std::array<FourReals, 4> columns;  // Here a point has a lane for each axis.
  for (int i = 0; i < 4; ++i) columns[i] = FourReals{transform[i].x, transform[i].y, transform[i].z, 0};
  const auto moved = [&](const glm::vec3& at) {
    return columns[0] * double{at.x} + columns[1] * double{at.y} + (columns[2] * double{at.z} + columns[3]);
  };
  const auto as_point = [](FourReals lanes) { return glm::dvec3(lanes[0], lanes[1], lanes[2]); };
  const auto turned = [](FourReals lanes) { return __builtin_shufflevector(lanes, lanes, 1, 2, 0, 3); };
  const FourReals origin = moved(mesh.positions.front());
  FourReals least = FourReals{} + HUGE_VAL, most = -least, volumes{};
  double area = 0, spans = 0;
  for (const MeshTriangle& triangle : triangles) {
    const FourReals a = moved(mesh.positions[triangle.corners[0]]), b = moved(mesh.positions[triangle.corners[1]]),
                    c = moved(mesh.positions[triangle.corners[2]]);
    const FourReals low = lesser(a, lesser(b, c)), high = greater(a, greater(b, c)), size = high - low;
    const FourReals normal = turned((b - a) * turned(c - a) - turned(b - a) * (c - a));
    least = lesser(least, low);
    most = greater(most, high);
    area += glm::length(as_point(normal));
    volumes += (a - origin) * normal;
    spans += std::max(size[0], std::max(size[1], size[2]));
  }
  return {as_point(least), as_point(most), area / 2, (volumes[0] + volumes[1] + volumes[2]) / 6, spans};
}

Measures measure(const Placement& placement, double voxel_size) {
  const Mesh& mesh = *placement.mesh;
  const auto measure_block = [&](std::size_t first, std::size_t end) {
    Measures block;
    const auto triangles = std::span(mesh.triangles).subspan(first, end - first);
    if (first < end) with_lanes([&] { block = measure(mesh, triangles, to_voxels(placement, voxel_size)); });
    return block;
  };
  Measures all;
  for (const Measures& it : map_blocks(mesh.triangles.size(), measure_block)) {
    all = {glm::min(all.low, it.low), glm::max(all.high, it.high), all.area + it.area, all.volume + it.volume,
           all.spans + it.spans};
  }
  return all;
}

/// About how many chunks each placement reaches, among those in the box around all that is added.
std::vector<double> chunks_reached(const Scene& scene, std::span<const Measures> all, const ChunkBox& rest) {
  glm::dvec3 low(HUGE_VAL), high(-HUGE_VAL);
  if (!rest.empty()) {
    low = first_voxel(rest.min).vec();
    high = first_voxel(rest.max).vec();
  }
  for (std::size_t i = 0; i < all.size(); ++i) {
    if (scene.placements[i].operation != Operation::add) continue;
    low = glm::min(low, all[i].low);
    high = glm::max(high, all[i].high);
  }
  constexpr double edge = chunk_edge;
  std::vector<double> reached;
  for (const Measures& it : all) {
    const Placement& placement = scene.placements[reached.size()];
    const glm::dvec3 box = glm::max((glm::min(it.high, high) - glm::max(it.low, low)) / edge + 1.0, 0.0);
    const double most = box.x * box.y * box.z, triangles = static_cast<double>(placement.mesh->triangles.size());
    // What is added has a lower limit on its volume, in bricks.
    const double inside = placement.operation == Operation::add ? 0 : std::abs(it.volume) / (edge * edge * edge);
    reached.push_back(std::min(it.area / (edge * edge) + it.spans / edge, most * triangles) + std::min(inside, most));
  }
  return reached;
}

Result<> check_chunks_reached(const Scene& scene, std::span<const Measures> all, const ChunkBox& rest) {
  const std::vector<double> reached = chunks_reached(scene, all, rest);
  const double sum = std::accumulate(reached.begin(), reached.end(), 0.0);
  if (sum <= chunks_reached_limit) return {};
  const Placement& widest = scene.placements[std::ranges::max_element(reached) - reached.begin()];
  return bad_input(fmt::format(
      "{}: its objects reach about {:.0f} million chunks between them, past the limit of {:g} million; {} reaches the "
      "most. Fit what carves or paints more closely to what it should change",
      scene.file, std::ceil(sum / 1e6), chunks_reached_limit / 1e6, quote_briefly(widest.object)));
}

std::string size_of(const Placement& placement, const Measures& measures, double voxel_size) {
  const glm::dvec3 size = (measures.high - measures.low) * voxel_size;
  return fmt::format("{} is {:.6g} x {:.6g} x {:.6g} m", quote_briefly(placement.object), size.x, size.y, size.z);
}

/// A shape or a terrain comes from a level's file, and has no units to get wrong.
std::string_view size_hint(const Placement& placement) {
  if (extension_of(placement.file) == ".json") return "Lengths are metres. A larger voxel size allows more of them";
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

Result<> check_limits(const Scene& scene, const ChunkBox& rest) {
  const double voxel_size = scene.catalog.voxel_size;
  std::vector<Measures> all(scene.placements.size());
  tbb::parallel_for(std::size_t{0}, all.size(),
                    [&](std::size_t i) { all[i] = measure(scene.placements[i], voxel_size); });

  double area = 0, largest_area = -1;
  const Placement* largest = nullptr;
  for (std::size_t i = 0; i < all.size(); ++i) {
    const Placement& placement = scene.placements[i];
    if (!std::isfinite(all[i].area) || all[i].extent() > extent_limit) {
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
  return check_chunks_reached(scene, all, rest);
}

}  // namespace brickyard
