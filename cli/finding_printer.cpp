#include "cli/finding_printer.hpp"

#include <map>

#include <fmt/format.h>

#include "cli/frame/figures.hpp"

namespace brickyard::cli {

std::string_view name_of(Severity severity) { return severity == Severity::error ? "error" : "warning"; }

JsonObject finding_json(const Finding& finding) {
  JsonObject json;
  json.add("rule", finding.rule).add("severity", name_of(finding.severity)).add("message", finding.message);
  if (!finding.object.empty()) json.add("object", finding.object);
  if (finding.at) json.add("at", *finding.at);
  if (finding.voxels) json.add("voxels", *finding.voxels);
  if (finding.place.line != 0) json.add("line", finding.place.line);
  return json;
}

JsonObject costs_json(std::span<const Cost> costs) {
  JsonObject all;
  for (const Cost& cost : costs) {
    JsonObject json = JsonObject().add("spent", cost.spent).add("budget", cost.budget);
    all.add(cost.key, cost.at ? json.add("at", *cost.at) : json);
  }
  return all;
}

std::string format_cost(const Cost& cost, std::uint64_t amount) {
  return cost.key.ends_with("bytes") ? format_bytes(amount) : format_count(amount);
}

std::string finding_line(std::string_view file, const Finding& finding) {
  const std::string place = finding.message.starts_with(file) ? "" : finding.place.in(file) + ": ";
  return fmt::format("{}: {}{} [{}]", name_of(finding.severity), place, finding.message, finding.rule);
}

std::vector<std::string> finding_lines(std::string_view file, std::span<const Finding> findings, std::size_t most) {
  std::vector<std::string> lines;
  std::map<std::string_view, std::size_t> counts;
  for (const Finding& finding : findings) {
    if (++counts[finding.rule] <= most) lines.push_back(finding_line(file, finding));
  }
  for (const auto& [rule, count] : counts) {
    if (count > most)
      lines.push_back(fmt::format("note: {} more of [{}]; --json lists them all", format_count(count - most), rule));
  }
  return lines;
}

void tell_findings(Console& console, std::string_view file, std::span<const Finding> findings) {
  constexpr std::size_t told_per_rule = 5;
  for (const std::string& line : finding_lines(file, findings, told_per_rule)) console.tell(line);
}

}  // namespace brickyard::cli
