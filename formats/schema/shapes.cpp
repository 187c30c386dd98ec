#include "formats/schema/shapes.hpp"

#include <fmt/core.h>

#include "formats/json/literals.hpp"

namespace brickyard::schema {
namespace {

void append(std::string& list, std::string_view separator, const std::string& item) {
  list.append(list.empty() ? "" : separator).append(item);
}

/// A schema's patterns have no flag for letter case.
Shape in_any_case(Names names) {
  std::string all;
  for (const std::string_view name : names) {
    std::string pattern;
    for (const char c : name)
      pattern += c >= 'a' && c <= 'z' ? std::string{'[', c, char(c - 32), ']'} : std::string{'[', c, ']'};
    append(all, "|", pattern);
  }
  return fmt::format(R"({{"type": "string", "pattern": {}}})", json_string("^(" + all + ")$"));
}

std::string record_keys(const Members& members) {
  std::string required, properties;
  for (const Member& member : members) {
    if (member.required) append(required, ", ", json_string(member.key));
    append(properties, ",\n", json_string(member.key) + ": " + member.shape);
  }
  return fmt::format(
      "\"type\": \"object\", \"additionalProperties\": false, \"required\": [{}], \"properties\": {{\n{}}}", required,
      properties);
}

}  // namespace

Shape of_type(std::string_view type) { return fmt::format(R"({{"type": "{}"}})", type); }

Shape number(const NumberRange& range, std::string_view type) {
  std::string bounds;
  if (range.least != NumberRange().least)
    bounds += fmt::format(R"(, "{}": {})", range.above ? "exclusiveMinimum" : "minimum", json_number(range.least));
  if (range.most != NumberRange().most) bounds += R"(, "maximum": )" + json_number(range.most);
  return fmt::format(R"({{"type": "{}"{}}})", type, bounds);
}

/// The list is what a text editor offers.
Shape choice(Names names) {
  std::string list;
  for (const std::string_view name : names) append(list, ", ", json_string(name));
  return either(fmt::format(R"({{"enum": [{}]}})", list), in_any_case(names));
}

Shape list_of(const Shape& item, std::optional<int> size) {
  return fmt::format(R"({{"type": "array", "items": {}{}}})", item,
                     size ? fmt::format(R"(, "minItems": {0}, "maxItems": {0})", *size) : "");
}

Shape map_of(const Shape& value) { return fmt::format(R"({{"type": "object", "additionalProperties": {}}})", value); }
Shape either(const Shape& one, const Shape& other) { return fmt::format(R"({{"anyOf": [{}, {}]}})", one, other); }
Shape record(const Members& members) { return '{' + record_keys(members) + '}'; }

Shape one_kind_of(std::string_view key, Names names, std::vector<Members> kinds) {
  const auto with_key = [&](const Shape& value) {
    return fmt::format(R"("required": ["{0}"], "properties": {{"{0}": {1}}})", key, value);
  };
  std::string cases;
  for (std::size_t kind = 0; kind < names.size(); ++kind) {
    kinds[kind].push_back({key, "{}"});
    append(cases, ",\n\n",
           fmt::format(R"({{"title": "{}", "if": {{{}}}, "then": {}}})", names[kind],
                       with_key(in_any_case(names.subspan(kind, 1))), record(kinds[kind])));
  }
  return fmt::format("{{\"type\": \"object\", {}, \"allOf\": [\n{}]}}", with_key(choice(names)), cases);
}

Shape file_item() { return R"({"$ref": "#/definitions/item"})"; }

std::string file(std::string_view title, int format, Members members, const Shape& item) {
  members.insert(members.begin(),
                 {{"$schema", of_type("string")}, {"format", fmt::format(R"({{"const": {}}})", format), true}});
  return fmt::format(
      "{{\"$schema\": \"http://json-schema.org/draft-07/schema#\", \"title\": {},\n"
      "\"allowComments\": true, \"allowTrailingCommas\": true,\n{},\n\n\"definitions\": {{\"item\": {}}}}}\n",
      json_string(title), record_keys(members), item);
}

}  // namespace brickyard::schema
