#pragma once

#include <optional>
#include <span>
#include <vector>

#include "runtime/world/state.hpp"

namespace brickyard {

/// Where one of a catalog's lights is now.
struct LightState {
  bool lit = true;
  std::optional<DebrisId> piece;  ///< The one that carries it.
  glm::dvec3 position{0};         ///< In the world, as a Light's are. One that is out is where it was baked.
  glm::dmat3 axes{1};
};

/// `pieces` says where the state's debris is, in order of id.
[[nodiscard]] LightState state_of_light(const WorldState& state, std::uint32_t light,
                                        std::span<const PosedPiece> pieces);
/// The catalog's lights that are lit, where they are now.
[[nodiscard]] std::vector<Light> shining_lights(const WorldState& state, std::span<const PosedPiece> pieces);
/// The lights that went out, came on, changed their holder or landed between two states of one package, in order.
[[nodiscard]] std::vector<std::uint32_t> changed_lights(const WorldState& before, const WorldState& after);

}  // namespace brickyard
