#pragma once

#include <compare>
#include <string>
#include <string_view>

namespace brickyard {

/// A place in a text, counted from 1 in characters. Line 0 is no place.
struct TextPlace {
  int line = 0, column = 0;

  /// "file:line:column", which editors and terminals can jump to.
  [[nodiscard]] std::string in(std::string_view file) const {
    return std::string(file) + (line == 0 ? "" : ':' + std::to_string(line) + ':' + std::to_string(column));
  }
  friend constexpr auto operator<=>(TextPlace, TextPlace) = default;
};

}  // namespace brickyard
