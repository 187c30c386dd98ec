#include "bake/import/words.hpp"

#include <limits>
#include <string>

namespace brickyard {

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
