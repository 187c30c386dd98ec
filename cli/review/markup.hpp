#pragma once

#include <string>
#include <string_view>

#include "formats/io/bytes.hpp"

namespace brickyard::cli {

/// A user's text as it may stand in XML or HTML, between tags or in an attribute. What XML cannot hold, such as most
/// control characters and bytes that are not UTF-8, becomes U+FFFD.
[[nodiscard]] std::string markup_text(std::string_view text);

[[nodiscard]] std::string base64(ByteView bytes);

}  // namespace brickyard::cli
