#include <future>

#include <catch2/catch.hpp>

#include "bake/import/fbx.hpp"
#include "tests/bake/import/asset_folder.hpp"

namespace brickyard::test {
namespace {

/// A triangle in centimetres with Z up, 2 m above the ground, that faces -y.
const std::string upright_fbx = R"(; FBX 7.4.0 project file
FBXHeaderExtension:  {
  FBXVersion: 7400
}
GlobalSettings:  {
  Properties70:  {
    P: "UpAxis", "int", "Integer", "",2
    P: "UpAxisSign", "int", "Integer", "",1
    P: "FrontAxis", "int", "Integer", "",1
    P: "FrontAxisSign", "int", "Integer", "",-1
    P: "CoordAxis", "int", "Integer", "",0
    P: "CoordAxisSign", "int", "Integer", "",1
    P: "UnitScaleFactor", "double", "Number", "",1
  }
}
Objects:  {
  Geometry: 1, "Geometry::", "Mesh" {
    Vertices: *9 {
      a: 0,0,0,100,0,0,0,0,100
    }
    PolygonVertexIndex: *3 {
      a: 0,1,-3
    }
    LayerElementMaterial: 0 {
      MappingInformationType: "AllSame"
      ReferenceInformationType: "IndexToDirect"
      Materials: *1 {
        a: 0
      }
    }
    Layer: 0 {
      LayerElement:  {
        Type: "LayerElementMaterial"
        TypedIndex: 0
      }
    }
  }
  Model: 2, "Model::sign", "Mesh" {
    Properties70:  {
      P: "Lcl Translation", "Lcl Translation", "", "A",0,0,200
    }
  }
  Material: 3, "Material::paint", "" {
    ShadingModel: "lambert"
    Properties70:  {
      P: "DiffuseColor", "Color", "", "A",0.5,0,1
    }
  }
}
Connections:  {
  C: "OO",2,0
  C: "OO",1,2
  C: "OO",3,2
})";

/// The same triangle.
const std::string upright_dae = R"(<?xml version="1.0" encoding="utf-8"?>
<COLLADA xmlns="http://www.collada.org/2005/11/COLLADASchema" version="1.4.1">
<asset><unit meter="0.01"/><up_axis>Z_UP</up_axis></asset>
<library_effects><effect id="e"><profile_COMMON><technique sid="t"><lambert>
<diffuse><color> 0.5 0 1 1 </color></diffuse></lambert></technique></profile_COMMON></effect></library_effects>
<library_materials><material id="m"><instance_effect url="#e"/></material></library_materials>
<library_geometries><geometry id="g"><mesh>
<source id="s"><float_array id="a" count="9">0 0 0 100 0 0 0 0 100</float_array><technique_common>
<accessor source="#a" count="3" stride="3"><param name="X" type="float"/><param name="Y" type="float"/>
<param name="Z" type="float"/></accessor></technique_common></source>
<vertices id="v"><input semantic="POSITION" source="#s"/></vertices>
<triangles count="1" material="paint"><input semantic="VERTEX" source="#v" offset="0"/><p>0 1 2</p></triangles>
</mesh></geometry></library_geometries>
<library_visual_scenes><visual_scene id="scene"><node id="n"><translate>0 0 200</translate>
<instance_geometry url="#g"><bind_material><technique_common><instance_material symbol="paint" target="#m"/>
</technique_common></bind_material></instance_geometry></node></visual_scene></library_visual_scenes>
<scene><instance_visual_scene url="#scene"/></scene>
</COLLADA>)";

/// The same triangle, in millimetres.
const std::string upright_ifc = R"(ISO-10303-21;
HEADER;
FILE_SCHEMA(('IFC2X3'));
ENDSEC;
DATA;
#1=IFCPROJECT('p',#99,'House',$,$,$,$,(#2),#5);
#2=IFCGEOMETRICREPRESENTATIONCONTEXT($,'Model',3,1.E-05,#3,$);
#3=IFCAXIS2PLACEMENT3D(#4,$,$);
#4=IFCCARTESIANPOINT((0.,0.,0.));
#5=IFCUNITASSIGNMENT((#6));
#6=IFCSIUNIT(*,.LENGTHUNIT.,.MILLI.,.METRE.);
#7=IFCSITE('s',#99,'Plot',$,$,$,$,$,.ELEMENT.,$,$,$,$,$);
#8=IFCRELAGGREGATES('a',#99,$,$,#1,(#7));
#9=IFCRELCONTAINEDINSPATIALSTRUCTURE('c',#99,$,$,(#10),#7);
#10=IFCWALL('w',#99,'sign',$,$,$,#11,$);
#11=IFCPRODUCTDEFINITIONSHAPE($,$,(#12));
#12=IFCSHAPEREPRESENTATION(#2,'Body','Brep',(#13));
#13=IFCFACETEDBREP(#14);
#14=IFCCLOSEDSHELL((#15));
#15=IFCFACE((#16));
#16=IFCFACEOUTERBOUND(#17,.T.);
#17=IFCPOLYLOOP((#18,#19,#20));
#18=IFCCARTESIANPOINT((0.,0.,2000.));
#19=IFCCARTESIANPOINT((1000.,0.,2000.));
#20=IFCCARTESIANPOINT((0.,0.,3000.));
#21=IFCSTYLEDITEM(#13,(#22),$);
#22=IFCPRESENTATIONSTYLEASSIGNMENT((#23));
#23=IFCSURFACESTYLE('paint',.BOTH.,(#24));
#24=IFCSURFACESTYLESHADING(#25);
#25=IFCCOLOURRGB($,0.5,0.,1.);
#26=IFCSPHERE(#3,500.);
#99=IFCOWNERHISTORY($,$,$,.ADDED.,$,$,$,0);
ENDSEC;
END-ISO-10303-21)";

std::string studio_chunk(std::uint16_t tag, const std::string& body) {
  return packed({tag}) + packed({static_cast<std::uint32_t>(body.size() + 6)}) + body;
}

/// The same triangle in metres, with the given chunks in its material.
std::string upright_3ds(const std::string& more = "") {
  const std::string name = std::string("paint") + '\0';
  const std::string color = studio_chunk(0xa020, studio_chunk(0x0010, packed<float>({0.5, 0, 1})));
  const std::string points = packed<std::uint16_t>({3}) + packed<float>({0, 0, 2, 1, 0, 2, 0, 0, 3});
  const std::string uvs = packed<std::uint16_t>({3}) + packed<float>({0, 0, 1, 0, 0, 1});
  const std::string faces =
      packed<std::uint16_t>({1, 0, 1, 2, 0}) + studio_chunk(0x4130, name + packed<std::uint16_t>({1, 0}));
  const std::string shape = studio_chunk(0x4110, points) + studio_chunk(0x4140, uvs) + studio_chunk(0x4120, faces);
  return studio_chunk(0x4d4d, studio_chunk(0x3d3d, studio_chunk(0xafff, studio_chunk(0xa000, name) + color + more) +
                                                       studio_chunk(0x4000, name + studio_chunk(0x4100, shape))));
}

auto upright_files() {
  return Catch::Generators::table<std::string, std::string>({{"a.fbx", upright_fbx},
                                                             {"marked.fbx", "\xef\xbb\xbf" + upright_fbx},
                                                             {"a.dae", upright_dae},
                                                             {"a.ifc", upright_ifc},
                                                             {"a.3ds", upright_3ds()}});
}

TEST_CASE_METHOD(AssetFolder, "FBX, Collada, IFC and 3DS arrive in metres with Y up, and in sRGB") {
  const auto [name, content] = GENERATE(upright_files());
  INFO(name);
  const Mesh sign = mesh(name, content);
  const std::vector<glm::vec3> corners = corners_of(sign);
  REQUIRE(corners.size() == 3);
  for (int at = 0; at < 3; ++at) CHECK(near(corners[at], unit_triangle[at] + glm::vec3(0, 2, 0)));
  CHECK(near(surface_of(sign).tint, {mid_grey, 0, 1, 1}));
  CHECK(sign.frame.axes[2] == glm::dvec3(0, 1, 0));
  CHECK(sign.frame.metres == Approx(name == "a.3ds" ? 1 : name == "a.ifc" ? 0.001 : 0.01));
}

TEST_CASE_METHOD(AssetFolder, "an FBX file's unit applies") {
  const Mesh inches = mesh("a.fbx", replaced(upright_fbx, R"("Number", "",1)", R"("Number", "",2.54)"));
  CHECK(near(corners_of(inches).at(2), {0, 7.62, 0}));
}

TEST_CASE_METHOD(AssetFolder, "a material that Assimp makes up gives no colour") {
  CHECK_FALSE(surface_of(mesh("a.fbx", replaced(upright_fbx, "C: \"OO\",3,2", ""))).colored);
  CHECK_FALSE(
      surface_of(mesh("a.dae", replaced(upright_dae, "symbol=\"paint\" target=\"#m\"", "symbol=\"x\" target=\"#y\"")))
          .colored);
}

TEST_CASE_METHOD(AssetFolder, "nodes without meshes make no triangles") {
  const std::string bare =
      replaced(replaced(upright_dae, "<instance_geometry url=\"#g\">", "<extra>"), "</instance_geometry>", "</extra>");
  check_refused("a.dae", bare, {"no triangles"});
}

TEST_CASE_METHOD(AssetFolder, "a 3DS texture replaces the colour, and tiles") {
  write("wall.png", png_of({0xff0000ff}));
  const std::string map = studio_chunk(0xa300, std::string("WALL.PNG") + '\0') + studio_chunk(0xa354, packed({2.F}));
  const Mesh wall = mesh("a.3ds", upright_3ds(studio_chunk(0xa200, map)));
  CHECK(surface_of(wall).texture);
  CHECK(surface_of(wall).tint == glm::vec4(1));
  CHECK(wall.uvs == std::vector<glm::vec2>{{0, 1}, {2, 1}, {0, 0}});
}

TEST_CASE_METHOD(AssetFolder, "an FBX, Collada, IFC or 3DS file that is cut anywhere is refused") {
  const auto [name, content] = GENERATE(upright_files());
  for (std::size_t size = 1; size < content.size(); size += 11) check_refused(name, content.substr(0, size));
}

TEST_CASE_METHOD(AssetFolder, "threads may import at once") {
  const auto [name, content] = GENERATE(upright_files());
  const std::vector<glm::vec3> alone = corners_of(mesh(name, content));
  std::vector<std::future<Result<ImportedMesh>>> imports(8);
  for (auto& each : imports) each = std::async(std::launch::async, import_mesh, *this / name);
  for (auto& each : imports) CHECK(corners_of(each.get().value().mesh) == alone);
}

TEST_CASE_METHOD(AssetFolder, "the empty nodes of FBX and Collada are markers") {
  const std::string empty = R"(  Model: 4, "Model::Exit", "Null" {
    Properties70:  {
      P: "Lcl Translation", "Lcl Translation", "", "A",0,0,200
    }
  }
  NodeAttribute: 5, "NodeAttribute::", "Null" {
  }
  Model: 6, "Model::Hip", "LimbNode" {
  }
  Material: 3)";
  const std::string links = "  C: \"OO\",4,0\n  C: \"OO\",5,4\n  C: \"OO\",6,0\n  C: \"OO\",3,2";
  for (Mesh room : {mesh("a.fbx", replaced(replaced(upright_fbx, "  Material: 3", empty), "  C: \"OO\",3,2", links)),
                    mesh("a.dae", replaced(upright_dae, "</node>", R"(<node id="e1" name="Exit"/></node>)"))}) {
    std::erase_if(room.nodes, [](const MeshNode& node) { return !node.pose; });
    REQUIRE(room.nodes.size() == 1);
    CHECK(room.nodes[0].name == "Exit");
    CHECK(near(glm::vec3((*room.nodes[0].pose)[3]), {0, 2, 0}));
  }
}

TEST_CASE_METHOD(AssetFolder, "IFC shapes that are not read are named") {
  CHECK(load("a.ifc", upright_ifc).unread_geometry.empty());
  const ImportedMesh lacking = load("a.ifc", replaced(upright_ifc, "'Brep',(#13)", "'Brep',(#13,#26)"));
  CHECK_THAT(lacking.unread_geometry.at(0), Catch::Contains("a.ifc") && Catch::Contains("IfcSphere"));
  check_refused("a.ifc", replaced(upright_ifc, "IFCSPHERE", "IFCPOLYGONALFACESET"), {"IFC4", "IFC2x3"});
}

TEST_CASE_METHOD(AssetFolder, "a file that makes Assimp overflow its stack is refused") {
  check_refused("a.dae", replaced(upright_dae, "</node>", R"(<instance_node url="#n"/></node>)"));
  check_refused("a.fbx", replaced(upright_fbx, "  C: \"OO\",3,2", "  C: \"OO\",2,2"));
  CHECK(mesh("a.fbx", upright_fbx).triangles.size() == 1);
}

TEST_CASE_METHOD(AssetFolder, "a relative path starts at the working folder of the moment") {
  const std::filesystem::path before = std::filesystem::current_path();
  CHECK(mesh("a.dae", upright_dae).triangles.size() == 1);
  std::filesystem::current_path((*this / "a.dae").parent_path());
  const Result<ImportedMesh> imported = import_mesh("a.dae");
  std::filesystem::current_path(before);
  CHECK(imported.value().files_read == std::vector<std::filesystem::path>{"a.dae"});
}

/// The FBX triangle with UVs, and with wall.png in a slot of its material.
std::string mapped_fbx(const std::string& slot, const std::string& properties = "") {
  std::string text = replaced(upright_fbx, "    Layer: 0 {", R"(    LayerElementUV: 0 {
      MappingInformationType: "ByPolygonVertex"
      ReferenceInformationType: "Direct"
      UV: *6 {
        a: 0,0,1,0,0,1
      }
    }
    Layer: 0 {
      LayerElement:  {
        Type: "LayerElementUV"
        TypedIndex: 0
      })");
  text = replaced(text, "  Material: 3",
                  "  Texture: 4, \"Texture::t\", \"\" {\nProperties70:  {\n" + properties +
                      "\n}\nRelativeFilename: \"wall.png\"\n}\n  Material: 3");
  return replaced(text, "  C: \"OO\",3,2", "  C: \"OO\",3,2\n  C: \"OP\",4,3, \"" + slot + '"');
}

TEST_CASE_METHOD(AssetFolder, "FBX textures clamp, turn, glow and may lie in the file's own folder") {
  write("a.fbm/wall.png", png_of({0xff0000ff}));
  const Surface clamped = surface_of(mesh("a.fbx", mapped_fbx("DiffuseColor", R"(P: "WrapModeV", "enum", "", "",1)")));
  CHECK(clamped.texture);
  CHECK(clamped.wrap == std::array{Wrap::repeat, Wrap::clamp});
  // As Maya writes an eighth of a turn about the middle, which takes (0, 0) to below that.
  const std::string turned = mapped_fbx("DiffuseColor", R"(P: "Rotation", "Vector", "", "A",0,0,45
      P: "Translation", "Vector", "", "A",0.5,-0.207107,0)");
  CHECK(near(mesh("a.fbx", turned).uvs.at(0), {0.5, 1.207107}));
  CHECK(near(mesh("a.fbx", turned).uvs.at(1), {1.207107, 0.5}));
  const auto written_by = [&](const std::string& program) {
    return mesh("a.fbx", replaced(replaced(turned, "0,0,45", "0,0,0.785398"), "FBXVersion: 7400",
                                  "FBXVersion: 7400\nCreator: \"" + program + '"'));
  };
  CHECK(near(written_by("Blender (stable FBX IO)").uvs.at(1), {1.207107, 0.5}));
  CHECK(near(written_by("Open Asset Import Library (Assimp)").uvs.at(0), {1, 1.414214}));
  CHECK(surface_of(mesh("a.fbx", mapped_fbx("Maya|emissionColor"))).glow.texture);
}

TEST_CASE_METHOD(AssetFolder, "hidden FBX nodes are left out") {
  const std::string place = R"(P: "Lcl Translation")", visibility = R"(P: "Visibility", "Visibility", "", "A",)";
  CHECK(mesh("a.fbx", replaced(upright_fbx, place, visibility + "1\n" + place)).triangles.size() == 1);
  check_refused("a.fbx", replaced(upright_fbx, place, visibility + "0\n" + place), {"hidden"});
}

std::string fbx_string(const std::string& text) {
  return 'S' + packed({static_cast<std::uint32_t>(text.size())}) + text;
}

TEST_CASE_METHOD(AssetFolder, "binary FBX is searched for wrap modes and visibility too") {
  const std::string head = std::string("Kaydara FBX Binary  \0\x1a\0", 23) + packed<std::uint32_t>({7400});
  const std::string texture = "\x07TextureL" + packed<std::int64_t>({4}) + "\x10RelativeFilename" +
                              fbx_string("wall.png") + fbx_string("WrapModeU") + fbx_string("enum") + fbx_string("") +
                              fbx_string("") + 'I' + packed({1});
  const auto end = static_cast<std::uint32_t>(head.size() + 12 + texture.size());
  const std::string file =
      head + packed<std::uint32_t>({end, 0, 0}) + texture + fbx_string("Visibility") + fbx_string("Visibility");
  const AssimpInput input = prepare_fbx(bytes_of(file)).value();
  CHECK(*input.wraps.at("wall.png").begin() == std::array{Wrap::clamp, Wrap::repeat});
  CHECK(text_of(input.content).ends_with(fbx_string(std::string("double\0\0\0\0", 10))));
  check_refused("a.fbx", "Kaydara FBX Binary   \x1a and all its zeros are blanks", {"as text"});
}

/// The Collada triangle with the UV sets 1 and 2, where `shading` may use wall.png as "sampler" on "CHANNEL1".
std::string mapped_dae(const std::string& shading, const std::string& set) {
  std::string text = replaced(upright_dae, "<diffuse><color> 0.5 0 1 1 </color></diffuse>", shading);
  text = replaced(text, "<library_effects>", R"(<library_images><image id="i"><init_from>wall.png</init_from></image>
    </library_images><library_effects>)");
  text =
      replaced(text, "<technique sid", R"(<newparam sid="surface"><surface type="2D"><init_from>i</init_from></surface>
    </newparam><newparam sid="sampler"><sampler2D><source>surface</source><wrap_s>CLAMP</wrap_s><wrap_t>MIRROR</wrap_t>
    </sampler2D></newparam><technique sid)");
  text = replaced(text, "<vertices", R"(<source id="u"><float_array id="b" count="4">0 0 1 1</float_array>
    <technique_common><accessor source="#b" count="2" stride="2"><param name="S" type="float"/>
    <param name="T" type="float"/></accessor></technique_common></source><vertices)");
  text = replaced(text, "<p>0 1 2", R"(<input semantic="TEXCOORD" source="#u" offset="1" set="1"/>
    <input semantic="TEXCOORD" source="#u" offset="2" set="2"/><p>0 0 1 1 0 1 2 0 1)");
  return replaced(text, R"(target="#m"/>)",
                  R"(target="#m"><bind_vertex_input semantic="CHANNEL1" input_set=")" + set +
                      R"(" input_semantic="TEXCOORD"/></instance_material>)");
}

TEST_CASE_METHOD(AssetFolder, "Collada textures follow their binding, wrap modes and sense of opacity") {
  write("wall.png", png_of({0xffffffff, 0x000000ff}));
  const std::string texture = R"(<texture texture="sampler" texcoord="CHANNEL1"/>)";
  const Mesh first = mesh("a.dae", mapped_dae("<diffuse>" + texture + "</diffuse>", "1"));
  CHECK(first.uvs.at(0) == glm::vec2(0, 1));
  CHECK(surface_of(first).name == "m");
  CHECK(surface_of(first).wrap == std::array{Wrap::clamp, Wrap::mirror});
  CHECK(mesh("a.dae", mapped_dae("<diffuse>" + texture + "</diffuse>", "2")).uvs.at(0) == glm::vec2(1, 0));
  const Mesh grate = mesh("a.dae", mapped_dae(R"(<transparent opaque="RGB_ZERO">)" + texture + "</transparent>", "1"));
  CHECK(surface_of(grate).texture->pixels == Bytes{255, 255, 255, 0, 255, 255, 255, 255});
}

TEST_CASE_METHOD(AssetFolder, "a Collada skin follows its bind shape and joints") {
  std::string text = replaced(upright_dae, "<library_visual_scenes>", R"(<library_controllers><controller id="c">
    <skin source="#g"><bind_shape_matrix>2 0 0 0 0 2 0 0 0 0 2 0 0 0 0 1</bind_shape_matrix>
    <source id="j"><Name_array id="ja" count="1">hip</Name_array><technique_common>
    <accessor source="#ja" count="1"><param name="JOINT" type="name"/></accessor></technique_common></source>
    <source id="k"><float_array id="ka" count="16">1 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1</float_array><technique_common>
    <accessor source="#ka" count="1" stride="16"><param name="TRANSFORM" type="float4x4"/></accessor></technique_common>
    </source><source id="w"><float_array id="wa" count="1">1</float_array><technique_common>
    <accessor source="#wa" count="1"><param name="WEIGHT" type="float"/></accessor></technique_common></source>
    <joints><input semantic="JOINT" source="#j"/><input semantic="INV_BIND_MATRIX" source="#k"/></joints>
    <vertex_weights count="3"><input semantic="JOINT" source="#j" offset="0"/>
    <input semantic="WEIGHT" source="#w" offset="1"/><vcount>1 1 1</vcount><v>0 0 0 0 0 0</v></vertex_weights>
    </skin></controller></library_controllers><library_visual_scenes>)");
  text = replaced(text, R"(<instance_geometry url="#g">)", R"(<instance_controller url="#c">)");
  text = replaced(
      text, "</instance_geometry></node>",
      R"(</instance_controller></node><node id="h" sid="hip" name="Hip"><translate>100 0 0</translate></node>)");
  CHECK(near(corners_of(mesh("a.dae", text)).at(2), {1, 2, 0}));
}

}  // namespace
}  // namespace brickyard::test
