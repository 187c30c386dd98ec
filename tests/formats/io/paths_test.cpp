#include "formats/io/paths.hpp"

#include <catch2/catch.hpp>

#include "tests/fixtures/scratch_folder.hpp"

using namespace brickyard;

TEST_CASE("a file's kind and bare name do not depend on letter case") {
  CHECK(extension_of("maps.d/Wall.LEVEL.Json") == ".json");
  CHECK(has_level_name("Wall.LEVEL.Json"));
  CHECK_FALSE(has_level_name("a.level.json/wall.json"));
  CHECK(bare_name("maps/Wall.LEVEL.Json") == "Wall");
  CHECK(bare_name("Wall.v2.obj") == "Wall.v2");
}

TEST_CASE("a path is found in any letter case and with either slash") {
  const test::ScratchFolder folder;
  const auto file = folder.write("Props/Béton.obj", "");
  for (const char* typed : {"Props/Béton.obj", "props\\BÉTON.OBJ", ".\\PROPS//béton.obj"}) {
    CHECK(find_path(folder.path(), typed) == file);
  }
  CHECK(find_path("elsewhere", (folder / "props/béton.obj").string()) == file);
  CHECK(find_path(folder / "Props", "..\\props\\béton.obj") == folder / "Props/../Props/Béton.obj");
  for (const char* typed : {"", "Props", "Props/other.obj", "Props/Béton.obj/below"}) {
    CHECK_FALSE(find_path(folder.path(), typed));
  }
}

TEST_CASE("of several spellings the exact one wins, and then the first") {
  const test::ScratchFolder folder;
  for (const char* name : {"maps/wall.png", "maps/Wall.png", "Maps/floor.png"}) folder.write(name, "");
  CHECK(find_path(folder.path(), "maps/wall.png") == folder / "maps/wall.png");
  CHECK(find_path(folder.path(), "maps/WALL.png") == folder / "maps/Wall.png");
  CHECK(find_path(folder.path(), "maps/floor.png") == folder / "Maps/floor.png");
}
