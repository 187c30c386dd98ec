#include "bake/scene/load.hpp"

#include "formats/level/level.hpp"
#include "tests/bake/scene/level_folder.hpp"

using namespace brickyard;
using namespace brickyard::test;
using Catch::Contains;

namespace {

const std::string triangle_obj = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";

}  // namespace

TEST_CASE_METHOD(LevelFolder, "an asset alone keeps its coordinates and stands on its lowest layer") {
  const Scene alone = load_scene(write("A.OBJ", triangle_obj)).value();
  REQUIRE(alone.placements.size() == 1);
  CHECK(alone.placements[0].transform == glm::dmat4(1));
  CHECK(material_of(alone, 0).name == "concrete");
  CHECK((alone.ground_at_lowest && !alone.ground));

  const Scene set = load_scene(path() / "A.OBJ", {.voxel_size = 0.1, .ground = -2, .fill = Fill::solid}).value();
  CHECK(set.catalog.voxel_size == 0.1);
  CHECK((!set.ground_at_lowest && set.ground == -2.0));
  CHECK(set.placements[0].fill == Fill::solid);
}

TEST_CASE_METHOD(LevelFolder, "options take the place of a level's values, and are checked like them") {
  write("a.obj", triangle_obj);
  const auto file = level("a", R"({"type": "asset", "source": "a.obj", "fill": "shell", "colors": 5})",
                          R"("voxel_size": 0.2, "ground": null, "budgets": {"voxels": 9})");
  const Scene own = load_scene(file).value();
  CHECK((own.catalog.voxel_size == 0.2 && !own.ground && !own.ground_at_lowest && own.budgets.voxels == 9U));
  CHECK((own.placements.at(0).fill == Fill::shell && own.placements[0].colors == 5));
  const Scene set = load_scene(file, {.voxel_size = 0.1, .ground = 3, .fill = Fill::solid}).value();
  CHECK((set.catalog.voxel_size == 0.1 && set.ground == 3.0 && set.placements.at(0).fill == Fill::solid));
  CHECK_THAT(load_scene(file, {.voxel_size = 0}).error().message, Contains("voxel size"));
  CHECK_THAT(load_scene(file, {.ground = std::nan("")}).error().message, Contains("ground"));
}

TEST_CASE_METHOD(LevelFolder, "an asset is imported once, however it is spelled and wherever it is used") {
  const auto asset = write("Props/a.obj", "mtllib lost.mtl\n" + triangle_obj);
  const auto shed = level("parts/shed", R"({"type": "asset", "source": "../props/A.obj"})");
  const Scene loaded = scene(R"({"type": "asset", "name": "chair", "source": "Props\\a.obj"},)" + prefab("parts/shed") +
                             prefab("parts/shed"));
  REQUIRE(loaded.placements.size() == 3);
  CHECK(loaded.placements[0].mesh == loaded.placements[2].mesh);
  CHECK(loaded.files_read == std::vector{path() / "root.level.json", shed, asset});
  REQUIRE(loaded.findings.size() == 1);
  CHECK(loaded.findings[0].rule == "missing-texture");
  CHECK(loaded.findings[0].object == "chair");
}

TEST_CASE_METHOD(LevelFolder, "a lost or broken file is named, with the place that uses it") {
  CHECK_THAT(refusal(R"({"type": "asset", "name": "chair", "source": "gone.glb"})"),
             Contains("root.level.json:2:46: asset \"chair\": there is no file") && Contains("gone.glb"));
  write("empty.obj", "");
  CHECK_THAT(refusal(R"({"type": "asset", "source": "empty.obj"})"),
             Contains("root.level.json:2:") && Contains("empty.obj"));
  level("shed", R"({"type": "bx"})");
  CHECK_THAT(refusal(prefab("shed")), Contains("root.level.json:2:") && Contains("shed.level.json:2:"));
  CHECK_THAT(load_scene(write("notes.txt", "")).error().message, Contains("notes.txt"));
}

TEST_CASE_METHOD(LevelFolder, "prefabs may not make a cycle") {
  level("a", prefab("b"));
  level("b", prefab("./A"));
  CHECK_THAT(refusal(prefab("a")), Contains("cycle: a.level.json > b.level.json > a.level.json"));
  CHECK_THAT(refusal(prefab("root")), Contains("cycle"));
}

TEST_CASE_METHOD(LevelFolder, "prefabs nest up to the limit, in whichever order they are first met") {
  level("1", R"({"type": "light"})");
  for (int depth = 2; depth <= 33; ++depth) level(std::to_string(depth), prefab(std::to_string(depth - 1)));
  CHECK(scene(prefab("20") + prefab("32")).catalog.lights.size() == 2);
  CHECK_THAT(refusal(prefab("33")), Contains("limit of 32"));
  CHECK_THAT(refusal(prefab("20") + prefab("33")), Contains("limit of 32"));
}

TEST_CASE_METHOD(LevelFolder, "prefabs that multiply past the limit are refused before they unfold") {
  level("0", R"({"type": "sphere", "radius": 1})");
  for (int depth = 1; depth <= 30; ++depth) {
    const std::string inner = prefab(std::to_string(depth - 1));
    level(std::to_string(depth), inner + inner + inner + inner);
  }
  CHECK(scene(prefab("4")).placements.size() == 256);
  CHECK_THAT(refusal(prefab("30")), Contains("limit of 2000000 objects"));
}

TEST_CASE_METHOD(LevelFolder, "a level in memory finds its sources and is checked like a file") {
  write("a.obj", triangle_obj);
  Level unsaved{.objects = {{.details = AssetObject{{"a.obj"}}, .material = "wood"}}};
  CHECK(material_of(load_scene(unsaved, path() / "new.level.json").value(), 0).name == "wood");
  unsaved.objects[0].material = "wod";
  CHECK_THAT(load_scene(unsaved, path() / "new.level.json").error().message, Contains("did you mean \"wood\""));
}

TEST_CASE("levels in two folders that share their sources import an asset once") {
  const test::LevelFolder folder;
  folder.write("props/a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
  Sources sources;
  const auto mesh_in = [&](const std::string& name) {
    const auto level = folder.level(name, R"({"type": "asset", "source": "../props/a.obj"})");
    return load_scene(level, {}, sources).value().placements.at(0).mesh;
  };
  CHECK(mesh_in("one/a") == mesh_in("two/b"));
}
