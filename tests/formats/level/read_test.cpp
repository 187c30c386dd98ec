#include "formats/level/read.hpp"

#include <catch2/catch.hpp>

using namespace brickyard;
using Catch::Contains;

namespace {

Result<Level> parse(const std::string& text) { return parse_level(bytes_of(text), "a.level.json"); }

std::string refusal(const std::string& text) {
  const Result<Level> level = parse(text);
  return level ? "accepted" : level.error().message;
}

std::string with_objects(const std::string& objects) { return "{\"format\": 1, \"objects\": [\n" + objects + "]}"; }
std::string with_keys(const std::string& keys) { return "{\"format\": 1, \"objects\": [],\n" + keys + "}"; }

}  // namespace

TEST_CASE("a level needs only its format and its objects") {
  const Level level = parse(with_objects("")).value();
  CHECK(level == Level{});
  CHECK(level.voxel_size == 0.05);
  CHECK(level.ground == 0.0);
  CHECK_FALSE(parse(with_keys(R"("ground": null)")).value().ground);
  CHECK_THAT(refusal(R"({"format": 1})"), Contains("\"objects\" is missing"));
  CHECK_THAT(refusal(R"({"objects": []})"), Contains("\"format\" is missing"));
}

TEST_CASE("a level of a later format is refused for that, not for its new keys") {
  CHECK_THAT(refusal(R"({"wind": 3, "format": 999, "objects": [{"type": "cloud"}]})"),
             Contains("is 999, which needs a later version"));
}

TEST_CASE("names match in any letter case and paths take either slash") {
  const Level level = parse(with_objects(R"(
    {"type": "Asset", "source": "props\\chair.glb", "scale": 2, "fill": "SOLID", "mode": "Paint", "material": "Wood"},
    {"type": "veneer", "size": [1, 1, 1], "faces": ["+Z"]})"))
                          .value();
  CHECK(level.objects[0] == LevelObject{.details = AssetObject{{"props/chair.glb"}, {2, 2, 2}, Fill::solid},
                                        .mode = Mode::paint,
                                        .material = "wood"});
  CHECK(std::get<VeneerObject>(level.objects[1].details).faces.contains(Face::pos_z));
}

TEST_CASE("colours are hexadecimal, long or short") {
  const auto color = [](const std::string& json) {
    return with_keys(R"("materials": {"a": {"color": )" + json + "}}");
  };
  CHECK(parse(color("\"#D8d2c4\"")).value().materials[0].color == Color::hex(0xd8d2c4));
  CHECK(parse(color("\"f80\"")).value().materials[0].color == Color::hex(0xff8800));
  for (const char* bad : {"\"red\"", "\"#12345\"", "\"#12345g\"", "\"#-12345\"", "\"\"", "[1, 2, 3]"}) {
    CHECK_THAT(refusal(color(bad)), Contains("must be a colour such as"));
  }
}

TEST_CASE("an error gives the file, the place, the object and the nearest name") {
  CHECK(refusal(with_objects(R"({"type": "box", "name": "wall", "size": [1, 1, 1], "matrial": "wood"})")) ==
        R"(a.level.json:2:52: box "wall": unknown key "matrial"; did you mean "material"?)");
  CHECK(refusal(with_objects(R"({"type": "light"}, {"type": "sphere", "radius": 1, "material": "concreet"})")) ==
        R"(a.level.json:2:64: sphere 2: unknown material "concreet"; did you mean "concrete"?)");
}

TEST_CASE("an object that cannot stand is refused with the cause") {
  const auto [object, cause] = GENERATE(table<std::string, std::string>({
      {R"({"type": "bx"})", R"(did you mean "box")"},
      {R"({"size": [1, 1, 1]})", R"("type" is missing)"},
      {R"({"tpye": "box", "size": [1, 1, 1]})", R"(did you mean "type")"},
      {R"(7)", "must hold an object"},
      {R"({"type": "box"})", R"("size" is missing)"},
      {R"({"type": "box", "size": [1, -1, 1]})", R"("size" must be more than 0)"},
      {R"({"type": "box", "size": [1, 1e12, 1]})", "limit"},
      {R"({"type": "light", "position": [1e300, 0, 0]})", "limit"},
      {R"({"type": "light", "material": "wood"})", R"(unknown key "material")"},
      {R"({"type": "bx", "name": "wall"})", R"(object "wall": unknown type)"},
      {R"({"type": "asset", "source": "a.obj", "units": "yards"})", R"("m", "cm", "mm")"},
      {R"({"type": "light", "mode": "carve"})", R"("mode" may not)"},
      {R"({"type": "stroke", "radius": 1, "path": []})", "at least one point"},
      {R"({"type": "stroke", "radius": 1, "path": [[0, 0, 0]], "normal": [0, 0, 0]})", "may not be zero"},
      {R"({"type": "patch", "rectangles": [[0, 0, 1]]})", "lists of 4 numbers"},
      {R"({"type": "patch", "rectangles": [[0, 0, 1, -1]]})", "a height above zero"},
      {R"({"type": "asset", "source": "a.obj", "materials": {"Pane": "glas"}})",
       R"(material "glas"; did you mean "glass"?)"},
      {R"({"type": "light", "waive": "floatng"})", R"(unknown rule "floatng"; did you mean "floating"?)"},
      {R"({"type": "prefab", "source": "chair.GLB"})", R"(use the type "asset")"},
      {R"({"type": "asset", "source": "shed.level.json"})", R"(use the type "prefab")"},
      {R"({"type": "veneer", "size": [1, 1, 1], "faces": []})", "at least one face"},
      {R"({"type": "asset", "source": ""})", "must name a file"},
      {R"({"type": "asset", "source": "a.obj", "scale": [1, 0, 1]})", "may not be zero"},
      {R"({"type": "stairs", "size": [1, 1, 1], "steps": 2.5})", "whole number"},
      {R"({"type": "room", "size": [0.4, 3, 3]})", "no space between the walls, which take 0.4 m"},
      {R"({"type": "room", "size": [3, 1, 3], "floor": [{"thickness": 0.9}]})", "floor and the ceiling"},
      {R"({"type": "room", "size": [3, 3, 3], "walls": []})", "at least one layer"},
      {R"({"type": "room", "size": [3, 3, 3], "walls": [{"thickness": 0.1, "material": "brik"}]})", R"("brick"?)"},
      {R"({"type": "duct", "path": [[0, 0, 0]]})", "at least 2 points"},
      {R"({"type": "duct", "path": [[0, 0, 0], [0, 0, 0]]})", "repeats its point 1"},
      {R"({"type": "duct", "path": [[0, 0, 0], [2, 0, 0], [1, 0, 0]]})", "120 degrees at its point 2"},
      {R"({"type": "duct", "path": [[0, 0, 0], [2, 0, 0]], "size": 0.1})", R"("size" leaves no space)"},
      {R"({"type": "duct", "path": [[0, 0, 0], [2, 0, 0]], "thickness": 1})", R"("thickness" leaves no space)"},
      {R"({"type": "terrain", "water": false})", R"("water" may not be false or null; for none, write { "level": 0 })"},
      {R"({"type": "room", "size": [3, 3, 3], "ceiling": null})", "for none, write []"},
      {R"({"type": "dungeon", "floors": 0})", R"("floors" is 0, below the lower limit of 1)"},
      {R"({"type": "marker", "properties": {"team": [1]}})", R"("team" must hold text)"},
      {R"({"type": "light", "id": "a"}, {"type": "light", "id": "a"})", "which an earlier object has"},
      {R"({"type": "light", "id": "lamp"}, {"type": "light", "on": "lmap"})", R"(did you mean "lamp")"},
      {R"({"type": "light", "id": "a", "on": "a"})", "cycle"},
      {R"({"type": "group", "on": "a", "objects": [{"type": "light", "id": "a"}]})", R"(group 1: "on" makes a cycle)"},
  }));
  CHECK_THAT(refusal(with_objects(object)), Contains("a.level.json:2:") && Contains(cause));
}

TEST_CASE("a setting or a material that cannot stand is refused with the cause") {
  const auto [keys, cause] = GENERATE(table<std::string, std::string>({
      {R"("voxel_size": 0)", "voxel_size"},
      {R"("budgets": {"package_byte": 1})", R"(did you mean "package_bytes")"},
      {R"("budgets": {"voxels": -1})", "at least 0"},
      {R"("materials": {"": {}})", "no name"},
      {R"("materials": {"a": {"base": "wod"}})", R"(did you mean "wood")"},
      {R"("materials": {"a": {"base": "b"}, "b": {"base": "a"}})", R"(material "a": "base" makes a cycle)"},
      {R"("materials": {"a": {"opacity": 2}})", "opacity"},
      {R"("materials": {"a": {"sounds": {"brake": "x"}}})", R"(unknown key "brake")"},
  }));
  CHECK_THAT(refusal(with_keys(keys)), Contains("a.level.json:2:") && Contains(cause));
}

TEST_CASE("groups nested without end are refused") {
  std::string objects;
  for (int i = 0; i < 5000; ++i) objects += R"({"type": "group", "objects": [)";
  for (int i = 0; i < 5000; ++i) objects += "]}";
  CHECK_THAT(refusal(with_objects(objects)), Contains("limit"));
}
