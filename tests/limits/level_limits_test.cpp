#include "tests/limits/capped_folder.hpp"

namespace brickyard::test {
namespace {

const std::string bake_words = "bake -o out.bricks", level_name = "a.level.json";

std::string with_keys(const std::string& keys) { return level_with("", keys); }
std::string with_rule(const std::string& rule) { return with_keys(R"("styles": {"a": {"rules": [)" + rule + "]}}"); }
std::string with_terrain(const std::string& keys) { return level_with(R"({"type": "terrain", )" + keys + '}'); }
std::string with_dungeon(const std::string& keys) { return level_with(R"({"type": "dungeon", )" + keys + '}'); }
std::string uses_of(const std::string& name) {
  return R"(«{"type": "prefab", "source": ")" + name + R"(.level.json"},»)";
}

}  // namespace

TEST_CASE_METHOD(CappedFolder, "a level's text is refused past its limits") {
  refuses_each(bake_words, level_name, {{"«[»", {101, 1'000'000}, "limit of 100"}});
  write(level_name, spelt_out("[«" + spelt_out("«0,»", 1000) + "»]", 16'000));
  refuses(bake_words + ' ' + level_name, level_name, "limit of 16000000", 256);
  for (const std::uint64_t bytes : {(1ULL << 28) + 1, 1ULL << 36}) {
    write_long(level_name, "{", bytes);
    refuses_to_bake(level_name, "limit of 268435456");
  }
}

TEST_CASE_METHOD(CappedFolder, "a level's lists and numbers are refused past their limits") {
  const std::string room = R"({"type": "room", "size": [99, 99, 99], "walls": [«{"thickness": 0.001},»]})";
  // clang-format off
  refuses_each(bake_words, level_name, {
      {with_keys(R"("voxel_size": $)"), {1001, 1'000'000'000}, "limit of 1000"},
      {with_keys(R"("voxel_size": 9e-$)"), {5, 300}, "limit of"},
      {with_keys(R"("materials": {«"m#": {},»})"), {10'001, 20'000}, "limit of 10000 materials"},
      {with_keys(R"("include": [«"a.json",»])"), {65, 10'000}, "limit of 64 files"},
      {with_keys(R"("crack_stamps": [«"a.png",»])"), {257, 10'000}, "limit of 256 files"},
      {level_with(room), {17, 10'000}, "limit of 16 layers"},
      {level_with(R"({"type": "stairs", "size": [1, 1, 1], "steps": $})"), {1001, 1'000'000'000}, "limit of 1000"},
      {level_with(R"({"type": "duct", "path": [«[#, 0, 0],»]})"), {10'001, 20'000}, "limit of 10000 points"},
      {level_with(R"({"type": "stroke", "radius": 9, "path": [«[#, 0, 0],»]})"), {10'001, 20'000}, "limit of 10000 points"},
      {level_with(R"({"type": "patch", "rectangles": [«[#, 0, 1, 1],»]})"), {10'001, 20'000}, "limit of 10000 rectangles"},
      {level_with(R"({"type": "asset", "source": "a.obj", "colors": $})"), {4097, 1'000'000'000}, "limit of 4096"}});
  // clang-format on
}

TEST_CASE_METHOD(CappedFolder, "styles, terrains and dungeons are refused past their limits") {
  // clang-format off
  refuses_each(bake_words, level_name, {
      {with_keys(R"("styles": {«"s#": {"base": "crypt"},»})"), {1001, 10'000}, "limit of 1000 styles"},
      {with_rule(R"(«{"material": "wood"},»)"), {65, 10'000}, "limit of 64 rules"},
      {with_rule(R"({"add": 1, "fields": [«{"noise": {"size": 1}},»]})"), {5, 10'000}, "limit of 4 fields"},
      {with_rule(R"({"colors": [«"\u0023fff",»]})"), {17, 10'000}, "limit of 16 colors"},
      {with_rule(R"({"add": 1, "fields": [{"noise": {"size": 1, "octaves": $}}]})"), {7, 1'000'000}, "limit of 6"},
      {with_terrain(R"("layers": [«{"thickness": 1},»])"), {17, 10'000}, "limit of 16 entries"},
      {with_terrain(R"("plants": [«{},»])"), {17, 10'000}, "limit of 16 entries"},
      {with_terrain(R"("prefabs": [«{"source": "b.level.json"},»])"), {17, 10'000}, "limit of 16 entries"},
      {with_terrain(R"("octaves": $)"), {13, 1'000'000}, "limit of 12"},
      {with_terrain(R"("size": [$, 9, 100], "prefabs": [{"source": "b.level.json", "spacing": 1}])"), {1001, 100'000'000},
       "limit of 100000 places"},
      {with_terrain(R"("size": [$, 100, 1000])"), {513, 6000}, "limit of 400 million bricks"},
      {with_dungeon(R"("size": [$, 19, 56])"), {2001, 100'000'000}, "limit of 2000 m"},
      {with_dungeon(R"("size": [56, $, 56])"), {391, 2000}, "limit of 64"},
      {with_dungeon(R"("size": [$, 7, 578])"), {587, 2000}, "limit of 4096"},
      {level_with(R"(«{"type": "dungeon", "size": [578, 7, 578]},»)"), {9, 1000}, "limit of 32768"},
      {level_with(R"({"type": "dungeon"})", R"("voxel_size": $e-2)"), {26, 10'000}, "0.05 to 0.25"}});
  // clang-format on
}

TEST_CASE_METHOD(CappedFolder, "a level that is too large, or too much work, is refused") {
  const std::string far_apart = R"({"type": "box", "size": [1, 1, 1]},
      {"type": "box", "size": [1, 1, 1], "position": [6000, 6000, 6000]},)";
  write("sheet.obj", "v 0 0 0\nv 1 0 0\nv 1 0 1\nv 0 0 1\nf 1 2 3 4\n");
  write("balls.level.json", level_with(spelt_out(R"(«{"type": "sphere", "radius": 5},»)", 100)));
  write("mark.level.json", level_with(spelt_out(R"(«{"type": "marker"},»)", 999)));
  write("marks.level.json", level_with(spelt_out(uses_of("mark"), 999)));
  // clang-format off
  refuses_each(bake_words, level_name, {
      {level_with(R"({"type": "box", "size": [$, 1, 1]})"), {6554, 100'000'000}, "131072 voxels"},
      {level_with(R"({"type": "box", "size": [1, 1, 1], "position": [$, 0, 0]})"), {419'417, 100'000'000}, "419418 m"},
      {level_with(R"({"type": "box", "size": [$, 1000, 1000]})"), {26, 3000}, "limit of 400 million bricks"},
      {level_with(R"({"type": "box", "size": [$, 0.01, 6000]})"), {5334, 6500}, "limit of 400 million bricks"},
      {level_with(far_apart + R"({"type": "box", "mode": "carve", "size": [$, 1500, 1500]})"), {1450, 6000},
       "limit of 100 million"},
      {level_with(R"({"type": "box", "size": [999, 1, 999]}, «{"type": "veneer", "size": [999, 1, 999]},»)"), {440, 10'000},
       "limit of 100 million"},
      {level_with(uses_of("balls")), {249, 500}, "limit of 400 million"},
      {level_with(uses_of("mark")), {2001, 5000}, "limit of 2000000 objects"},
      {level_with(uses_of("marks")), {3, 5000}, "limit of 2000000 objects"},
      {level_with(R"({"type": "asset", "source": "sheet.obj", "loose": true, "scale": $})"), {205, 1000}, "limit of 4096 chunks"}});
  // clang-format on
}

TEST_CASE_METHOD(CappedFolder, "too many triangles are refused before the meshes and placements are made") {
  const std::string path = spelt_out(R"("path": [«[#, 0, 0],»])", 1000);
  write("ducts.level.json", level_with(R"({"type": "duct", "round": true, "size": [9, 9], )" + path + '}'));
  write("mesh.obj", spelt_out("v 0 0 0\nv 1 0 0\nv 0 1 0\n«f 1 2 3\n»", 10'000));
  write("assets.level.json", level_with(spelt_out(R"(«{"type": "asset", "source": "mesh.obj"},»)", 999)));
  for (const std::string& objects : {spelt_out(R"(«{"type": "stroke", "radius": 9.#, )" + path + "},»", 98),
                                     spelt_out(uses_of("ducts"), 521), spelt_out(uses_of("assets"), 2000)}) {
    write(level_name, level_with(objects));
    refuses(bake_words + ' ' + level_name, level_name, "limit of 400 million triangles", 256);
  }
}

TEST_CASE_METHOD(CappedFolder, "prefabs are refused past their depth, and past the materials that they bring") {
  for (const int depth : {33, 200}) {
    for (int at = 0; at <= depth; ++at) {
      const std::string inner = spelt_out(uses_of(std::to_string(at + 1)), at < depth ? 1 : 0);
      write(std::to_string(at) + ".level.json", level_with(inner));
    }
    refuses(bake_words + " 0.level.json", "32.level.json", "limit of 32 deep");
  }
  for (int at = 0; at < 7; ++at) {
    const std::string name = std::to_string(at);
    write(name + ".level.json", with_keys(spelt_out(R"("materials": {«")" + name + R"( #": {},»})", 9400)));
  }
  write(level_name, level_with(spelt_out(uses_of("#"), 7)));
  refuses(bake_words + ' ' + level_name, "6.level.json", "limit of 65535 materials");
}

TEST_CASE_METHOD(CappedFolder, "a level's pictures are refused past their limits") {
  const std::string textured = with_keys(R"("materials": {«"m#": {"texture": "#.pgm"},»})");
  for (const int edge : {2049, 16'384, 1'000'000}) {
    write("0.pgm", spelt_out("P5 $ $ 255 ", edge));
    refuses_each(bake_words, level_name,
                 {{textured, {1}, "limit of 2048"}, {with_keys(R"("crack_stamps": ["0.pgm"])"), {1}, "limit of 2048"}});
  }
  for (const int edge : {16'385, 30'000}) {
    write("0.pgm", spelt_out("P5 $ $ 255 ", edge));
    refuses_each(bake_words, level_name, {{with_terrain(R"("height_map": "0.pgm")"), {1}, "limit of 268435456"}});
  }
  for (int at = 0; at < 4097; ++at) write(std::to_string(at) + ".pgm", "P5 1 1 255 x");
  refuses_each(bake_words, level_name, {{textured, {4097}, "limit of 4096 textures"}});
  for (int at = 0; at < 16; ++at) write_long(std::to_string(at) + ".pgm", "P5 2048 2048 255 ", 2049ULL * 2048);
  refuses_each(bake_words, level_name, {{textured, {17}, "limit of 67108864 pixels"}});
}

}  // namespace brickyard::test
