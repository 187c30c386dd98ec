#include "formats/json/scan.hpp"

#include <algorithm>
#include <functional>

#include <fmt/core.h>

#include "formats/json/document.hpp"

namespace brickyard {
namespace {

constexpr std::size_t nowhere = std::string_view::npos;
/// Web pages and word processors indent with it.
constexpr std::string_view no_break_space = "\xc2\xa0";

constexpr auto is_blank = [](char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; };
constexpr auto ends_word = [](char c) {
  return is_blank(c) || c == ',' || c == ':' || c == '[' || c == ']' || c == '{' || c == '}' || c == '"' || c == '/';
};

bool starts_escape(std::string_view after_backslash) {
  if (after_backslash.find_first_of("\"\\/bfnrt") == 0) return true;
  return after_backslash.starts_with('u') && after_backslash.size() >= 5 &&
         after_backslash.substr(1, 4).find_first_not_of("0123456789abcdefABCDEF") == nowhere;
}

class Scanner {
 public:
  /// With nothing to scan into, it only counts.
  Scanner(std::string_view text, std::string_view file, ScannedJson* into) : text_(text), file_(file), scanned_(into) {}

  /// Returns the number of tokens.
  Result<std::size_t> run() && {
    while ((at_ = find_from(at_, std::not_fn(is_blank))) != text_.size()) {
      const std::string_view rest = text_.substr(at_);
      if (rest.starts_with(no_break_space)) {
        blank(at_, at_ + no_break_space.size());
        at_ += no_break_space.size();
        continue;
      }
      BY_CHECK(rest.starts_with("//") || rest.starts_with("/*") ? skip_comment() : take_symbol());
    }
    return tokens_;
  }

 private:
  /// The text's size if there is no such character.
  [[nodiscard]] std::size_t find_from(std::size_t from, const auto& is_wanted) const {
    return std::find_if(text_.begin() + from, text_.end(), is_wanted) - text_.begin();
  }

  Result<> skip_comment() {
    const bool block = text_[at_ + 1] == '*';
    const std::size_t close = block ? text_.find("*/", at_ + 2) : text_.find_first_of("\r\n", at_);
    if (block && close == nowhere) return refuse("this comment is never closed");
    const std::size_t end = block ? close + 2 : std::min(close, text_.size());
    blank(at_, end);
    at_ = end;
    if (scanned_) scanned_->has_comments = true;
    return {};
  }

  Result<> take_symbol() {
    const char symbol = text_[at_];
    const bool opens = symbol == '[' || symbol == '{', closes = symbol == ']' || symbol == '}';
    if (closes && comma_after_value_ != nowhere) blank(comma_after_value_, comma_after_value_ + 1);
    comma_after_value_ = symbol == ',' && after_value_ ? at_ : nowhere;
    after_value_ = !opens && symbol != ',' && symbol != ':';
    depth_ += (opens ? 1 : 0) - (closes ? 1 : 0);
    if (depth_ > JsonDocument::depth_limit) {
      return refuse(fmt::format("lists and objects nest past the limit of {}", JsonDocument::depth_limit));
    }
    if (closes || symbol == ',' || symbol == ':') {
      ++at_;
      return {};
    }
    if (symbol == '"') return take_string();
    return take_token(opens ? at_ + 1 : find_from(at_ + 1, ends_word), false);
  }

  Result<> take_string() {
    bool verbatim = false;
    std::size_t end = at_ + 1;
    for (; end < text_.size() && text_[end] != '"' && text_[end] != '\n'; ++end) {
      if (text_[end] != '\\') continue;
      const bool escape = starts_escape(text_.substr(end + 1, 5));
      verbatim |= !escape;
      end += escape ? 1 : 0;
    }
    if (end >= text_.size() || text_[end] != '"') return refuse("this string has no closing quote on its line");
    if (verbatim) blank(at_ + 1, end);
    return take_token(end + 1, verbatim);
  }

  Result<> take_token(std::size_t end, bool verbatim) {
    if (tokens_++ == JsonDocument::values_limit) {
      return refuse(fmt::format("the file is past the limit of {} keys and values", JsonDocument::values_limit));
    }
    if (scanned_) scanned_->tokens.push_back({text_.substr(at_, end - at_), verbatim});
    at_ = end;
    return {};
  }

  void blank(std::size_t from, std::size_t to) {
    if (scanned_) std::fill_n(scanned_->strict.data() + from, to - from, ' ');
  }

  [[nodiscard]] Result<> refuse(const std::string& cause) const {
    return bad_input(PlaceCounter(text_).at(at_).in(file_) + ": " + cause);
  }

  std::string_view text_, file_;
  ScannedJson* scanned_;
  std::size_t at_ = 0, tokens_ = 0;
  std::size_t comma_after_value_ = nowhere;  // Set while such a comma is the last symbol.
  bool after_value_ = false;
  int depth_ = 0;
};

}  // namespace

TextPlace PlaceCounter::at(std::size_t offset) {
  for (; offset_ < std::min(offset, text_.size()); ++offset_) {
    const char byte = text_[offset_];
    if (byte == '\n' || (byte == '\r' && !text_.substr(offset_).starts_with("\r\n"))) {
      place_ = {place_.line + 1, 1};
    } else if ((byte & 0xc0) != 0x80) {
      ++place_.column;
    }
  }
  return place_;
}

Result<ScannedJson> scan_json(std::string_view text, std::string_view file) {
  ScannedJson scanned;
  if (text.size() > JsonDocument::values_limit) {  // So that a text with too many takes no memory for them.
    BY_TRY(const std::size_t tokens, Scanner(text, file, nullptr).run());
    scanned.tokens.reserve(tokens);
  }
  scanned.strict = text;
  BY_CHECK(Scanner(text, file, &scanned).run());
  return scanned;
}

}  // namespace brickyard
