#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include <glm/glm.hpp>

namespace brickyard::editor {

enum class WeaponKind : std::uint8_t { rifle, shotgun, grenade, charge };

inline constexpr std::array<std::string_view, 4> weapon_titles = {"Rifle", "Shotgun", "Grenade", "Breaching charge"};

/// What the player holds down.
struct Controls {
  glm::dvec2 walk{0};  ///< To the right, and forward.
  glm::dvec2 turn{0};  ///< To the right, and up, for those who look with keys.
  bool sprint = false, crouch = false, jump = false, fire = false;
};

}  // namespace brickyard::editor
