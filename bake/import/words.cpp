#include "bake/import/words.hpp"

#include <limits>
#include <string>

namespace brickyard {

Result<> check_no_zeros(std::string_view text) {
  const std::size_t first = text.find('\0');
  if (first == std::string_view::npos || first + 1 == text.size()) return {};
  std::size_t line = 0;
  for (text = text.substr(0, first + 1); !text.empty(); take_line(text)) ++line;
  return bad_input("line " + std::to_string(line) + ": the file is damaged: it has zero bytes in place of text");
}

std::optional<double> number_of(std::string_view word) {
  if (word.starts_with('+')) word.remove_prefix(1);
  double value = 0;
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), value);
  if (error != std::errc{}) return std::nullopt;
  const std::size_t size = end - word.data();
  if (size == word.size()) return value;
  if (word.substr(0, size + 1).ends_with("1.#")) return std::numeric_limits<double>::quiet_NaN();  // Visual C++'s way.
  if (word[size] != ',') return std::nullopt;
  std::string with_point(word);
  with_point[size] = '.';
  return std::ranges::count(with_point, '.') == 1 ? number_of(with_point) : std::nullopt;
}

}  // namespace brickyard
