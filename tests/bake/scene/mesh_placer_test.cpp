#include <random>

#include <catch2/catch.hpp>

#include "bake/scene/name_rules.hpp"
#include "tests/bake/scene/level_folder.hpp"

namespace brickyard::test {
namespace {

const std::string house_obj = R"(mtllib house.mtl
v 0 0 0
v 1 0 0
v 0 0 2
v 9 9 9
o Door
usemtl Oak.001
f 1 2 3
usemtl Pane
f 1 2 3
g Lämp
usemtl Bulb
f 1 2 3
o UCX_Door
usemtl Oak.001
f 1 2 4
)";

/// A triangle, and beside it an empty node that is 2 along z.
const std::string stage_gltf = R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0, 1]}],
"nodes": [{"name": "Floor", "mesh": 0}, {"name": "Spawn", "translation": [0, 0, 2], "scale": [3, 3, 3], "extras": {"team": "red"}}],
"meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
"accessors": [{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 3}],
"bufferViews": [{"buffer": 0, "byteLength": 36}],
"buffers": [{"byteLength": 36, "uri": "data:,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA"}]})";

struct HouseFolder : LevelFolder {
  HouseFolder() {
    write("house.obj", house_obj);
    write("house.mtl", "newmtl Pane\nd 0.3\nnewmtl Bulb\nKe 2.51 2.51 2.51\nnewmtl Oak.001\n");
    write("stage.gltf", stage_gltf);
  }

  [[nodiscard]] Scene with(const std::string& keys, const std::string& source = "house.obj") const {
    return scene(R"({"type": "asset", "material": "wood", "source": ")" + source + "\", " + keys + "}");
  }

  /// What each triangle is made of.
  [[nodiscard]] std::string made_of(const std::string& rules) const {
    const Scene placed = with(R"("materials": {)" + rules + "}");
    std::string names;
    for (const Placement& it : placed.placements) {
      for (const MeshTriangle& triangle : it.mesh->triangles) {
        const MaterialId material = it.surfaces.empty() ? it.material : it.surfaces[triangle.surface].look.material;
        names += placed.catalog.materials[material].name + ';';
      }
    }
    return names;
  }
};

bool fits_slowly(std::string_view name, std::string_view pattern) {
  if (pattern.empty()) return name.empty();
  if (pattern[0] == '*' && fits_slowly(name, pattern.substr(1))) return true;
  if (name.empty()) return false;
  if (pattern[0] == '*') return fits_slowly(name.substr(1), pattern);
  return (pattern[0] == '?' || pattern[0] == name[0]) && fits_slowly(name.substr(1), pattern.substr(1));
}

TEST_CASE("patterns fit as they do by trying every way") {
  std::mt19937 random(7);
  const auto text_of = [&](std::string_view letters) {
    std::string text(random() % 7, ' ');
    for (char& letter : text) letter = letters[random() % letters.size()];
    return text;
  };
  for (int round = 0; round < 5000; ++round) {
    const std::string name = text_of("ab"), pattern = text_of("ab*?");
    INFO(name << " against " << pattern);
    REQUIRE(fits_pattern(name, pattern) == fits_slowly(name, pattern));
  }
  CHECK(fits_pattern("tür", "t?r"));
}

TEST_CASE_METHOD(HouseFolder, "names decide what a mesh is made of, and the file's optics the rest") {
  CHECK(made_of("") == "wood;glass;wood (emission 2.5);wood;");
  CHECK(made_of(R"("*": "brick")") == "brick;brick;brick;brick;");
  CHECK(made_of(R"("*": "tile", "o*": "steel", "oak.???": "brick", "LÄMP": "soil")") == "brick;tile;soil;brick;");
  CHECK(made_of(R"("Door": "steel", "Pane": "tile")") == "steel;tile;steel;wood;");
  CHECK(made_of(R"("UCX_*": "Skip", "Oak.001": "brick", "Bulb": null)") == "brick;glass;");
  CHECK(made_of(R"("*": "skip", "Pane": "tile")") == "tile;");
  CHECK(made_of(R"("*": "skip")").empty());
  CHECK(with(R"("materials": {"UCX_*": "skip"})").placements.at(0).mesh->positions.size() == 3);
}

TEST_CASE_METHOD(HouseFolder, "a name that the file does not have is a finding") {
  const Scene placed = with(R"("materials": {"Pnae": "glass", "LOD*": "skip", "Door": "steel"})");
  REQUIRE(placed.findings.size() == 1);
  CHECK(placed.findings[0].rule == "unmatched-name");
  CHECK_THAT(placed.findings[0].message, Catch::Contains(R"("Pnae"; did you mean "Pane"?)"));
  const Scene patterned = with(R"("materials": {"Oka*": "steel", "Pa*": "glass", "*": "tile"})");
  REQUIRE(patterned.findings.size() == 1);
  CHECK_THAT(patterned.findings[0].message, Catch::Contains(R"("Oka*")"));
}

TEST_CASE_METHOD(HouseFolder, "units and the up axis apply before the scale, from keys or options") {
  const auto corner = [](const Scene& it) {
    return glm::dvec3(it.placements.at(0).transform * glm::dvec4(100, 200, 300, 1));
  };
  CHECK(corner(with(R"("units": "CM", "up": "Z", "scale": [1, 2, 1])")) == glm::dvec3(1, 6, -2));
  CHECK(corner(with(R"("up": "x")")) == glm::dvec3(-200, 100, 300));
  const SceneOptions options{.units = Units::centimetres, .up = UpAxis::z};
  CHECK(corner(load_scene(*this / "house.obj", options).value()) == glm::dvec3(1, 3, -2));
  CHECK(corner(load_scene(*this / "root.level.json", options).value()) == glm::dvec3(1, 3, -2));
}

TEST_CASE("units and an up axis take the place of a file's own") {
  const FileFrame stated = FileFrame{}.with(Units::centimetres, UpAxis::z);
  CHECK(stated.to(stated.with(Units::centimetres, UpAxis::z)) == glm::dmat3(1));
  CHECK(stated.to(stated.with(Units::metres, UpAxis::y)) * glm::dvec3(0, 1, 0) == glm::dvec3(0, 0, 100));
}

TEST_CASE_METHOD(HouseFolder, "an implausible size is a finding, unless units or a scale are given") {
  const auto [length, advice] =
      GENERATE(table<std::string, std::string>({{"90", "--units cm"}, {"2000", "--units mm"}, {"0.01", "0.01 m"}}));
  write("a.obj", "v 0 0 0\nv 0.001 0 0\nv 0 0 " + length + "\nf 1 2 3\n");
  const Scene placed = with(R"("name": "chair")", "a.obj");
  REQUIRE(placed.findings.size() == 1);
  CHECK(placed.findings[0].rule == "implausible-scale");
  CHECK(placed.findings[0].object == "chair");
  CHECK_THAT(placed.findings[0].message, Catch::Contains(advice));
  CHECK(with(R"("units": "m")", "a.obj").findings.empty());
  CHECK(with(R"("scale": 0.5)", "a.obj").findings.empty());
}

TEST_CASE_METHOD(HouseFolder, "an empty node is a marker that follows its object") {
  const Scene placed = with(R"("position": [5, 0, 0], "up": "z")", "stage.gltf");
  CHECK(placed.catalog.markers ==
        std::vector<Marker>{{"Spawn", {5, 2, 0}, glm::dmat3(1), {}, {{"team", std::string("red")}}}});
  CHECK(with(R"("materials": {"sp*": "skip"})", "stage.gltf").catalog.markers.empty());
  CHECK(with(R"("mode": "carve")", "stage.gltf").catalog.markers.empty());
}

}  // namespace
}  // namespace brickyard::test
