#pragma once

#include <concepts>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "formats/json/reader.hpp"
#include "formats/level/keys.hpp"

namespace brickyard {

/// Whether a type is written as text. One such value may stand for a list of it.
template <class Value>
inline constexpr bool is_text_valued = std::is_enum_v<Value> || std::is_same_v<Value, std::string> ||
                                       std::is_same_v<Value, FileReference> || std::is_same_v<Value, Color>;

/// The items of a list, or a text as the only one.
[[nodiscard]] std::vector<JsonValue> texts_in(const JsonValue& json);

/// Reads JSON into the types that keys.hpp describes. Refusals go to the values' JsonReader.
class ValueReader {
 public:
  /// If there is one, a material or a style that is unknown is not refused, but given a plain definition there.
  MaterialFile* stand_ins = nullptr;

  /// Makes a material's name known. Its characters must outlast this object.
  void know_material(std::string_view name);
  /// Likewise for styles. The built-in ones are known.
  void know_styles(const StyleDefinitions& styles);

  /// Reads the keys of `record`. The caller finishes `object`.
  template <HasKeys Record>
  void read_keys(JsonObject& object, Record& record) const {
    for_each_key<Record>([&](const auto& key) { read_key(object, key, record); });
  }

  template <class Record, class Value>
  void read_key(JsonObject& object, const Key<Record, Value>& key, Record& record) const {
    const std::optional<JsonValue> json = key.rule.required ? object.at(key.name) : object.find(key.name);
    if (!json) return;
    refuse_switching_off(*json, key.rule);
    read(*json, key.rule, record.*key.member);
  }

  template <HasKeys Record>
  void read(const JsonValue& json, const KeyRule& /*rule*/, Record& record) const {
    JsonObject object = json.object();
    read_keys(object, record);
    object.finish();
  }

  template <class Value>
  void read(const JsonValue& json, const KeyRule& rule, std::optional<Value>& value) const {
    read(json, rule, value.emplace());
  }

  template <class Value>
  void read(const JsonValue& json, const KeyRule& rule, std::vector<Value>& values) const {
    values.clear();
    for (const JsonValue& item : is_text_valued<Value> ? texts_in(json) : json.list())
      read(item, rule, values.emplace_back());
  }

  template <class Choice>
    requires std::is_enum_v<Choice>
  static void read(const JsonValue& json, const KeyRule& /*rule*/, Choice& value) {
    value =
        static_cast<Choice>(index_in(json, std::is_same_v<Choice, CheckRule> ? "rule" : json.key(), choices_of(value)));
  }

  template <std::integral Integer>
  static void read(const JsonValue& json, const KeyRule& rule, Integer& value) {
    value = static_cast<Integer>(json.integer(rule.range));
  }

  void read(const JsonValue& json, const KeyRule& rule, std::string& value) const;
  void read(const JsonValue& json, const KeyRule& rule, std::map<std::string, std::string>& value) const;
  static void read(const JsonValue& json, const KeyRule& rule, bool& value);
  static void read(const JsonValue& json, const KeyRule& rule, double& value);
  static void read(const JsonValue& json, const KeyRule& rule, glm::dvec2& value);
  static void read(const JsonValue& json, const KeyRule& rule, glm::dvec3& value);
  static void read(const JsonValue& json, const KeyRule& rule, glm::dvec4& value);
  static void read(const JsonValue& json, const KeyRule& rule, Color& value);
  static void read(const JsonValue& json, const KeyRule& rule, FaceSet& value);
  static void read(const JsonValue& json, const KeyRule& rule, FileReference& value);
  static void read(const JsonValue& json, const KeyRule& rule, std::map<std::string, Property>& value);

 private:
  /// Like JsonValue::choice, for a key that does not say what kind of name it holds.
  static std::size_t index_in(const JsonValue& json, std::string_view noun, Names names);
  static void refuse_switching_off(const JsonValue& json, const KeyRule& rule);
  /// False for a name that is known.
  bool stand_in_for(const std::string& name, const KeyRule& rule) const;

  std::vector<std::string_view> materials_;
  std::set<std::string_view> material_set_;  // The same names, so that an exact one is found without a search.
  std::vector<std::string_view> styles_{built_in_styles.begin(), built_in_styles.end()};
  std::set<std::string_view> style_set_{built_in_styles.begin(), built_in_styles.end()};
};

}  // namespace brickyard
