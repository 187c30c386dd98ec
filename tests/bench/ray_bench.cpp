#include "runtime/save/save.hpp"
#include "tests/bench/bench.hpp"
#include "tests/bench/ray_peers.hpp"
#include "tests/fixtures/random_voxels.hpp"

namespace brickyard::bench {
namespace {

constexpr int pictures = 16, picture_edge = 128, ray_count = pictures * picture_edge * picture_edge;
constexpr int rounds = 4;

glm::dvec3 point_in_air(const Grid& grid, test::Dice& dice) {
  const VoxelBox bounds = grid.bounds().grown(1);
  while (true) {
    const glm::dvec3 point = glm::dvec3(bounds.min.vec()) + glm::dvec3(bounds.size()) * dice.vector(0, 1);
    if (!grid.voxel(VoxelCoord::of(glm::floor(point)))) return point;
  }
}

glm::dvec3 any_direction(test::Dice& dice) {
  while (true) {
    if (const glm::dvec3 direction = dice.vector(-1, 1); glm::length(direction) < 1) return glm::normalize(direction);
  }
}

/// From anywhere to anywhere, like the shots and lines of sight of a game.
std::vector<Ray> scattered_rays(const Grid& grid) {
  test::Dice dice(1);
  std::vector<Ray> rays(ray_count);
  for (Ray& ray : rays) ray = {point_in_air(grid, dice), any_direction(dice)};
  return rays;
}

/// Row by row through small pictures, 60 degrees wide.
std::vector<Ray> camera_rays(const Grid& grid) {
  test::Dice dice(1);
  std::vector<Ray> rays;
  for (int picture = 0; picture < pictures; ++picture) {
    const glm::dvec3 eye = point_in_air(grid, dice),
                     ahead = glm::normalize(any_direction(dice) * glm::dvec3(1, 0.2, 1));
    const glm::dvec3 right = glm::normalize(glm::cross(ahead, glm::dvec3(0, 1, 0))), up = glm::cross(right, ahead);
    const auto slope = [](int pixel) { return (2 * (pixel + 0.5) / picture_edge - 1) * std::tan(glm::radians(30.0)); };
    for (int y = 0; y < picture_edge; ++y) {
      for (int x = 0; x < picture_edge; ++x)
        rays.push_back({eye, glm::normalize(ahead + right * slope(x) + up * slope(y))});
    }
  }
  return rays;
}

/// NanoVDB steps a voxel past each plane, so only a larger difference counts.
double percent_differing(std::span<const RayHit> hits, std::span<const float> distances) {
  int differing = 0;
  for (std::size_t i = 0; i < hits.size(); ++i) {
    differing += hits[i] ? distances[i] < 0 || std::abs(distances[i] - hits[i].distance) > 2 : distances[i] >= 0;
  }
  return 100.0 * differing / ray_count;
}

Result<> measure(const std::string& name, Scenes& scenes, Report& report) {
  BY_TRY(const auto path, scenes.package(name));
  BY_TRY(const WorldState state, open_state(path, {}));
  BY_TRY(const Grid grid, state.ledger.read_all());
  const RayPeer nanovdb = nanovdb_rays(grid), embree = embree_rays(grid, state.ledger.package().catalog().materials);
  std::vector<RayHit> hits(ray_count);
  std::vector<float> distances(ray_count);

  for (const std::string kind : {"scattered", "camera"}) {
    const std::vector<Ray> rays = kind == "camera" ? camera_rays(grid) : scattered_rays(grid);
    // The contenders take turns, so that a busy spell of the machine does not fall on one alone.
    double on_quads = HUGE_VAL, peer = HUGE_VAL, single = HUGE_VAL, batched = HUGE_VAL;
    const auto time = [](double& best, auto&& cast) { best = std::min(best, best_seconds(2, cast) * 1e9 / ray_count); };
    for (int round = 0; round < rounds; ++round) {
      time(on_quads, [&] { embree(rays, distances); });
      time(peer, [&] { nanovdb(rays, distances); });
      time(single,
           [&] { std::ranges::transform(rays, hits.begin(), [&](const Ray& ray) { return cast_ray(grid, ray); }); });
      time(batched, [&] { cast_rays(grid, rays, hits); });
    }
    report.figure(name, kind + " rays: Embree, on quads", on_quads, "ns");
    report.figure(name, kind + " rays: NanoVDB's HDDA", peer, "ns");
    report.figure(name, kind + " rays: single", single, "ns");
    report.figure(name, "  faster than NanoVDB by", peer / single, "x", at_least(1.5));
    report.figure(name, kind + " rays: in a batch", batched, "ns");
    report.figure(name, "  faster than NanoVDB by", peer / batched, "x", at_least(3));
    report.figure(name, "  NanoVDB answers otherwise for", percent_differing(hits, distances), "%");
  }
  return {};
}

Result<> run(Scenes& scenes, Report& report) {
  for (const std::string& name : scenes.subjects({"tower", "tilted"})) BY_CHECK(measure(name, scenes, report));
  return {};
}

const Registration ray_benchmark("rays", "Closest hits, beside NanoVDB and Embree", run);

}  // namespace
}  // namespace brickyard::bench
