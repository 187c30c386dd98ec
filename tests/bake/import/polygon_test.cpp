#include "bake/import/polygon.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <random>

#include <catch2/catch.hpp>

namespace brickyard {
namespace {

using Outline = std::vector<glm::vec3>;

/// The triangles' edges must cancel in pairs, and leave the polygon's own.
void check_edges(std::size_t corners, const std::vector<CornerTriple>& triangles) {
  REQUIRE(triangles.size() == corners - 2);
  std::map<std::pair<std::size_t, std::size_t>, int> balance;
  const auto count = [&](std::size_t from, std::size_t to) { balance[std::minmax(from, to)] += from < to ? 1 : -1; };
  for (const CornerTriple& triangle : triangles) {
    for (int at = 0; at < 3; ++at) count(triangle[at], triangle[(at + 1) % 3]);
  }
  for (std::size_t at = 0; at < corners; ++at) count((at + 1) % corners, at);
  CHECK(std::ranges::all_of(balance, [](const auto& edge) { return edge.second == 0; }));
}

/// Triangles that share the outline cover it exactly once if their areas add up to its own.
void check_covers(const Outline& outline, double area) {
  std::vector<CornerTriple> triangles;
  triangulate(outline, triangles);
  check_edges(outline.size(), triangles);
  double covered = 0;
  for (const auto [a, b, c] : triangles)
    covered += glm::length(glm::cross(outline[b] - outline[a], outline[c] - outline[a])) / 2;
  CHECK(covered == Approx(area).epsilon(1e-4));
}

TEST_CASE("a skyline with corners in line is covered once, from any corner and at any angle") {
  std::mt19937 random(7);
  std::normal_distribution<float> normal;
  for (int round = 0; round < 2000; ++round) {
    const int width = 2 + round % 9;
    Outline outline;
    double area = 0;
    for (int x = 0; x <= width; ++x) outline.emplace_back(x, 0, 0);
    for (int x = width; x > 0; --x) {
      const auto height = static_cast<float>(1 + random() % 3);
      area += height;
      if (outline.back().y != height) outline.emplace_back(x, height, 0);
      outline.emplace_back(x - 1, height, 0);
    }
    std::rotate(outline.begin(), outline.begin() + static_cast<int>(random() % outline.size()), outline.end());
    if (round % 2 == 1) std::ranges::reverse(outline);
    if (round % 3 != 0) {
      const glm::vec3 u = glm::normalize(glm::vec3{normal(random), normal(random), normal(random)});
      const glm::vec3 v = glm::normalize(glm::cross(u, glm::vec3{normal(random), normal(random), normal(random)}));
      for (glm::vec3& corner : outline) corner = corner.x * u + corner.y * v + glm::vec3(3, -5, 7);
    }
    INFO("round " << round);
    check_covers(outline, area);
  }
}

TEST_CASE("a window reached through a slit stays open") {
  Outline wall{{0, 0, 0}, {4, 0, 0}, {4, 4, 0}, {0, 4, 0}, {0, 0, 0},
               {1, 1, 0}, {1, 3, 0}, {3, 3, 0}, {3, 1, 0}, {1, 1, 0}};
  for (std::size_t start = 0; start < wall.size(); ++start) {
    check_covers(wall, 12);
    std::rotate(wall.begin(), wall.begin() + 1, wall.end());
  }
}

TEST_CASE("a long spiral is covered once") {
  Outline spiral(4000);
  for (int at = 0; at < 2000; ++at) {
    const float turns = static_cast<float>(at) / 40;
    const glm::vec3 outward(std::cos(turns * 6.2831853F), std::sin(turns * 6.2831853F), 0);
    spiral[at] = outward * (turns + 2.5F);
    spiral[3999 - at] = outward * (turns + 2);
  }
  double area = 0;
  for (std::size_t at = 0; at < spiral.size(); ++at) {
    area += glm::cross(glm::dvec3(spiral[at]), glm::dvec3(spiral[(at + 1) % spiral.size()])).z / 2;
  }
  check_covers(spiral, area);
}

TEST_CASE("a tangled polygon keeps its edges") {
  std::mt19937 random(3);
  for (int round = 0; round < 500; ++round) {
    Outline outline(3 + round % 12);
    for (glm::vec3& corner : outline) corner = {random() % 4, random() % 4, random() % 2};
    std::vector<CornerTriple> triangles;
    triangulate(outline, triangles);
    check_edges(outline.size(), triangles);
  }
}

}  // namespace
}  // namespace brickyard
