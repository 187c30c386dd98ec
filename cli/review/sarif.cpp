#include "cli/review/sarif.hpp"

#include <charconv>
#include <filesystem>
#include <map>

#include <fmt/format.h>

#include "cli/finding_printer.hpp"
#include "formats/io/hash.hpp"

namespace brickyard::cli {
namespace {

namespace fs = std::filesystem;

constexpr auto rule_summaries = std::to_array<std::string_view>({
    "The level costs more than a budget allows",
    "The package has no voxel",
    "The ground misses most of the level",
    "A texture or material library is lost",
    "An asset has shapes or poses that cannot be read",
    "An asset seems to be in other units",
    "A key of an asset's materials names nothing in its file",
    "An asset's materials leave some of the file's out",
    "An asset has open parts",
    "Paint covers no face",
    "A light finds no voxel to belong to",
    "An object changes no voxel",
    "A spawn is inside something solid",
    "A piece touches its support only along an edge",
    "A piece reaches no anchor",
});
static_assert(rule_summaries.size() == rule_ids.size());

constexpr std::string_view unusable_rule = "unusable";

/// Where a message that starts "file:line:column:" points.
TextPlace place_in(const std::string& message, const std::string& file) {
  TextPlace place;
  const char* end = message.data() + message.size();
  if (!message.starts_with(file + ':')) return place;
  const char* after = std::from_chars(message.data() + file.size() + 1, end, place.line).ptr;
  if (after != end) std::from_chars(after + 1, end, place.column);
  return place;
}

/// A file below the current folder is named from there, which is how a code host finds it in its repository.
std::string uri_of(const fs::path& file) {
  std::error_code ignored;
  const fs::path whole = fs::absolute(file, ignored).lexically_normal();
  const fs::path relative = whole.lexically_relative(fs::current_path(ignored));
  const bool is_below = !relative.empty() && *relative.begin() != "..";
  std::string uri = is_below ? "" : "file://";
  for (const char c : (is_below ? relative : whole).generic_string()) {
    const bool is_plain = (c >= '0' && c <= '9') || ((c | 32) >= 'a' && (c | 32) <= 'z') ||
                          std::string_view("/-._~").find(c) != std::string_view::npos;
    uri += is_plain ? std::string(1, c) : fmt::format("%{:02X}", static_cast<std::uint8_t>(c));
  }
  return uri;
}

/// In a message, braces hold arguments and "[text](target)" is a link.
JsonObject message_of(std::string_view text) {
  const bool has_link = text.find("](") != std::string_view::npos;
  std::string plain;
  for (const char c : text) {
    if (c == '{' || c == '}') plain += c;
    if (has_link && (c == '[' || c == ']' || c == '\\')) plain += '\\';
    plain += c;
  }
  return JsonObject().add("text", plain);
}

/// `fingerprint` lets a host know the finding again after lines have moved.
JsonObject result_of(const Finding& finding, const CheckedLevel& level, const std::string& fingerprint) {
  const JsonObject region = JsonObject()
                                .add("startLine", std::max(finding.place.line, 1))
                                .add("startColumn", std::max(finding.place.column, 1));
  JsonObject location, properties;
  location.add("physicalLocation",
               JsonObject().add("artifactLocation", JsonObject().add("uri", uri_of(level.file))).add("region", region));
  if (!finding.object.empty()) location.add("logicalLocations", std::vector{JsonObject().add("name", finding.object)});
  if (finding.at) properties.add("at", *finding.at).add("position", glm::dvec3(finding.at->vec()) * level.voxel_size);
  if (finding.voxels) properties.add("voxels", *finding.voxels);
  return JsonObject()
      .add("ruleId", finding.rule)
      .add("level", name_of(finding.severity))
      .add("message", message_of(finding.message))
      .add("locations", std::vector{location})
      .add("partialFingerprints", JsonObject().add("finding/v1", hash_text(hash_of(bytes_of(fingerprint)))))
      .add("properties", properties);
}

JsonObject rule_of(std::string_view id, std::string_view summary) {
  return JsonObject().add("id", id).add("shortDescription", message_of(summary));
}

}  // namespace

std::string sarif_json(std::span<const CheckedLevel> levels) {
  std::vector<JsonObject> rules, results;
  for (std::size_t i = 0; i < rule_ids.size(); ++i) rules.push_back(rule_of(rule_ids[i], rule_summaries[i]));
  rules.push_back(rule_of(unusable_rule, "The level cannot be baked"));
  for (const CheckedLevel& level : levels) {
    std::map<std::string, int> seen;
    const auto add = [&](const Finding& finding) {
      const std::string kind = fmt::format("{}\n{}\n{}\n", uri_of(level.file), finding.rule, finding.object);
      results.push_back(result_of(finding, level, kind + std::to_string(seen[kind]++)));
    };
    std::ranges::for_each(level.report.findings, add);
    if (!level.error) continue;
    add({.rule = std::string(unusable_rule),
         .severity = Severity::error,
         .message = level.error->message,
         .place = place_in(level.error->message, level.file)});
  }
  const JsonObject driver = JsonObject().add("name", "brickyard").add("version", BRICKYARD_VERSION).add("rules", rules);
  const JsonObject run = JsonObject()
                             .add("tool", JsonObject().add("driver", driver))
                             .add("columnKind", "unicodeCodePoints")
                             .add("results", results);
  return JsonObject().add("version", "2.1.0").add("runs", std::vector{run}).text() + '\n';
}

}  // namespace brickyard::cli
