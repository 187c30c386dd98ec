#include "formats/level/style_reader.hpp"

#include <fmt/core.h>

#include "formats/json/literals.hpp"
#include "formats/level/style_keys.hpp"

namespace brickyard {
namespace {

constexpr std::size_t defined_styles_limit = 1000;

void check_list_limit(JsonObject& json, std::string_view key, std::size_t count, std::size_t limit) {
  if (count > limit) json.at(key).refuse(fmt::format("is past the limit of {} {}", limit, key));
}

void check_rising(JsonObject& json, std::string_view key, const std::optional<glm::dvec2>& span) {
  if (span && span->x >= span->y) json.at(key).refuse("must go from a lower number to a higher one");
}

void check_style_field(const JsonValue& item, const StyleField& field) {
  JsonObject json = item.object();
  const std::array patterns = {field.noise.has_value(), field.bands.has_value(), field.tiles.has_value(),
                               field.cells.has_value(), field.gradient.has_value()};
  if (std::ranges::count(patterns, true) != 1)
    item.refuse(R"(must each have exactly one of "noise", "bands", "tiles", "cells" and "gradient")");
  check_rising(json, "range", field.range);
  if (field.gradient && field.gradient->from == field.gradient->to)
    json.at("gradient").refuse(R"(must have a "to" that differs from its "from")");
}

StyleRule read_style_rule(const JsonValue& item, std::string subject, const ValueReader& values) {
  StyleRule rule;
  JsonObject json = item.object();
  json.describe(std::move(subject));
  values.read_keys(json, rule);
  json.finish();
  check_list_limit(json, "fields", rule.fields.size(), StyleRule::fields_limit);
  check_list_limit(json, "colors", rule.colors.size(), StyleRule::colors_limit);
  check_rising(json, "height", rule.height);
  check_rising(json, "top", rule.top);
  check_rising(json, "inset", rule.inset);
  if (const auto fields = json.find("fields")) {
    auto field = rule.fields.begin();
    for (const JsonValue& given : fields->list()) check_style_field(given, *field++);
  }
  const bool has_look = !rule.material.empty() || !rule.colors.empty();
  if (rule.edge_kind != EdgeKind::any && !rule.edge) json.at("edge_kind").refuse(R"(needs an "edge")");
  if (rule.carve && rule.add) json.at("add").refuse(R"(may not stand beside "carve" in one rule)");
  if (rule.veneer && !has_look) json.at("veneer").refuse(R"(needs a "material" or "colors")");
  if (!has_look && !rule.carve && !rule.add) item.refuse(R"(must each have "material", "colors", "carve" or "add")");
  return rule;
}

}  // namespace

StyleDefinitions read_styles(const JsonValue& json, const ValueReader& values) {
  StyleDefinitions styles;
  const std::vector<JsonValue> members = json.members();
  if (members.size() > defined_styles_limit)
    json.refuse(fmt::format("is past the limit of {} styles", defined_styles_limit));
  for (const JsonValue& member : members) {
    if (member.key().empty()) member.refuse("is no name for a style");
    const std::string subject = "style " + quote_briefly(member.key());
    StyleDefinition& style = styles[std::string(member.key())];
    JsonObject object = member.object();
    object.describe(subject);
    values.read_key(object, style_base_key, style);
    const std::vector<JsonValue> rules = object.at("rules").list();
    check_list_limit(object, "rules", rules.size(), StyleDefinition::rules_limit);
    for (const JsonValue& rule : rules)
      style.rules.push_back(read_style_rule(rule, fmt::format("{}, rule {}", subject, style.rules.size() + 1), values));
    object.finish();
  }
  return styles;
}

}  // namespace brickyard
