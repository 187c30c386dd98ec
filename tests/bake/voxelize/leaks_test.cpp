#include <numbers>

#include <catch2/catch.hpp>

#include "tests/bake/voxelize/voxel_set.hpp"
#include "tests/fixtures/meshes.hpp"
#include "tests/fixtures/random_voxels.hpp"

namespace brickyard::test {
namespace {

Mesh ring() {
  constexpr int around = 32, across = 14;
  const auto point = [](int u, int v) {
    const double turn = 2 * std::numbers::pi * (u % around) / around,
                 twist = 2 * std::numbers::pi * (v % across) / across;
    return glm::dvec3(std::cos(turn), 0, std::sin(turn)) * (15 + 6 * std::cos(twist)) +
           glm::dvec3(0.2, 6 * std::sin(twist), 0.3);
  };
  Mesh mesh;
  for (int u = 0; u < around; ++u) {
    for (int v = 0; v < across; ++v)
      add_quad(mesh, {point(u, v), point(u, v + 1), point(u + 1, v + 1), point(u + 1, v)});
  }
  return mesh;
}

/// Every triangle alone, drawn in by `gap` and shaken by as much, and facing either way.
Mesh soup_of(const Mesh& mesh, double gap) {
  Dice dice(4);
  Mesh soup;
  for (const MeshTriangle& triangle : mesh.triangles) {
    glm::dvec3 middle(0);
    for (const std::uint32_t corner : triangle.corners) middle += glm::dvec3(mesh.positions[corner]) / 3.0;
    const auto first = static_cast<std::uint32_t>(soup.positions.size()), flip = dice.one_in(2) ? 1U : 0U;
    for (const std::uint32_t corner : triangle.corners) {
      const glm::dvec3 at = mesh.positions[corner];
      soup.positions.emplace_back(at + glm::normalize(middle - at) * gap + dice.vector(-gap, gap) / 4.0);
    }
    soup.triangles.push_back({{first, first + 1 + flip, first + 2 - flip}});
  }
  return soup;
}

/// The share of the whole mesh's voxels that the leaky one lacks or adds.
double error_of(const Mesh& leaky, const Mesh& whole) {
  const Voxelized got(leaky, Fill::solid), wanted(whole);
  CHECK(got.disagreements == 0);
  return static_cast<double>((got.kept - wanted.kept).size() + (wanted.kept - got.kept).size()) /
         static_cast<double>(wanted.kept.size());
}

}  // namespace

TEST_CASE("a soup is filled as its whole mesh is, without swelling") {
  CHECK(error_of(soup_of(ring(), 0), ring()) < 0.002);
  CHECK(error_of(soup_of(ring(), 0.05), ring()) < 0.005);
  CHECK(error_of(soup_of(ring(), 0.5), ring()) < 0.04);
  Mesh holed = soup_of(ring(), 0.05);
  std::erase_if(holed.triangles, [](const MeshTriangle& triangle) { return triangle.corners[0] % 57 == 0; });
  CHECK(error_of(holed, ring()) < 0.02);
}

TEST_CASE("a cracked box is exact, even without its lid") {
  Mesh box;
  add_box(box, {-10, 0, -9}, {14, 20, 9});
  Mesh soup = soup_of(box, 0.15);
  CHECK(error_of(soup, box) == 0);
  soup.triangles.resize(10);
  CHECK(error_of(soup, box) == 0);
}

TEST_CASE("a bowl whose inside has come loose keeps its hollow") {
  const auto bowl = [](double gap) {
    Mesh mesh, inner;
    add_box(mesh, {0, 0, 0}, {24, 16, 24});
    add_hollow(inner, {4, 4, 4}, {20, 16, 20});
    mesh.triangles.resize(10);
    inner.triangles.erase(inner.triangles.begin() + 8, inner.triangles.begin() + 10);  // Its top.
    for (const MeshTriangle& triangle : inner.triangles) {
      const auto first = static_cast<std::uint32_t>(mesh.positions.size());
      for (const std::uint32_t corner : triangle.corners) mesh.positions.push_back(inner.positions[corner]);
      mesh.triangles.push_back({{first, first + 1, first + 2}});
    }
    const std::array<glm::dvec3, 4> ways = {{{-1, 0, -1}, {-1, 0, 1}, {1, 0, 1}, {1, 0, -1}}};
    const auto lip = [&](int i, double reach) { return glm::dvec3(12, 16, 12) + ways[i % 4] * reach; };
    for (int i = 0; i < 4; ++i) add_quad(mesh, {lip(i, 12), lip(i + 1, 12), lip(i + 1, 8 + gap), lip(i, 8 + gap)});
    return mesh;
  };
  CHECK((Voxelized(bowl(0.3), Fill::solid).kept == cells({{}, {24, 16, 24}}) - cells({{4, 4, 4}, {20, 16, 20}})));
}

TEST_CASE("simple holes are capped, with no need of OpenVDB") {
  Mesh ball = sphere({0, 0, 0}, 12, 16);
  const Mesh whole = ball;
  ball.triangles.erase(ball.triangles.begin() + 200);
  CHECK(Voxelized(ball, Fill::solid).prepared.skin.triangles.empty());
  CHECK(error_of(ball, whole) == 0);
}

}  // namespace brickyard::test
