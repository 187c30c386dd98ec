#include "formats/json/document.hpp"

#include <algorithm>
#include <charconv>
#include <map>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "formats/io/source.hpp"
#include "formats/io/text.hpp"
#include "formats/json/literals.hpp"
#include "formats/json/scan.hpp"

namespace brickyard {
namespace {

bool is_digits(std::string_view text) { return text.find_first_not_of("0123456789") == std::string_view::npos; }

/// How JSON spells a number that is typed as ".5", "5.", "+5" or "0,5".
std::optional<std::string> advice_on_number(std::string_view typed) {
  const std::string_view digits = typed.substr(typed.starts_with('+') || typed.starts_with('-') ? 1 : 0);
  const std::size_t point = std::min(digits.find_first_of(".,"), digits.size());
  const std::string_view whole = digits.substr(0, point), part = digits.substr(std::min(point + 1, digits.size()));
  if (!is_digits(whole) || !is_digits(part) || whole.size() + part.size() == 0) return std::nullopt;
  const std::string right = fmt::format("{}{}{}{}", typed.starts_with('-') ? "-" : "", whole.empty() ? "0" : whole,
                                        part.empty() ? "" : ".", part);
  if (right == typed) return std::nullopt;
  return fmt::format("{} is not a JSON number; write {:.40}", quote_briefly(typed), right);
}

/// What the parser objects to, without its codes, its own count of lines and its echo of the input.
std::string cause_of(const nlohmann::json::exception& error, std::string_view token) {
  std::string_view said = error.what();
  const std::size_t dash = said.find(" - ");
  if (dash == std::string_view::npos) return quote_briefly(token) + " is too large a number";
  said.remove_prefix(dash + 3);
  if (said.starts_with("unexpected end of input")) return "the file ends too soon";
  if (said.starts_with("invalid literal")) return quote_briefly(token) + " is not JSON; text needs double quotes";
  if (said.starts_with("invalid number")) return quote_briefly(token) + " is not a number";
  const bool lacks_comma = !token.empty() && (said.ends_with("expected ']'") || said.ends_with("expected '}'"));
  return std::string(said.substr(0, said.find("; last read"))) + (lacks_comma ? " or a comma before it" : "");
}

/// Takes the parser's events, each of which stands for the next of the scanned tokens.
class NodeBuilder {
 public:
  NodeBuilder(std::string_view text, const ScannedJson& scanned, JsonDocument& document)
      : text_(text), tokens_(scanned.tokens), places_(text), document_(document) {
    document_.nodes.reserve(tokens_.size());
  }

  bool null() { return add(JsonKind::null); }
  bool boolean(bool value) { return add(JsonKind::boolean, value ? 1 : 0); }
  bool number_integer(std::int64_t value) { return add(JsonKind::number, static_cast<double>(value)); }
  bool number_unsigned(std::uint64_t value) { return add(JsonKind::number, static_cast<double>(value)); }
  bool number_float(double value, const std::string& /*digits*/) {
    // The parser converts by the locale, and cannot where the decimal point takes several bytes.
    std::from_chars(next().text.begin(), next().text.end(), value);
    return add(JsonKind::number, value);
  }
  bool string(std::string& value) {
    if (next().verbatim) value = next().text.substr(1, next().text.size() - 2);
    return add(JsonKind::text, 0, std::move(value));
  }
  bool key(std::string& name) {
    string(name);
    const JsonNode& node = document_.nodes.back();
    const auto [first, added] = open_.back().keys.try_emplace(node.text, document_.nodes.size() - 1);
    return added ||
           refuse(node.place, fmt::format("the key {} is given twice; the first is on line {}",
                                          quote_briefly(node.text), document_.nodes[first->second].place.line));
  }
  bool binary(nlohmann::json::binary_t& /*bytes*/) { return false; }
  bool start_object(std::size_t /*size*/) { return open(JsonKind::object); }
  bool start_array(std::size_t /*size*/) { return open(JsonKind::list); }
  bool end_object() { return close(); }
  bool end_array() { return close(); }

  bool parse_error(std::size_t bytes_read, const std::string& /*last*/, const nlohmann::json::exception& error) {
    const std::size_t count = document_.nodes.size();
    if (count < tokens_.size() && offset_of(next()) < bytes_read) {
      // A decimal comma makes two tokens of a number.
      const std::string_view before = count > 0 ? tokens_[count - 1].text : "", token = next().text;
      const bool is_split = count > 0 && before.end() + 1 == token.begin() && *before.end() == ',';
      std::optional<std::string> advice = advice_on_number(token);
      if (is_split && !advice) advice = advice_on_number({before.begin(), token.end()});
      return refuse(places_.at(offset_of(next())), advice.value_or(cause_of(error, token)));
    }
    return refuse(places_.at(bytes_read - 1), cause_of(error, {}));
  }

  [[nodiscard]] const std::string& refusal() const { return refusal_; }

 private:
  struct Open {
    std::size_t node;
    std::map<std::string_view, std::size_t> keys;  // With their nodes, which are reserved, so their text stays put.
  };

  [[nodiscard]] const JsonToken& next() const { return tokens_[std::min(document_.nodes.size(), tokens_.size() - 1)]; }
  [[nodiscard]] std::size_t offset_of(const JsonToken& token) const { return token.text.data() - text_.data(); }

  bool add(JsonKind kind, double number = 0, std::string text = {}) {
    const JsonToken& token = next();
    const TextPlace place = places_.at(offset_of(token));
    // The parser would split "007" or "2m" and complain of the second half.
    const bool word = kind == JsonKind::null || kind == JsonKind::boolean || kind == JsonKind::number;
    if (word && !is_one_value(token.text)) return refuse(place, quote_briefly(token.text) + " is not a JSON value");
    document_.nodes.push_back({.kind = kind, .place = place, .number = number, .text = std::move(text)});
    return true;
  }
  static bool is_one_value(std::string_view word) {
    if (word == "null" || word == "true" || word == "false") return true;
    const std::string_view digits = word.substr(word.starts_with('-') ? 1 : 0);
    if (digits.starts_with('0') && digits.find_first_of("0123456789", 1) == 1) return false;
    double ignored = 0;
    return std::from_chars(word.begin(), word.end(), ignored).ptr == word.end();
  }
  bool open(JsonKind kind) {
    open_.push_back({document_.nodes.size()});
    return add(kind);
  }
  bool close() {
    document_.nodes[open_.back().node].extent = static_cast<std::uint32_t>(document_.nodes.size() - open_.back().node);
    open_.pop_back();
    return true;
  }
  bool refuse(TextPlace place, const std::string& cause) {
    refusal_ = place.in(document_.file) + ": " + subject() + cause;
    return false;
  }
  /// Starts a message with the innermost open object that has had a name or an id so far.
  [[nodiscard]] std::string subject() const {
    for (auto open = open_.rbegin(); open != open_.rend(); ++open) {
      for (const std::string_view key : {"name", "id"}) {
        const auto found = open->keys.find(key);
        const std::size_t value = found == open->keys.end() ? SIZE_MAX : found->second + 1;
        if (value < document_.nodes.size() && document_.nodes[value].kind == JsonKind::text)
          return "in " + quote_briefly(document_.nodes[value].text) + ": ";
      }
    }
    return {};
  }

  std::string_view text_;
  const std::vector<JsonToken>& tokens_;
  PlaceCounter places_;
  JsonDocument& document_;
  std::vector<Open> open_;
  std::string refusal_;
};

}  // namespace

Result<JsonDocument> parse_json(ByteView bytes, std::string file) {
  const Result<std::string> text = decode_text(bytes);
  if (!text) return fail(text.error().in(file));
  // The parser would take a zero byte for the end, and pass over whatever follows.
  if (text->find('\0') != std::string::npos) return bad_input(file + ": is not a text file");
  BY_TRY(const ScannedJson scanned, scan_json(*text, file));
  if (scanned.tokens.empty()) return bad_input(file + ": is empty");
  JsonDocument document{.file = std::move(file), .has_comments = scanned.has_comments};
  NodeBuilder builder(*text, scanned, document);
  if (!nlohmann::json::sax_parse(scanned.strict, &builder)) return bad_input(builder.refusal());
  return document;
}

Result<JsonDocument> read_json(const std::filesystem::path& path) {
  BY_TRY(const Bytes bytes, read_file(path, JsonDocument::bytes_limit));
  return parse_json(bytes, path.string());
}

}  // namespace brickyard
