#include "formats/json/reader.hpp"

#include <catch2/catch.hpp>

#include "formats/json/literals.hpp"

using namespace brickyard;
using Catch::Contains;

namespace {

constexpr std::array<std::string_view, 2> ops = {"shoot", "blast"};

struct Step {
  std::size_t op = 0;
  glm::dvec3 at{0};
  std::int64_t count = 1;
  std::string file;
};

Result<Step> read_step(std::string_view text) {
  BY_TRY(const JsonDocument document, parse_json(bytes_of(text), "a.json"));
  JsonReader reader(document);
  JsonObject object = reader.root().object();
  object.describe("step 1");
  Step step{.op = object.at("op").choice(ops), .at = object.at("position").vec3({-10, 10})};
  if (const auto count = object.find("count")) step.count = count->integer(NumberRange::positive(99));
  if (const auto file = object.find("file")) step.file = file->path();
  object.finish();
  BY_CHECK(reader.outcome());
  return step;
}

std::string reader_refusal(std::string_view text) {
  const Result<Step> step = read_step(text);
  return step ? "accepted" : step.error().message;
}

}  // namespace

TEST_CASE("keys are read by type, and choices in any letter case") {
  const Step step = read_step(R"({"op": "BLAST", "position": [1, -2, 0.5], "count": 3.0})").value();
  CHECK(step.op == 1);
  CHECK(step.at == glm::dvec3(1, -2, 0.5));
  CHECK(step.count == 3);
}

TEST_CASE("a path takes backslashes, doubled or not") {
  const auto path = [](const std::string& typed) {
    return read_step(R"({"op": "shoot", "position": [0, 0, 0], "file": ")" + typed + "\"}").value().file;
  };
  CHECK(path(R"(props\\table.obj)") == "props/table.obj");
  CHECK(path(R"(props\table.obj)") == "props/table.obj");
  CHECK(path(R"(props\new\used\chair.obj)") == "props/new/used/chair.obj");
}

TEST_CASE("a refusal gives the place, the subject and the nearest name") {
  CHECK(reader_refusal(R"({"op": "balst"})") == R"(a.json:1:8: step 1: unknown op "balst"; did you mean "blast"?)");
  CHECK_THAT(reader_refusal(R"({"op": "wait"})"), Contains(R"(known are "shoot", "blast")"));
  CHECK(reader_refusal(R"({"op": "blast"})") == R"(a.json:1:1: step 1: the key "position" is missing)");
  CHECK_THAT(reader_refusal(R"({"op": "blast", "at": 1})"), Contains(R"("position" is missing, but there is "at")"));
  CHECK_THAT(reader_refusal(R"({"op": "blast", "pos": 1})"),
             Contains(R"(1:17: step 1: unknown key "pos"; did you mean "position")"));
  CHECK_THAT(reader_refusal(R"({"op": "blast", "position": [0, 0, 0], "Count": 1})"),
             Contains(R"(did you mean "count")"));
  CHECK_THAT(reader_refusal(R"({"position": [0, 0]})"), Contains(R"("position" must hold 3 numbers, not 2)"));
  CHECK_THAT(reader_refusal(R"({"position": [0, "1", 0]})"), Contains("1:18") && Contains("a number, not the text"));
  CHECK_THAT(reader_refusal(R"({"position": [0, -11, 0]})"), Contains("is -11, below the lower limit of -10"));
  CHECK_THAT(reader_refusal(R"({"position": [0, 11, 0]})"), Contains("is 11, past the limit of 10"));
  CHECK_THAT(reader_refusal(R"({"count": 0})"), Contains("must be more than 0"));
  CHECK_THAT(reader_refusal(R"({"count": 1.5})"), Contains("whole number"));
  CHECK(reader_refusal("[]") == "a.json:1:1: the file must hold an object, not a list");
}

TEST_CASE("literals are short and safe") {
  CHECK(json_number(0.1) == "0.1");
  CHECK(json_number(-0.0) == "0");
  CHECK(json_number(2e6) == "2000000");
  CHECK(json_string("é\"\n\xff") == "\"é\\\"\\n\xef\xbf\xbd\"");
}
