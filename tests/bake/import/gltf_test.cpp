#include <cmath>

#include <catch2/catch.hpp>
#include <meshoptimizer.h>

#include "tests/bake/import/asset_folder.hpp"

namespace brickyard::test {
namespace {

/// A glTF file of the unit triangle, whose parts a test changes. Accessor 0 has its positions and 1 its UVs.
struct GltfFolder : AssetFolder {
  GltfFolder() {
    add(5126, "VEC3", 3, packed<float>({0, 0, 0, 1, 0, 0, 0, 1, 0}));
    add(5126, "VEC2", 3, packed<float>({0, 0, 1, 0, 0, 1}));
    write("leaf.png", png_of({0x00ff00ff, 0x00000000}));
  }

  /// Adds an accessor with a buffer view of the same number.
  void add(int component, const std::string& type, int count, const std::string& bytes, const std::string& more = "") {
    const std::string comma = view_count == 0 ? "" : ",";
    views += comma + R"({"buffer":0,"byteOffset":)" + std::to_string(buffer.size()) + R"(,"byteLength":)" +
             std::to_string(bytes.size()) + "}";
    accessors += comma + R"({"bufferView":)" + std::to_string(view_count++) + R"(,"componentType":)" +
                 std::to_string(component) + R"(,"type":")" + type + R"(","count":)" + std::to_string(count) + more +
                 "}";
    buffer += bytes + std::string(-bytes.size() % 4, '\0');
  }

  [[nodiscard]] std::string text() const {
    write("the data.bin", buffer);
    return R"({"asset":{"version":"2.0"},"scenes":[{"nodes":[0]}],"nodes":[)" + nodes +
           R"(],"meshes":[{"primitives":[{"attributes":{)" + attributes + "}" + primitive + R"(}]}],"materials":[{)" +
           material + R"(}],"textures":[{"source":0,"sampler":0},{"source":1}],)" +
           R"("samplers":[{"wrapS":33648,"wrapT":33071}],"images":[{"uri":"leaf.png"},{"uri":"lost.png"}],)" +
           R"("buffers":[{"uri":"the%20data.bin","byteLength":)" + std::to_string(buffer.size()) +
           R"(}],"bufferViews":[)" + views + R"(],"accessors":[)" + accessors + "]" + top + "}";
  }

  [[nodiscard]] static std::string glb(std::string json, const std::string& binary) {
    json = replaced(json, R"("uri":"the%20data.bin",)", "");
    json.append(-json.size() % 4, ' ');
    const auto size = [](std::size_t bytes) { return packed({static_cast<std::uint32_t>(bytes)}); };
    return "glTF" + size(2) + size(28 + json.size() + binary.size()) + size(json.size()) + "JSON" + json +
           size(binary.size()) + std::string("BIN\0", 4) + binary;
  }

  [[nodiscard]] Mesh result() const { return mesh("a.gltf", text()); }
  void use_texture(const std::string& more = "") {
    material = R"("pbrMetallicRoughness":{"baseColorTexture":{"index":0)" + more + "}}";
  }

  std::string nodes = R"({"mesh":0})", attributes = R"("POSITION":0,"TEXCOORD_0":1)", primitive = R"(,"material":0)";
  std::string material, top, buffer, views, accessors;
  int view_count = 0;
};

TEST_CASE_METHOD(GltfFolder, "glTF is the same with its buffer beside it, within it or in a GLB") {
  const ImportedMesh beside = load("a.gltf", "\xef\xbb\xbf" + text());
  CHECK(corners_of(beside.mesh) == unit_triangle);
  CHECK(beside.files_read == std::vector{*this / "a.gltf", *this / "the data.bin"});
  const std::string uri =
      "data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAAAAAAAAAAAAAAAIA/"
      "AAAAAAAAAAAAAIA/";
  CHECK(corners_of(mesh("a.gltf", replaced(text(), "the%20data.bin", uri))) == unit_triangle);
  CHECK(corners_of(mesh("a.glb", glb(text(), buffer))) == unit_triangle);
  CHECK(corners_of(mesh("misnamed.gltf", glb(text(), buffer))) == unit_triangle);
  CHECK(corners_of(mesh("a.gltf", replaced(text(), R"("scenes":[{"nodes":[0]}],)", ""))) == unit_triangle);
}

TEST_CASE_METHOD(GltfFolder, "node transforms nest, and a mesh may be placed twice") {
  nodes = R"({"translation":[10,0,0],"children":[1,2]},{"mesh":0,"scale":[2,3,1]},{"mesh":0,"rotation":[0,0,1,0]})";
  CHECK(corners_of(result()) ==
        std::vector<glm::vec3>{{10, 0, 0}, {12, 0, 0}, {10, 3, 0}, {10, 0, 0}, {9, 0, 0}, {10, -1, 0}});
}

TEST_CASE_METHOD(GltfFolder, "a mirrored node still faces outward") {
  nodes = R"({"mesh":0,"scale":[-1,1,1]})";
  CHECK(facing_of(result()) == glm::vec3(0, 0, 0.5));
}

TEST_CASE_METHOD(GltfFolder, "GPU instances are all placed") {
  add(5126, "VEC3", 2, packed<float>({0, 0, 1, 0, 0, 2}));
  nodes = R"({"mesh":0,"scale":[1,1,2],"extensions":{"EXT_mesh_gpu_instancing":{"attributes":{"TRANSLATION":2}}}})";
  top = R"(,"extensionsRequired":["EXT_mesh_gpu_instancing"])";
  CHECK(corners_of(result()) ==
        std::vector<glm::vec3>{{0, 0, 2}, {1, 0, 2}, {0, 1, 2}, {0, 0, 4}, {1, 0, 4}, {0, 1, 4}});
}

TEST_CASE_METHOD(GltfFolder, "quantized positions and UVs keep their values") {
  add(5122, "VEC3", 3, packed<std::int16_t>({0, 0, 0, 300, 0, 0, 0, -2, 0}));
  add(5123, "VEC2", 3, packed<std::uint16_t>({0, 0, 65535, 0, 0, 65535}), R"(,"normalized":true)");
  attributes = R"("POSITION":2,"TEXCOORD_0":3)";
  top = R"(,"extensionsRequired":["KHR_mesh_quantization"])";
  use_texture();
  CHECK(corners_of(result()) == std::vector<glm::vec3>{{0, 0, 0}, {300, 0, 0}, {0, -2, 0}});
  CHECK(result().uvs == std::vector<glm::vec2>{{0, 0}, {1, 0}, {0, 1}});
}

TEST_CASE_METHOD(GltfFolder, "sparse values replace dense ones") {
  add(5121, "SCALAR", 1, packed<std::uint8_t>({2}));
  add(5126, "VEC3", 1, packed<float>({0, 5, 0}));
  accessors += R"(,{"bufferView":0,"componentType":5126,"type":"VEC3","count":3,"sparse":{"count":1,)"
               R"("indices":{"bufferView":2,"componentType":5121},"values":{"bufferView":3}}})";
  attributes = R"("POSITION":4)";
  CHECK(corners_of(result()) == std::vector<glm::vec3>{{0, 0, 0}, {1, 0, 0}, {0, 5, 0}});
}

TEST_CASE_METHOD(GltfFolder, "glTF colours are linear, and three channels are opaque") {
  add(5126, "VEC3", 3, packed<float>({0.5, 0, 1, 1, 1, 1, 1, 1, 1}));
  attributes += R"(,"COLOR_0":2)";
  material = R"("alphaMode":"MASK","pbrMetallicRoughness":{"baseColorFactor":[0.5,0.25,1,0.75]})";
  const Mesh painted = result();
  CHECK(surface_of(painted).tint == glm::vec4(0.5, 0.25, 1, 0.75));
  CHECK(painted.colors.at(0) == glm::vec4(0.5, 0, 1, 1));
}

TEST_CASE_METHOD(GltfFolder, "a primitive without a material has no colour") {
  CHECK(surface_of(result()).colored);
  primitive = "";
  CHECK_FALSE(surface_of(result()).colored);
}

TEST_CASE_METHOD(GltfFolder, "the alpha mode decides what is cut out") {
  const auto [mode, cutoff] =
      GENERATE(table<std::string, std::optional<float>>({{R"("OPAQUE")", std::nullopt},
                                                         {R"("MASK")", 0.5F},
                                                         {R"("MASK","alphaCutoff":0.25)", 0.25F},
                                                         {R"("BLEND")", 0.05F}}));
  use_texture();
  material += R"(,"normalTexture":{"index":1},"alphaMode":)" + mode;
  const ImportedMesh imported = load("a.gltf", text());
  CHECK(surface_of(imported.mesh).cutoff == cutoff);
  CHECK(surface_of(imported.mesh).wrap == std::array{Wrap::mirror, Wrap::clamp});
  CHECK(imported.missing_textures.empty());
}

TEST_CASE_METHOD(GltfFolder, "an image within a GLB is decoded") {
  add(5121, "SCALAR", 1, png_of({0x010203ff}));
  use_texture();
  const std::string json = replaced(text(), R"("uri":"leaf.png")", R"("bufferView":2,"mimeType":"image/png")");
  const Surface surface = surface_of(mesh("a.glb", glb(json, buffer)));
  REQUIRE(surface.texture);
  CHECK(surface.texture->pixels == std::vector<std::uint8_t>{1, 2, 3, 255});
}

TEST_CASE_METHOD(GltfFolder, "a texture transform follows the glTF formula, on the UV set that it names") {
  add(5126, "VEC2", 3, packed<float>({0, 0, 2, 0, 0, 2}));
  attributes += R"(,"TEXCOORD_1":2)";
  use_texture(
      R"(,"extensions":{"KHR_texture_transform":{"offset":[0.1,0.2],"scale":[3,5],"rotation":0.4,"texCoord":1}})");
  top = R"(,"extensionsUsed":["KHR_texture_transform"])";
  const std::vector<glm::vec2> uvs = result().uvs;
  const glm::vec2 offset(0.1, 0.2);
  CHECK(near(uvs.at(0), offset));
  CHECK(near(uvs.at(1), offset + 6.F * glm::vec2(std::cos(0.4), -std::sin(0.4))));
  CHECK(near(uvs.at(2), offset + 10.F * glm::vec2(std::sin(0.4), std::cos(0.4))));
}

TEST_CASE_METHOD(GltfFolder, "meshopt data is unpacked, and its fallback is not needed") {
  const std::array<std::uint32_t, 9> points{0, 0, 0, 0xff000002, 0, 0, 0, 1, 0};  // Exponents above mantissas.
  const std::array<unsigned, 3> corners{0, 1, 2};
  std::array<unsigned char, 1024> packed_bytes{};
  const auto add_packed = [&](std::size_t size, int stride, const std::string& keys) {
    views += R"(,{"buffer":1,"byteLength":)" + std::to_string(3 * stride) +
             R"(,"extensions":{"EXT_meshopt_compression":{"buffer":0,"count":3,"byteStride":)" +
             std::to_string(stride) + R"(,"byteOffset":)" + std::to_string(buffer.size()) + R"(,"byteLength":)" +
             std::to_string(size) + keys + "}}}";
    buffer += text_of({packed_bytes.data(), size});
  };
  add_packed(meshopt_encodeVertexBuffer(packed_bytes.data(), packed_bytes.size(), points.data(), 3, 12), 12,
             R"(,"mode":"ATTRIBUTES","filter":"EXPONENTIAL")");
  add_packed(meshopt_encodeIndexBuffer(packed_bytes.data(), packed_bytes.size(), corners.data(), 3), 2,
             R"(,"mode":"TRIANGLES")");
  accessors += R"(,{"bufferView":2,"componentType":5126,"type":"VEC3","count":3})"
               R"(,{"bufferView":3,"componentType":5123,"type":"SCALAR","count":3})";
  attributes = R"("POSITION":2)";
  primitive = R"(,"indices":3)";
  top = R"(,"extensionsRequired":["EXT_meshopt_compression"])";
  const std::string json = replaced(
      text(), R"(}],"bufferViews")",
      R"(},{"uri":"lost.bin","byteLength":42,"extensions":{"EXT_meshopt_compression":{"fallback":true}}}],"bufferViews")");
  CHECK(corners_of(mesh("a.gltf", json)) == unit_triangle);
  check_refused("a.gltf", replaced(json, R"("byteStride":12)", R"("byteStride":13)"), {"buffer view 2", "meshopt"});
  check_refused("a.gltf", replaced(json, R"("count":3,"byteS)", R"("count":3000000000,"byteS)"), {"cannot hold"});
  check_refused("a.gltf", replaced(json, "TRIANGLES", "INDICES"), {"buffer view 3", "damaged"});
}

TEST_CASE_METHOD(GltfFolder, "what is blended or transmits is glass, and leaves are not") {
  const std::string faint = R"("pbrMetallicRoughness":{"baseColorFactor":[1,1,1,0.3]})",
                    blend = R"(,"alphaMode":"BLEND")";
  const auto [keys, is_glass] = GENERATE_COPY(
      table<std::string, bool>({{faint, false},
                                {faint + blend, true},
                                {R"("extensions":{"KHR_materials_transmission":{"transmissionFactor":1}})", true}}));
  material = R"("name":"Pane",)" + keys;
  CHECK(surface_of(result()).name == "Pane");
  CHECK(surface_of(result()).optics.is_glass == is_glass);
  use_texture();
  material += blend;
  CHECK_FALSE(surface_of(result()).patch_optics);
  write("leaf.png", png_of({0x804000ff, 0x0000ff40}));
  CHECK(surface_of(result()).patch_optics == SurfaceOptics{.is_glass = true});
}

TEST_CASE_METHOD(GltfFolder, "emission has a strength, and may have a texture on UVs of its own") {
  material = R"("emissiveFactor":[1,0.5,0],"extensions":{"KHR_materials_emissive_strength":{"emissiveStrength":4}})";
  CHECK(surface_of(result()).optics.emission == 4);
  add(5126, "VEC2", 3, packed<float>({0, 0, 2, 0, 0, 2}));
  attributes += R"(,"TEXCOORD_1":2)";
  material += R"(,"emissiveTexture":{"index":0,"texCoord":1})";
  const Mesh sign = result();
  CHECK(surface_of(sign).optics.emission == 0);
  CHECK(surface_of(sign).patch_optics == SurfaceOptics{.emission = 4});
  CHECK(surface_of(sign).glow.tint == glm::vec3(1, 0.5, 0));
  CHECK(sign.glow_uvs == std::vector<glm::vec2>{{0, 0}, {2, 0}, {0, 2}});
}

TEST_CASE_METHOD(GltfFolder, "only named nodes that hold nothing are markers") {
  nodes =
      R"({"name":"Room","children":[1,2,3,4,5]},{"mesh":0},{},{"name":"Eye","camera":0},{"name":"Hip","children":[6]},)"
      R"({"name":"Exit","translation":[1,2,3],"extras":{"open":true,"cost":2,"list":[]}},{"name":"Toe"})";
  top = R"(,"skins":[{"joints":[4]}])";
  const Mesh room = result();
  CHECK(room.nodes.at(surface_of(room).node.value()).name == "Room");
  CHECK(std::ranges::count_if(room.nodes, [](const MeshNode& node) { return node.pose.has_value(); }) == 1);
  CHECK(room.nodes.back().name == "Exit");
  CHECK(room.nodes.back().pose.value()[3] == glm::dvec4(1, 2, 3, 1));
  CHECK(room.nodes.back().properties == std::map<std::string, Property>{{"cost", 2.0}, {"open", true}});
}

TEST_CASE_METHOD(GltfFolder, "glTF that cannot be read rightly is refused with the cause") {
  SECTION("an extension") {
    top = R"(,"extensionsRequired":["ACME_warp"])";
    check_refused("a.gltf", text(), {"ACME_warp"});
  }
  SECTION("the version") { check_refused("a.gltf", replaced(text(), "2.0", "1.0"), {"glTF 1.0"}); }
  SECTION("syntax") { check_refused("a.gltf", "{\n\n\"asset\": ]", {"line 3"}); }
  SECTION("nesting") { check_refused("a.gltf", std::string(100'000, '[') + std::string(100'000, ']'), {"limit"}); }
  SECTION("a lost buffer") { check_refused("a.gltf", replaced(text(), "the%20data", "gone"), {"gone.bin"}); }
  SECTION("a cut buffer") {
    const std::string json = text();
    write("the data.bin", buffer.substr(0, 20));
    check_refused("a.gltf", json, {"data.bin", "20 of 60 bytes"});
  }
  SECTION("a long accessor") {
    check_refused("a.gltf", replaced(text(), R"("count":3)", R"("count":4)"), {"accessor 0", "past the end"});
  }
  SECTION("a wrong index") {
    add(5121, "SCALAR", 6, packed<std::uint8_t>({0, 1, 2, 0, 1, 7}));
    primitive += R"(,"indices":2)";
    check_refused("a.gltf", text(), {"mesh 0", "vertex 7"});
  }
  SECTION("a cycle") {
    nodes = R"({"mesh":0,"children":[1]},{"children":[0]})";
    check_refused("a.gltf", text(), {"node 0"});
  }
  SECTION("a cut GLB") {
    const std::string whole = glb(text(), buffer);
    for (std::size_t size = 4; size < whole.size(); size += 7)
      check_refused("a.glb", whole.substr(0, size), {"cut short"});
  }
}

TEST_CASE_METHOD(GltfFolder, "a skin follows its joints, and not its node") {
  add(5121, "VEC4", 3, packed<std::uint8_t>({0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0}));
  add(5126, "VEC4", 3, packed<float>({1, 0, 0, 0, 1, 0, 0, 0, 0.5, 0.5, 0, 0}));
  const std::string doubling = packed<float>({2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 1});
  add(5126, "MAT4", 2, doubling + doubling);
  attributes += R"(,"JOINTS_0":2,"WEIGHTS_0":3)";
  top = R"(,"skins":[{"joints":[2,3],"inverseBindMatrices":4}])";
  const std::string rig = R"({"scale":[0.5,0.5,0.5],"children":[1,2,3]},{"mesh":0,"skin":0,"translation":[9,9,9]},{},)";
  nodes = rig + "{}";
  CHECK(corners_of(result()) == unit_triangle);
  nodes = rig + R"({"translation":[0,0,4]})";
  CHECK(corners_of(result()) == std::vector<glm::vec3>{{0, 0, 0}, {1, 0, 2}, {0, 1, 1}});
  nodes = replaced(nodes, "[0.5,", "[-0.5,");
  CHECK(corners_of(result()) == std::vector<glm::vec3>{{0, 0, 0}, {0, 1, 1}, {-1, 0, 2}});
}

TEST_CASE_METHOD(GltfFolder, "an emissive texture takes no glass away") {
  use_texture();
  material += R"(,"alphaMode":"BLEND","emissiveFactor":[1,1,1],"emissiveTexture":{"index":1})";
  write("leaf.png", png_of({0x804000ff, 0x0000ff40}));
  for (const std::uint32_t light : {0x000000ffU, 0xff0000ffU}) {
    write("lost.png", png_of({light}));
    const ImportedMesh window = load("a.gltf", text());
    CHECK(surface_of(window.mesh).patch_optics == SurfaceOptics{.is_glass = true});
    CHECK_FALSE(surface_of(window.mesh).glow.texture);
    CHECK(window.missing_textures.size() == (light == 0xff ? 0 : 1));
  }
  write("leaf.png", png_of({0x0000ff40}));
  CHECK(surface_of(result()).optics.is_glass);
  CHECK(surface_of(result()).patch_optics == SurfaceOptics{true, 1});
}

TEST_CASE_METHOD(GltfFolder, "an emissive colour adds to a texture or to vertex colours") {
  write("leaf.png", png_of({0x000000ff, 0x008000ff}));
  use_texture();
  material += R"(,"emissiveFactor":[1,0,0])";
  CHECK(surface_of(result()).texture->pixels == Bytes{255, 0, 0, 255, 255, 128, 0, 255});
  add(5126, "VEC3", 3, packed<float>({0, 0, 0, 0, 1, 0, 0, 0, 1}));
  attributes += R"(,"COLOR_0":2)";
  material = R"("pbrMetallicRoughness":{"baseColorFactor":[0,0.5,0,1]},"emissiveFactor":[1,0,0])";
  CHECK(result().colors == std::vector<glm::vec4>{{1, 0, 0, 1}, {1, 0.5, 0, 1}, {1, 0, 0, 1}});
  CHECK(surface_of(result()).tint == glm::vec4(1));
  CHECK(surface_of(result()).optics.emission == 1);
}

TEST_CASE_METHOD(GltfFolder, "weak or mapped transmission and blended vertices are glass") {
  material = R"("extensions":{"KHR_materials_transmission":{"transmissionFactor":0.4}})";
  CHECK(surface_of(result()).optics.is_glass);
  write("leaf.png", png_of({0xff0000ff, 0x00ff00ff}));
  material = replaced(material, "0.4", R"(1,"transmissionTexture":{"index":0})");
  const Surface window = surface_of(result());
  CHECK_FALSE(window.optics.is_glass);
  CHECK_FALSE(window.cutoff);
  REQUIRE(window.patch_optics == SurfaceOptics{.is_glass = true});
  CHECK(window.texture->pixels.at(3) < Surface::faint_alpha);
  CHECK(window.texture->pixels.at(7) == 255);

  add(5126, "VEC4", 3, packed<float>({1, 1, 1, 0.25, 1, 1, 1, 0.25, 1, 1, 1, 1}));
  attributes += R"(,"COLOR_0":2)";
  material = R"("alphaMode":"BLEND")";
  CHECK(surface_of(result()).patch_optics == SurfaceOptics{.is_glass = true});
  CHECK(result().colors.at(0).a == 0.25F);
}

TEST_CASE_METHOD(GltfFolder, "an empty scene and a value of the wrong kind are named") {
  check_refused("a.gltf", replaced(text(), R"("scenes":[)", R"("scenes":[{},)"), {"scene 0", "no mesh"});
  material = R"("pbrMetallicRoughness":[])";
  check_refused("a.gltf", text(), {"materials[0].pbrMetallicRoughness must be an object"});
}

}  // namespace
}  // namespace brickyard::test
