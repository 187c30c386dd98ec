#include "cli/frame/json_value.hpp"

#include <cmath>

#include "formats/json/literals.hpp"

namespace brickyard::cli {

JsonValue::JsonValue(double value) : text_(std::isfinite(value) ? json_number(value) : "null") {}
JsonValue::JsonValue(std::string_view text) : text_(json_string(text)) {}
JsonValue::JsonValue(const JsonObject& object) : text_(object.text()) {}

JsonObject& JsonObject::add(std::string_view key, const JsonValue& value) {
  members_.append(members_.empty() ? "" : ", ").append(json_string(key)).append(": ").append(value.text());
  return *this;
}

}  // namespace brickyard::cli
