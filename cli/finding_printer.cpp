#include "cli/finding_printer.hpp"

#include <map>

#include <fmt/format.h>

#include "cli/frame/figures.hpp"

namespace brickyard::cli {
namespace {

constexpr std::size_t told_per_rule = 5;

std::string_view name_of(Severity severity) { return severity == Severity::error ? "error" : "warning"; }

}  // namespace

JsonValue findings_json(std::span<const Finding> findings) {
  std::vector<JsonObject> all;
  for (const Finding& finding : findings) {
    JsonObject& json = all.emplace_back();
    json.add("rule", finding.rule).add("severity", name_of(finding.severity)).add("message", finding.message);
    if (!finding.object.empty()) json.add("object", finding.object);
    if (finding.at) json.add("at", *finding.at);
    if (finding.voxels) json.add("voxels", *finding.voxels);
  }
  return all;
}

void tell_findings(Console& console, std::string_view file, std::span<const Finding> findings) {
  std::map<std::string_view, std::size_t> counts;
  for (const Finding& finding : findings) {
    if (++counts[finding.rule] > told_per_rule) continue;
    const std::string place = finding.message.starts_with(file) ? "" : fmt::format("{}: ", file);
    console.tell(fmt::format("{}: {}{} [{}]", name_of(finding.severity), place, finding.message, finding.rule));
  }
  for (const auto& [rule, count] : counts) {
    if (count <= told_per_rule) continue;
    console.tell(
        fmt::format("note: {} more of [{}]; --json lists them all", format_count(count - told_per_rule), rule));
  }
}

}  // namespace brickyard::cli
