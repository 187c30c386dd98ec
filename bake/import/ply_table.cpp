#include "bake/import/ply_table.hpp"

#include <algorithm>
#include <array>
#include <limits>

#include <fmt/core.h>

#include "bake/import/words.hpp"
#include "formats/io/text.hpp"

namespace brickyard {
namespace {

enum class Encoding : std::uint8_t { text, little_endian, big_endian };

struct PlyType {
  std::string_view name, other_name;
  std::size_t size;
  double full;
  double (*read)(ByteReader);
};

template <class T>
constexpr PlyType ply_type(std::string_view name, std::string_view other_name) {
  return {name, other_name, sizeof(T), std::is_integral_v<T> ? static_cast<double>(std::numeric_limits<T>::max()) : 1,
          [](ByteReader reader) { return static_cast<double>(reader.get<T>()); }};
}

constexpr std::array ply_types{ply_type<std::int8_t>("char", "int8"),    ply_type<std::uint8_t>("uchar", "uint8"),
                               ply_type<std::int16_t>("short", "int16"), ply_type<std::uint16_t>("ushort", "uint16"),
                               ply_type<std::int32_t>("int", "int32"),   ply_type<std::uint32_t>("uint", "uint32"),
                               ply_type<float>("float", "float32"),      ply_type<double>("double", "float64")};

struct PlyProperty {
  const PlyType* type = nullptr;
  const PlyType* length = nullptr;  ///< Of a list.
  std::size_t column = 0;
};

class PlyParser {
 public:
  explicit PlyParser(std::string_view content) : rest_(content) {}

  Result<PlyTable> parse() && {
    BY_CHECK(header());
    for (std::size_t index = 0; index < layouts_.size(); ++index)
      BY_CHECK(items(table_.elements[index], layouts_[index]));
    return std::move(table_);
  }

 private:
  Result<> header() {
    if (!is_word(take_word(rest_), "ply")) return bad_input("is not a PLY file: it does not start with \"ply\"");
    while (!rest_.empty()) {
      std::string_view line = take_line(rest_);
      const std::string_view key = take_word(line);
      if (is_word(key, "end_header")) return {};
      BY_CHECK(header_line(key, line));
    }
    return bad_input("is cut short in its header");
  }

  Result<> header_line(std::string_view key, std::string_view line) {
    if (is_word(key, "format")) {
      const std::string_view name = take_word(line);
      if (is_word(name, "binary_little_endian")) encoding_ = Encoding::little_endian;
      if (is_word(name, "binary_big_endian")) encoding_ = Encoding::big_endian;
    } else if (is_word(key, "comment")) {
      if (is_word(take_word(line), "texturefile")) table_.textures.emplace_back(trimmed(line));
    } else if (is_word(key, "element")) {
      const std::string name = fold_case(take_word(line));
      const std::int64_t count = integer_of(take_word(line)).value_or(-1);
      if (count < 0) return bad_input(fmt::format("the element \"{:.40}\" has no count", name));
      table_.elements.push_back({name, static_cast<std::size_t>(count), {}, {}});
      layouts_.emplace_back();
    } else if (is_word(key, "property") && !layouts_.empty()) {
      return add_property(line);
    }
    return {};
  }

  static Result<const PlyType*> type_named(std::string_view name) {
    for (const PlyType& type : ply_types) {
      if (is_word(name, type.name) || is_word(name, type.other_name)) return &type;
    }
    return bad_input(fmt::format("the header has the unknown type \"{:.40}\"", name));
  }

  Result<> add_property(std::string_view line) {
    PlyProperty property;
    std::string_view word = take_word(line);
    if (is_word(word, "list")) {
      BY_TRY(property.length, type_named(take_word(line)));
      word = take_word(line);
    }
    BY_TRY(property.type, type_named(word));
    auto& columns = property.length ? table_.elements.back().lists : table_.elements.back().scalars;
    property.column = columns.size();
    columns.push_back({fold_case(take_word(line)), property.type->full, {}, {}});
    layouts_.back().push_back(property);
    return {};
  }

  Result<> items(PlyElement& element, std::span<const PlyProperty> layout) {
    const auto take = [&](const PlyProperty& property) {
      return property.length ? take_list(property, element.lists[property.column])
                             : take_into(*property.type, element.scalars[property.column]);
    };
    for (std::size_t item = 0; item < element.count && !layout.empty(); ++item) {
      if (std::ranges::all_of(layout, take)) continue;
      const bool ended = encoding_ != Encoding::text || trimmed(rest_).empty();
      return bad_input(fmt::format("{:.40} {} of {}: {}", element.name, item + 1, element.count,
                                   ended ? "the file is cut short" : "a value is not a number"));
    }
    return {};
  }

  bool take_list(const PlyProperty& property, PlyColumn& column) {
    const auto length = take_value(*property.length);
    if (!length || !(*length >= 0 && *length <= std::numeric_limits<std::uint32_t>::max())) return false;
    for (auto left = static_cast<std::size_t>(*length); left > 0; --left) {
      if (!take_into(*property.type, column)) return false;
    }
    column.ends.push_back(column.values.size());
    return true;
  }

  bool take_into(const PlyType& type, PlyColumn& column) {
    const auto value = take_value(type);
    if (value) column.values.push_back(*value);
    return value.has_value();
  }

  std::optional<double> take_value(const PlyType& type) {
    if (encoding_ == Encoding::text) return number_of(take_word(rest_));
    if (rest_.size() < type.size) return std::nullopt;
    std::array<std::uint8_t, 8> bytes{};
    std::copy_n(rest_.begin(), type.size, bytes.begin());
    rest_.remove_prefix(type.size);
    if (encoding_ == Encoding::big_endian) std::reverse(bytes.begin(), bytes.begin() + type.size);
    return type.read(ByteReader(bytes));
  }

  std::string_view rest_;
  Encoding encoding_ = Encoding::text;
  PlyTable table_;
  std::vector<std::vector<PlyProperty>> layouts_;  // One an element.
};

const PlyColumn* column_named(const std::vector<PlyColumn>& columns, std::initializer_list<std::string_view> names) {
  const auto found = std::ranges::find_first_of(columns, names, {}, &PlyColumn::name);
  return found == columns.end() ? nullptr : &*found;
}

}  // namespace

const PlyColumn* PlyElement::scalar(std::initializer_list<std::string_view> names) const {
  return column_named(scalars, names);
}

const PlyColumn* PlyElement::list(std::initializer_list<std::string_view> names) const {
  return column_named(lists, names);
}

Result<PlyTable> read_ply_table(ByteView content) {
  if (is_word(text_of(content).substr(0, 3), "ply")) return PlyParser(text_of(content)).parse();
  BY_TRY(const std::string text, decode_text(content));
  return PlyParser(text).parse();
}

}  // namespace brickyard
