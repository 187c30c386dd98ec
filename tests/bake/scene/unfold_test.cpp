#include "tests/bake/scene/level_folder.hpp"

using namespace brickyard;
using namespace brickyard::test;

namespace {

std::vector<Operation> operations_of(const Scene& scene) {
  std::vector<Operation> operations;
  for (const Placement& placement : scene.placements) operations.push_back(placement.operation);
  return operations;
}

}  // namespace

TEST_CASE_METHOD(LevelFolder, "objects keep their order and are called by name, id or number") {
  const Scene loaded = scene(R"(
    {"type": "box", "size": [1, 1, 1], "id": "a", "name": "wall"},
    {"type": "sphere", "radius": 1, "id": "b", "mode": "carve"},
    {"type": "ramp", "size": [1, 1, 1], "mode": "paint"},
    {"type": "veneer", "size": [1, 1, 1]},
    {"type": "anchor", "size": [1, 1, 1]})");
  using enum Operation;
  REQUIRE(operations_of(loaded) == std::vector{add, carve, paint, veneer, anchor});
  CHECK(loaded.placements[0].object == "wall");
  CHECK(loaded.placements[1].object == "b");
  CHECK(loaded.placements[2].object == "ramp 3");
}

TEST_CASE_METHOD(LevelFolder, "a room clears its inside, unless it paints") {
  const auto room = [&](const std::string& mode) {
    return operations_of(scene(R"({"type": "room", "size": [3, 3, 3], "mode": ")" + mode + "\"}"));
  };
  using enum Operation;
  CHECK(room("add") == std::vector{carve, add});
  CHECK(room("carve") == std::vector{carve, carve});
  CHECK(room("paint") == std::vector{paint});
}

TEST_CASE_METHOD(LevelFolder, "groups and prefabs hand down their space, mode and material") {
  level("shed", R"({"type": "box", "position": [1, 0, 0], "size": [1, 2, 3]},
                   {"type": "box", "size": [1, 1, 1], "mode": "carve", "material": "glass"})");
  const Scene loaded = scene(R"({"type": "group", "position": [10, 0, 0], "rotation": [0, 90, 0], "material": "wood",
      "objects": [{"type": "prefab", "source": "shed.level.json", "position": [0, 5, 0], "mode": "paint"}]},
    {"type": "box", "size": [1, 1, 1]})");
  REQUIRE(operations_of(loaded) == std::vector{Operation::paint, Operation::carve, Operation::add});
  CHECK(loaded.placements[0].transform * glm::dvec4(1) == glm::dvec4(13, 7, -2, 1));
  CHECK(material_of(loaded, 0).name == "wood");
  CHECK(material_of(loaded, 1).name == "glass");
  CHECK(material_of(loaded, 2).name == "concrete");
}

TEST_CASE_METHOD(LevelFolder, "an asset's scale does not stretch what is on it") {
  write("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
  const Scene loaded = scene(R"(
    {"type": "asset", "id": "a", "source": "a.obj", "position": [1, 0, 0], "rotation": [0, 0, 90], "scale": [4, 2, 1]},
    {"type": "box", "on": "a", "size": [1, 1, 1]})");
  CHECK(loaded.placements.at(0).transform * glm::dvec4(1) == glm::dvec4(-1, 4, 1, 1));
  CHECK(loaded.placements.at(1).transform * glm::dvec4(1) == glm::dvec4(0, 1, 1, 1));
}

TEST_CASE_METHOD(LevelFolder, "a veneer's faces turn and mirror with it") {
  const auto faces = [&](const std::string& keys) {
    const Scene loaded = scene(R"({"type": "veneer", "size": [1, 1, 1], "faces": ["+x"], )" + keys + "}");
    std::string names;
    for (const Face face : all_faces) names += loaded.placements.at(0).faces.contains(face) ? name_of(face) : "";
    return names;
  };
  CHECK(faces(R"("rotation": [30, 0, 0])") == "+x");
  CHECK(faces(R"("rotation": [0, 90, 0])") == "-z");
  CHECK(faces(R"("rotation": [0, 0, -270])") == "+y");
  CHECK(faces(R"("rotation": [0, 5, 0])") == "+x-z");
  CHECK(faces(R"("mirror": true)") == "-x");
}

TEST_CASE_METHOD(LevelFolder, "lights and markers land in the level's space, with right-handed axes") {
  const Scene loaded = scene(R"({"type": "group", "position": [10, 0, 0], "mirror": true, "objects": [
    {"type": "light", "name": "lamp", "position": [1, 2, 3], "rotation": [0, 0, 90], "kind": "spot", "angle": 45},
    {"type": "marker", "name": "zone", "position": [1, 0, 0], "size": [2, 1, 1], "properties": {"team": "red"}}]})");
  CHECK(loaded.placements.empty());
  const Light& lamp = loaded.catalog.lights.at(0);
  CHECK(lamp == Light{.name = "lamp", .kind = LightKind::spot, .position = {9, 2, 3}, .axes = lamp.axes, .angle = 45});
  CHECK(lamp.axes * glm::dvec3(0, -1, 0) == glm::dvec3(-1, 0, 0));
  CHECK(glm::determinant(lamp.axes) == 1);
  CHECK(loaded.catalog.markers.at(0) == Marker{"zone", {7, 0, 0}, glm::dmat3(1), {2, 1, 1}, {{"team", "red"}}});
}
