#include "bake/export/mesh_export.hpp"
#include "bake/export/voxel_export.hpp"
#include "bake/volume/voxel_import.hpp"
#include "formats/io/source.hpp"
#include "tests/bake/volume/voxel_folder.hpp"
#include "tests/fixtures/grids.hpp"
#include "tests/fixtures/random_voxels.hpp"
#include "tests/fixtures/samples.hpp"
#include "tests/fixtures/worlds.hpp"

namespace brickyard::test {
namespace {

using Catch::Contains;

/// These were written by OpenVDB itself; the tests say what is in them.
std::filesystem::path grid_file(const std::string& name) {
  return samples_folder() / "../tests/bake/volume/grids" / name;
}
NamedVoxels baked_alone(const std::filesystem::path& file) { return named_voxels(load_scene(file).value()); }

Catalog plain_catalog() { return {.materials = MaterialTable(built_in_materials())}; }

NamedVoxels voxels_in(const Grid& grid, const Catalog& catalog) {
  NamedVoxels named;
  for (const ChunkCoord chunk : grid.resident()) {
    for (const auto& [at, voxel] : PlainChunk::of(*grid.find(chunk).chunk).voxels)
      named[at.in(chunk)] = {catalog.materials[voxel.look.material].name, voxel.look.color.rrggbb()};
  }
  return named;
}

}  // namespace

TEST_CASE_METHOD(VoxelFolder, "voxel exports bake again to the same voxels, colours and materials") {
  Dice dice(8);
  Grid grid;
  for (int i = 0; i < 40; ++i)
    fill(grid, dice.box(-20, 10, 12), {static_cast<MaterialId>(i % 14), Color::hex(i % 3 * 0x10305)});
  fill(grid, {{-300, 0, 0}, {301, 2, 3}}, {MaterialId{1}, Color::hex(0xfe8001)});
  fill(grid, {{0, -7, -270}, {1, 300, -269}}, {MaterialId{6}});
  fill(grid, {{64, 0, 0}, {72, 8, 8}}, {MaterialId{2}});
  const Catalog catalog = plain_catalog();
  const std::string name = GENERATE("béton 1.vox", "béton 1.vdb");
  const auto export_as = [&](const std::string& to) {
    return (name.ends_with("x") ? export_vox : export_vdb)(grid, catalog, path() / to).value();
  };
  const ExportedVoxels written = export_as(name);
  const NamedVoxels wanted = voxels_in(grid, catalog);
  CHECK((written.voxels == wanted.size() && written.bytes == read(name).size() && written.warnings.empty()));
  CHECK((baked_alone(path() / name) == wanted));
  CHECK(export_as("again").bytes == written.bytes);
  CHECK((read("again") == read(name)));
  CHECK(baked(name, R"("material": "wood")").at({64, 0, 0}).first == "wood");
  CHECK(baked(name, R"("materials": {"stone": "soil"})").at({64, 0, 0}).first == "soil");
}

TEST_CASE_METHOD(VoxelFolder,
                 "a .vox export warns of what it loses, and keeps materials apart when colours are short") {
  Grid grid;
  for (int i = 0; i < 1200; ++i)
    fill(grid, voxels_of(VoxelCoord{i, 0, 0}),
         {static_cast<MaterialId>(i % 2), Color::hex(i / 30 * 0x600 + i % 30 * 8)});
  Catalog catalog = plain_catalog();
  catalog.lights.emplace_back();
  const std::vector<std::string> warnings = export_vox(grid, catalog, path() / "a.vox").value().warnings;
  REQUIRE(warnings.size() == 3);
  CHECK_THAT(warnings[0] + warnings[1] + warnings[2],
             Contains("lights (1)") && Contains("1200 are reduced") && Contains("1000 voxels"));
  const NamedVoxels got = baked_alone(path() / "a.vox");
  for (const auto& [at, look] : voxels_in(grid, catalog)) {
    const Color mine = Color::hex(look.second), theirs = Color::hex(got.at(at).second);
    REQUIRE((got.at(at).first == look.first && std::abs(mine.g - theirs.g) + std::abs(mine.b - theirs.b) < 48));
  }
}

TEST_CASE_METHOD(VoxelFolder, "a mesh export with glass bakes again to the same voxels") {
  Dice dice(GENERATE(1, 2, 3));
  const Catalog catalog = plain_catalog();
  Grid grid;
  for (int i = 0; i < 30; ++i)
    fill(grid, dice.box(-14, 6, 12), catalog.materials.look(*catalog.materials.find(i % 2 == 0 ? "glass" : "brick")));
  for (const std::string name : {"a.glb", "a.obj"}) {
    REQUIRE((name == "a.glb" ? export_glb : export_obj)(PackageBuilder{catalog, grid}.state().ledger, catalog, {},
                                                        path() / name));
    CHECK((places_of(baked_alone(path() / name)) == places_of(voxels_in(grid, catalog))));
  }
}

TEST_CASE("a level set is a smooth solid, where its transform puts it") {
  // A ball of 0.9 m about (2, 1, 0), sampled every 0.2 m in half floats; and one about 0, mirrored and with no class.
  const auto [name, middle] =
      GENERATE(std::pair("level-set.vdb", glm::dvec3(40, 20, 0)), std::pair("mirrored.vdb", glm::dvec3(0)));
  const NamedVoxels ball = baked_alone(grid_file(name));
  CHECK(static_cast<double>(ball.size()) == Approx(24429).epsilon(0.07));
  for (const auto& entry : ball) REQUIRE(glm::distance(glm::dvec3(entry.first.vec()) + 0.5, middle) < 18.2);
}

TEST_CASE("fog and mask grids are cells, with their transform and colours") {
  // Beside the density, which has tiles and an active zero, are an unrelated grid and a coarser "Cd".
  const NamedVoxels fog = baked_alone(grid_file("fog.vdb"));
  CHECK((places_of(fog) == cells({{-8, 0, 0}, {12, 8, 8}})));
  CHECK((fog.at({-6, 1, 1}).second == 0xff0000 && fog.at({6, 1, 1}).second == 0x008000));
  // Five cells of 0.1 m along x, turned about y and raised.
  const NamedVoxels mask = baked_alone(grid_file("mask.vdb"));
  CHECK((places_of(mask) == cells({{0, 20, -10}, {2, 22, 0}})));
  CHECK(mask.begin()->second.second == built_in_materials()[0].color.rrggbb());
}

TEST_CASE_METHOD(VoxelFolder, "a damaged .vdb file is refused by name") {
  const std::string whole(text_of(read_file(grid_file("fog.vdb")).value()));
  for (const std::size_t size : {std::size_t{30}, std::size_t{200}, whole.size() / 2, whole.size() - 1})
    CHECK_THAT(verdict_on("cut.vdb", whole.substr(0, size)), Contains("cut.vdb: the file is") && Contains("damaged"));
  Dice dice(2);
  for (int round = 0; round < 8; ++round) {
    std::string broken = whole;
    broken.replace(dice.bits() % (whole.size() - 64), 64, 64, '\x7f');
    CHECK_THAT(verdict_on("a.vdb", broken), Contains("a.vdb: ") || Contains("accepted"));
  }
  CHECK_THAT(verdict_on("a.vdb", "v 0 0 0"), Contains("not an OpenVDB file"));
  CHECK_THAT(load_scene(grid_file("frustum.vdb")).error().message, Contains("frustum transform"));
}

}  // namespace brickyard::test
