#pragma once

#include <string>
#include <string_view>

#include "formats/io/bytes.hpp"
#include "formats/io/result.hpp"

namespace brickyard {

/// The text of a file as UTF-8 with no byte-order mark. It may be UTF-8 or UTF-16 of either byte order, with or
/// without a mark; anything else is read as Windows-1252. Line ends stay as they are. The error, for UTF-32 or
/// broken UTF-16, names no file.
[[nodiscard]] Result<std::string> decode_text(ByteView bytes);

/// UTF-8 text with its Latin, Greek and Cyrillic capitals made small, whatever the locale.
[[nodiscard]] std::string fold_case(std::string_view text);

constexpr bool is_blank(char c) { return static_cast<unsigned char>(c) <= ' '; }

constexpr std::string_view trimmed(std::string_view text) {
  while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
  return text;
}

}  // namespace brickyard
