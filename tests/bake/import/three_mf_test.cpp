#include <catch2/catch.hpp>
#include <zip.h>

#include "formats/io/source.hpp"
#include "tests/bake/import/asset_folder.hpp"

namespace brickyard::test {
namespace {

/// The unit triangle in centimetres with Z up, as object 1.
const std::string sign_object = R"(<object id="1" name="Sign"><mesh><vertices><vertex x="0" y="0" z="0"/>
<vertex x="100" y="0" z="0"/><vertex x="0" y="0" z="1e2"/></vertices><triangles><triangle v1="0" v2="1" v3="2"/>
</triangles></mesh></object>)";

std::string model_of(const std::string& resources, const std::string& items = R"(<item objectid="1"/>)") {
  return R"(<?xml version="1.0"?><model unit="centimeter" xmlns:b="http://example.org/beamlattice/">)"
         "<resources>" +
         resources + "</resources><build>" + items + "</build></model>";
}

std::string with_face_keys(const std::string& keys) { return replaced(sign_object, R"(v3="2")", R"(v3="2" )" + keys); }

struct ThreeMfFolder : AssetFolder {
  std::map<std::string, std::string> members{
      {"_rels/.rels", R"(<Relationships><Relationship Target="/3D/Main.model" Type="a/3dmodel"/></Relationships>)"}};

  [[nodiscard]] std::string archive(const std::string& model) {
    members["3D/main.model"] = model;
    zipFile file = zipOpen64((*this / "made.zip").c_str(), APPEND_STATUS_CREATE);
    for (const auto& [name, content] : members) {
      zipOpenNewFileInZip(file, name.c_str(), nullptr, nullptr, 0, nullptr, 0, nullptr, Z_DEFLATED, 1);
      zipWriteInFileInZip(file, content.data(), static_cast<unsigned>(content.size()));
      zipCloseFileInZip(file);
    }
    zipClose(file, nullptr);
    return std::string(text_of(read_file(*this / "made.zip").value()));
  }
  [[nodiscard]] Mesh result(const std::string& model) { return mesh("a.3mf", archive(model)); }
};

TEST_CASE_METHOD(ThreeMfFolder, "3MF arrives in metres with Y up, and is in millimetres if it does not say") {
  const Mesh sign = result(model_of(sign_object));
  CHECK(corners_of(sign) == unit_triangle);
  CHECK_FALSE(surface_of(sign).colored);
  CHECK(sign.nodes.at(surface_of(sign).node.value()).name == "Sign");
  CHECK(near(corners_of(result(replaced(model_of(sign_object), R"(unit="centimeter")", ""))).at(2), {0, 0.1, 0}));
}

TEST_CASE_METHOD(ThreeMfFolder, "3MF components may be mirrored, and lie in other parts") {
  members["3D/sign.model"] = model_of(sign_object, "");
  const Mesh sign = result(model_of(R"(<object id="1"><components><component p:path="/3D/sign.model" objectid="1"
    transform="-1 0 0 0 1 0 0 0 1 0 0 0"/></components></object>)",
                                    R"(<item objectid="1" transform="1 0 0 0 1 0 0 0 1 0 0 200"/>)"));
  CHECK(corners_of(sign) == std::vector<glm::vec3>{{0, 2, 0}, {0, 3, 0}, {-1, 2, 0}});
}

TEST_CASE_METHOD(ThreeMfFolder, "3MF faces have materials, colours or textures") {
  members["3D/wall.png"] = png_of({0x010203ff});
  const std::string lists = R"(<basematerials id="2"><base name="Oak" displaycolor="#000000"/>
    <base name="Pane" displaycolor="#FF000040"/></basematerials>
    <m:colorgroup id="3"><m:color color="#00ff00"/><m:color color="#0000ff"/></m:colorgroup>
    <m:texture2d id="4" path="/3D/wall.png" tilestyleu="mirror"/>
    <m:texture2dgroup id="5" texid="4"><m:tex2coord u="0" v="0"/><m:tex2coord u="2" v="1"/></m:texture2dgroup>)";
  const Surface pane = surface_of(result(model_of(lists + with_face_keys(R"(pid="2" p1="1")"))));
  CHECK(pane.name == "Pane");
  CHECK(pane.optics.is_glass);
  CHECK(near(pane.tint, {1, 0, 0, 1}));
  CHECK(surface_of(result(model_of(lists + replaced(sign_object, "name=", R"(pid="2" pindex="0" name=)")))).name ==
        "Oak");
  CHECK(near(result(model_of(lists + with_face_keys(R"(pid="3" p1="0" p2="0" p3="1")"))).colors.at(2), {0, 0, 1, 1}));
  const Mesh wall = result(model_of(lists + with_face_keys(R"(pid="5" p1="0" p2="1" p3="0")")));
  CHECK(wall.uvs == std::vector<glm::vec2>{{0, 1}, {2, 0}, {0, 1}});
  CHECK(surface_of(wall).texture->pixels == Bytes{1, 2, 3, 255});
  CHECK(surface_of(wall).wrap == std::array{Wrap::mirror, Wrap::repeat});
  check_refused("a.3mf", archive(model_of(lists + with_face_keys(R"(pid="3" p1="2")"))), {"group 3"});
}

TEST_CASE_METHOD(ThreeMfFolder, "3MF faces that lose their colour are reported") {
  const std::string lists = R"(<m:multiproperties id="2" pids="7 8"><m:multi pindices="0 0"/></m:multiproperties>
    <m:texture2dgroup id="3" texid="9"><m:tex2coord u="0" v="0"/></m:texture2dgroup>)";
  const auto losses = [&](const std::string& keys) {
    return load("a.3mf", archive(model_of(lists + with_face_keys(keys)))).missing_textures;
  };
  CHECK(losses("").empty());
  CHECK_THAT(losses(R"(pid="2" p1="0")").at(0), Catch::Contains("a.3mf: property group 2 is not read"));
  CHECK_THAT(losses(R"(pid="3" p1="0")").at(0), Catch::Contains("its texture 9 is not"));
}

TEST_CASE_METHOD(ThreeMfFolder, "3MF that cannot be read rightly is refused with the cause") {
  const std::string plain = model_of(sign_object), whole = archive(plain);
  // The last 22 bytes only say where the directory is.
  for (std::size_t size = 1; size + 22 < whole.size(); size += 31)
    check_refused("a.3mf", whole.substr(0, size), {"cut short"});
  check_refused("a.3mf", archive(replaced(plain, "v3=\"2\"", "v3=\"3\"")), {"object 1", "vertex 3"});
  check_refused("a.3mf", archive(replaced(plain, "1e2", "far")), {"<vertex>", "far"});
  check_refused("a.3mf", archive(replaced(plain, "objectid=\"1\"", "objectid=\"9\"")), {"no object 9"});
  check_refused("a.3mf", archive(replaced(plain, "unit=", "requiredextensions=\"b\" unit=")), {"beamlattice"});
  check_refused("a.3mf",
                archive(model_of(R"(<object id="1"><components><component objectid="1"/></components></object>)")),
                {"contains itself"});
}

TEST_CASE_METHOD(ThreeMfFolder, "3MF supports and modifiers are left out") {
  for (const std::string type : {"support", "solidsupport", "other"}) {
    const std::string aid = replaced(sign_object, R"(id="1")", R"(id="2" type=")" + type + '"');
    CHECK(result(model_of(sign_object + aid, R"(<item objectid="1"/><item objectid="2"/>)")).triangles.size() == 1);
  }
}

}  // namespace
}  // namespace brickyard::test
