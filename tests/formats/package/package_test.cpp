#include "formats/package/package.hpp"

#include <catch2/catch.hpp>

#include "formats/package/package_writer.hpp"
#include "tests/fixtures/random_voxels.hpp"

namespace brickyard {
namespace {

using Catch::Contains;

Catalog full_catalog() {
  Catalog catalog{.voxel_size = 0.1, .materials = MaterialTable(built_in_materials())};
  catalog.textures.push_back({1, 2, {1, 2, 3, 4, 5, 6, 7, 8}});
  catalog.materials.put({.name = "turf", .falls = true, .form = Form::billboard, .textures = {.top = TextureId{0}}});
  catalog.crack_stamps.push_back({2, 1, {9, 200}});
  catalog.lights.push_back({.name = "lamp", .kind = LightKind::spot, .position = {1, 2, 3}});
  catalog.markers.push_back({.name = "spawn", .properties = {{"team", "red"}, {"rank", 2.5}, {"open", true}}});
  catalog.weapons = {{1, 2, 3}, {4, 5, 6, 7}, {8, 9, 10, 11}, {12, 13, 14, 15}};
  return catalog;
}

const std::array<ChunkCoord, 3> places = {{{-1, -17, -1}, {0, 0, 0}, {15, 1, 0}}};

Chunk slab(int layers) {
  Chunk chunk;
  chunk.fill(9, BrickMask::of({{}, {8, layers, 8}}, {}), {});
  return chunk;
}

Bytes sample_package(int first_layers = 1) {
  const Catalog catalog = full_catalog();
  MemorySink sink;
  PackageWriter writer = PackageWriter::begin(sink).value();
  for (int i = 0; i < 3; ++i) {
    const int layers = i == 0 ? first_layers : i + 1;
    const Chunk chunk = slab(layers);
    const ChunkSupport support{{{.voxels = 64U * layers, .seed = {9, 0}, .grounded = true}}, {{Face::neg_z, 70, 0}}};
    REQUIRE(writer.add({places[i], pack_chunk(chunk, catalog.materials), chunk.totals(places[i]), support}));
  }
  REQUIRE(writer.finish(catalog));
  return sink.take();
}

Result<> open_and_verify(Bytes bytes) {
  BY_TRY(const auto package, Package::open(open_memory(std::move(bytes), "a.bricks")));
  return package->verify();
}

}  // namespace

TEST_CASE("a package gives back its catalog, totals, index and chunks") {
  const auto package = Package::open(open_memory(sample_package(), "a.bricks")).value();
  CHECK(package->catalog() == full_catalog());
  CHECK(package->info().totals.voxels == 384);
  CHECK(package->info().totals.bounds == VoxelBox{{-56, -1080, -64}, {976, 75, 8}});
  CHECK(package->regions().size() == 2);
  const RegionPage page = package->read_region(*package->find_region({})).value();
  const ChunkEntry* entry = find_at(page, places[2]);
  REQUIRE(entry != nullptr);
  CHECK(entry->support.across({Face::pos_z, 70, 5}) != nullptr);
  CHECK(test::PlainChunk::of(package->read_chunk(*entry).value()) == test::PlainChunk::of(slab(3)));
  CHECK(find_at(page, ChunkCoord{1, 0, 0}) == nullptr);
  CHECK(package->verify());
}

TEST_CASE("a region's page keeps its bytes when an earlier region changes its size") {
  const auto last_region = [](int first_layers) {
    return Package::open(open_memory(sample_package(first_layers), "a.bricks")).value()->regions().back();
  };
  REQUIRE(last_region(0).origin != last_region(1).origin);
  CHECK(last_region(0).page.checksum == last_region(1).page.checksum);
}

TEST_CASE("a package cut at any length, or changed in any byte, does not verify") {
  const Bytes whole = sample_package();
  for (std::size_t at = 0; at < whole.size(); ++at) {
    Bytes changed = whole;
    changed[at] ^= 16;
    REQUIRE_FALSE(open_and_verify(changed));
    changed.resize(at);
    REQUIRE_THAT(open_and_verify(changed).error().message, Contains("a.bricks"));
  }
}

TEST_CASE("a reader passes over optional sections and refuses unknown required ones") {
  for (const bool required : {false, true}) {
    MemorySink sink;
    ContainerWriter writer = ContainerWriter::begin(sink, FileKind::save).value();
    REQUIRE(writer.add_section("later", bytes_of("x"), required));
    REQUIRE(writer.finish());
    const auto source = open_memory(sink.take(), "a.save");
    CHECK(Container::open(source, FileKind::save, {}).has_value() == !required);
    CHECK_THAT(Package::open(source).error().message, Contains("this is a save, not a package"));
  }
}

}  // namespace brickyard
