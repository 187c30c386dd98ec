#include "formats/json/names.hpp"

#include <algorithm>
#include <vector>

#include "formats/io/text.hpp"
#include "formats/json/literals.hpp"

namespace brickyard {
namespace {

constexpr std::size_t longest_compared = 100;
constexpr std::size_t most_listed = 32;

char lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }

/// Insertions, deletions, replacements and swaps of neighbours; letter case is free.
std::size_t edits_between(std::string_view a, std::string_view b) {
  std::vector<std::size_t> older(b.size() + 1), old(b.size() + 1), row(b.size() + 1);
  const auto same = [&](std::size_t i, std::size_t j) { return lower(a[i - 1]) == lower(b[j - 1]); };
  for (std::size_t i = 0; i <= a.size(); ++i) {
    for (std::size_t j = 0; j <= b.size(); ++j) {
      row[j] = i == 0 || j == 0 ? i + j : std::min({old[j] + 1, row[j - 1] + 1, old[j - 1] + (same(i, j) ? 0 : 1)});
      if (i > 1 && j > 1 && same(i, j - 1) && same(i - 1, j)) row[j] = std::min(row[j], older[j - 2] + 1);
    }
    older.swap(old);
    old.swap(row);
  }
  return old.back();
}

}  // namespace

std::optional<std::size_t> find_name(std::string_view typed, Names names) {
  if (const auto exact = std::ranges::find(names, typed); exact != names.end()) return exact - names.begin();
  const auto alike = [folded = fold_case(typed)](std::string_view name) { return fold_case(name) == folded; };
  if (std::ranges::count_if(names, alike) != 1) return std::nullopt;
  return std::ranges::find_if(names, alike) - names.begin();
}

std::optional<std::string_view> nearest_name(std::string_view typed, Names names) {
  typed = typed.substr(0, longest_compared);
  std::optional<std::string_view> nearest;
  std::size_t fewest = longest_compared;
  for (const std::string_view name : names) {
    const std::string_view compared = name.substr(0, longest_compared);
    const std::size_t edits = edits_between(typed, compared);
    const bool shortened = typed.size() >= 3 && compared.starts_with(typed);
    if (edits < fewest && (shortened || edits * 5 <= std::max(typed.size(), compared.size()) * 2)) {
      nearest = name;
      fewest = edits;
    }
  }
  return nearest;
}

std::string unknown_name(std::string_view noun, std::string_view typed, Names names) {
  std::string message = "unknown " + std::string(noun) + ' ' + quote_briefly(typed);
  if (const auto nearest = nearest_name(typed, names))
    return message + "; did you mean " + quote_briefly(*nearest) + '?';
  for (std::size_t i = 0; i < std::min(names.size(), most_listed); ++i) {
    message += (i == 0 ? "; known are " : ", ") + quote_briefly(names[i]);
  }
  return names.size() > most_listed ? message + " and more" : message;
}

}  // namespace brickyard
