#pragma once

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <optional>
#include <string_view>

#include "formats/io/text.hpp"

namespace brickyard {

/// Takes the first word off `text`. It is empty if there is none.
constexpr std::string_view take_word(std::string_view& text) {
  std::size_t start = 0;
  while (start < text.size() && is_blank(text[start])) ++start;
  std::size_t end = start;
  while (end < text.size() && !is_blank(text[end])) ++end;
  const std::string_view word(text.data() + start, end - start);
  text.remove_prefix(end);
  return word;
}

/// Takes the first line off `text`, with its end, which is LF, CRLF or CR.
constexpr std::string_view take_line(std::string_view& text) {
  std::size_t end = 0;
  while (end < text.size() && text[end] != '\n' && text[end] != '\r') ++end;
  const std::string_view line(text.data(), end);
  text.remove_prefix(end);
  text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(text.size(), 1));
  return line;
}

/// Whether `word` is the keyword, which is given in small ASCII letters, in any letter case.
constexpr bool is_word(std::string_view word, std::string_view keyword) {
  return std::ranges::equal(word, keyword, {}, [](char c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c; });
}

/// The whole number that is all of `word`.
[[nodiscard]] inline std::optional<std::int64_t> integer_of(std::string_view word) {
  if (word.starts_with('+')) word.remove_prefix(1);
  std::int64_t value = 0;
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), value);
  return error == std::errc{} && end == word.data() + word.size() ? std::optional(value) : std::nullopt;
}

/// The number that is all of `word`, as exporters print them: with a decimal point or comma, or as a NaN or an
/// infinity in any spelling.
[[nodiscard]] std::optional<double> number_of(std::string_view word);

/// Refuses text with zero bytes, as a copy that was broken off leaves them. One at the very end is a C program's slip.
[[nodiscard]] Result<> check_no_zeros(std::string_view text);

}  // namespace brickyard
