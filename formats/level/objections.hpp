#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "formats/level/object.hpp"

namespace brickyard {

struct Objection {
  std::string_view key;   ///< Never one that the file could have left out.
  std::string complaint;  ///< To follow the key in a message.
};

/// What is wrong with an object whose numbers are each in range, if anything is.
[[nodiscard]] std::optional<Objection> objection_to(const LevelObject& object);

}  // namespace brickyard
