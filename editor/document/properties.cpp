#include "editor/document/properties.hpp"

#include "formats/io/text.hpp"
#include "formats/json/document.hpp"
#include "formats/json/literals.hpp"

namespace brickyard::editor {
namespace {

Property parse_value(std::string_view text) {
  const Result<JsonDocument> json = parse_json(bytes_of(text), "");
  const JsonNode value = json && !json->has_comments ? json->nodes.front() : JsonNode{};
  if (value.kind == JsonKind::boolean) return value.number != 0;
  if (value.kind == JsonKind::number) return value.number;
  return value.kind == JsonKind::text ? value.text : std::string(text);
}

std::string value_text(const Property& value) {
  if (const auto* flag = std::get_if<bool>(&value)) return *flag ? "true" : "false";
  if (const auto* number = std::get_if<double>(&value)) return json_number(*number);
  const auto& text = std::get<std::string>(value);
  return text.find('\n') == std::string::npos && parse_value(trimmed(text)) == value ? text : json_string(text);
}

}  // namespace

std::string properties_text(const Properties& properties) {
  std::string text;
  for (const auto& [name, value] : properties) text += (text.empty() ? "" : "\n") + name + " = " + value_text(value);
  return text;
}

Properties parse_properties(std::string_view text) {
  Properties properties;
  while (!text.empty()) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(text.size(), line.size() + 1));
    const std::size_t equals = line.find('=');
    const std::string name(trimmed(line.substr(0, equals)));
    if (!name.empty())
      properties[name] = equals == std::string_view::npos ? true : parse_value(trimmed(line.substr(equals + 1)));
  }
  return properties;
}

Ids surface_names(const Mesh& mesh) {
  Ids names;
  for (const Surface& surface : mesh.surfaces) {
    if (!surface.name.empty()) names.insert(surface.name);
  }
  return names;
}

std::vector<std::string> style_names(const Level& level) {
  std::vector<std::string> names(built_in_styles.begin(), built_in_styles.end());
  for (const auto& [name, style] : level.all_styles()) {
    if (std::ranges::count(built_in_styles, name) == 0) names.push_back(name);
  }
  return names;
}

}  // namespace brickyard::editor
