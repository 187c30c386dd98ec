#include "formats/image/image.hpp"
#include "formats/io/sink.hpp"
#include "tests/bake/scene/level_folder.hpp"

using namespace brickyard;
using namespace brickyard::test;
using Catch::Contains;

namespace {

std::string box_of(const std::string& material) {
  return R"({"type": "box", "size": [1, 1, 1], "material": ")" + material + "\"},";
}

std::string defining(const std::string& material, int strength) {
  return R"("materials": {")" + material + R"(": {"strength": )" + std::to_string(strength) + "}}";
}

}  // namespace

TEST_CASE_METHOD(LevelFolder, "prefabs keep their own materials, and share those that are equal") {
  level("shed", box_of("paint"), defining("paint", 1));
  level("hut", box_of("paint"), defining("paint", 1));
  level("barn", box_of("paint"), defining("paint", 2));
  level("mill", box_of("wood"), defining("wood", 3));
  const Scene loaded = scene(prefab("shed") + prefab("hut") + prefab("barn") + prefab("mill") + box_of("wood"));
  CHECK(material_of(loaded, 0).name == "paint");
  CHECK(material_of(loaded, 1).name == "paint");
  CHECK(material_of(loaded, 2) == Material{.name = "paint (barn)", .strength = 2});
  CHECK(material_of(loaded, 3).strength == 3);
  CHECK(material_of(loaded, 4).strength != 3);
}

TEST_CASE_METHOD(LevelFolder, "the level's own material wins over a prefab's of that name") {
  level("shed", box_of("paint"), defining("paint", 1));
  CHECK(material_of(scene(prefab("shed"), defining("paint", 9)), 0).strength == 9);
}

TEST_CASE_METHOD(LevelFolder, "a texture is stored once, and a lost one is one warning") {
  const Image image{1, 1, {1, 2, 3, 255}};
  REQUIRE(write_file(path() / "maps/a.png", encode_png(image)));
  const Scene loaded = scene(box_of("a") + box_of("b"), R"("materials": {
    "a": {"texture": "maps/a.png"}, "b": {"texture": "lost.png", "textures": {"top": "MAPS\\A.png"}}})");
  CHECK(loaded.catalog.textures == std::vector{image});
  CHECK(material_of(loaded, 0).textures == FaceTextures{TextureId{0}, TextureId{0}, TextureId{0}});
  CHECK(material_of(loaded, 1).textures == FaceTextures{.top = TextureId{0}});
  CHECK(loaded.files_read.back() == path() / "maps/a.png");
  REQUIRE(loaded.findings.size() == 1);
  CHECK(loaded.findings[0].rule == "missing-texture");
  CHECK_THAT(loaded.findings[0].message, Contains("root.level.json:4:") && Contains("lost.png"));
}

TEST_CASE_METHOD(LevelFolder, "a crack stamp is its image's brightness times its alpha") {
  REQUIRE(write_file(path() / "a.png", encode_png({3, 1, {255, 255, 255, 255, 90, 90, 90, 255, 255, 255, 255, 0}})));
  CHECK(scene("", R"("crack_stamps": ["a.png"])").catalog.crack_stamps == std::vector{CrackStamp{3, 1, {255, 90, 0}}});
  CHECK_THAT(refusal("", R"("crack_stamps": ["lost.png"])"), Contains("lost.png"));
}

TEST_CASE_METHOD(LevelFolder, "an image past the limit is refused") {
  REQUIRE(write_file(path() / "wide.png", encode_png({2049, 1, Bytes(std::size_t{2049} * 4)})));
  CHECK_THAT(refusal("", R"("crack_stamps": ["wide.png"])"), Contains("limit"));
  CHECK_THAT(refusal("", R"("materials": {"a": {"texture": "wide.png"}})"), Contains("limit"));
}

TEST_CASE("a level takes materials from the files that it includes, and may change them") {
  const test::LevelFolder folder;
  folder.write("shared/moss.ppm", "P6 1 1 255 abc");
  folder.write("shared/first.json", R"({"format": 1, "materials": {
    "moss": {"base": "soil", "color": "#0a0", "strength": 3, "texture": "moss.ppm"}, "tar": {"strength": 7}}})");
  folder.write("shared/second.json", R"({"materials": {"wet moss": {"base": "moss"}, "tar": {"base": "glass"}}})");
  const Scene scene = folder.scene(
      R"({"type": "box", "size": [1, 1, 1], "material": "Wet Moss"}, {"type": "box", "size": [1, 1, 1], "material": "tar"})",
      R"("include": ["Shared/first.json", "shared/second.json"], "materials": {"moss": {"strength": 5}})");
  const Material& wet = test::material_of(scene, 0);
  CHECK((wet.color == Color::hex(0x00aa00) && wet.strength == 5 && wet.textures.top.has_value()));
  const MaterialTable& table = scene.catalog.materials;
  CHECK(test::material_of(scene, 1).strength == table[*table.find("glass")].strength);
  CHECK(scene.files_read.size() == 4);

  using Catch::Contains;
  CHECK_THAT(folder.refusal("", R"("include": "lost.json")"), Contains("root.level.json:3") && Contains("lost.json"));
  CHECK_THAT(folder.refusal("", R"("include": "shared/second.json")"), Contains("second.json:1") && Contains("moss"));
  CHECK_THAT(folder.refusal("", R"("include": "shared/first.json", "materials": {"soil": {"base": "moss"}})"),
             Contains("cycle"));
}
