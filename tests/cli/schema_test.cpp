#include <cstdlib>
#include <set>

#include <catch2/catch.hpp>

#include "formats/json/reader.hpp"
#include "formats/level/read.hpp"
#include "formats/scenario/scenario.hpp"
#include "tests/cli/run_cli.hpp"
#include "tests/fixtures/samples.hpp"
#include "tests/fixtures/scratch_folder.hpp"

using namespace brickyard;

namespace {

using Keys = std::set<std::string>;

/// One kind of file, with its schema and its reader.
struct FileFormat {
  std::string name, list, kind_key;

  [[nodiscard]] std::string schema() const { return test::run_cli({"schema", name}).out; }
  /// Empty if the reader takes it.
  [[nodiscard]] std::string complaint(const std::string& text) const {
    const JsonDocument document = parse_json(bytes_of(text), "a").value();
    const auto nothing = [](const auto&) {};
    const Result<> outcome = name == "level" ? level_from(document).map(nothing) : read_scenario(document).map(nothing);
    return outcome ? "" : outcome.error().message;
  }
  [[nodiscard]] std::string with(const std::string& item, const std::string& keys = "") const {
    return R"({"format": 1, )" + keys + '"' + list + R"(": [)" + item + "]}";
  }
};

const FileFormat level_format{"level", "objects", "type"}, scenario_format{"scenario", "steps", "op"};

Keys keys_in(const JsonValue& record) {
  Keys keys;
  for (const JsonValue& member : record.object().at("properties").members()) keys.emplace(member.key());
  return keys;
}

/// Those that a reader lists when it meets one that it does not know.
Keys keys_in(const std::string& complaint) {
  REQUIRE_THAT(complaint, Catch::Contains("known are") && !Catch::EndsWith("and more"));
  Keys keys;
  for (std::size_t at = complaint.find("known are"); (at = complaint.find('"', at + 1)) != std::string::npos;) {
    const std::size_t start = at + 1;
    keys.insert(complaint.substr(start, (at = complaint.find('"', start)) - start));
  }
  return keys;
}

/// A value that a schema allows.
std::string example_of(const JsonValue& shape) {
  JsonObject keys = shape.object();
  if (const auto options = keys.find("anyOf")) return example_of(options->list().front());
  if (const auto names = keys.find("enum")) return '"' + names->list().front().text() + '"';
  if (keys.at("type").text() != "array") return keys.at("type").text() == "string" ? R"("a")" : "1";
  std::string items;
  for (auto left = keys.find("minItems") ? keys.at("minItems").integer() : 0; left > 0; --left)
    items += example_of(keys.at("items")) + (left > 1 ? ", " : "");
  return '[' + items + ']';
}

/// Checks that python3-jsonschema takes the files that the reader takes, and no others.
void check_agreement(const FileFormat& format, std::vector<std::string> texts) {
  const test::ScratchFolder folder;
  const std::size_t first_sample = texts.size();
  for (const auto& file : std::filesystem::recursive_directory_iterator(test::samples_folder())) {
    if (!file.path().string().ends_with('.' + format.name + ".json")) continue;
    if (!read_json(file.path()).value().has_comments) texts.push_back(folder.read(file.path()));
  }
  folder.write("schema", format.schema());
  std::string command = "cd '" + folder.path().string() + "' && /usr/bin/jsonschema --output pretty schema >said 2>&1";
  for (std::size_t i = 0; i < texts.size(); ++i)
    command += " -i " + folder.write(std::to_string(i), texts[i]).filename().string();
  REQUIRE(std::system(command.c_str()) != 0);
  const std::string said = folder.read("said");
  for (std::size_t i = 0; i < texts.size(); ++i) {
    INFO(texts[i] << '\n' << format.complaint(texts[i]));
    const std::string verdict = i >= first_sample || format.complaint(texts[i]).empty() ? "SUCCESS" : "ValidationError";
    CHECK(said.find("[" + verdict + "]===(" + std::to_string(i) + ")") != std::string::npos);
  }
}

}  // namespace

TEST_CASE("a schema has the keys that its reader asks for; if not, mend formats/schema") {
  const FileFormat& format = GENERATE(true, false) ? level_format : scenario_format;
  const JsonDocument document = parse_json(bytes_of(format.schema()), "schema").value();
  JsonReader reader(document);
  CHECK(keys_in(reader.root()) == keys_in(format.complaint(format.with("", R"("zzzzzzzz": 1, )"))));
  for (const JsonValue& kind :
       reader.root().object().at("definitions").object().at("item").object().at("allOf").list()) {
    const JsonValue record = kind.object().at("then");
    std::string item = "{\"" + format.kind_key + "\": \"" + kind.object().at("title").text() + '"';
    for (const JsonValue& key : record.object().at("required").list())
      item += ", \"" + key.text() + "\": " + example_of(record.object().at("properties").object().at(key.text()));
    INFO(item);
    CHECK(keys_in(record) == keys_in(format.complaint(format.with(item + R"(, "zzzzzzzz": 1})"))));
  }
  CHECK(reader.outcome());
}

TEST_CASE("a validator judges levels as the reader does") {
  std::vector<std::string> texts = {"{}", R"({"format": 2, "objects": []})"};
  for (const char* object : {R"({"type": "BOX", "size": [1, 2, 3], "mode": "Carve", "waive": ["floating"]})",
                             R"({"type": "box"})",
                             "{}",
                             "3",
                             R"({"type": "box", "size": [1, 0, 1]})",
                             R"({"type": "box", "size": [1, 1]})",
                             R"({"type": "blob"})",
                             R"({"type": "box", "size": 1})",
                             R"({"type": "light", "size": 1, "color": "fA0"})",
                             R"({"type": "light", "color": "#ff"})",
                             R"({"type": "light", "material": "wood"})",
                             R"({"type": "asset", "source": "a.obj", "scale": 2, "colors": 4096})",
                             R"({"type": "asset", "source": ""})",
                             R"({"type": "asset", "source": "a.obj", "colors": 1.5})",
                             R"({"type": "veneer", "size": [1, 1, 1], "faces": ["+X", "-y"]})",
                             R"({"type": "veneer", "size": [1, 1, 1], "faces": ["x"]})",
                             R"({"type": "marker", "properties": {"a": 1, "b": "c", "d": true}})",
                             R"({"type": "marker", "properties": {"a": []}})",
                             R"({"type": "group", "objects": [{"type": "sphere", "radius": 1}]})",
                             R"({"type": "group", "objects": [{"type": "sphere"}]})"})
    texts.push_back(level_format.with(object));
  for (const std::string keys :
       {R"("$schema": "a.json")", R"("ground": null)", R"("ground": "0")", R"("voxel_size": 0)", R"("voxelsize": 1)",
        R"("materials": {"a": {"sounds": {"hit": "b"}, "opacity": 1}})", R"("materials": {"a": {"opacity": 2}})",
        R"("checks": {"floating": "remove", "raise": ["no-effect"]})", R"("checks": {"waive": ["all"]})",
        R"("styles": {"a": {"base": "ice", "rules": [{"add": 1, "fields": [{"tiles": {"size": [1, 2]}}]}]}})",
        R"("styles": {"a": {"rules": [{"add": 1, "surfaces": ["roof"]}]}})", R"("budgets": {"voxels": -1})"})
    texts.push_back(level_format.with("", keys + ", "));
  check_agreement(level_format, texts);
}

TEST_CASE("a validator judges scenarios as the reader does") {
  std::vector<std::string> texts = {scenario_format.with("", R"("$schema": "a.json", )")};
  for (const char* step :
       {R"({"op": "Ray", "from": [0, 0, 0], "dir": [0, 1, 0], "range": 0})", R"({"op": "ray", "from": [0, 0, 0]})",
        R"({"op": "blast", "at": [0, 0, 0], "radius": 1, "power": 9, "seed": 4294967295})",
        R"({"op": "blast", "at": [0, 0, 0], "radius": 1, "power": 9, "seed": 4294967296})",
        R"({"op": "viewer", "at": [0, 0, 0], "radius": -1})",
        R"({"op": "expect", "position": [0, 0, 0], "size": [1, 1, 1], "state": "full"})",
        R"({"op": "carve", "position": [0, 0, 0], "size": [1, 0, 1]})", R"({"op": "wait", "seconds": 3600})",
        R"({"op": "wait", "seconds": 3601})",
        R"({"op": "place", "position": [0, 0, 0], "size": [1, 1, 1], "anchor": true})"})
    texts.push_back(scenario_format.with(step));
  check_agreement(scenario_format, texts);
}
