#include "formats/io/text.hpp"

#include <algorithm>
#include <array>
#include <optional>

namespace brickyard {
namespace {

using namespace std::string_view_literals;

void append_utf8(std::string& text, char32_t code) {
  constexpr std::array<char32_t, 4> lead{0, 0xc0, 0xe0, 0xf0};
  int more = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
  text += static_cast<char>(lead[more] | code >> (6 * more));
  while (more-- > 0) text += static_cast<char>(0x80 | (code >> (6 * more) & 0x3f));
}

struct Character {
  char32_t code = 0;
  std::size_t size = 0;  ///< Zero where the bytes are not UTF-8.
};

Character first_character(ByteView bytes) {
  constexpr std::array<char32_t, 5> least{0, 0, 0x80, 0x800, 0x10000};
  const std::size_t size = std::countl_one(bytes[0]);
  if (size == 0) return {bytes[0], 1};
  if (size == 1 || size > 4 || size > bytes.size()) return {};
  char32_t code = bytes[0] & (0x7fU >> size);
  for (const std::uint8_t byte : bytes.subspan(1, size - 1)) {
    if ((byte & 0xc0) != 0x80) return {};
    code = code << 6 | (byte & 0x3fU);
  }
  if (code < least[size] || code > 0x10ffff || (code >= 0xd800 && code < 0xe000)) return {};
  return {code, size};
}

bool starts_with_eight_ascii(ByteView bytes) {
  std::uint64_t word = 0;
  if (bytes.size() < sizeof word) return false;
  std::memcpy(&word, bytes.data(), sizeof word);
  return (word & 0x8080'8080'8080'8080) == 0;
}

bool is_utf8(ByteView bytes) {
  while (!bytes.empty()) {
    const std::size_t size = starts_with_eight_ascii(bytes) ? 8 : first_character(bytes).size;
    if (size == 0) return false;
    bytes = bytes.subspan(size);
  }
  return true;
}

std::string from_windows_1252(ByteView bytes) {
  constexpr std::u16string_view unlike_latin1 = u"€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ";
  static_assert(unlike_latin1.size() == 32);
  std::string text;
  text.reserve(bytes.size());
  for (const std::uint8_t byte : bytes)
    append_utf8(text, byte >= 0x80 && byte < 0xa0 ? unlike_latin1[byte - 0x80] : byte);
  return text;
}

Result<std::string> from_utf16(ByteView bytes, std::endian order) {
  if (bytes.size() % 2 != 0) return bad_input("the UTF-16 text is cut short in the middle of a character");
  const std::size_t high = order == std::endian::little ? 1 : 0;
  const auto unit = [&](std::size_t at) { return char32_t{bytes[at + high]} << 8 | bytes[at + 1 - high]; };
  std::string text;
  text.reserve(bytes.size() / 2);
  for (std::size_t at = 0; at < bytes.size(); at += 2) {
    char32_t code = unit(at);
    if (code >= 0xd800 && code < 0xe000) {
      at += 2;
      if (code >= 0xdc00 || at == bytes.size() || (unit(at) & 0xfc00) != 0xdc00) {
        return bad_input("line " + std::to_string(std::ranges::count(text, '\n') + 1) +
                         ": the UTF-16 text has half of a character");
      }
      code = 0x10000 + ((code & 0x3ff) << 10) + (unit(at) & 0x3ff);
    }
    append_utf8(text, code);
  }
  return text;
}

/// Text that is mostly ASCII has, as UTF-16, a zero in every other byte.
std::optional<std::endian> unmarked_utf16_order(ByteView bytes) {
  const std::size_t units = std::min<std::size_t>(bytes.size() / 2, 512);
  std::array<std::size_t, 2> zeros{};
  for (std::size_t at = 0; at < 2 * units; ++at) zeros[at % 2] += bytes[at] == 0;
  if (zeros[1] > units / 4 + 4 * zeros[0]) return std::endian::little;
  if (zeros[0] > units / 4 + 4 * zeros[1]) return std::endian::big;
  return std::nullopt;
}

char32_t small_letter(char32_t code) {
  const auto within = [code](char32_t first, char32_t last) { return code >= first && code <= last; };
  if (within(U'A', U'Z') || within(U'À', U'Ö') || within(U'Ø', U'Þ') || within(U'Α', U'Ϋ') || within(U'А', U'Я')) {
    return code + 0x20;
  }
  if (within(U'Ѐ', U'Џ')) return code + 0x50;
  if (within(U'Ā', U'į') || within(U'Ĳ', U'ķ') || within(U'Ŋ', U'ŷ')) return code | 1;
  if (within(U'Ĺ', U'ň') || within(U'Ź', U'ž')) return code + (code & 1);
  return code;
}

/// The one character for a small letter and the combining mark after it, or 0. macOS writes file names as the two.
char32_t with_accent(char32_t letter, char32_t mark) {
  struct Accent {
    char32_t mark;
    std::u32string_view bare, accented;
  };
  static constexpr std::array<Accent, 13> accents{{{0x300, U"aeiou", U"àèìòù"},
                                                   {0x301, U"aeiouyclnrszαεηιουω", U"áéíóúýćĺńŕśźάέήίόύώ"},
                                                   {0x302, U"aeioucghjswy", U"âêîôûĉĝĥĵŝŵŷ"},
                                                   {0x303, U"anoiu", U"ãñõĩũ"},
                                                   {0x304, U"aeiou", U"āēīōū"},
                                                   {0x306, U"aegiouиу", U"ăĕğĭŏŭйў"},
                                                   {0x307, U"cegz", U"ċėġż"},
                                                   {0x308, U"aeiouyιυеі", U"äëïöüÿϊϋёї"},
                                                   {0x30a, U"au", U"åů"},
                                                   {0x30b, U"ou", U"őű"},
                                                   {0x30c, U"cdelnrstz", U"čďěľňřšťž"},
                                                   {0x327, U"cgklnrst", U"çģķļņŗşţ"},
                                                   {0x328, U"aeiu", U"ąęįų"}}};
  const auto* accent = std::ranges::find(accents, mark, &Accent::mark);
  const std::size_t at = accent == accents.end() ? std::u32string_view::npos : accent->bare.find(letter);
  return at == std::u32string_view::npos ? 0 : accent->accented[at];
}

}  // namespace

Result<std::string> decode_text(ByteView bytes) {
  const std::string_view raw = text_of(bytes);
  if (raw.starts_with("\xff\xfe\0\0"sv) || raw.starts_with("\0\0\xfe\xff"sv)) {
    return bad_input("the text is UTF-32; save it as UTF-8");
  }
  if (raw.starts_with("\xff\xfe")) return from_utf16(bytes.subspan(2), std::endian::little);
  if (raw.starts_with("\xfe\xff")) return from_utf16(bytes.subspan(2), std::endian::big);
  if (raw.starts_with("\xef\xbb\xbf")) {
    bytes = bytes.subspan(3);
  } else if (const auto order = unmarked_utf16_order(bytes)) {
    return from_utf16(bytes, *order);
  }
  return is_utf8(bytes) ? std::string(text_of(bytes)) : from_windows_1252(bytes);
}

std::string fold_case(std::string_view text) {
  std::string folded;
  while (!text.empty()) {
    const Character character = first_character(bytes_of(text));
    if (character.size == 0) folded += text.front();
    text.remove_prefix(std::max<std::size_t>(character.size, 1));
    if (character.size == 0) continue;
    const char32_t letter = small_letter(character.code);
    const Character next = text.starts_with('\xcc') ? first_character(bytes_of(text)) : Character{};
    const char32_t accented = next.size == 0 ? 0 : with_accent(letter, next.code);
    if (accented != 0) text.remove_prefix(next.size);
    append_utf8(folded, accented != 0 ? accented : letter);
  }
  return folded;
}

}  // namespace brickyard
