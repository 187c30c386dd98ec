#include <algorithm>
#include <span>

#include <catch2/catch.hpp>

#include "formats/voxel/coordinates.hpp"
#include "tests/runtime/c/yard.hpp"

namespace brickyard::test {
namespace {

by_mesh_changes remeshed(by_mesher mesher, double budget = 0) {
  const by_view view{.size = sizeof view, .budget = budget};
  by_mesh_changes changes;
  by::check(by_mesher_update(mesher, &view, &changes));
  return changes;
}

TEST_CASE("triangles face outward in either handedness and winding, and follow commands") {
  auto def = by::defaults<by_mesher_def>();
  def.left_handed = GENERATE(false, true);
  def.clockwise = GENERATE(false, true);
  const by::World world = loaded();
  by::Mesher mesher;
  by::check(by_mesher_create(world, &def, mesher.put()));
  std::uint32_t transparent = 0;
  const by_mesh_changes whole = remeshed(mesher);
  for (const by_mesh& mesh : std::span(whole.meshes, whole.mesh_count)) {
    transparent += mesh.index_count - mesh.opaque_index_count;
    const auto corner = [&](std::uint32_t index) {
      const float* at = mesh.vertices[mesh.indices[index]].position;
      return glm::vec3(at[0], at[1], at[2]);
    };
    for (std::uint32_t first = 0; first < mesh.index_count; first += 3) {
      const float* normal = mesh.vertices[mesh.indices[first]].normal;
      const glm::vec3 cross = glm::cross(corner(first + 1) - corner(first), corner(first + 2) - corner(first));
      REQUIRE((glm::dot(cross, glm::vec3(normal[0], normal[1], normal[2])) > 0) == (def.left_handed == def.clockwise));
    }
  }
  CHECK(transparent == 5 * 6);
  by_mesh one;
  by::check(by_mesher_build(mesher, {{-1, 0, -1}, 2}, &one));
  CHECK(one.origin.z == Approx(def.left_handed ? 3.2 : -3.2));

  CHECK(one.complete);
  CHECK(remeshed(mesher).mesh_count == 0);
  run(world, cut_wall);
  const by_mesh_changes cut = remeshed(mesher);
  CHECK(std::ranges::count(std::span(cut.meshes, cut.mesh_count), 0, &by_mesh::index_count) == 1);
  by::check(by_mesher_build_debris(mesher, 1, &one));
  CHECK(one.index_count >= 36);
}

TEST_CASE("a mesher with a budget leaves the rest for later calls") {
  const by::World world = loaded();
  const auto def = by::defaults<by_mesher_def>();
  by::Mesher hasty, patient;
  by::check(by_mesher_create(world, &def, hasty.put()));
  by::check(by_mesher_create(world, &def, patient.put()));
  std::uint32_t calls = 0, meshes = 0;
  for (by_mesh_changes changes{.busy = true}; changes.busy; ++calls) {
    changes = remeshed(hasty, 1e-12);
    meshes += changes.mesh_count;
  }
  CHECK(calls == 4);
  CHECK(meshes == remeshed(patient).mesh_count);
}

}  // namespace
}  // namespace brickyard::test
