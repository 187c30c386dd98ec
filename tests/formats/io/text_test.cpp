#include "formats/io/text.hpp"

#include <catch2/catch.hpp>

using namespace brickyard;
using namespace std::string_view_literals;
using Catch::Contains;

namespace {

Result<std::string> decode(std::string_view raw) { return decode_text(bytes_of(raw)); }

std::string utf16(std::u16string_view text, bool big_endian) {
  std::string raw;
  for (const char16_t unit : text) {
    raw += static_cast<char>(big_endian ? unit >> 8 : unit);
    raw += static_cast<char>(big_endian ? unit : unit >> 8);
  }
  return raw;
}

}  // namespace

TEST_CASE("every usual encoding gives the same text") {
  const std::string text = "a long name: béton 壁 🧱\r\n";
  const std::u16string wide = u"a long name: béton 壁 🧱\r\n";
  const bool big_endian = GENERATE(false, true);
  CHECK(decode(text).value() == text);
  CHECK(decode("\ufeff" + text).value() == text);
  CHECK(decode(utf16(wide, big_endian)).value() == text);
  CHECK(decode(utf16(u"\ufeff" + wide, big_endian)).value() == text);
  CHECK(decode("").value().empty());
}

TEST_CASE("what is not UTF-8 is Windows-1252") {
  CHECK(decode("b\xe9ton \x80 \x93x\x94 \x9f").value() == "béton € “x” Ÿ");
  CHECK(decode("eight ch\xc3").value() == "eight chÃ");
  CHECK(decode("\xc0\xaf").value() == "À¯");
}

TEST_CASE("broken wide text is refused") {
  CHECK_THAT(decode("\xff\xfex\0y"sv).error().message, Contains("cut short"));
  CHECK_THAT(decode("\xff\xfe\n\0\0\xd8"sv).error().message, Contains("line 2"));
  CHECK_THAT(decode("\xff\xfe\0\0x\0\0\0"sv).error().message, Contains("UTF-32"));
}

TEST_CASE("capitals fold beyond ASCII") {
  CHECK(fold_case("BE\u0301TON и\u0306 x\u0301 \xcc") == "béton й x\u0301 \xcc");
  CHECK(fold_case("Wall_É×ŁŠŽ ΔΩ СТЕНАЁ 壁 \xff") == "wall_é×łšž δω стенаё 壁 \xff");
}
