#include "formats/level/write.hpp"

#include <cmath>
#include <random>

#include <catch2/catch.hpp>

#include "formats/level/read.hpp"
#include "tests/fixtures/scratch_folder.hpp"

using namespace brickyard;

namespace {

// clang-format off
constexpr std::string_view varied_level = R"({
  "format": 1,
  "voxel_size": 0.1,
  "ground": null,
  "materials": {
    "slime": { "base": "bare", "color": "#00ff10", "strength": 4, "density": 900, "indestructible": false, "anchor": true, "blocks_blast": true, "falls": true, "form": "fluid", "sound": "goo", "sounds": { "step": "a", "hit": "b", "break": "" }, "roughness": 0.1, "metalness": 0.2, "emission": 3, "opacity": 0.5, "refractive_index": 1.33, "texture": "a.png", "textures": { "top": "t.png", "side": "s.png", "bottom": "b.png" } },
    "bare": {}
  },
  "crack_stamps": ["cracks/1.png", "cracks/2.png"],
  "objects": [
    { "type": "box", "id": "a", "name": "the \"béton\" \\ wall\n", "mode": "carve", "position": [0.1, -2, 3], "rotation": [0, 30, 0], "mirror": true, "size": [1, 1, 1], "material": "slime" },
    { "type": "room", "on": "a", "size": [4, 3, 5], "walls": [{ "thickness": 0.2, "material": "brick" }, { "thickness": 0.05 }], "floor": [{ "thickness": 0.3 }], "ceiling": [] },
    { "type": "group", "mode": "paint", "material": "wood", "objects": [
      { "type": "cylinder", "radius": 0.5, "height": 2 },
      { "type": "group", "objects": [] },
      { "type": "sphere", "radius": 3 }
    ] },
    { "type": "ramp", "size": [3, 1, 2] },
    { "type": "stairs", "size": [3, 2, 1], "steps": 11 },
    { "type": "duct", "path": [[0, 0, 0], [1, 2, 3]], "size": [0.6, 0.4], "thickness": 0.01, "round": true },
    { "type": "asset", "source": "props/table.glb", "scale": 0.01, "fill": "shell", "colors": 8 },
    { "type": "prefab", "source": "shed.level.json" },
    { "type": "veneer", "size": [1, 2, 3], "faces": ["-x", "+z"], "material": "bare" },
    { "type": "anchor", "size": [1, 2, 3] },
    { "type": "light", "kind": "spot", "color": "#ffeedd", "intensity": 2, "range": 5, "angle": 40, "size": 0.3, "fitting": "host" },
    { "type": "marker", "size": [1, 0, 1], "properties": { "locked": true, "score": 2.5, "team": "red" } }
  ],
  "budgets": { "package_bytes": 2000000, "voxels": 9000000000 },
  "weapons": { "rifle": { "power": 1, "rate": 2, "spread": 3 }, "shotgun": { "pellets": 1 }, "grenade": { "radius": 4, "speed": 5 }, "charge": { "fuse": 0, "length": 2 } }
}
)";
// clang-format on

Level read_back(std::string_view text) { return parse_level(bytes_of(text), "a.level.json").value(); }

}  // namespace

TEST_CASE("a level is written as it was read") { CHECK(level_text(read_back(varied_level)) == varied_level); }

TEST_CASE("defaults are left out and keys are put in order") {
  const Level level =
      read_back(R"({"objects": [{"size": [1, 2, 3.0], "mode": "add", "position": [0, -0.0, 0], "id": "a",
                               "type": "BOX"}], "voxel_size": 0.05, "ground": 0, "budgets": {}, "format": 1})");
  CHECK(level_text(level) == R"({
  "format": 1,
  "objects": [
    { "type": "box", "id": "a", "size": [1, 2, 3] }
  ]
}
)");
}

TEST_CASE("objects of every type keep their exact numbers through the text") {
  std::mt19937 random(1);
  std::uniform_real_distribution<double> any(-1, 1);
  const auto number = [&] { return std::ldexp(any(random), static_cast<int>(random() % 60) - 40); };
  Level level;
  for (std::size_t i = 0; i < 20 * object_type_names.size(); ++i) {
    LevelObject object{.details = default_details(i % object_type_names.size()),
                       .position = {number(), number(), number()},
                       .rotation = {number(), number(), number()}};
    if (auto* asset = std::get_if<AssetObject>(&object.details)) asset->source.path = "a.obj";
    if (auto* prefab = std::get_if<PrefabObject>(&object.details)) prefab->source.path = "a.level.json";
    level.objects.push_back(object);
  }
  CHECK(read_back(level_text(level)) == level);
}

TEST_CASE("a level that could not be read again never replaces a good file") {
  const test::ScratchFolder folder;
  Level level = read_back(varied_level);
  REQUIRE(write_level(level, folder / "a.level.json"));
  CHECK(read_level(folder / "a.level.json").value() == level);

  level.objects[0].position.x = std::nan("");
  CHECK_FALSE(write_level(level, folder / "a.level.json"));
  CHECK(folder.read("a.level.json") == varied_level);
}
