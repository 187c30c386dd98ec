#include "runtime/query/ray.hpp"

#include <catch2/catch.hpp>

#include "tests/fixtures/grids.hpp"
#include "tests/fixtures/random_voxels.hpp"

namespace brickyard {
namespace {

using test::Dice;

/// The obvious ray: a voxel at a time, with each distance worked out afresh. Of two planes at one distance, that of
/// the lower axis is crossed first.
RayHit slow_ray(const Grid& grid, const Ray& ray, bool past_absent = false) {
  RayHit hit;
  const auto plane_distance = [&](int axis, bool ahead) {
    const int plane = hit.voxel[axis] + ((ray.direction[axis] > 0) == ahead);
    if (ray.direction[axis] == 0) return ahead ? HUGE_VAL : -HUGE_VAL;
    return (plane - ray.origin[axis]) / ray.direction[axis];
  };
  int crossed = 0;
  for (int axis = 0; axis < 3; ++axis) {
    const double from = ray.origin[axis];
    hit.voxel[axis] = static_cast<int>(ray.direction[axis] < 0 ? std::ceil(from) - 1 : std::floor(from));
    if (plane_distance(axis, false) >= plane_distance(crossed, false)) crossed = axis;
  }
  RayOutcome unhit = RayOutcome::miss;
  while (hit.distance <= ray.range) {
    hit.face = face_of(crossed, ray.direction[crossed] < 0);
    const ChunkView view = grid.find(chunk_of(hit.voxel));
    hit.chunk = view.chunk;
    hit.outcome = view.chunk ? RayOutcome::hit : RayOutcome::not_resident;
    if (grid.voxel(hit.voxel)) return hit;
    if (view.presence == Presence::not_resident && grid.bounds().contains(hit.voxel)) {
      if (!past_absent) return hit;
      unhit = RayOutcome::not_resident;
    }
    crossed = 0;
    for (const int axis : {1, 2}) {
      if (plane_distance(axis, true) < plane_distance(crossed, true)) crossed = axis;
    }
    hit.distance = plane_distance(crossed, true);
    hit.voxel[crossed] += ray.direction[crossed] < 0 ? -1 : 1;
  }
  return {unhit};
}

/// Boxes and dust around `centre`, and one chunk that is not resident.
Grid scattered(Dice& dice, VoxelCoord centre) {
  Grid grid;
  for (int i = 0; i < 300; ++i) test::fill(grid, dice.box(-150, 130, i < 60 ? 30 : 2).moved(centre.vec()), {});
  grid.put(chunk_of(centre + dice.point(-100, 100)), nullptr);
  return grid;
}

Ray random_ray(Dice& dice, VoxelCoord centre) {
  Ray ray{glm::dvec3(centre.vec()) + dice.vector(-200, 200), dice.vector(-1, 1), dice.real(0, 600)};
  if (dice.one_in(3)) {
    // Through edges and corners, along axes and within grid planes, in numbers that round nowhere.
    ray.origin = glm::round(ray.origin * 2.0) / 2.0;
    ray.direction = dice.point(-2, 2);
    ray.range = std::round(ray.range);
  } else if (dice.one_in(4)) {
    ray.direction[dice.between(0, 2)] *= std::pow(10, -dice.between(2, 320));
  }
  if (!ray.usable()) ray.direction.y = 1;
  return ray;
}

void check_against_slow(const Grid& grid, const std::vector<Ray>& rays, std::map<RayOutcome, int>& seen) {
  std::vector<RayHit> hits(rays.size());
  std::vector<RayOutcome> outcomes(rays.size());
  cast_rays(grid, rays, hits);
  any_hits(grid, rays, outcomes);
  for (std::size_t i = 0; i < rays.size(); ++i) {
    const Ray& ray = rays[i];
    CAPTURE(i, ray.origin.x, ray.origin.y, ray.origin.z, ray.direction.x, ray.direction.y, ray.direction.z);
    REQUIRE(cast_ray(grid, ray) == slow_ray(grid, ray));
    REQUIRE(hits[i] == cast_ray(grid, ray));
    REQUIRE(any_hit(grid, ray) == slow_ray(grid, ray, true).outcome);
    REQUIRE(outcomes[i] == any_hit(grid, ray));
    ++seen[hits[i].outcome];
  }
}

}  // namespace

TEST_CASE("rays agree with a walk of one voxel at a time") {
  constexpr int far = coordinate_limit - 200;
  const VoxelCoord centre = GENERATE_COPY(VoxelCoord{}, VoxelCoord{500, -300, 1000}, VoxelCoord{far, -far, far});
  Dice dice(centre.x);
  const Grid grid = scattered(dice, centre);
  std::vector<Ray> rays(6001);
  for (Ray& ray : rays) ray = random_ray(dice, centre);
  std::map<RayOutcome, int> seen;
  check_against_slow(grid, rays, seen);
  for (const RayOutcome outcome : {RayOutcome::miss, RayOutcome::hit, RayOutcome::not_resident}) {
    CHECK(seen[outcome] > 30);
  }
}

TEST_CASE("a batch agrees with single rays where floats cannot tell which side of an edge they pass") {
  Dice dice(2);
  Grid grid;
  for (int i = 0; i < 20'000; ++i) test::fill(grid, dice.box(-70, 70, 1), {});
  std::vector<Ray> rays(100'000);
  for (Ray& ray : rays) {
    const glm::dvec3 from = dice.vector(-1, 1) * std::exp2(dice.between(0, 14));
    const glm::dvec3 corner = dice.point(-8, 8) * (dice.one_in(2) ? 8 : 1);
    ray = {from, corner + dice.vector(-1, 1) * std::exp2(-dice.between(4, 30)) - from, dice.one_in(4) ? 1 : HUGE_VAL};
  }
  std::vector<RayHit> hits(rays.size());
  cast_rays(grid, rays, hits);
  CHECK(std::ranges::equal(rays, hits, {}, [&](const Ray& ray) { return cast_ray(grid, ray); }));
}

TEST_CASE("rays step over empty regions") {
  Dice dice(1);
  Grid grid;
  std::vector<glm::dvec3> targets;
  for (int i = 0; i < 12; ++i) {
    const VoxelBox box = dice.box(-5000, 5000, 40);
    test::fill(grid, box, {});
    targets.emplace_back(box.min.vec());
  }
  std::vector<Ray> rays(150);
  for (Ray& ray : rays) {
    const glm::dvec3 from = dice.vector(-6000, 6000);
    ray = {from, targets[dice.between(0, 11)] + dice.vector(-2, 12) - from, 1.1};
  }
  std::map<RayOutcome, int> seen;
  check_against_slow(grid, rays, seen);
  CHECK(seen[RayOutcome::hit] > 50);
}

TEST_CASE("a ray crosses the whole world") {
  Grid grid;
  const VoxelCoord low = VoxelCoord::of(glm::ivec3(-coordinate_limit)),
                   high = low + glm::ivec3(2 * coordinate_limit - 1);
  for (const VoxelCoord at : {low, high}) test::fill(grid, {at, at + glm::ivec3(1)}, {});
  const glm::dvec3 from(-Ray::origin_limit, 1000, 77);
  CHECK(cast_ray(grid, {from, glm::dvec3(high.vec()) + 0.5 - from}).voxel == high);
  CHECK(!cast_ray(grid, {from, glm::dvec3(high.vec()) + glm::dvec3(0.5, -2, 0.5) - from}));
}

TEST_CASE("a ray that is not usable misses, as does any ray in an empty grid") {
  Grid grid;
  CHECK(cast_ray(grid, {}) == RayHit{});
  test::fill(grid, {{-9, -9, -9}, {9, 9, 9}}, {});
  std::vector<Ray> rays = {{.direction = {0, 0, 0}},
                           {.direction = {NAN, 1, 0}},
                           {.direction = {HUGE_VAL, 0, 0}},
                           {.origin = {0, 0, -1e300}},
                           {.origin = {NAN, 0, 0}},
                           {.range = -1},
                           {.range = NAN},
                           Ray::in_metres({}, {}, 1, 0.05)};
  rays.resize(40, {.range = -1e-300});  // Enough to be cast together.
  std::vector<RayHit> hits(rays.size(), {RayOutcome::hit});
  cast_rays(grid, rays, hits);
  CHECK(hits == std::vector<RayHit>(rays.size()));
  for (const Ray& ray : rays) CHECK((!ray.usable() && !cast_ray(grid, ray) && any_hit(grid, ray) == RayOutcome::miss));
}

TEST_CASE("a negative zero in a direction is a zero") {
  Grid grid;
  test::fill(grid, {{0, 0, 0}, {9, 9, 9}}, {});
  CHECK(cast_ray(grid, {{4.5, 4, -5}, {-0.0, -0.0, 1}}).voxel == VoxelCoord{4, 4, 0});
}

TEST_CASE("a ray in metres leaves the surface that it starts on") {
  Grid grid;
  test::fill(grid, {{0, 0, 0}, {9, 3, 9}}, {});
  CHECK(!cast_ray(grid, Ray::in_metres({0.1, 0.15, 0.1}, {0, 1e300, 0}, 5, 0.05)));
  const RayHit down = cast_ray(grid, Ray::in_metres({0.1, 1.15, 0.1}, {0, -7, 0}, 5, 0.05));
  CHECK((down.voxel == VoxelCoord{2, 2, 2} && down.face == Face::pos_y));
  CHECK(down.distance == Approx(1));
}

TEST_CASE("a hit tells of its veneer, sound and plane, and a filter looks past it") {
  MaterialTable materials;
  const Look wall = materials.look(materials.put({.name = "wall", .sounds = {"tap", "thud"}}));
  const Look paper = materials.look(materials.put({.name = "paper", .sounds = {.hit = "rip"}}));
  Grid grid;
  test::fill(grid, {{0, 0, 0}, {1, 1, 20}}, wall);
  grid.edit({}).put_veneer({0, Face::neg_z, paper, BrickMask::only(0)});
  const Ray ray{{0.5, 0.5, -3}};

  const HitSurface front = HitSurface::at(cast_ray(grid, ray));
  CHECK((front.voxel.look == wall && front.look() == paper && front.plane == CrackPlane::across(2)));
  CHECK(front.sound(materials, &Sounds::hit) == "rip");
  CHECK(front.sound(materials, &Sounds::step) == "tap");

  int offered = 0;
  const RayHit deep = cast_ray(grid, ray, [&](const RayHit& hit) { return hit.voxel.z == offered++ && offered == 18; });
  CHECK(deep.distance == 20);
  CHECK(HitSurface::at(deep).look() == wall);
}

}  // namespace brickyard
