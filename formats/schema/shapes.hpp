#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/json/reader.hpp"

namespace brickyard::schema {

/// The text of a schema, or of a part of one.
using Shape = std::string;

struct Member {
  std::string_view key;
  Shape shape;
  bool required = false;
};
using Members = std::vector<Member>;

/// Such as "string" or "boolean".
[[nodiscard]] Shape of_type(std::string_view type);
[[nodiscard]] Shape number(const NumberRange& range, std::string_view type = "number");
/// One of the names, in any letter case.
[[nodiscard]] Shape choice(Names names);
[[nodiscard]] Shape list_of(const Shape& item, std::optional<int> size = {});
/// An object whose keys are the user's own.
[[nodiscard]] Shape map_of(const Shape& value);
[[nodiscard]] Shape either(const Shape& one, const Shape& other);
/// An object with these keys and no others.
[[nodiscard]] Shape record(const Members& members);
/// An object whose `key` is one of `names`, which tells which of `kinds` has its other keys.
[[nodiscard]] Shape one_kind_of(std::string_view key, Names names, std::vector<Members> kinds);

/// Stands for the `item` of the file that it is in.
[[nodiscard]] Shape file_item();
/// The whole schema of a file, with its keys "$schema" and "format".
[[nodiscard]] std::string file(std::string_view title, int format, Members members, const Shape& item);

}  // namespace brickyard::schema
