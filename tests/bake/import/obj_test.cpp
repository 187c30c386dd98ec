#include <random>
#include <sstream>

#include <catch2/catch.hpp>

#include "bake/import/obj_text.hpp"
#include "tests/bake/import/asset_folder.hpp"

namespace brickyard::test {
namespace {

const std::string plain_obj = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";

std::string utf16_of(std::string_view ascii) {
  std::string wide = "\xff\xfe";
  for (const char letter : ascii) wide += {letter, '\0'};
  return wide;
}

TEST_CASE_METHOD(AssetFolder, "an OBJ file is the same however it is typed") {
  const std::string form =
      GENERATE(std::string(plain_obj), "\xef\xbb\xbf" + plain_obj, utf16_of(plain_obj),
               replaced(plain_obj, "\n", "\r\n"), replaced(plain_obj, "\n", "\r"), replaced(plain_obj, "v ", "  v\t"),
               replaced(plain_obj, "v 1 0 0", "v +.1e1 .0 0."), replaced(plain_obj, "v 1 0 0", "v 1,0 0,0 0,0"),
               replaced(plain_obj, "v 1 0 0", "v 1 0 0 0.5"), replaced(plain_obj, "v 1 0 0", "v 1 0 0 1 1 1 1"),
               replaced(plain_obj, "\n", " # note\n"), replaced(plain_obj, "\n", "#note\n"),
               replaced(plain_obj, "1 2 3", "1 \\\n2 3"), "# from C:\\art\\\n" + plain_obj,
               replaced(plain_obj, "1 2 3\n", "-3 -2 -1"), replaced(plain_obj, "1 2 3", "1//1 2/5/1 3/"),
               "f 1 2 3\n" + replaced(plain_obj, "f 1 2 3", "o late"), plain_obj + "v 9 9 9\nl 1 4\np 4\nf 1 4\n",
               plain_obj + "v nan 0 0\nv 1.#QNAN 0 0\nv 1e99 0 0\nf 1 2 4\nf 1 2 5\nf 1 2 3 6\n");
  INFO(form);
  const ImportedMesh imported = load("Béton armé.OBJ", form);
  CHECK(corners_of(imported.mesh) == unit_triangle);
  CHECK(imported.mesh.positions.size() == 3);
  CHECK(imported.missing_textures.empty());
}

/// All that the text says, or its error, in a form that does not depend on where runs end.
std::string told_by(std::string_view text, std::size_t piece_bytes) {
  const Result<ObjContent> content = parse_obj(text, piece_bytes);
  if (!content) return content.error().message;
  std::ostringstream told;
  for (const glm::vec3& position : content->positions) told << position.x << ' ';
  for (const auto& color : content->colors) told << (color ? color->r : -1) << ' ';
  for (const glm::vec2& uv : content->uvs) told << uv.x << ' ';
  for (const auto& [name, index] : content->materials) told << name << index << ' ';
  for (const MeshNode& node : content->nodes) told << node.name << node.parent.value_or(99) << ' ';
  for (const ObjRun& run : content->runs) {
    auto corner = run.corners.begin();
    for (const ObjFace& face : run.faces) {
      told << "\nline " << run.lines_before + face.line << ' ' << run.material << ' ' << run.node.value_or(99);
      for (std::uint32_t i = 0; i < face.corners; ++i, ++corner) told << ' ' << corner->position << '/' << corner->uv;
    }
  }
  return told.str();
}

TEST_CASE("an OBJ file says the same in pieces as in one") {
  const std::array statements = {
      "v 1 0 0", "v 2 0 0 0.5 0 0", "vt 0.25 0",           "f 1 2 3", "f -1/-1 -2/-2 -3/1", "usemtl a",   "usemtl b",
      "o door",  "g left top",      "f 1 \\ \n2 \\\r\n\n", "# c:\\",  "v 3 \\\n0 0",        "f -5 -1 -2", ""};
  std::mt19937 random(1);
  int errors = 0;
  for (int round = 0; round < 200; ++round) {
    std::string text = plain_obj;
    for (int line = 0; line < 40; ++line) text += statements[random() % statements.size()] + std::string("\n");
    if (round % 10 == 0) text += round % 20 == 0 ? "f 1 2" : "v x 0 0\nv y 0 0\n";
    const std::string whole = told_by(text, text.size());
    errors += whole.starts_with("line") ? 1 : 0;
    for (const std::size_t piece_bytes : {0, 30}) REQUIRE(told_by(text, piece_bytes) == whole);
  }
  CHECK((errors > 20 && errors < 150));
}

TEST_CASE_METHOD(AssetFolder, "a mesh with no colours leaves them to the physical material") {
  const Mesh bare = mesh("a.obj", plain_obj);
  CHECK_FALSE(surface_of(bare).colored);
  CHECK(bare.uvs.empty());
  CHECK(bare.colors.empty());
}

TEST_CASE_METHOD(AssetFolder, "OBJ vertex colours are sRGB, to 1 or to 255") {
  const auto [half, full] = GENERATE(table<std::string, std::string>({{"0.5", "1"}, {"127.5", "255"}}));
  const Mesh painted = mesh("a.obj", replaced(plain_obj, "v 1 0 0", "v 1 0 0 " + half + " 0 " + full));
  CHECK(surface_of(painted).colored);
  REQUIRE(painted.colors.size() == 3);
  CHECK(near(painted.colors[1], {mid_grey, 0, 1, 1}));
  CHECK(painted.colors[2] == glm::vec4(1));
}

TEST_CASE_METHOD(AssetFolder, "a concave OBJ face keeps its notch") {
  const Mesh wall =
      mesh("a.obj", "v 0 0 0\nv 1 0 0\nv 1 2 0\nv 2 2 0\nv 2 0 0\nv 3 0 0\nv 3 3 0\nv 0 3 0\nf 1 2 3 4 5 6 7 8\n");
  for (const MeshTriangle& triangle : wall.triangles) {
    CHECK(facing_of({.positions = wall.positions, .triangles = {triangle}}).z > 0);
  }
  CHECK(facing_of(wall) == glm::vec3(0, 0, 7));
}

TEST_CASE_METHOD(AssetFolder, "a broken OBJ file is refused at its line") {
  check_refused("a.obj", replaced(plain_obj, "1 2 3", "1 2 9"), {"line 4", "vertex 9", "has 3"});
  check_refused("a.obj", replaced(plain_obj, "1 2 3", "1 2 0"), {"line 4", "\"0\""});
  check_refused("a.obj", replaced(plain_obj, "1 2 3", "1 2 -4"), {"line 4", "\"-4\""});
  check_refused("a.obj", replaced(plain_obj, "v 1 0", "v one 0"), {"line 2", "\"one\""});
  check_refused("a.obj", plain_obj + std::string(32, '\0'), {"line 5", "zero bytes"});
  check_refused("a.obj", "<<<<<<< HEAD\n" + plain_obj, {"line 1", "merge conflict"});
  CHECK(mesh("a.obj", plain_obj + '\0').triangles.size() == 1);
  check_refused("a.obj", plain_obj + "v 1 2", {"line 5", "cut short"});
  check_refused("a.obj", plain_obj + "f 1 2 ", {"line 5", "cut short"});
  check_refused("a.obj", replaced(plain_obj, "f 1", "l 1"), {"no triangles"});

  std::string endless = plain_obj + "f";
  for (int corner = 0; corner < 40'000; ++corner) endless += " 1";
  check_refused("a.obj", endless, {"line 5", "limit"});
}

TEST_CASE_METHOD(AssetFolder, "what is no mesh is refused in every format") {
  for (const std::string extension : {"gltf", "glb", "obj", "fbx", "dae", "3ds", "stl", "ply", "ifc", "3mf"}) {
    CHECK(is_mesh_file("a." + extension));
    check_refused("a." + extension, "", {"empty"});
    check_refused("a." + extension, "version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 9\n",
                  {"git lfs pull"});
    check_refused("a." + extension, "<!DOCTYPE html><html><body>404: there is no such page</body></html>\n");
  }
  CHECK_FALSE(is_mesh_file("a.blend"));
  check_refused("a.blend", plain_obj, {".glb"});
  CHECK_THAT(import_mesh(*this / "gone.glb").error().message, Catch::Contains("gone.glb"));
}

TEST_CASE_METHOD(AssetFolder, "a face is in each group of its line, and in the whole line's") {
  const Mesh door = mesh("a.obj", "g Old Door\n" + plain_obj);
  std::vector<std::string> names;
  for (auto node = surface_of(door).node; node; node = door.nodes[*node].parent)
    names.push_back(door.nodes[*node].name);
  CHECK(names == std::vector<std::string>{"Old Door", "Door", "Old"});
}

}  // namespace
}  // namespace brickyard::test
