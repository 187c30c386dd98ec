#include "formats/package/package_writer.hpp"
#include "tests/limits/capped_folder.hpp"

namespace brickyard::test {
namespace {

std::string scenario_with(const std::string& steps) { return R"({"format": 1, "steps": [)" + steps + "]}"; }

/// The start of a zstd frame, which states its content's size.
Bytes frame_claiming(std::uint64_t size) {
  ByteWriter frame;
  frame.raw(bytes_of("\x28\xb5\x2f\xfd\xe0"));
  frame.put(size);
  return frame.take();
}

/// A container of that kind whose every section is this frame.
std::string container_of(FileKind kind, const Bytes& frame, const std::vector<std::string>& tags) {
  MemorySink sink;
  ContainerWriter file = ContainerWriter::begin(sink, kind).value();
  const Blob blob = file.append(frame).value();
  ByteWriter table, trailer;
  table.varint(tags.size());
  for (const std::string& tag : tags) {
    table.text(tag);
    table.put<std::uint8_t>(0);
    blob.write(table);
  }
  const Blob listed = file.append(table.view()).value();
  trailer.put(listed.size);
  trailer.put(listed.checksum);
  const std::string body(text_of(sink.take()));
  return body + std::string(text_of(trailer.view())) + body.substr(0, 8);
}

/// A package whose one chunk is this frame, and which says that it has so many voxels.
std::string package_of(const Bytes& frame, std::uint64_t voxels) {
  MemorySink sink;
  PackageWriter writer = PackageWriter::begin(sink).value();
  const Totals totals{.voxels = voxels, .bricks = 1, .chunks = 1, .bounds = voxels_of(VoxelCoord())};
  REQUIRE(writer.add({.packed = {frame}, .totals = totals}));
  REQUIRE(writer.finish({.materials = MaterialTable(built_in_materials())}));
  return std::string(text_of(sink.take()));
}

}  // namespace

TEST_CASE_METHOD(CappedFolder, "a scenario's steps are refused past their limits") {
  const std::string blast = R"({"op": "blast", "at": [0, 0, 0], )", box = R"("position": [0, 0, 0], "size": )";
  const std::string wide_world =
      R"({"op": "place", "position": [9000, 9000, 9000], "size": [1, 1, 1], "anchor": true},)";
  bake_cube();
  // clang-format off
  refuses_each("play cube.bricks", "a.json", {
      {scenario_with(R"({"op": "wait", "seconds": $})"), {3601, 1'000'000'000}, "limit of an hour"},
      {scenario_with(blast + R"("radius": $, "power": 1})"), {52, 1'000'000'000}, "limit of 1024 voxels"},
      {scenario_with(blast + R"("radius": 1, "power": $})"), {1'000'000'001, 1LL << 62}, "limit of 1000000000"},
      {scenario_with(R"({"op": "ray", "from": [$, 0, 0], "dir": [1, 0, 0]})"), {419'431, 1LL << 62}, "limit of 8388608"},
      {scenario_with(R"({"op": "place", )" + box + "[$, 25.6, 25.6]}"), {26, 400'000}, "limit of 134217728 voxels"},
      {scenario_with(R"({"op": "place", )" + box + "[$, 0.05, 0.05]}"), {52'429, 400'000}, "limit of 16384 chunks"},
      {scenario_with(wide_world + R"({"op": "carve", )" + box + "[$, 320, 320]}"), {334, 9000}, "limit of 1048576 chunks"}});
  // clang-format on
}

TEST_CASE_METHOD(CappedFolder, "options are refused past their limits") {
  const std::string bake = "bake cube.level.json -o out.bricks ", render = "render cube.bricks -o a.png ";
  std::vector<Excess> table = {{bake + "--threads $", {1025, 1LL << 40}, "limit of 1024"},
                               {bake + "--shard 1/$", {1001, 1LL << 40}, "limit of 1000"},
                               {bake + "--voxel-size $", {1001, 1LL << 40}, "limit of 1000"},
                               {"export cube.bricks -o a.glb --detail $", {4, 1LL << 40}, "limit of 3"}};
  if (run("render --help").status == 0) {
    table.insert(table.end(), {{render + "--size $x1", {8193, 2'000'000'000}, "limit of 8192"},
                               {render + "--size $x4096", {4097, 8192}, "4096"},
                               {render + "--samples $", {4097, 1LL << 40}, "limit of 4096"},
                               {render + "--lights $", {1025, 1LL << 40}, "limit of 1024"},
                               {"play cube.bricks a.json --frames film --fps $", {61, 1LL << 40}, "limit of 60"}});
  }
  bake_cube();
  for (const Excess& excess : table) {
    for (const std::int64_t count : excess.counts)
      refuses(spelt_out(excess.pattern, count), std::to_string(count), excess.limit);
  }
}

TEST_CASE_METHOD(CappedFolder, "packages, saves and shards that claim too much are refused") {
  const std::vector<std::string> tags = {"info", "grid", "regions", "package", "world", "tool"};
  bake_cube();
  for (const std::uint64_t size : {(1ULL << 30) + 1, 1ULL << 60}) {
    write("a.bricks", container_of(FileKind::package, frame_claiming(size), tags));
    write("a.save", container_of(FileKind::save, frame_claiming(size), tags));
    write("a.shard", container_of(FileKind::shard, frame_claiming(size), tags));
    refuses("info a.bricks", "a.bricks", "limit of 1073741824");
    refuses("dump cube.bricks --load a.save", "a.save", "limit of 1073741824");
    refuses("merge a.shard -o out.bricks", "a.shard", "limit of 1073741824");
  }
  for (const std::uint64_t size : {(1ULL << 26) + 1, 1ULL << 60}) {
    write("a.bricks", package_of(frame_claiming(size), 1));
    refuses("dump a.bricks", "a.bricks", "limit of 67108864");
  }
  write("a.bricks", container_of(FileKind::package, {}, {std::string(1 << 20, 'x')}));
  refuses("info a.bricks", "a.bricks", "limit of 1 MiB");
}

TEST_CASE_METHOD(CappedFolder, "more voxels than a .vox file holds are refused before they are read") {
  for (const std::uint64_t voxels : {1ULL << 29, 1ULL << 36}) {
    write("a.bricks", package_of(frame_claiming(0), voxels));
    refuses("export a.bricks -o a.vox", "a.vox", "limit of 2 GiB");
  }
}

TEST_CASE_METHOD(CappedFolder, "a mesh that no .glb file holds is refused, and none of it is written") {
  write("a.level.json", level_with(R"({"type": "box", "size": [206, 0.05, 206]})"));
  REQUIRE(run("bake a.level.json -o a.bricks").status == 0);
  write("a.glb", "earlier");
  refuses("export a.bricks --mesher faces -o a.glb", "a.glb", "limit of 4 GiB", 256);
  CHECK(read("a.glb") == "earlier");
}

TEST_CASE_METHOD(CappedFolder, "a bake that a cap has no room for says so, and leaves the earlier package") {
  write("many.level.json", level_with(spelt_out(R"(«{"type": "sphere", "radius": 5, "position": [@0, 0, 0]},»)", 400)));
  write("huge.pgm", "P5 16384 16384 255 ");
  write("a.mtl", "newmtl a\nmap_Kd huge.pgm\n");
  write("textured.obj", "mtllib a.mtl\nusemtl a\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n");
  write("large.gltf", R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
      "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
      "buffers": [{"uri": "a.bin", "byteLength": 14400000}], "bufferViews": [{"buffer": 0, "byteLength": 14400000}],
      "accessors": [{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 1200000}]})");
  write_long("a.bin", "", 14'400'000);
  write("out.bricks", "earlier");
  for (const std::string file : {"many.level.json", "textured.obj", "large.gltf"}) {
    const ProgramRun ran = run("bake -o out.bricks --threads 64 " + file, 100);
    CAPTURE(file, ran.messages);
    CHECK(ran.status == 3);
    CHECK_THAT(ran.messages, Catch::Contains(file) && Catch::Contains("memory"));
    CHECK(read("out.bricks") == "earlier");
  }
  bake_cube();
  CHECK(run("bake -o packages/ many.level.json cube.level.json", 100).status == 3);
  CHECK((read("packages/cube.bricks") == read("cube.bricks")));
}

TEST_CASE_METHOD(CappedFolder, "more threads than a cap has room for are not started") {
  write("a.level.json", level_with(R"({"type": "box", "size": [30, 0.1, 30]})"));
  write("a.json", scenario_with(R"({"op": "viewer", "at": [0, 0, 0], "radius": 100})"));
  CHECK(run("bake a.level.json -o a.bricks --threads 1024").status == 0);
  CHECK(run("play a.bricks a.json --threads 1024").status == 0);
}

}  // namespace brickyard::test
