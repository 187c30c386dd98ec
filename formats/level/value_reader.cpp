#include "formats/level/value_reader.hpp"

#include <charconv>

#include "formats/json/literals.hpp"

namespace brickyard {
namespace {

/// From "#rrggbb" or "#rgb", with or without the "#".
std::optional<Color> parse_color(std::string_view text) {
  if (text.starts_with('#')) text.remove_prefix(1);
  std::string digits(text);
  if (text.size() == 3) digits = {text[0], text[0], text[1], text[1], text[2], text[2]};
  std::uint32_t rrggbb = 0;
  const char* end = digits.data() + digits.size();
  if (digits.size() != 6 || std::from_chars(digits.data(), end, rrggbb, 16).ptr != end) return std::nullopt;
  return Color::hex(rrggbb);
}

bool is_one_for_all(const JsonValue& json, const KeyRule& rule) {
  return rule.one_for_all && json.kind() == JsonKind::number;
}

}  // namespace

std::vector<JsonValue> texts_in(const JsonValue& json) {
  return json.kind() == JsonKind::text ? std::vector{json} : json.list();
}

std::size_t ValueReader::index_in(const JsonValue& json, std::string_view noun, Names names) {
  if (json.key() != noun && !find_name(json.text(), names))
    json.refuse("has the " + unknown_name(noun, json.text(), names));
  return json.choice(names);
}

void ValueReader::know_material(std::string_view name) {
  if (material_set_.insert(name).second) materials_.push_back(name);
}

void ValueReader::know_styles(const StyleDefinitions& styles) {
  for (const auto& [name, style] : styles) {
    if (style_set_.insert(name).second) styles_.emplace_back(name);
  }
}

void ValueReader::refuse_switching_off(const JsonValue& json, const KeyRule& rule) {
  const bool is_off = json.kind() == JsonKind::null || (json.kind() == JsonKind::boolean && !json.boolean());
  if (is_off && !rule.for_none.empty())
    json.refuse("may not be false or null; for none, " + std::string(rule.for_none));
}

bool ValueReader::stand_in_for(const std::string& name, const KeyRule& rule) const {
  if (rule.names_style && !find_name(name, styles_)) {
    stand_ins->styles.try_emplace(name);
    return true;
  }
  if (!rule.names_material || find_name(name, materials_)) return false;
  std::vector<MaterialDefinition>& made = stand_ins->materials;
  if (std::ranges::count(made, name, &MaterialDefinition::name) == 0) made.push_back({.name = name});
  return true;
}

void ValueReader::read(const JsonValue& json, const KeyRule& rule, std::string& value) const {
  value = json.text();
  if (stand_ins && !value.empty() && stand_in_for(value, rule)) return;
  if (rule.names_style && !style_set_.contains(value)) value = styles_[index_in(json, "style", styles_)];
  if (rule.names_material && !material_set_.contains(value)) value = materials_[index_in(json, "material", materials_)];
}

void ValueReader::read(const JsonValue& json, const KeyRule& rule, std::map<std::string, std::string>& value) const {
  const auto is_skip = [&](const JsonValue& member) {
    if (member.kind() != JsonKind::text) return member.kind() == JsonKind::null;
    return find_name(member.text(), {&AssetObject::skip, 1}) && !find_name(member.text(), materials_);
  };
  for (const JsonValue& member : json.members()) {
    std::string& material = value[std::string(member.key())] = AssetObject::skip;
    if (!is_skip(member)) read(member, rule, material);
  }
}

void ValueReader::read(const JsonValue& json, const KeyRule& /*rule*/, bool& value) { value = json.boolean(); }

void ValueReader::read(const JsonValue& json, const KeyRule& rule, double& value) { value = json.number(rule.range); }

void ValueReader::read(const JsonValue& json, const KeyRule& rule, glm::dvec2& value) {
  value = is_one_for_all(json, rule) ? glm::dvec2(json.number(rule.range)) : json.vec2(rule.range);
}

void ValueReader::read(const JsonValue& json, const KeyRule& rule, glm::dvec3& value) {
  value = is_one_for_all(json, rule) ? glm::dvec3(json.number(rule.range)) : json.vec3(rule.range);
}

void ValueReader::read(const JsonValue& json, const KeyRule& rule, glm::dvec4& value) {
  const std::vector<JsonValue> numbers = json.list();
  if (numbers.size() != 4) return json.refuse("must hold lists of 4 numbers");
  for (int i = 0; i < 4; ++i) value[i] = numbers[i].number(rule.range);
}

void ValueReader::read(const JsonValue& json, const KeyRule& /*rule*/, Color& value) {
  const bool is_text = json.kind() == JsonKind::text;
  const std::optional<Color> color = is_text ? parse_color(json.text()) : std::nullopt;
  if (!color)
    json.refuse("must be a colour such as \"#d8d2c4\"" + (is_text ? ", not " + quote_briefly(json.text()) : ""));
  value = color.value_or(Color{});
}

void ValueReader::read(const JsonValue& json, const KeyRule& /*rule*/, FaceSet& value) {
  value = {};
  for (const JsonValue& face : texts_in(json)) value.insert(all_faces[index_in(face, "face", face_names)]);
}

void ValueReader::read(const JsonValue& json, const KeyRule& /*rule*/, FileReference& value) {
  value = {json.path(), json.place()};
  if (value.path.empty()) json.refuse("must name a file");
}

void ValueReader::read(const JsonValue& json, const KeyRule& /*rule*/, std::map<std::string, Property>& value) {
  for (const JsonValue& member : json.members()) {
    Property& property = value[std::string(member.key())];
    switch (member.kind()) {
      case JsonKind::boolean: property = member.boolean(); break;
      case JsonKind::number: property = member.number(); break;
      case JsonKind::text: property = member.text(); break;
      default: member.refuse("must hold text, a number, true or false");
    }
  }
}

}  // namespace brickyard
