#include "tests/runtime/mesh/plain_mesh.hpp"

#include <catch2/catch.hpp>

#include "tests/fixtures/grids.hpp"

namespace brickyard::test {
namespace {

/// From a face's corner, as `Quad::occlusion` counts them, the ways out along its width and its height.
std::array<glm::ivec3, 2> ways_out(Face face, int corner) {
  return {normal_of(face_of(width_axis(axis_of(face)), (corner & 1) != 0)),
          normal_of(face_of(height_axis(axis_of(face)), (corner & 2) != 0))};
}

double occlusion_at(const std::array<Vertex, 4>& corners, glm::ivec3 point) {
  const auto share = [&](int end) {
    const glm::dvec3 side = corners[end].position - corners[0].position;
    return glm::dot(glm::dvec3(point - corners[0].position), side) / glm::dot(side, side);
  };
  const auto rise = [&](int to, int from) { return corners[to].occlusion - corners[from].occlusion; };
  const double s = share(1), t = share(3);
  return corners[0].occlusion + (s >= t ? s * rise(1, 0) + t * rise(2, 1) : t * rise(3, 0) + s * rise(2, 3));
}

void draw(const Quad& quad, VoxelCoord origin, bool transparent, UnitFaces& faces) {
  const std::array<Vertex, 4> corners = quad.vertices();
  const glm::vec3 normal = glm::normalize(glm::cross(glm::vec3(corners[1].position - corners[0].position),
                                                     glm::vec3(corners[2].position - corners[0].position)));
  const Face face =
      *std::ranges::max_element(all_faces, {}, [&](Face f) { return glm::dot(glm::vec3(normal_of(f)), normal); });
  if (quad.normal() != glm::vec3(normal_of(face))) FAIL("a quad is wound against its normal");
  VoxelBox box{VoxelCoord::of(glm::min(corners[0].position, corners[2].position)),
               VoxelCoord::of(glm::max(corners[0].position, corners[2].position))};
  is_positive(face) ? --box.min[axis_of(face)] : ++box.max[axis_of(face)];
  box.for_each([&](VoxelCoord at) {
    UnitFace unit{{quad.material, quad.color}, corners[0].damage, {}, transparent};
    for (int corner = 0; corner < 4; ++corner) {
      const auto [across, up] = ways_out(face, corner);
      unit.occlusion[corner] = occlusion_at(corners, at.vec() + glm::max(across + up + normal_of(face), 0));
    }
    if (!faces.emplace(std::pair(origin + at.vec(), face), unit).second) FAIL("a face is drawn twice");
  });
}

}  // namespace

MaterialTable mesh_materials() {
  return MaterialTable({{.name = "stone"},
                        {.name = "turf", .textures = {TextureId{0}, TextureId{1}, TextureId{2}}},
                        {.name = "glass", .optics = {.opacity = 0.3F}},
                        {.name = "water", .form = Form::fluid},
                        {.name = "weed", .form = Form::billboard, .textures = {.side = TextureId{1}}}});
}

Grid random_scene(Dice& dice, int materials) {
  const auto look = [&] {
    return Look{static_cast<MaterialId>(dice.between(0, materials - 1)), Color::hex(dice.between(0, 1))};
  };
  Grid grid;
  for (int i = 0; i < 10; ++i) fill(grid, dice.box(-40, 12, 45), look());
  for (int i = 0; i < 150; ++i) fill(grid, dice.box(-12, 8, i < 20 ? 9 : 2), look());
  for (int i = 0; i < 60; ++i) {
    const VoxelBox box = dice.box(-36, 30, 12);
    const Look veneer = look();
    const Face face = all_faces[dice.between(0, 5)];
    bricks_in(box).for_each([&](BrickCoord at) {
      Chunk& chunk = grid.edit(chunk_of(at));
      const int slot = slot_of(at);
      const BrickMask cells = BrickMask::of(box, at) & chunk.occupancy(slot);
      if (i % 3 == 0) chunk.remove(slot, cells);
      if (i % 3 == 1) chunk.put_veneer({static_cast<std::uint16_t>(slot), face, veneer, cells});
      if (i % 3 == 2) cells.for_each([&](int cell) { chunk.edit(slot).set_damage(cell, dice.one_in(9) ? 200 : 7); });
    });
  }
  return grid;
}

UnitFaces exposed_faces(const Grid& grid, const MaterialTable& materials) {
  const auto opaque = [&](VoxelCoord at) {
    const std::optional<Voxel> voxel = grid.voxel(at);
    return voxel && materials[voxel->look.material].form == Form::cube &&
           materials[voxel->look.material].optics.opacity == 1;
  };
  UnitFaces faces;
  grid.bounds().for_each([&](VoxelCoord at) {
    const std::optional<Voxel> voxel = grid.voxel(at);
    if (!voxel || materials[voxel->look.material].form == Form::billboard) return;
    for (const Face face : all_faces) {
      const VoxelCoord front = at + normal_of(face);
      if (opaque(front) || (grid.voxel(front) && grid.voxel(front)->look.material == voxel->look.material)) continue;
      const std::optional<Look> veneer = grid.find(chunk_of(at)).chunk->veneers().find(ChunkVoxel::of(at), face);
      UnitFace& unit = faces[{at, face}] = {veneer.value_or(voxel->look), voxel->damage, {}, !opaque(at)};
      for (int corner = 0; corner < 4; ++corner) {
        const auto [across, up] = ways_out(face, corner);
        const int sides = opaque(front + across) + opaque(front + up);
        unit.occlusion[corner] = sides == 2 ? 3 : sides + opaque(front + across + up);
      }
    }
  });
  return faces;
}

UnitFaces drawn_faces(const MeshSet& set) {
  UnitFaces faces;
  for (const auto& [section, mesh] : set.meshes()) {
    for (const Quad& quad : mesh.opaque) {
      if (!quad.billboard()) draw(quad, section.origin, false, faces);
    }
    for (const Quad& quad : mesh.transparent) draw(quad, section.origin, true, faces);
  }
  return faces;
}

}  // namespace brickyard::test
