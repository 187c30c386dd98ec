#pragma once

#include <concepts>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <glm/glm.hpp>

#include "formats/voxel/coordinates.hpp"

namespace brickyard::cli {

class JsonObject;

/// The text of one JSON value, which is valid whatever it is made from.
class JsonValue {
 public:
  JsonValue(std::nullptr_t) : text_("null") {}
  JsonValue(std::same_as<bool> auto value) : text_(value ? "true" : "false") {}
  template <std::integral Whole>
    requires(!std::same_as<Whole, bool>)
  JsonValue(Whole value) : text_(std::to_string(value)) {}
  /// What is not finite becomes null.
  JsonValue(double value);
  JsonValue(std::string_view text);
  JsonValue(const std::string& text) : JsonValue(std::string_view(text)) {}
  JsonValue(const char* text) : JsonValue(std::string_view(text)) {}
  JsonValue(const JsonObject& object);
  template <class T>
  JsonValue(const std::optional<T>& value) : JsonValue(value ? JsonValue(*value) : JsonValue(nullptr)) {}
  template <class T>
  JsonValue(const glm::vec<3, T>& v) : JsonValue(std::vector<T>{v.x, v.y, v.z}) {}
  template <int Shift>
  JsonValue(Coord<Shift> at) : JsonValue(at.vec()) {}
  template <class T>
  JsonValue(const std::vector<T>& items) : text_("[") {
    for (const T& item : items) text_.append(text_.size() > 1 ? ", " : "").append(JsonValue(item).text());
    text_ += ']';
  }

  [[nodiscard]] const std::string& text() const { return text_; }

 private:
  std::string text_;
};

/// Members in the order in which they are added.
class JsonObject {
 public:
  JsonObject& add(std::string_view key, const JsonValue& value);
  [[nodiscard]] std::string text() const { return '{' + members_ + '}'; }

 private:
  std::string members_;
};

}  // namespace brickyard::cli
