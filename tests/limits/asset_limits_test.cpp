#include <zip.h>

#include "tests/fixtures/vox_bytes.hpp"
#include "tests/limits/capped_folder.hpp"

namespace brickyard::test {
namespace {

std::string gltf_with(const std::string& members) {
  return R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], )" + members + '}';
}

/// A mesh of so many vertices, which no buffer holds.
std::string unbacked_mesh(const std::string& vertices) {
  return R"("buffers": [], "bufferViews": [], "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
      "accessors": [{"componentType": 5126, "type": "VEC3", "count": )" +
         vertices + "}]";
}

/// Object 0 is a triangle, and the build has object `top`.
void write_3mf(const std::filesystem::path& path, const std::string& objects, std::int64_t top) {
  const std::string model = R"(<model><resources><object id="0"><mesh><vertices><vertex x="0" y="0" z="0"/>
      <vertex x="1" y="0" z="0"/><vertex x="0" y="1" z="0"/></vertices><triangles><triangle v1="0" v2="1" v3="2"/>
      </triangles></mesh></object>)" +
                            objects + spelt_out(R"(</resources><build><item objectid="$"/></build></model>)", top);
  const std::string links = R"(<Relationships><Relationship Target="/3D/3dmodel.model"
      Type="http://schemas.microsoft.com/3dmanufacturing/2013/01/3dmodel"/></Relationships>)";
  zipFile file = zipOpen64(path.c_str(), APPEND_STATUS_CREATE);
  for (const auto& [name, content] : {std::pair("3D/3dmodel.model", model), std::pair("_rels/.rels", links)}) {
    zipOpenNewFileInZip(file, name, nullptr, nullptr, 0, nullptr, 0, nullptr, Z_DEFLATED, 1);
    zipWriteInFileInZip(file, content.data(), static_cast<unsigned>(content.size()));
    zipCloseFileInZip(file);
  }
  zipClose(file, nullptr);
}

/// Each of `depth` groups holds the next one `uses` times. The model is `side`³ cells, `pitch` apart.
std::string vox_of(int depth, int uses, int side, int pitch) {
  std::vector<VoxCell> cells;
  VoxelBox{{}, {side, side, side}}.for_each([&](VoxelCoord at) {
    const glm::u8vec3 cell = at.vec() * pitch;
    cells.push_back({cell.x, cell.y, cell.z, 1});
  });
  VoxBytes vox;
  vox.model(glm::ivec3(256), cells);
  for (int node = 0; node < depth; ++node) vox.group(node, std::vector(uses, node + 1));
  return vox.shape(depth, 0).file();
}

/// A grid of floats in a row of tiles, each of 2³⁶ voxels.
std::string vdb_of(int tiles) {
  ByteWriter out;
  const auto numbers = [&](auto... values) { (out.put(values), ...); };
  const auto name = [&](std::string_view text) {
    out.put(static_cast<int>(text.size()));
    out.raw(bytes_of(text));
  };
  numbers(std::int64_t{0x56444220}, 224, 10, 0, std::uint8_t{0});  // Its mark and versions; it has no offsets.
  out.raw(bytes_of("00000000-0000-0000-0000-000000000000"));
  numbers(0, 1);  // No metadata, and one grid.
  for (const char* text : {"density", "Tree_float_5_4_3", ""}) name(text);
  numbers(std::int64_t{0}, std::int64_t{0}, std::int64_t{0}, 0, 0);  // No offsets, compression or metadata.
  name("UniformScaleMap");
  for (int i = 0; i < 15; ++i) out.put(1.0);
  numbers(1, 0.0F, tiles, 0);  // One buffer, the background, and no children.
  for (int tile = 0; tile < tiles; ++tile) numbers(4096 * tile, 0, 0, 1.0F, std::uint8_t{1});
  return std::string(text_of(out.view()));
}

}  // namespace

TEST_CASE_METHOD(CappedFolder, "an asset's file is refused past its limit") {
  for (const char* name : {"a.obj", "a.ply", "a.stl", "a.glb", "a.fbx", "a.3mf", "a.vox", "a.vdb"}) {
    for (const std::uint64_t bytes : {(1ULL << 32) + 1, 1ULL << 36}) {
      write_long(name, "x", bytes);
      refuses_to_bake(name, "limit of 4294967296");
    }
  }
}

TEST_CASE_METHOD(CappedFolder, "meshes are refused past their limits") {
  write_long("a.bin", "", 3'600'000);
  const std::string instances = R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [«#,» $]}],
      "nodes": [«{"mesh": 0},» {}], "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
      "buffers": [{"uri": "a.bin", "byteLength": 3600000}], "bufferViews": [{"buffer": 0, "byteLength": 3600000}],
      "accessors": [{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 300000}]})";
  const std::string gpu_instances =
      R"("nodes": [{"mesh": 0, "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"SCALE": 0}}}}], )";
  refuses_each("bake -o out.bricks", "a.obj", {{"v 0 0 0\nf« 1»\n", {32'768, 1'000'000}, "limit of 32767"}});
  // clang-format off
  refuses_each("bake -o out.bricks", "a.gltf", {
      {gltf_with(R"("extras": «[»«]»)"), {100, 100'000}, "limit of 100"},
      {gltf_with(gpu_instances + unbacked_mesh("$")), {1'000'001}, "limit of 1000000 nodes"},
      {gltf_with(R"("nodes": [«{"children": [@]},» {}], )" + unbacked_mesh("3")), {257, 10'000}, "limit of 256"},
      {gltf_with(R"("nodes": [{"mesh": 0}], )" + unbacked_mesh("$")), {(1 << 24) + 1, 2'000'000'000}, "limit of 16777216"},
      {instances, {1001, 10'000}, "limit of 100000000"}});
  // clang-format on
}

TEST_CASE_METHOD(CappedFolder, "a 3MF file is refused past the limits of its components and of its parts") {
  const std::string once = R"(«<object id="@"><components><component objectid="#"/></components></object>»)";
  const std::string twice =
      R"(«<object id="@"><components><component objectid="#"/><component objectid="#"/></components></object>»)";
  for (const Excess& excess : {Excess{once, {256, 1000}, "limit of 256"}, {twice, {27, 200}, "limit of 100000000"}}) {
    for (const std::int64_t count : excess.counts) {
      write_3mf(*this / "a.3mf", spelt_out(excess.pattern, count), count);
      refuses_to_bake("a.3mf", excess.limit);
    }
  }
  for (const std::string_view claim : {std::string_view("\0\0\0\x80", 4), std::string_view("\0\0\0\xff", 4)}) {
    std::string archive = read("a.3mf");
    write("b.3mf", archive.replace(archive.find("PK\1\2") + 24, claim.size(), claim));  // The first part's size.
    refuses_to_bake("b.3mf", "limit of 2147483647");
  }
}

TEST_CASE_METHOD(CappedFolder, "voxel files are refused past their limits") {
  for (const auto& [content, limit] :
       std::vector<std::pair<std::string, std::string>>{{vox_of(1025, 1, 1, 1), "limit of 1024"},
                                                        {vox_of(20'000, 1, 1, 1), "limit of 1024"},
                                                        {vox_of(2, 1025, 1, 1), "limit of 1048576"},
                                                        {vox_of(100, 2, 1, 1), "limit of 1048576"},
                                                        {vox_of(1, 32'769, 32, 1), "limit of 1073741824"},
                                                        {vox_of(2, 1000, 32, 1), "limit of 1073741824"},
                                                        {vox_of(1, 513, 32, 8), "limit of 16777216"},
                                                        {vox_of(2, 1000, 10, 8), "limit of 16777216"}}) {
    write("a.vox", content);
    refuses_to_bake("a.vox", limit);
  }
  for (const int tiles : {1, 1000}) {
    write("a.vdb", vdb_of(tiles));
    refuses_to_bake("a.vdb", "limit of 8589934592");
  }
}

TEST_CASE_METHOD(CappedFolder, "a .vdb file is refused past its materials") {
  write(
      "a.level.json",
      spelt_out(level_with(R"(«{"type": "box", "position": [#e-1, 0, 0], "size": [0.1, 0.1, 0.1], "material": "m#"},»)",
                           R"("voxel_size": 0.1, "materials": {«"m#": {},»})"),
                4097));
  REQUIRE(run("bake a.level.json -o a.bricks").status == 0);
  REQUIRE(run("export a.bricks -o a.vdb").status == 0);
  refuses_to_bake("a.vdb", "limit of 4096 materials");
}

TEST_CASE_METHOD(CappedFolder, "a mesh is refused when its parser asks for more memory than its size allows") {
  write("a.dae", R"(<COLLADA version="1.4.1"><library_geometries><geometry id="a"><mesh><source id="b">
      <float_array id="c" count="1000000000">0</float_array></source></mesh></geometry></library_geometries></COLLADA>)");
  refuses("bake -o out.bricks a.dae", "a.dae", "limit of memory", 4096);
}

TEST_CASE_METHOD(CappedFolder, "a mesh goes without a texture that is past its limit") {
  write("a.pgm", "P5 16385 16384 255 ");
  write_long("b.pgm", "P5 1 1 255 ", 1ULL << 31);
  write("a.obj", "mtllib a.mtl\nusemtl a\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n");
  for (const std::string picture : {"a.pgm", "b.pgm"}) {
    write("a.mtl", "newmtl a\nmap_Kd " + picture);
    const ProgramRun ran = run("bake a.obj -o out.bricks");
    CHECK(ran.status == 0);
    CHECK_THAT(ran.messages,
               Catch::Contains(picture) && Catch::Contains("limit") && Catch::Contains("missing-texture"));
  }
}

TEST_CASE_METHOD(CappedFolder, "past a number, floating pieces share one finding") {
  write("a.vox", vox_of(0, 0, 47, 2));
  const ProgramRun ran = run("bake a.vox -o out.bricks --ground -100");
  CHECK(ran.status == 0);
  CHECK_THAT(ran.messages, Catch::Contains("99,996 more of [floating]"));
}

}  // namespace brickyard::test
