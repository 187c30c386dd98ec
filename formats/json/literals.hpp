#pragma once

#include <string>
#include <string_view>

namespace brickyard {

/// A JSON string, with its quotes. Bytes that are not UTF-8 become U+FFFD.
[[nodiscard]] std::string json_string(std::string_view text);

/// The shortest digits that read back as the same finite number, in any locale.
[[nodiscard]] std::string json_number(double value);

/// A user's text for a message: in quotes, on one line, and cut short if it is long.
[[nodiscard]] std::string quote_briefly(std::string_view text);

}  // namespace brickyard
