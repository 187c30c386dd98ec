#include "formats/json/reader.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "formats/json/literals.hpp"

namespace brickyard {
namespace {

/// Stands for the value of a missing key, which only `finish` complains of.
const JsonNode absent;

std::string describe_node(const JsonNode& node) {
  switch (node.kind) {
    case JsonKind::null: return "null";
    case JsonKind::boolean: return node.number != 0 ? "true" : "false";
    case JsonKind::number: return json_number(node.number);
    case JsonKind::text: return "the text " + quote_briefly(node.text);
    case JsonKind::list: return "a list";
    case JsonKind::object: break;
  }
  return "an object";
}

/// The first key of an object that is `wanted`.
const JsonNode* find_key(const JsonNode& object, const auto& wanted) {
  if (object.kind != JsonKind::object) return nullptr;
  for (const JsonNode* key = &object + 1; key != &object + object.extent; key += 1 + key[1].extent) {
    if (wanted(key->text)) return key;
  }
  return nullptr;
}

}  // namespace

std::optional<std::string> NumberRange::objection(double value) const {
  if (!std::isfinite(value)) return "must be a finite number";
  if (value > most) return fmt::format("is {}, past the limit of {}", json_number(value), json_number(most));
  if (value < least && least != 0)
    return fmt::format("is {}, below the lower limit of {}", json_number(value), json_number(least));
  if (value > least || (value == least && !above)) return std::nullopt;
  return fmt::format("must be {} {}, not {}", above ? "more than" : "at least", json_number(least), json_number(value));
}

void JsonReader::refuse(TextPlace place, std::string_view subject, const std::string& cause, Fault fault) {
  if (!outcome_) return;
  outcome_ =
      fail(fault, fmt::format("{}: {}{}{}", place.in(document_.file), subject, subject.empty() ? "" : ": ", cause));
}

void JsonValue::refuse(std::string_view complaint, Fault fault) const {
  if (node_ == &absent || !reader_->outcome()) return;
  const bool is_root = node_ == reader_->document_.nodes.data();
  reader_->refuse(place(), subject_, fmt::format("{} {}", is_root ? "the file" : quote_briefly(key_), complaint),
                  fault);
}

bool JsonValue::expect(JsonKind kind, std::string_view wanted) const {
  if (node_->kind != kind) refuse(fmt::format("must hold {}, not {}", wanted, describe_node(*node_)));
  return node_->kind == kind;
}

bool JsonValue::boolean() const { return expect(JsonKind::boolean, "true or false") && node_->number != 0; }

double JsonValue::number(NumberRange range) const {
  if (!expect(JsonKind::number, "a number")) return 0;
  const std::optional<std::string> objection = range.objection(node_->number);
  if (objection) refuse(*objection);
  return objection ? 0 : node_->number;
}

std::int64_t JsonValue::integer(NumberRange range) const {
  constexpr double exact = 0x1p53;
  const double value = number({std::max(range.least, -exact), std::min(range.most, exact), range.above});
  if (value != std::trunc(value)) refuse("must be a whole number, not " + json_number(value));
  return static_cast<std::int64_t>(value);
}

template <int Size>
glm::vec<Size, double> JsonValue::numbers(NumberRange range) const {
  glm::vec<Size, double> vector{0};
  if (!expect(JsonKind::list, Size == 2 ? "a list of 2 numbers" : "a list of 3 numbers")) return vector;
  const std::vector<JsonValue> items = list();
  if (items.size() != Size) {
    refuse(fmt::format("must hold {} numbers, not {}", Size, items.size()));
    return vector;
  }
  for (int i = 0; i < Size; ++i) vector[i] = items[i].number(range);
  return vector;
}

glm::dvec2 JsonValue::vec2(NumberRange range) const { return numbers<2>(range); }
glm::dvec3 JsonValue::vec3(NumberRange range) const { return numbers<3>(range); }

const std::string& JsonValue::text() const { return expect(JsonKind::text, "text") ? node_->text : absent.text; }

std::string JsonValue::path() const {
  constexpr std::string_view escaped = "\b\f\n\r\t", letters = "bfnrt";
  std::string path;
  for (const char c : text()) {
    const std::size_t escape = escaped.find(c);
    if (escape == std::string_view::npos) {
      path += c == '\\' ? '/' : c;
    } else {
      path += {'/', letters[escape]};
    }
  }
  return path;
}

std::size_t JsonValue::choice(Names names) const {
  if (!expect(JsonKind::text, "text")) return 0;
  const std::optional<std::size_t> index = find_name(node_->text, names);
  if (!index && reader_->outcome()) reader_->refuse(place(), subject_, unknown_name(key_, node_->text, names));
  return index.value_or(0);
}

std::vector<JsonValue> JsonValue::list() const {
  std::vector<JsonValue> items;
  if (!expect(JsonKind::list, "a list")) return items;
  for (const JsonNode* item = node_ + 1; item != node_ + node_->extent; item += item->extent) {
    items.push_back({*reader_, *item, key_, subject_});
  }
  return items;
}

std::vector<JsonValue> JsonValue::members() const {
  std::vector<JsonValue> values;
  if (!expect(JsonKind::object, "an object")) return values;
  for (const JsonNode* key = node_ + 1; key != node_ + node_->extent; key += 1 + key[1].extent) {
    values.push_back({*reader_, key[1], key->text, subject_});
  }
  return values;
}

JsonObject JsonValue::object() const {
  expect(JsonKind::object, "an object");
  return JsonObject(*this);
}

void check_format(const JsonValue& format, int latest) {
  const std::int64_t number = format.integer(NumberRange::positive(NumberRange().most));
  if (number <= latest) return;
  format.refuse(
      fmt::format("is {}, which needs a later version of Brickyard; this one reads format {}", number, latest));
}

void JsonObject::describe(std::string subject) {
  value_.subject_ = value_.reader_->subjects_.emplace_back(std::move(subject));
}

std::optional<JsonValue> JsonObject::find(std::string_view key) {
  if (std::ranges::find(asked_, key) == asked_.end()) asked_.push_back(key);
  const JsonNode* found = find_key(*value_.node_, [&](std::string_view name) { return name == key; });
  if (found == nullptr) return std::nullopt;
  return JsonValue(*value_.reader_, found[1], found->text, value_.subject_);
}

JsonValue JsonObject::at(std::string_view key) {
  if (const std::optional<JsonValue> value = find(key)) return *value;
  missing_.push_back(key);
  return {*value_.reader_, absent, {}, {}};
}

void JsonObject::finish() const {
  if (value_.node_ == &absent || !value_.reader_->outcome()) return;
  const auto is_unasked = [&](std::string_view key) { return std::ranges::find(asked_, key) == asked_.end(); };
  // The keys that are allowed may hang on a missing one, so then only a slip for that one counts as unknown.
  const JsonNode* unknown = find_key(*value_.node_, [&](std::string_view key) {
    return is_unasked(key) && (missing_.empty() || nearest_name(key, Names(missing_).first(1)));
  });
  if (unknown != nullptr) {
    value_.reader_->refuse(unknown->place, value_.subject_, unknown_name("key", unknown->text, asked_));
  } else if (!missing_.empty()) {
    const JsonNode* other = find_key(*value_.node_, is_unasked);
    value_.reader_->refuse(value_.place(), value_.subject_,
                           fmt::format("the key \"{}\" is missing{}", missing_.front(),
                                       other ? ", but there is " + quote_briefly(other->text) : ""));
  }
}

}  // namespace brickyard
