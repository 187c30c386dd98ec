#include <catch2/catch.hpp>

#include "runtime/lights/shining.hpp"
#include "tests/bake/compose/baked.hpp"
#include "tests/bake/scene/level_folder.hpp"

namespace brickyard::test {
namespace {

/// Bakes objects under a ceiling that starts at 3 m, in voxels of 10 cm.
class LitLevel : public LevelFolder {
 public:
  void bake(const std::string& objects, const std::string& keys = {}) {
    const Baked baked(scene(R"({"type": "room", "position": [-2, 0, -2], "size": [4, 3.2, 4]},)" + objects,
                            R"("voxel_size": 0.1,)" + keys));
    package = Package::open(open_memory(baked.bytes, "package")).value();
    lost.clear();
    for (const Finding& finding : baked.report.findings) {
      if (finding.rule == "lost-fitting") lost.push_back(finding.object);
    }
  }
  [[nodiscard]] std::vector<std::size_t> sizes() const {
    std::vector<std::size_t> all;
    for (const Fitting& fitting : package->catalog().fittings) all.push_back(fitting.voxels.size());
    return all;
  }

  std::shared_ptr<const Package> package;
  std::vector<std::string> lost;
};

using FittingSizes = std::vector<std::size_t>;

TEST_CASE_METHOD(LitLevel, "a light belongs to what is left of its host: an object, a group or a prefab") {
  const std::string light = R"({"type": "light", "position": [0, -0.2, 0], "fitting": "host")";
  const std::string shade = R"({"type": "box", "position": [-0.1, 0, -0.1], "size": [0.2, 0.1, 0.2]},)";
  level("lamp", shade + light + "}");
  bake(light + R"(, "on": "later"},
      {"type": "light"},
      {"type": "box", "id": "later", "position": [1, 2.9, 1], "size": [0.3, 0.1, 0.1]},
      {"type": "box", "mode": "carve", "position": [1, 2.9, 1], "size": [0.1, 0.1, 0.1]},
      {"type": "group", "position": [-1, 2.8, 0], "objects": [)" +
       shade + light + R"(}, {"type": "prefab", "position": [0, 0.1, 0], "source": "lamp.level.json"}]},
      {"type": "prefab", "position": [0, 2.9, 0], "source": "lamp.level.json"})");
  CHECK(sizes() == FittingSizes{2, 8, 4, 4});
  CHECK(package->catalog().fittings.at(0) == Fitting{0, {}, {{11, 29, 10}, {12, 29, 10}}});
  CHECK(package->catalog().fittings.at(1).light == 2);
  CHECK(lost.empty());
}

TEST_CASE_METHOD(LitLevel, "a light takes the nearest voxels, and only so many of a large host") {
  bake(R"({"type": "light", "position": [0, 2.5, 0], "fitting": "nearest"},
          {"type": "light", "position": [0, 2.5, 0], "fitting": "host"})");
  const auto distance = [](VoxelCoord at) { return glm::distance(glm::dvec3(at.vec()) + 0.5, {0, 25, 0}); };
  std::vector<VoxelCoord> nearest;
  VoxelBox{{-10, 30, -10}, {10, 32, 10}}.for_each([&](VoxelCoord at) {
    if (distance(at) <= distance({0, 30, 0}) + 1) nearest.push_back(at);
  });
  CHECK(package->catalog().fittings.at(0).voxels == nearest);
  CHECK(sizes().at(1) == Fitting::voxels_limit);
  CHECK(std::ranges::includes(package->catalog().fittings[1].voxels, nearest));
}

TEST_CASE_METHOD(LitLevel, "a light on a loose asset starts on its piece") {
  write("lamp.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n");
  const std::string lamp = R"({"type": "asset", "source": "lamp.obj", "loose": true, "scale": 0.5, )";
  bake(lamp + R"("position": [0, 0.2, 0]},)" + lamp + R"("id": "lamp", "position": [1, 0.2, 0]},
      {"type": "light", "on": "lamp", "position": [-0.5, 0.1, 0], "fitting": "host"},
      {"type": "light", "position": [0, 0.8, 0], "fitting": "nearest"})");
  const WorldState state(package);
  CHECK(state_of_light(state, 0, {}).piece == DebrisId{1});
  CHECK(state_of_light(state, 1, {}).piece == DebrisId{0});
}

TEST_CASE_METHOD(LitLevel, "a light that finds no voxel is reported, and always shines") {
  bake(R"({"type": "marker", "id": "spot"},
          {"type": "box", "id": "adrift", "position": [0, 1, 0], "size": [0.1, 0.1, 0.1]},
          {"type": "light", "name": "on a marker", "on": "spot", "fitting": "host"},
          {"type": "light", "name": "on what is removed", "on": "adrift", "fitting": "host"},
          {"type": "light", "name": "far", "position": [0, 1e7, 0], "fitting": "nearest"},
          {"type": "light", "position": [0, 10, 0], "fitting": "nearest", "waive": ["lost-fitting"]})",
       R"("checks": {"floating": "remove"})");
  CHECK(lost == std::vector<std::string>{"on a marker", "on what is removed", "far"});
  CHECK(shining_lights(WorldState(package), {}).size() == 4);
  CHECK_THAT(refusal(R"({"type": "light", "kind": "sun", "fitting": "nearest"})"), Catch::Contains("for the sun"));
}

}  // namespace
}  // namespace brickyard::test
