#include "formats/json/document.hpp"

#include <catch2/catch.hpp>

using namespace brickyard;
using Catch::Contains;

namespace {

Result<JsonDocument> parse(std::string_view text) { return parse_json(bytes_of(text), "a.json"); }

std::string refusal(std::string_view text) {
  const auto document = parse(text);
  return document ? "accepted" : document.error().message;
}

std::string utf16(std::u16string_view text, bool big_endian) {
  std::string bytes;
  for (const char16_t unit : text) {
    const auto low = static_cast<char>(unit), high = static_cast<char>(unit >> 8);
    bytes += big_endian ? std::string{high, low} : std::string{low, high};
  }
  return bytes;
}

}  // namespace

TEST_CASE("JSON reads the same however it is saved") {
  const std::string text =
      GENERATE(as<std::string>(), R"({"é": [1.5, "//"]})", "\xef\xbb\xbf{\r\n\"é\": [1.5,\r\n\"//\"]\r\n}\r\n",
               "// note \"\n{\"é\"/* , */: [1.5/**/, \"//\", /* ] */ ], // end\n}// last",
               "{\"\xe9\": [15e-1, \"//\"]}", "\u00a0{\"é\":\u00a0[1.5,\u00a0\"//\"]}",
               utf16(u"\ufeff{\"é\": [1.5, \"//\"]}", false), utf16(u"\ufeff{\"é\": [1.5, \"//\"]}", true),
               utf16(u"{\"é\": [1.5, \"//\"]}", false), utf16(u"{\"é\": [1.5, \"//\"]}", true));
  const JsonDocument document = parse(text).value();
  REQUIRE(document.nodes.size() == 5);
  CHECK(document.nodes[0].extent == 5);
  CHECK(document.nodes[1].text == "é");
  CHECK(document.nodes[3].number == 1.5);
  CHECK(document.nodes[4].text == "//");
  CHECK(document.has_comments == text.starts_with("//"));
}

TEST_CASE("a syntax error gives its line, column and cause") {
  CHECK_THAT(refusal("{\r\n\"éé\": [}"), Contains("a.json:2:8: unexpected '}'"));
  CHECK_THAT(refusal("{\"a\": 1\n \"b\": 2}"), Contains("a.json:2:2:") && Contains("comma"));
  CHECK_THAT(refusal("/* a\nb */ {name: 1}"), Contains("a.json:2:7:") && Contains("double quotes"));
  CHECK_THAT(refusal("[1,\n\"open]\n"), Contains("a.json:2:1:") && Contains("closing quote"));
  CHECK_THAT(refusal("[1] /* open"), Contains("a.json:1:5:") && Contains("never closed"));
  CHECK_THAT(refusal(R"([{"name": "a"}, {"name": "wall", "size": [1 2]}])"), Contains("a.json:1:45: in \"wall\": "));
  CHECK_THAT(refusal("[1, 2"), Contains("ends too soon"));
  CHECK_THAT(refusal("[2m]"), Contains("a.json:1:2: \"2m\""));
  CHECK_THAT(refusal("[007]"), Contains("a.json:1:2: \"007\""));
  for (const std::string typed : {"0,5", ".5", "+0.5"})
    CHECK_THAT(refusal("{\"a\": " + typed + "}"), Contains('"' + typed + "\" is not a JSON number; write 0.5"));
  CHECK_THAT(refusal("[1e999]"), Contains("too large"));
  CHECK_THAT(refusal("[NaN]"), Contains("a.json:1:2: \"NaN\""));
  CHECK_THAT(refusal("[,]"), Contains("a.json:1:2:"));
  CHECK_THAT(refusal("[1,,]"), Contains("a.json:1:4:"));
  CHECK_THAT(refusal("{} {}"), Contains("a.json:1:4:"));
  CHECK_THAT(refusal(" // nothing\n"), Contains("a.json: is empty"));
  CHECK_THAT(refusal("{\"a\": 1,\n\"a\": 2}"), Contains("a.json:2:1: the key \"a\" is given twice"));
  CHECK_THAT(refusal(std::string(1'000'000, '[')), Contains("a.json:1:101:") && Contains("limit"));
}

TEST_CASE("JSON cut at any length is refused by name") {
  const std::string whole = R"({"a": [1.5e3, true, null, "x\\y\u00e9", "C:\art"], /* note */ "b": {"c": -2,},})";
  REQUIRE(parse(whole));
  for (std::size_t length = 0; length < whole.size(); ++length) {
    CHECK_THAT(refusal(whole.substr(0, length)), Catch::StartsWith("a.json"));
  }
}
