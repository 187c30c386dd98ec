#include <list>
#include <numeric>

#include "bake/compose/plan.hpp"
#include "bake/volume/voxel_import.hpp"
#include "formats/level/read.hpp"
#include "tests/bake/volume/voxel_folder.hpp"
#include "tests/fixtures/random_voxels.hpp"

namespace brickyard::test {
namespace {

using Catch::Contains;

VoxCell cell(int x, int y, int z, int slot) { return std::bit_cast<VoxCell>(x | y << 8 | z << 16 | slot << 24); }

/// Cell x has slot x + 1, and is voxel (x, 0, -1).
VoxBytes row_of_slots(int count) {
  std::vector<VoxCell> row;
  for (int x = 0; x < count; ++x) row.push_back(cell(x, 0, 0, x + 1));
  return VoxBytes().model({1, 1, 1}, row);
}

VoxelSet cube_of_cells(VoxBytes& file, int edge, const std::function<bool(VoxelCoord)>& holds) {
  std::vector<VoxCell> list;
  VoxelSet voxels;
  VoxelBox{{}, {edge, edge, edge}}.for_each([&](VoxelCoord at) {
    if (!holds(at)) return;
    list.push_back(cell(at.x, at.y, at.z, 1 + (at.x + at.y / 9) % 5));
    voxels.insert({at.x - edge / 2, at.z - edge / 2, edge / 2 - at.y - 1});
  });
  file.model(glm::ivec3(edge), list);
  return voxels;
}

}  // namespace

TEST_CASE_METHOD(VoxelFolder, "a .vox file without a graph or palette is centred, and shows its first frame") {
  VoxBytes file;
  file.chunk("PACK", 2).model({5, 4, 3}, {cell(0, 0, 0, 1), cell(4, 3, 2, 2), cell(2, 2, 1, 216), cell(2, 2, 2, 255)});
  write("OLD.VOX", file.model({1, 1, 1}, {cell(9, 9, 9, 1)}).file());
  CHECK((named_voxels(load_scene(path() / "OLD.VOX").value()) == NamedVoxels{{{-2, -1, 1}, {"concrete", 0xffffff}},
                                                                             {{2, 1, -2}, {"concrete", 0xffffcc}},
                                                                             {{0, 0, -1}, {"concrete", 0xee0000}},
                                                                             {{0, 1, -1}, {"concrete", 0x111111}}}));
}

TEST_CASE_METHOD(VoxelFolder, "instances take all 48 orientations, within a group that is turned too") {
  const auto matrix = [](int bits) {
    glm::dmat3 turn(0);
    const std::array columns = {bits & 3, bits >> 2 & 3, 3 - (bits & 3) - (bits >> 2 & 3)};
    for (int row = 0; row < 3; ++row) turn[columns[row]][row] = (bits >> (4 + row) & 1) != 0 ? -1 : 1;
    return turn;
  };
  const std::vector<VoxCell> model = {cell(0, 0, 0, 1), cell(2, 0, 0, 1), cell(0, 3, 0, 1), cell(1, 1, 4, 1)};
  VoxBytes file;
  file.model({3, 4, 5}, model).transform(0, 1, {{"_r", "105"}, {"_t", "7 -3 2"}}).shape(2, 0);
  std::vector<int> children;
  VoxelSet wanted;
  for (int bits = 0; bits < 128; ++bits) {
    if ((bits & 3) == 3 || (bits >> 2 & 3) == 3 || (bits & 3) == (bits >> 2 & 3)) continue;
    children.push_back(10 + bits);
    file.transform(10 + bits, 2, {{"_r", std::to_string(bits)}, {"_t", std::to_string(7 * bits) + " 0 -1"}});
    for (const VoxCell& it : model) {
      const glm::dvec3 inner =
          matrix(bits) * (glm::dvec3(it.x - 1, it.y - 2, it.z - 2) + 0.5) + glm::dvec3(7 * bits, 0, -1);
      const glm::ivec3 at = glm::floor(matrix(105) * inner + glm::dvec3(7, -3, 2));
      wanted.insert({at.x, at.z, -at.y - 1});
    }
  }
  write("a.vox", file.group(1, children).file());
  CHECK(wanted.size() == 48 * 4);
  CHECK((places_of(baked("a.vox")) == wanted));
}

TEST_CASE_METHOD(VoxelFolder, "hidden nodes, hidden layers and later frames do not show") {
  VoxBytes file = row_of_slots(1);
  file.model({1, 1, 1}, {cell(0, 0, 0, 2)}).transform(0, 1, {}).group(1, {2, 3, 4}).shape(5, 0);
  file.transform(2, 5, {{"_t", "1 0 0"}}, {{"_hidden", "1"}}).transform(3, 5, {{"_t", "2 0 0"}}, {}, 7);
  file.chunk("LAYR", 7, VoxDictionary{{"_hidden", "1"}}, -1);
  file.chunk("nTRN", 4, 0, 6, -1, 0, 2, VoxDictionary{{"_f", "9"}, {"_t", "9 0 0"}}, VoxDictionary{{"_t", "3 0 0"}});
  write("a.vox", file.chunk("nSHP", 6, 0, 2, 0, VoxDictionary{{"_f", "4"}}, 1, VoxDictionary{{"_f", "0"}}).file());
  CHECK((baked("a.vox") == NamedVoxels{{{3, 0, -1}, {"concrete", 0xffffcc}}}));
}

TEST_CASE_METHOD(VoxelFolder, "palette ranges choose materials, by the numbers that the artist sees") {
  std::vector<std::uint8_t> order(256);
  std::iota(order.begin(), order.end(), 1);
  std::swap(order[4], order[39]);
  write("a.vox", row_of_slots(6).chunk("RGBA", std::vector<int>(256, 0x302010)).chunk("IMAP", order).file());
  const Scene placed = scene(asset(
      "a.vox", R"("material": "brick", "materials": {"1-3": "wood", "2": "steel", "4": "skip", "33 - 48": "glass"})"));
  CHECK(placed.findings.empty());
  NamedVoxels wanted;
  for (const auto& [x, name] : {std::pair(0, "wood"), {1, "steel"}, {2, "wood"}, {4, "glass"}, {5, "brick"}})
    wanted[{x, 0, -1}] = {name, 0x102030};
  CHECK((named_voxels(placed) == wanted));
  CHECK(scene(asset("a.vox", R"("materials": {"1..3": "wood"})")).findings.at(0).rule == "unmatched-name");
  CHECK(scene(asset("a.vox", R"("materials": {"200": "wood"})")).findings.at(0).rule == "unmatched-name");
  CHECK(scene(asset("a.vox", R"("materials": {"200-210": "wood", "*": "tile"})")).findings.empty());
}

TEST_CASE_METHOD(VoxelFolder, "a slot's optics make a variant of its material") {
  VoxBytes file = row_of_slots(5);
  file.chunk("MATL", 1, VoxDictionary{{"_type", "_diffuse"}, {"_rough", "0.1"}, {"_emit", "1"}});
  file.chunk("MATL", 2, VoxDictionary{{"_type", "_metal"}, {"_weight", "0.5"}, {"_rough", "0.25"}});
  file.chunk("MATL", 3, VoxDictionary{{"_type", "_glass"}, {"_trans", "0.75"}, {"_ior", "0.5"}});
  file.chunk("MATL", 4, VoxDictionary{{"_type", "_emit"}, {"_emit", "0.5"}, {"_flux", "2"}});
  write("a.vox", file.chunk("MATT", 5, 1, 0.5F, 2, 0.25F).file());
  const Scene placed = scene(asset("a.vox", R"("material": "wood")"));
  const MaterialTable& table = placed.catalog.materials;
  const NamedVoxels voxels = named_voxels(placed);
  const auto material = [&](int x) { return table[*table.find(voxels.at({x, 0, -1}).first)]; };
  CHECK(material(0).name == "wood");
  CHECK((material(1).optics.metalness == 0.5F && material(1).optics.roughness == 0.25F && material(1).density == 600));
  CHECK((material(2).optics.opacity == 0.25F && material(2).density == table[*table.find("glass")].density));
  CHECK(material(3).optics.emission == 2);
  CHECK(material(4) == material(1));
}

TEST_CASE_METHOD(VoxelFolder, "a damaged .vox file is refused by name") {
  const std::string whole =
      row_of_slots(3).transform(0, 1, {{"_r", "4"}, {"_t", "1 2 3"}}).group(1, {2}).shape(2, 0).file();
  for (std::size_t size = 0; size < whole.size(); ++size) CHECK_FALSE(import_vox(bytes_of(whole.substr(0, size))));
  Dice dice(3);
  for (int round = 0; round < 2000; ++round) {
    std::string broken = whole;
    broken[dice.bits() % broken.size()] = static_cast<char>(dice.bits());
    if (const auto read = import_vox(bytes_of(broken))) REQUIRE(std::get<VoxelFile>(*read).model->cells <= 3);
  }
  CHECK_THAT(verdict_on("cut.vox", whole.substr(0, 40)), Contains("cut.vox: the file is cut short"));
  CHECK_THAT(verdict_on("a.vox", row_of_slots(1).transform(0, 0, {}).file()), Contains("holds itself"));
  CHECK_THAT(verdict_on("a.vox", row_of_slots(1).shape(0, 1).file()), Contains("model 1, which is not there"));
  CHECK_THAT(verdict_on("a.vox", row_of_slots(0).file()), Contains("no voxels"));
  CHECK_THAT(verdict_on("a.vox", "version https://git-lfs.github.com/spec/v1"), Contains("LFS"));
  VoxBytes bomb = row_of_slots(1);
  for (int node = 0; node < 40; ++node) bomb.group(node, {node + 1, node + 1});
  CHECK_THAT(verdict_on("a.vox", bomb.shape(40, 0).file()), Contains("limit"));
}

TEST_CASE_METHOD(VoxelFolder, "a voxel takes the cell that its centre is in, however the asset is placed") {
  Dice dice(11);
  VoxBytes file;
  cube_of_cells(file, 20, [&](VoxelCoord at) { return at.z < 9 || dice.one_in(3); });
  write("a.vox", file.file());
  const NamedVoxels own = baked("a.vox");
  const auto [keys, is_aligned] = GENERATE(
      std::pair(R"("position": [3.15, -0.35, 100.05])", true), std::pair(R"("position": [0.025, 0.025, 0.025])", true),
      std::pair(R"("rotation": [90, 180, 270], "scale": [-1, 2, 3], "position": [0.1, 0, 0.013])", true),
      std::pair(R"("rotation": [20, 35, 50], "scale": [1, -1, 1])", false),
      std::pair(R"("rotation": [0, 45, 0], "scale": 2)", false));
  const Scene placed = scene(asset("a.vox", keys));
  const NamedVoxels got = named_voxels(placed);
  const glm::dmat4 to_cells = glm::inverse(placed.placements.at(0).transform);
  std::size_t inside = 0, wrong = 0;
  for (const auto& [source, look] : own) {
    const VoxelCoord middle = VoxelCoord::of(
        glm::floor(placed.placements[0].transform * glm::dvec4(glm::dvec3(source.vec()) + 0.5, 1) / 0.05));
    voxels_of(middle).grown(2).for_each([&](VoxelCoord at) {
      if (VoxelCoord::of(glm::floor(to_cells * glm::dvec4((glm::dvec3(at.vec()) + 0.5 - model_nudge) * 0.05, 1))) !=
          source)
        return;
      ++inside;
      wrong += !got.contains(at) || got.at(at) != look;
    });
  }
  CHECK(wrong == 0);
  CHECK(inside >= own.size() * 9 / 10);
  CHECK(got.size() <= (is_aligned ? inside : inside * 5 / 4));
}

TEST_CASE_METHOD(VoxelFolder,
                 "thin walls and wires of cells stay whole when turned or shrunk, and blocks do not swell") {
  VoxBytes room, block;
  cube_of_cells(room, 40, [](VoxelCoord at) {
    const bool is_wall = VoxelBox{{}, {26, 26, 26}}.contains(at) && !VoxelBox{{1, 1, 1}, {25, 25, 25}}.contains(at);
    return is_wall || (at.x > 25 && at.y == 9 && at.z == 9) ||
           (at.x > 33 && at.y > 3 && at.y < 15 && at.z > 3 && at.z < 15);
  });
  cube_of_cells(block, 40, [](VoxelCoord) { return true; });
  write("room.vox", room.file());
  write("block.vox", block.file());
  Dice dice(GENERATE(1, 2, 3));
  for (const double scale : {0.3, 0.5, 0.8, 1.0, 1.4}) {
    const glm::ivec3 turn = dice.point(0, scale == 0.5 ? 0 : 359);
    const std::string keys = R"("scale": )" + std::to_string(scale) + R"(, "rotation": [)" + std::to_string(turn.x) +
                             ',' + std::to_string(turn.y) + ',' + std::to_string(turn.z) + ']';
    INFO(keys);
    const VoxelSet got = places_of(baked("room.vox", keys));
    CHECK(pieces(got).size() == 1);
    VoxelBox bounds;
    for (const VoxelCoord at : got) bounds = bounds.united(voxels_of(at));
    if (scale > 1) continue;
    const std::vector<VoxelSet> air = pieces(cells(bounds.grown(1)) - got);
    CHECK(std::ranges::count_if(air, [](const VoxelSet& it) { return it.size() > 50; }) == 2);
    CHECK(static_cast<double>(baked("block.vox", keys).size()) ==
          Approx(std::pow(40 * scale, 3)).epsilon(scale < 0.5 ? 0.15 : 0.04));
  }
}

TEST_CASE_METHOD(VoxelFolder, "a voxel asset carves, paints, is a prefab and is sculpted like any other") {
  VoxBytes file;
  const VoxelSet own = cube_of_cells(file, 6, [](VoxelCoord at) { return at.x != 2; });
  write("a.vox", file.file());
  const std::string block =
      R"({"type": "box", "position": [0, -0.2, -0.2], "size": [0.4, 0.4, 0.4], "material": "brick"},)";
  const VoxelSet whole = cells({{0, -4, -4}, {8, 4, 4}});
  CHECK((places_of(named_voxels(scene(block + asset("a.vox", R"("mode": "carve")")))) == whole - own));
  const NamedVoxels painted = named_voxels(scene(block + asset("a.vox", R"("mode": "paint", "material": "wood")")));
  CHECK((places_of(painted) == whole));
  CHECK((painted.at({0, 0, 0}) == baked("a.vox", R"("material": "wood")").at({0, 0, 0}) &&
         painted.at({3, 0, 0}).first == "brick"));

  level("prop", asset("a.vox", R"("id": "a", "position": [1, 0, 0])") +
                    R"({"type": "box", "on": "a", "mode": "carve", "size": [1, 1, 1]})");
  VoxelSet wanted;
  for (const VoxelCoord at : own - cells({{}, {9, 9, 9}})) wanted.insert(at + glm::ivec3(20, 0, 0));
  CHECK((places_of(named_voxels(scene(prefab("prop")))) == wanted));
}

TEST_CASE_METHOD(VoxelFolder, "a live bake prepares a voxel asset again only when its cells or materials change") {
  write("a.vox", row_of_slots(3).file());
  SceneLoader loader;
  Plan plan;
  std::list<Scene> scenes;
  const auto serial_with = [&](const std::string& rules) {
    const std::filesystem::path file = level("live", asset("a.vox", R"("materials": {)" + rules + '}'));
    scenes.push_back(loader.load(std::make_shared<const Level>(read_level(file).value()), file).value());
    REQUIRE(update_plan(plan, scenes.back()));
    return plan.serials.at(0);
  };
  CHECK(serial_with("") == 1);
  CHECK(serial_with("") == 1);
  CHECK(serial_with(R"("2": "skip")") == 2);
  CHECK(serial_with(R"("2": "skip")") == 2);
  CHECK(serial_with(R"("2": "skip", "3": "wood")") == 3);
}

}  // namespace brickyard::test
