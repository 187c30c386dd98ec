#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace brickyard {

using Names = std::span<const std::string_view>;

/// The index of `typed` as it stands, or else of the only name that differs from it in letter case alone.
[[nodiscard]] std::optional<std::size_t> find_name(std::string_view typed, Names names);

/// The name that `typed` is most likely a slip for, if any is near.
[[nodiscard]] std::optional<std::string_view> nearest_name(std::string_view typed, Names names);

/// Such as `unknown material "concreet"; did you mean "concrete"?`. If no name is near, it lists them.
[[nodiscard]] std::string unknown_name(std::string_view noun, std::string_view typed, Names names);

}  // namespace brickyard
