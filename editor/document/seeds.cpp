#include "editor/document/seeds.hpp"

#include <random>

#include "editor/document/arrange.hpp"

namespace brickyard::editor {

int fresh_seed(int last) {
  const int seed = static_cast<int>(std::random_device()() % 100'000);
  return seed == last ? seed + 1 : seed;
}

Edit reroll(Ids ids) {
  return [ids = std::move(ids)](Level& level, const Outline& before) {
    const auto roll = [](auto& it) {
      if constexpr (requires { it.seed; }) it.seed = fresh_seed(it.seed);
    };
    return modify(before.with_followers(ids), [&](LevelObject& it) { std::visit(roll, it.details); })(level, before);
  };
}

}  // namespace brickyard::editor
