#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/io/result.hpp"
#include "formats/json/place.hpp"

namespace brickyard {

/// Turns rising byte offsets of UTF-8 text into places, in one pass over it.
class PlaceCounter {
 public:
  explicit PlaceCounter(std::string_view text) : text_(text) {}
  [[nodiscard]] TextPlace at(std::size_t offset);

 private:
  std::string_view text_;
  std::size_t offset_ = 0;
  TextPlace place_{1, 1};
};

/// A key, a plain value, or the bracket that opens a list or an object.
struct JsonToken {
  std::string_view text;  ///< Within the text as typed.
  bool verbatim = false;  ///< A string whose backslashes cannot be escapes, as in "C:\art\wall.obj".
};

struct ScannedJson {
  std::string strict;  ///< The text with blanks for its comments, trailing commas and verbatim strings' content.
  std::vector<JsonToken> tokens;
  bool has_comments = false;
};

/// Brings JSON as people type it to the strict form, keeping every offset, and holds it to the limits of a document.
[[nodiscard]] Result<ScannedJson> scan_json(std::string_view text, std::string_view file);

}  // namespace brickyard
