#include "formats/level/outline.hpp"

#include <random>

#include <catch2/catch.hpp>
#include <glm/gtc/matrix_transform.hpp>

#include "formats/level/rotation.hpp"

using namespace brickyard;

namespace {

glm::dmat3 plain_rotation(glm::dvec3 degrees) {
  const glm::dmat4 none(1);
  const glm::dvec3 angle = glm::radians(degrees);
  return glm::rotate(none, angle.z, {0, 0, 1}) * glm::rotate(none, angle.y, {0, 1, 0}) *
         glm::rotate(none, angle.x, {1, 0, 0});
}

}  // namespace

TEST_CASE("a rotation turns about X, then Y, then Z, and exactly at right angles") {
  std::mt19937 random(2);
  std::uniform_real_distribution<double> any(-1000, 1000);
  for (int trial = 0; trial < 200; ++trial) {
    const glm::dvec3 degrees{any(random), any(random), any(random)}, square = glm::round(degrees / 90.0) * 90.0;
    for (int axis = 0; axis < 3; ++axis) {
      REQUIRE(glm::distance(rotation_matrix(degrees)[axis], plain_rotation(degrees)[axis]) < 1e-12);
      REQUIRE(rotation_matrix(square)[axis] == glm::round(plain_rotation(square)[axis]));
    }
  }
}

TEST_CASE("an object follows its group, or the object that it is on") {
  const LevelObject member{.id = "member", .position = {1, 0, 0}, .mirror = true};
  const LevelObject guest{.on = "post", .position = {0, 1, 0}};
  const Level level{
      .objects = {{.on = "member", .position = {2, 0, 0}},
                  {.details = GroupObject{{member, guest}}, .position = {10, 0, 0}, .rotation = {0, 90, 0}},
                  {.id = "post", .position = {0, 0, 7}}}};
  const std::vector<OutlineEntry> outline = outline_of(level).value();
  REQUIRE(outline.size() == 5);
  CHECK(outline[0].space[3] == glm::dvec4(10, 0, 1, 1));
  CHECK(outline[2].space[3] == glm::dvec4(10, 0, -1, 1));
  CHECK(outline[3].space[3] == glm::dvec4(0, 1, 7, 1));
  CHECK(outline[3].group == 1U);
  CHECK_FALSE(outline[4].group);
}

TEST_CASE("a long chain of objects, each on the next, needs no deep recursion") {
  constexpr int count = 50'000;
  Level level;
  for (int i = 0; i < count; ++i) {
    level.objects.push_back(
        {.id = std::to_string(i), .on = i + 1 < count ? std::to_string(i + 1) : "", .position = {1, 0, 0}});
  }
  CHECK(outline_of(level).value().front().space[3].x == count);
}

TEST_CASE("new ids are unique, and old ones stay") {
  Level level{.objects = {{}, {.details = GroupObject{{{.id = "box-1"}, {}}}}}};
  assign_ids(level);
  std::vector<std::string> ids;
  const std::vector<OutlineEntry> outline = outline_of(level).value();
  for (const OutlineEntry& entry : outline) ids.push_back(entry.object->id);
  CHECK(ids == std::vector<std::string>{"box-2", "group-1", "box-1", "box-3"});
}
