#pragma once

#include <cstdint>
#include <deque>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <glm/glm.hpp>

#include "formats/io/result.hpp"
#include "formats/json/document.hpp"
#include "formats/json/names.hpp"

namespace brickyard {

/// The numbers that a key may have.
struct NumberRange {
  double least = std::numeric_limits<double>::lowest();
  double most = std::numeric_limits<double>::max();
  bool above = false;  ///< `least` itself is not among them.

  [[nodiscard]] static constexpr NumberRange positive(double most) { return {0, most, true}; }
  /// What is wrong with a number, to follow its key in a message; nothing if it is in range.
  [[nodiscard]] std::optional<std::string> objection(double value) const;
};

class JsonObject;
class JsonReader;

/// A value, read as the type that the caller expects. One of another type or out of range is refused, and the call
/// gives a harmless answer (zero, empty, the first choice). It lasts as long as its JsonReader.
class JsonValue {
 public:
  [[nodiscard]] JsonKind kind() const { return node_->kind; }
  [[nodiscard]] TextPlace place() const { return node_->place; }
  /// The key that it, or the list that it is in, stands under.
  [[nodiscard]] std::string_view key() const { return key_; }

  [[nodiscard]] bool boolean() const;
  [[nodiscard]] double number(NumberRange range = {}) const;
  /// A whole number within ±2⁵³.
  [[nodiscard]] std::int64_t integer(NumberRange range = {}) const;
  [[nodiscard]] glm::dvec2 vec2(NumberRange range = {}) const;
  [[nodiscard]] glm::dvec3 vec3(NumberRange range = {}) const;
  [[nodiscard]] const std::string& text() const;
  /// Text with forward slashes. The "\t" of "props\table.obj" is a slash and a letter, not a tab.
  [[nodiscard]] std::string path() const;
  /// The index of the name that it is, in any letter case.
  [[nodiscard]] std::size_t choice(Names names) const;
  [[nodiscard]] std::vector<JsonValue> list() const;
  /// The values of an object whose keys are the user's own; see `key`.
  [[nodiscard]] std::vector<JsonValue> members() const;
  /// An object whose keys are ours.
  [[nodiscard]] JsonObject object() const;

  /// Refuses the file here. `complaint` follows the key: `refuse("may not be zero")`.
  void refuse(std::string_view complaint, Fault fault = Fault::input) const;

 private:
  friend class JsonObject;
  friend class JsonReader;
  JsonValue(JsonReader& reader, const JsonNode& node, std::string_view key, std::string_view subject)
      : reader_(&reader), node_(&node), key_(key), subject_(subject) {}
  bool expect(JsonKind kind, std::string_view wanted) const;
  template <int Size>
  glm::vec<Size, double> numbers(NumberRange range) const;

  JsonReader* reader_;
  const JsonNode* node_;
  std::string_view key_, subject_;
};

/// Refuses a file whose key "format" is not from 1 to `latest`. Ask first, so that no later key is blamed instead.
void check_format(const JsonValue& format, int latest);

/// An object that learns its keys from those asked for. Ask for every key that it may have, then call `finish`.
class JsonObject {
 public:
  /// What later messages about it and its values call it, such as `box "wall"` or `step 3`.
  void describe(std::string subject);
  /// The key's characters must outlast this object.
  [[nodiscard]] std::optional<JsonValue> find(std::string_view key);
  /// Like `find`, but `finish` refuses an object without it. Until then it reads as a harmless answer.
  [[nodiscard]] JsonValue at(std::string_view key);
  /// Refuses a missing key, or one that nobody asked for, suggesting the nearest.
  void finish() const;

 private:
  friend class JsonValue;
  explicit JsonObject(const JsonValue& value) : value_(value) {}

  JsonValue value_;
  std::vector<std::string_view> asked_, missing_;
};

/// Reads a document into the caller's types. It keeps the first refusal, so a parser needs to ask only once, at its
/// end:
///
///     JsonReader reader(document);
///     JsonObject top = reader.root().object();
///     const double radius = top.at("radius").number(NumberRange::positive(100));
///     top.finish();
///     BY_CHECK(reader.outcome());
class JsonReader {
 public:
  explicit JsonReader(const JsonDocument& document) : document_(document) {}
  JsonReader(const JsonReader&) = delete;
  JsonReader& operator=(const JsonReader&) = delete;

  [[nodiscard]] JsonValue root() { return {*this, document_.nodes.front(), {}, {}}; }
  /// An error reads "file:line:column: subject: cause".
  [[nodiscard]] const Result<>& outcome() const { return outcome_; }

 private:
  friend class JsonObject;
  friend class JsonValue;
  void refuse(TextPlace place, std::string_view subject, const std::string& cause, Fault fault = Fault::input);

  const JsonDocument& document_;
  std::deque<std::string> subjects_;
  Result<> outcome_;
};

}  // namespace brickyard
