#include <catch2/catch.hpp>
#include <fmt/core.h>

#include "tests/bake/compose/baked.hpp"
#include "tests/bake/generate/style/plain_styles.hpp"
#include "tests/bake/scene/level_folder.hpp"
#include "tests/fixtures/random_voxels.hpp"

using namespace brickyard;
using namespace brickyard::test;

namespace {

/// They carve and add all that they may, voxel by voxel, and ask for all that a rule can.
const std::string rough_styles = R"("voxel_size": 0.1, "styles": {
  "spiky": {"rules": [
    {"fields": [{"tiles": {"size": 0.1}}], "add": [0, 0.5], "colors": ["#f00", "#0f0"]},
    {"fields": [{"tiles": {"size": 0.1}, "seed": 1, "range": [0, 0.6]}], "carve": [0.1, 0.3], "material": "tile"},
    {"edge": 0.4, "edge_kind": "inner", "materials": ["wood"], "add": 0.3, "material": "carpet", "veneer": true}]},
  "eaten": {"rules": [{"carve": 1}, {"edge": 0.4, "surfaces": ["wall"], "fields": [{"noise": {"size": 1}, "range": [0, 0.3]}],
                      "add": 1, "colors": ["#00f"]}]}})";

/// Thin and thick shapes, straight and oblique, around the point where eight chunks meet.
std::string random_styled_objects(Dice& dice) {
  const auto pose = [&](double reach) {
    const glm::dvec3 at = glm::dvec3(dice.point(-12, 3)) * 0.1 - reach;
    const glm::ivec3 turn = dice.one_in(3) ? dice.point(-25, 25) : glm::ivec3(0);
    return fmt::format(R"("position": [{}, {}, {}], "rotation": [{}, {}, {}])", at.x, at.y, at.z, turn.x, turn.y,
                       turn.z);
  };
  std::string objects;
  for (int i = 0; i < 9; ++i) {
    glm::dvec3 size = dice.vector(0.8, 1.9);
    if (i > 0 && dice.one_in(2)) size[dice.between(0, 2)] = dice.real(0.02, 0.5);
    objects += fmt::format(
        R"({{"type": "box", "id": "{}", {}, "size": [{}, {}, {}], "mode": "{}", "material": "{}"}},)", i, pose(0),
        size.x, size.y, size.z, std::array{"add", "add", "add", "carve", "paint"}[i == 0 ? 0 : dice.between(0, 4)],
        std::array{"wood", "brick", "stone", "glass"}[dice.between(0, 3)]);
    if (i < 5) continue;
    objects += fmt::format(
        R"({{"type": "style", "style": "{}", "seed": {}, "mode": "{}", {}}},)",
        std::array{"spiky", "spiky", "eaten", "cavern", "overgrown"}[dice.between(0, 4)], i,
        dice.one_in(10) ? "carve" : "add",
        dice.one_in(4) ? fmt::format(R"("on": "{}")", dice.between(0, i)) : pose(0.4) + R"(, "size": [2.4, 2.4, 2.4])");
  }
  return objects;
}

/// Numbers the face-connected pieces of the solid voxels and of the air, in a box that holds all of a random scene.
class PieceNumbers {
 public:
  explicit PieceNumbers(const auto& solid) {
    for (const VoxelCoord at : solid) numbers_.at(index(at)) = -1;
    int last = 0;
    box.for_each([&](VoxelCoord start) {
      const int kind = numbers_[index(start)];
      if (kind > 0) return;
      numbers_[index(start)] = ++last;
      solid_pieces += kind == -1 ? 1 : 0;
      for (std::vector<VoxelCoord> open{start}; !open.empty();) {
        const VoxelCoord at = open.back();
        open.pop_back();
        for (const Face face : all_faces) {
          const VoxelCoord next = at + normal_of(face);
          if (!box.contains(next) || numbers_[index(next)] != kind) continue;
          numbers_[index(next)] = last;
          open.push_back(next);
        }
      }
    });
  }
  [[nodiscard]] int operator[](VoxelCoord at) const { return numbers_[index(at)]; }

  static constexpr VoxelBox box{{-32, -32, -32}, {40, 40, 40}};
  int solid_pieces = 0;

 private:
  static std::size_t index(VoxelCoord at) { return ((at.z + 32) * 72 + at.y + 32) * 72 + at.x + 32; }
  std::vector<int> numbers_ = std::vector<int>(72UL * 72 * 72);
};

std::map<VoxelCoord, Look> looks_in(const Baked& baked) {
  std::map<VoxelCoord, Look> looks;
  for (const auto& [at, voxel] : baked.voxels) looks.emplace_hint(looks.end(), at, voxel.look);
  return looks;
}

std::vector<VoxelCoord> places_in(const Baked& baked) {
  std::vector<VoxelCoord> places;
  for (const auto& [at, voxel] : baked.voxels) places.push_back(at);
  return places;
}

}  // namespace

TEST_CASE("styles that overlap come out in chunks as in one whole volume, and cut nothing loose") {
  const LevelFolder folder;
  std::size_t carved = 0, added = 0;
  for (int seed = 0; seed < 8; ++seed) {
    INFO("seed " << seed);
    Dice dice(seed);
    const Scene scene = folder.scene(random_styled_objects(dice), rough_styles);
    const Baked baked(scene);
    const PlainStyles plain(scene);
    REQUIRE((looks_in(baked) == plain.looks));
    REQUIRE((baked.veneers == plain.veneers));

    // What is left of each piece is one piece, and no piece is new.
    const PieceNumbers before(plain.unstyled), after(places_in(baked));
    std::set<std::pair<int, int>> heirs;
    std::set<int> old_pieces, new_pieces;
    for (const VoxelCoord at : plain.unstyled) {
      if (!baked.voxels.contains(at)) {
        ++carved;
        continue;
      }
      heirs.emplace(before[at], after[at]);
      old_pieces.insert(before[at]);
      new_pieces.insert(after[at]);
    }
    CHECK(std::ssize(heirs) == before.solid_pieces);
    CHECK(std::ssize(old_pieces) == before.solid_pieces);
    CHECK(std::ssize(new_pieces) == after.solid_pieces);
    added += std::ranges::count_if(baked.voxels, [&](const auto& it) { return !plain.unstyled.contains(it.first); });
  }
  CHECK(carved > 1000);
  CHECK(added > 2000);
}

TEST_CASE("carving from both sides holes no wall, however thin or oblique") {
  const LevelFolder folder;
  const auto [thickness, turn] =
      GENERATE(table<double, int>({{0.1, 0}, {0.2, 0}, {0.3, 0}, {0.4, 0}, {0.5, 0}, {0.1, 45}, {0.3, 30}, {0.4, 45}}));
  const std::string room = fmt::format(
      R"({{"type": "room", "position": [-1.2, -1.2, -1.2], "rotation": [0, {0}, {0}], "size": [2.2, 2.2, 2.2],
           "walls": [{{"thickness": {1}}}]}},)",
      turn, thickness);
  const Scene scene = folder.scene(room + R"({"type": "style", "style": "bare"})",
                                   R"("voxel_size": 0.1, "styles": {"bare": {"rules": [{"carve": 1}]}})");
  const Baked baked(scene);
  const PieceNumbers pieces(places_in(baked));
  const glm::dvec3 middle = scene.placements[0].transform * glm::dvec4(0.5, 0.5, 0.5, 1);
  CHECK(pieces[VoxelCoord::of(glm::floor(middle * 10.0))] != pieces[PieceNumbers::box.min]);
  CHECK(pieces.solid_pieces == 1);
  if (thickness >= 0.3) CHECK(baked.voxels.size() < Baked(folder.scene(room, R"("voxel_size": 0.1)")).voxels.size());
}

TEST_CASE("relief reaches into a chunk that holds nothing else, keeps crack planes, and closes no gap") {
  const LevelFolder folder;
  const Baked baked(folder.scene(R"({"type": "box", "position": [0, 5.4, 0], "size": [3, 1, 3]},
                                    {"type": "box", "position": [0, 4.6, 0], "size": [3, 0.2, 3]},
                                    {"type": "style", "style": "ribs"})",
                                 R"("voxel_size": 0.1, "styles": {"ribs": {"rules": [{"surfaces": ["floor", "ceiling"],
                                    "fields": [{"bands": {"every": 0.4, "width": 0.2}}], "add": 0.3}]}})"));
  CHECK(baked.voxels.at({15, 66, 15}).plane == CrackPlane::across(1));
  CHECK(baked.voxels.at({16, 63, 15}).plane == CrackPlane::across(1));
  CHECK_FALSE(baked.voxels.contains({15, 67, 15}));
  std::string gap;
  for (int y = 48; y < 54; ++y) gap += baked.voxels.contains({15, y, 15}) ? '#' : ' ';
  CHECK(gap == "##  ##");
}
