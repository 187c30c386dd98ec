#include "formats/level/write.hpp"

#include <concepts>

#include <fmt/core.h>

#include "formats/io/sink.hpp"
#include "formats/json/literals.hpp"
#include "formats/level/read.hpp"
#include "formats/level/style_keys.hpp"

namespace brickyard {
namespace {

using Texts = std::vector<std::string>;

std::string joined(const Texts& items, std::string_view separator) {
  std::string text;
  for (const std::string& item : items) text.append(text.empty() ? "" : separator).append(item);
  return text;
}

std::string member(std::string_view key, const std::string& value) { return json_string(key) + ": " + value; }
std::string list_in_line(const Texts& items) { return '[' + joined(items, ", ") + ']'; }
std::string object_in_line(const Texts& members) {
  return members.empty() ? "{}" : "{ " + joined(members, ", ") + " }";
}

/// An item a line, between brackets that stand `depth` steps in.
std::string in_lines(char open, const Texts& items, char close, std::size_t depth) {
  if (items.empty()) return {open, close};
  const std::string outer = '\n' + std::string(2 * depth, ' '), inner = outer + "  ";
  return open + inner + joined(items, ',' + inner) + outer + close;
}

std::string text_of(bool value, const KeyRule& /*rule*/) { return value ? "true" : "false"; }
std::string text_of(double value, const KeyRule& /*rule*/) { return json_number(value); }
std::string text_of(std::integral auto value, const KeyRule& /*rule*/) { return std::to_string(value); }
std::string text_of(const std::string& value, const KeyRule& /*rule*/) { return json_string(value); }
std::string text_of(const FileReference& file, const KeyRule& /*rule*/) { return json_string(file.path); }
std::string text_of(Color color, const KeyRule& /*rule*/) { return fmt::format("\"#{:06x}\"", color.rrggbb()); }

template <class Choice>
  requires std::is_enum_v<Choice>
std::string text_of(Choice value, const KeyRule& /*rule*/) {
  return json_string(choices_of(value)[static_cast<std::size_t>(value)]);
}

template <int Size>
std::string text_of(const glm::vec<Size, double>& vector, const KeyRule& rule) {
  if (rule.one_for_all && vector == glm::vec<Size, double>(vector.x)) return json_number(vector.x);
  Texts numbers;
  for (int i = 0; i < Size; ++i) numbers.push_back(json_number(vector[i]));
  return list_in_line(numbers);
}

std::string text_of(FaceSet faces, const KeyRule& /*rule*/) {
  Texts names;
  for (const Face face : all_faces) {
    if (faces.contains(face)) names.push_back(json_string(name_of(face)));
  }
  return list_in_line(names);
}

std::string text_of(const Property& property, const KeyRule& rule) {
  return std::visit([&](const auto& value) { return text_of(value, rule); }, property);
}

template <class Value>
std::string text_of(const std::map<std::string, Value>& values, const KeyRule& rule) {
  Texts members;
  for (const auto& [key, value] : values) members.push_back(member(key, text_of(value, rule)));
  return object_in_line(members);
}

template <HasKeys Record>
std::string text_of(const Record& record, const KeyRule& rule);

template <class Value>
std::string text_of(const std::vector<Value>& values, const KeyRule& rule) {
  Texts items;
  for (const Value& value : values) items.push_back(text_of(value, rule));
  return list_in_line(items);
}

template <class Value>
std::string text_of(const std::optional<Value>& value, const KeyRule& rule) {
  return value ? text_of(*value, rule) : "null";
}

template <class Record, class Value>
void add_key(const Key<Record, Value>& key, const Record& record, Texts& members) {
  static const Record defaults{};
  const Value& value = record.*key.member;
  if (key.rule.required || value != defaults.*key.member) members.push_back(member(key.name, text_of(value, key.rule)));
}

template <HasKeys Record>
void add_keys(const Record& record, Texts& members) {
  for_each_key<Record>([&](const auto& key) { add_key(key, record, members); });
}

template <HasKeys Record>
std::string text_of(const Record& record, const KeyRule& /*rule*/) {
  Texts members;
  add_keys(record, members);
  return object_in_line(members);
}

std::string objects_text(const std::vector<LevelObject>& objects, std::size_t depth) {
  Texts lines;
  for (const LevelObject& object : objects) {
    Texts members = {member("type", json_string(object.type()))};
    add_keys(object, members);
    std::visit([&](const auto& details) { add_keys(details, members); }, object.details);
    if (object.takes_material()) add_key(object_material_key, object, members);
    if (const auto* group = std::get_if<GroupObject>(&object.details)) {
      members.push_back(member("objects", objects_text(group->objects, depth + 1)));
    }
    lines.push_back(object_in_line(members));
  }
  return in_lines('[', lines, ']', depth);
}

std::string materials_text(const std::vector<MaterialDefinition>& materials) {
  Texts lines;
  for (const MaterialDefinition& material : materials) lines.push_back(member(material.name, text_of(material, {})));
  return in_lines('{', lines, '}', 1);
}

std::string styles_text(const StyleDefinitions& styles) {
  Texts lines;
  for (const auto& [name, style] : styles) {
    Texts members, rules;
    add_key(style_base_key, style, members);
    for (const StyleRule& rule : style.rules) rules.push_back(text_of(rule, {}));
    members.push_back(member("rules", in_lines('[', rules, ']', 2)));
    lines.push_back(member(name, object_in_line(members)));
  }
  return in_lines('{', lines, '}', 1);
}

}  // namespace

std::string level_text(const Level& level) {
  Texts members;
  add_key(Key("$schema", &Level::schema), level, members);
  members.push_back(member("format", std::to_string(Level::format)));
  add_key(Key("voxel_size", &Level::voxel_size), level, members);
  add_key(Key("ground", &Level::ground), level, members);
  Texts includes;
  for (const MaterialFile& file : level.includes) includes.push_back(text_of(file.source, {}));
  if (!includes.empty()) members.push_back(member("include", list_in_line(includes)));
  if (!level.materials.empty()) members.push_back(member("materials", materials_text(level.materials)));
  if (!level.styles.empty()) members.push_back(member("styles", styles_text(level.styles)));
  add_key(Key("crack_stamps", &Level::crack_stamps), level, members);
  members.push_back(member("objects", objects_text(level.objects, 1)));
  add_key(Key("checks", &Level::checks), level, members);
  add_key(Key("budgets", &Level::budgets), level, members);
  add_key(Key("weapons", &Level::weapons), level, members);
  return in_lines('{', members, '}', 0) + '\n';
}

Level self_contained(Level level) {
  level.materials = level.all_materials();
  level.styles = level.all_styles();
  level.includes.clear();
  return level;
}

Result<> write_level(const Level& level, const std::filesystem::path& path) {
  // An included file that is lost or broken just now must not keep anyone from saving.
  BY_CHECK(parse_level(bytes_of(level_text(self_contained(level))), path.string()));
  return write_file(path, bytes_of(level_text(level)));
}

}  // namespace brickyard
