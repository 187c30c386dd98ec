#include "bake/import/ply.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include <fmt/core.h>

#include "bake/import/words.hpp"
#include "formats/io/text.hpp"

namespace brickyard {
namespace {

enum class Encoding : std::uint8_t { ascii, little_endian, big_endian };

struct PlyType {
  std::string_view name, other_name;
  std::size_t size;
  bool is_real = false, is_signed = false;
};

constexpr std::array<PlyType, 8> types{{{"char", "int8", 1, false, true},
                                        {"uchar", "uint8", 1},
                                        {"short", "int16", 2, false, true},
                                        {"ushort", "uint16", 2},
                                        {"int", "int32", 4, false, true},
                                        {"uint", "uint32", 4},
                                        {"float", "float32", 4, true},
                                        {"double", "float64", 8, true}}};

struct Property {
  const PlyType* type = nullptr;
  const PlyType* length = nullptr;  ///< Of a list.
  std::string name;
  bool kept = false;
};

struct Element {
  std::string name;
  std::int64_t count = 0;
  std::vector<Property> properties;

  [[nodiscard]] bool kept() const { return std::ranges::any_of(properties, &Property::kept); }
};

struct Header {
  Encoding encoding = Encoding::ascii;
  std::string_view texture;
  std::vector<Element> elements;
};

Result<const PlyType*> type_named(std::string_view name) {
  for (const PlyType& type : types) {
    if (name == type.name || name == type.other_name) return &type;
  }
  return bad_input(fmt::format("the header has the unknown type \"{:.40}\"", name));
}

/// Assimp loses its place in the data at an element that it does not know, and misreads lists that it does not expect.
bool is_kept(const Element& element, const Property& property) {
  if (element.name == "vertex") return !property.length;
  if (element.name != "face" && element.name != "tristrips") return false;
  return property.length && (property.name.starts_with("vertex_ind") || property.name == "texcoord");
}

Result<> add_property(std::string_view line, Element& element) {
  Property property;
  std::string_view word = take_word(line);
  if (word == "list") {
    BY_TRY(property.length, type_named(take_word(line)));
    word = take_word(line);
  }
  BY_TRY(property.type, type_named(word));
  property.name = fold_case(take_word(line));
  property.kept = is_kept(element, property);
  element.properties.push_back(std::move(property));
  return {};
}

/// Takes the header off `text`.
Result<Header> take_header(std::string_view& text) {
  if (fold_case(take_word(text)) != "ply") return bad_input("is not a PLY file: it does not start with \"ply\"");
  Header header;
  while (!text.empty()) {
    std::string_view line = take_line(text);
    const std::string_view key = take_word(line);
    if (key == "end_header") return header;
    if (key == "format") {
      const std::string_view name = take_word(line);
      if (name != "ascii")
        header.encoding = name == "binary_big_endian" ? Encoding::big_endian : Encoding::little_endian;
    } else if (key == "comment" && take_word(line) == "TextureFile") {
      if (header.texture.empty()) header.texture = trimmed(line);
    } else if (key == "element") {
      header.elements.push_back({fold_case(take_word(line)), integer_of(take_word(line)).value_or(-1), {}});
      if (header.elements.back().count < 0) return bad_input("the header has an element without a count");
    } else if (key == "property" && !header.elements.empty()) {
      BY_CHECK(add_property(line, header.elements.back()));
    }
  }
  return bad_input("is cut short in its header");
}

std::string header_text(const Header& header) {
  std::string text = "ply\nformat binary_little_endian 1.0\n";
  if (!header.texture.empty()) text += fmt::format("comment TextureFile {}\n", header.texture);
  // Assimp skips blank bytes after the header, so the data opens with an element that is not blank.
  text += "element edge 1\nproperty uchar vertex1\n";
  for (const Element& element : header.elements) {
    if (element.kept()) text += fmt::format("element {} {}\n", element.name, element.count);
    for (const Property& property : element.properties) {
      const std::string list = property.length ? fmt::format("list {} ", property.length->name) : "";
      if (property.kept) text += fmt::format("property {}{} {}\n", list, property.type->name, property.name);
    }
  }
  return text + "end_header\n!";
}

/// Copies the values of the data to little-endian binary.
class Transcoder {
 public:
  Transcoder(std::string_view data, Encoding encoding, ByteWriter& out) : rest_(data), encoding_(encoding), out_(out) {}

  /// Returns false if the data ends, or holds something else.
  bool copy(const Property& property) {
    const auto count = property.length ? copy(*property.length, property.kept) : 1;
    if (!count || *count > rest_.size()) return false;
    for (std::uint64_t i = 0; i < *count; ++i) {
      if (!copy(*property.type, property.kept)) return false;
    }
    return true;
  }
  [[nodiscard]] bool at_end() const { return encoding_ != Encoding::ascii || trimmed(rest_).empty(); }

 private:
  std::optional<std::uint64_t> copy(const PlyType& type, bool kept) {
    const auto bits = encoding_ == Encoding::ascii ? parse(take_word(rest_), type) : take(type.size);
    if (bits && kept) out_.raw({reinterpret_cast<const std::uint8_t*>(&*bits), type.size});
    return bits;
  }

  static std::optional<std::uint64_t> parse(std::string_view word, const PlyType& type) {
    if (const auto whole = type.is_real ? std::nullopt : integer_of(word)) return *whole;
    const auto number = number_of(word);
    if (!number || (!type.is_real && !(std::abs(*number) < 0x1p32F))) return std::nullopt;
    if (!type.is_real) return static_cast<std::int64_t>(*number);
    return type.size == 4 ? std::bit_cast<std::uint32_t>(*number) : std::bit_cast<std::uint64_t>(double{*number});
  }

  std::optional<std::uint64_t> take(std::size_t size) {
    if (rest_.size() < size) return std::nullopt;
    std::array<char, 8> bytes{};
    rest_.copy(bytes.data(), size);
    rest_.remove_prefix(size);
    if (encoding_ == Encoding::big_endian) std::reverse(bytes.begin(), bytes.begin() + size);
    return std::bit_cast<std::uint64_t>(bytes);
  }

  std::string_view rest_;
  Encoding encoding_;
  ByteWriter& out_;
};

}  // namespace

Result<AssimpInput> prepare_ply(ByteView content) {
  std::string decoded;
  std::string_view text = text_of(content);
  if (!text.starts_with("ply")) {
    BY_TRY(decoded, decode_text(content));
    text = decoded;
  }
  BY_TRY(const Header header, take_header(text));

  ByteWriter out;
  out.raw(bytes_of(header_text(header)));
  Transcoder transcoder(text, header.encoding, out);
  for (const Element& element : header.elements) {
    for (std::int64_t at = 0; at < element.count && !element.properties.empty(); ++at) {
      if (std::ranges::all_of(element.properties, [&](const Property& each) { return transcoder.copy(each); }))
        continue;
      return bad_input(fmt::format("{} {} of {}: {}", element.name, at + 1, element.count,
                                   transcoder.at_end() ? "the file is cut short" : "a value is not a number"));
    }
  }
  return AssimpInput{AssimpFormat::ply, out.take()};
}

}  // namespace brickyard
