#include "bake/scene/shapes.hpp"

#include <numbers>
#include <random>
#include <set>

#include <catch2/catch.hpp>

#include "bake/scene/path_tally.hpp"

using namespace brickyard;
using std::numbers::pi;

namespace {

using Corners = std::array<glm::dvec3, 3>;

std::vector<Corners> triangles_of(const ShapePart& part) {
  std::vector<Corners> triangles;
  for (const MeshTriangle& triangle : part.mesh->triangles) {
    Corners& corners = triangles.emplace_back();
    for (int i = 0; i < 3; ++i) corners[i] = part.transform * glm::dvec4(part.mesh->positions[triangle.corners[i]], 1);
  }
  return triangles;
}

/// Each edge is matched by an opposite one, and no triangle is flat.
bool is_closed(const ShapePart& part) {
  std::multiset<std::array<double, 6>> edges, reversed;
  for (const Corners& at : triangles_of(part)) {
    if (glm::length(glm::cross(at[1] - at[0], at[2] - at[0])) == 0) return false;
    for (int i = 0; i < 3; ++i) {
      const glm::dvec3 a = at[i], b = at[(i + 1) % 3];
      edges.insert({a.x, a.y, a.z, b.x, b.y, b.z});
      reversed.insert({b.x, b.y, b.z, a.x, a.y, a.z});
    }
  }
  return edges == reversed;
}

double volume_of(const ShapePart& part) {
  double volume = 0;
  for (const auto& [a, b, c] : triangles_of(part)) volume += glm::dot(a, glm::cross(b, c)) / 6;
  return volume;
}

/// By the solid angle of its triangles.
bool contains(const ShapePart& part, glm::dvec3 point) {
  double angle = 0;
  for (const Corners& at : triangles_of(part)) {
    const glm::dvec3 a = normalize(at[0] - point), b = normalize(at[1] - point), c = normalize(at[2] - point);
    angle += 2 * std::atan2(dot(a, cross(b, c)), 1 + dot(a, b) + dot(b, c) + dot(c, a));
  }
  return angle > 2 * pi;
}

std::string_view material_at(const ShapeParts& parts, glm::dvec3 point) {
  std::string_view material = "untouched";
  for (const ShapePart& part : parts) {
    if (contains(part, point)) material = part.is_cavity ? "air" : part.material;
  }
  return material;
}

/// The plain rule for a room's layers.
std::string_view layer_at(const RoomObject& room, glm::dvec3 point) {
  const auto within = [](const Layers& layers, double depth) -> const Layer* {
    for (const Layer& layer : layers) {
      if ((depth -= layer.thickness) < 0) return &layer;
    }
    return nullptr;
  };
  const glm::dvec3 depth = glm::min(point, room.size - point);
  if (std::min({depth.x, depth.y, depth.z}) < 0) return "untouched";
  const Layer* wall = within(room.walls, std::min(depth.x, depth.z));
  if (wall == room.walls.data()) return wall->material;
  for (const Layer* layer :
       {within(room.floor_layers(), point.y), within(room.ceiling_layers(), room.size.y - point.y), wall}) {
    if (layer != nullptr) return layer->material;
  }
  return "air";
}

ShapeParts parts_of(const ObjectDetails& details) { return ShapeMaker(0.05).parts_of(details); }

}  // namespace

TEST_CASE("every shape is closed and has its true volume") {
  const std::vector<glm::dvec3> bends = {{5, 0, 0}, {7, 0, 0}, {7, 3, 0}, {7, 3, 4}, {10, 7, 4}};
  const std::vector<std::pair<ObjectDetails, double>> shapes = {
      {BoxObject{{1, 2, 3}}, 6},
      {RampObject{{1, 2, 3}}, 3},
      {StairsObject{{4, 2, 1}, 4}, 5},
      {StairsObject{{1, 1.8, 1}}, 1.8 * 11 / 20},
      {StairsObject{{1, 0.01, 1}}, 0.01},
      {CylinderObject{1, 3}, 3 * pi},
      {SphereObject{1}, 4 * pi / 3},
      {RoomObject{{4, 3, 5}}, 60 - 3.6 * 2.6 * 4.6},
      {DuctObject{bends, {0.6, 0.4}, 0.1}, 14 * (0.24 - 0.08)},
      {DuctObject{bends, {2, 2}, 0.1, true}, 14 * pi * (1 - 0.81)},
      {DuctObject{{{0, 2, 0}, {0, 0, 0}}, {1, 1}, 0.25}, 1.5}};
  for (const auto& [details, volume] : shapes) {
    INFO(object_type_names[details.index()]);
    const ShapeParts parts = parts_of(details);
    CHECK(std::ranges::all_of(parts, is_closed));
    CHECK(volume_of(parts.back()) == Approx(volume).epsilon(0.005));
  }
}

TEST_CASE("a path's tally is that of its meshes") {
  const auto check = [](const auto& shape) {
    const ShapeParts parts = parts_of(shape);
    std::uint64_t triangles = 0;
    for (const ShapePart& part : parts) triangles += part.mesh->triangles.size();
    CHECK(tally_of(shape, 0.05).parts == parts.size());
    CHECK(tally_of(shape, 0.05).triangles == triangles);
  };
  const double radius = GENERATE(0.05, 0.7, 12.0);
  std::vector<glm::dvec3> path;
  for (int point = 0; point < 10; ++point) {
    path.emplace_back(30 * point, point % 3, point % 2);
    StrokeObject stroke;
    stroke.radius = radius;
    stroke.path = path;
    check(stroke);
    stroke.path.push_back(path.back());
    check(stroke);
    if (point > 0) check(DuctObject{path, glm::dvec2(radius), 0.01, point % 2 == 0});
  }
}

TEST_CASE("a box is the unit cube, stretched in double precision") {
  const ShapePart part = parts_of(BoxObject{{0.1, 2000.05, 0.3}}).at(0);
  CHECK(part.mesh == parts_of(BoxObject{}).at(0).mesh);
  CHECK(part.mesh->triangles.size() == 12);
  CHECK(part.transform * glm::dvec4(1) == glm::dvec4(0.1, 2000.05, 0.3, 1));
}

TEST_CASE("ramps and stairs rise along x") {
  for (const ObjectDetails& details : {ObjectDetails(RampObject{{4, 2, 1}}), ObjectDetails(StairsObject{{4, 2, 1}})}) {
    CHECK(contains(parts_of(details).at(0), {3.9, 1.9, 0.5}));
    CHECK_FALSE(contains(parts_of(details).at(0), {0.1, 0.5, 0.5}));
  }
}

TEST_CASE("a duct is wide across and high upwards, clear inside and open at its ends") {
  const ShapeParts parts = parts_of(DuctObject{{{1, 1, 1}, {3, 1, 1}, {3, 1, 4}}, {1, 0.4}, 0.1});
  CHECK(material_at(parts, {1.01, 1, 1.3}) == "air");
  CHECK(material_at(parts, {3.3, 1, 3.99}) == "air");
  CHECK(material_at(parts, {3.45, 1, 0.55}).empty());
  CHECK(material_at(parts, {3, 1.15, 3}).empty());
  CHECK(material_at(parts, {2, 1.3, 1}) == "untouched");
}

TEST_CASE("random rooms have each layer where the plain rule puts it") {
  std::mt19937 random(3);
  const auto between = [&](double low, double high) { return std::uniform_real_distribution(low, high)(random); };
  const auto layers = [&](std::size_t fewest) {
    Layers some(fewest + random() % 3);
    for (Layer& layer : some) layer = {between(0.1, 0.3), std::string(random() % 3, 'm')};
    return some;
  };
  for (int trial = 0; trial < 60; ++trial) {
    RoomObject room{{between(2, 3), between(2, 3), between(2, 3)}, layers(1)};
    if (trial % 5 != 0) room.floor = layers(0);
    if (trial % 7 != 0) room.ceiling = layers(0);
    const ShapeParts parts = room_parts(room);
    REQUIRE(std::ranges::all_of(parts, is_closed));
    for (int sample = 0; sample < 100; ++sample) {
      const glm::dvec3 point{between(-0.1, 3), between(-0.1, 3), between(-0.1, 3)};
      REQUIRE(material_at(parts, point) == layer_at(room, point));
    }
  }
}
