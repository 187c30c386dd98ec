#include "tests/bake/generate/dungeon/walked.hpp"

#include <algorithm>
#include <map>

#include "runtime/character/character.hpp"

namespace brickyard::test {
namespace {

std::optional<Character> walk_to(glm::dvec2 target, Character walker, const Obstacles& obstacles) {
  constexpr double tick = 1.0 / 60, near_enough = 0.1;
  for (int ticks = 0; ticks < 30; ++ticks) {
    const glm::dvec2 left = target - glm::dvec2(walker.feet().x, walker.feet().z);
    if (glm::length(left) < near_enough) return walker;
    walker.move(obstacles, {.heading = glm::normalize(left)}, tick);
    if (!walker.grounded() || walker.stance() != Stance::standing) break;
  }
  return std::nullopt;
}

}  // namespace

std::vector<glm::dvec3> walked_from(glm::dvec3 start, const Obstacles& obstacles) {
  constexpr double stride = 0.5, floors_apart = 2;
  std::vector<Character> walkers = {Character(start)};
  walkers.front().move(obstacles, {}, 1);
  std::vector<glm::dvec3> places;
  std::map<std::pair<int, int>, std::vector<double>> heights;
  for (std::size_t next = 0; next < walkers.size(); ++next) {
    const glm::dvec3 from = places.emplace_back(walkers[next].feet());
    const glm::ivec2 here = glm::round(glm::dvec2(from.x, from.z) / stride);
    for (const glm::ivec2 way : {glm::ivec2(1, 0), {-1, 0}, {0, 1}, {0, -1}}) {
      std::vector<double>& known = heights[{here.x + way.x, here.y + way.y}];
      if (std::ranges::any_of(known, [&](double y) { return std::abs(y - from.y) < floors_apart; })) continue;
      if (const auto reached = walk_to(glm::dvec2(here + way) * stride, walkers[next], obstacles)) {
        known.push_back(reached->feet().y);
        walkers.push_back(*reached);
      }
    }
  }
  return places;
}

}  // namespace brickyard::test
