#include "bake/scene/name_rules.hpp"

#include <algorithm>

#include "formats/io/text.hpp"

namespace brickyard {
namespace {

bool is_wildcard(char c) { return c == '*' || c == '?'; }

std::size_t after_character(std::string_view text, std::size_t at) {
  for (++at; at < text.size() && (text[at] & 0xc0) == 0x80;) ++at;
  return at;
}

class RuleBook {
 public:
  explicit RuleBook(const std::map<std::string, std::string>& rules) {
    for (const auto& [key, verdict] : rules) {
      const auto wildcards = static_cast<std::size_t>(std::ranges::count_if(key, is_wildcard));
      if (key != "*") rules_.push_back({key, fold_case(key), verdict, key.size() - wildcards, wildcards == 0});
    }
    std::ranges::stable_sort(rules_, std::greater(), [](const Rule& it) { return std::pair(it.is_name, it.fixed); });
  }

  std::string verdict_on(const std::string& name) {
    if (name.empty() || rules_.empty()) return {};
    const std::string folded = fold_case(name);
    const Rule* best = nullptr;
    for (Rule& rule : rules_) {
      if (!fits_pattern(folded, rule.folded)) continue;
      rule.has_fitted = true;
      if (!best || rule.key == name) best = &rule;
    }
    return best ? best->verdict : "";
  }

  [[nodiscard]] std::vector<std::string> unmatched(std::string_view skip) const {
    std::vector<std::string> keys;
    for (const Rule& rule : rules_) {
      if (!rule.has_fitted && (rule.is_name || rule.verdict != skip)) keys.push_back(rule.key);
    }
    return keys;
  }

 private:
  struct Rule {
    std::string key, folded, verdict;
    std::size_t fixed = 0;  ///< The bytes that are no wildcards.
    bool is_name = false, has_fitted = false;
  };

  std::vector<Rule> rules_;  // The most exact first.
};

}  // namespace

bool fits_pattern(std::string_view name, std::string_view pattern) {
  std::size_t in_name = 0, in_pattern = 0;
  std::optional<std::pair<std::size_t, std::size_t>> after_star;  // Only the last star ever needs to take more.
  while (in_name < name.size()) {
    const bool goes_on = in_pattern < pattern.size();
    if (goes_on && pattern[in_pattern] == '*') {
      after_star = {in_name, ++in_pattern};
    } else if (goes_on && (pattern[in_pattern] == '?' || pattern[in_pattern] == name[in_name])) {
      in_name = pattern[in_pattern++] == '?' ? after_character(name, in_name) : in_name + 1;
    } else if (after_star) {
      in_name = after_star->first = after_character(name, after_star->first);
      in_pattern = after_star->second;
    } else {
      return false;
    }
  }
  return pattern.find_first_not_of('*', in_pattern) == std::string_view::npos;
}

NameVerdicts judge_names(const Mesh& mesh, const std::map<std::string, std::string>& rules, std::string_view skip) {
  RuleBook book(rules);
  NameVerdicts verdicts;
  const auto within = [&](std::optional<std::uint32_t> node, const std::string& name) {
    std::string own = book.verdict_on(name), outer = node ? verdicts.nodes[*node] : "";
    return own.empty() || (!outer.empty() && outer == skip) ? outer : own;
  };
  for (const MeshNode& node : mesh.nodes) verdicts.nodes.push_back(within(node.parent, node.name));
  const auto rest = rules.find("*");
  for (const Surface& surface : mesh.surfaces) {
    std::string& verdict = verdicts.surfaces.emplace_back(within(surface.node, surface.name));
    if (verdict.empty() && rest != rules.end()) verdict = rest->second;
  }
  verdicts.unmatched = book.unmatched(skip);
  return verdicts;
}

}  // namespace brickyard
