#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "formats/voxel/brick.hpp"

namespace brickyard {

/// At level of detail n, a mesh is made of cells 2ⁿ voxels wide.
inline constexpr int coarsest_level = 3;

/// What one mesh covers: 32³ voxels at level 0, and a whole chunk at the coarser levels.
struct MeshSection {
  VoxelCoord origin;
  int level = 0;

  [[nodiscard]] static constexpr MeshSection at(Coord<5> section) { return {first_voxel(section), 0}; }
  /// `level` is 1 or more.
  [[nodiscard]] static constexpr MeshSection coarse(ChunkCoord chunk, int level) { return {first_voxel(chunk), level}; }
  [[nodiscard]] constexpr int edge() const { return level == 0 ? chunk_edge / 2 : chunk_edge; }
  [[nodiscard]] constexpr VoxelBox voxels() const { return {origin, origin + glm::ivec3(edge())}; }
  friend constexpr auto operator<=>(const MeshSection&, const MeshSection&) = default;
};

/// Visits the sections that cover a chunk at a level.
template <class Visit>
void for_each_section(ChunkCoord chunk, int level, Visit&& visit) {
  if (level == 0) {
    cover<5>(voxels_of(chunk)).for_each([&](Coord<5> section) { visit(MeshSection::at(section)); });
  } else {
    visit(MeshSection::coarse(chunk, level));
  }
}

/// The first six are the faces, in their order. The other two are the diagonals of a billboard.
enum class Facing : std::uint8_t { pos_x, neg_x, pos_y, neg_y, pos_z, neg_z, diagonal, other_diagonal };

/// The axes along a quad's width and height. On a wall, the height is up.
constexpr int width_axis(int normal_axis) { return normal_axis == 0 ? 2 : 0; }
constexpr int height_axis(int normal_axis) { return normal_axis == 1 ? 2 : 1; }

struct Vertex {
  glm::ivec3 position;  ///< In voxels, from the section's origin.
  glm::vec2 uv;         ///< From the texture's top left. It repeats once a voxel, upright on walls.
  int occlusion = 0;    ///< From 0, in the open, to 3, deep in a corner.
  Damage damage = 0;

  /// What occlusion and damage leave of the linear colour.
  [[nodiscard]] float shade() const {
    return (1 - 0.2F * static_cast<float>(occlusion)) * (1 - 0.75F * static_cast<float>(damage) / 255);
  }
};

/// A rectangle of faces that look alike. Its sixteen bytes may go to a vertex shader as they are.
struct Quad {
  static constexpr std::uint16_t untextured = 0xffff;

  std::array<std::uint8_t, 3> at{};  ///< Its lowest voxel, from the section's origin.
  Facing facing = Facing::pos_x;
  std::uint8_t width = 1, height = 1;  ///< In voxels.
  std::uint8_t occlusion = 0;          ///< Two bits a corner: the lowest, along the width, the height, and both.
  Damage damage = 0;
  Color color;
  std::uint8_t level = 0;  ///< Its section's.
  MaterialId material{};   ///< The veneer's, where there is one.
  /// A layer of the texture array, which shows in place of the colour.
  std::uint16_t texture = untextured;

  [[nodiscard]] bool billboard() const { return facing >= Facing::diagonal; }
  [[nodiscard]] glm::vec3 normal() const;
  /// Anticlockwise from the front. The triangles are (0, 1, 2) and (0, 2, 3), which shades a corner evenly.
  [[nodiscard]] std::array<Vertex, 4> vertices() const;
  friend bool operator==(const Quad&, const Quad&) = default;
};
static_assert(sizeof(Quad) == 16);

/// A section's two draws.
struct SectionMesh {
  /// Billboards come last. They show from both sides, and are cut out where their texture's alpha is below a half.
  std::vector<Quad> opaque;
  /// Of fluids, and of materials whose opacity is below one.
  std::vector<Quad> transparent;
  /// False if the section or a neighbour was not resident, and so was taken for air.
  bool complete = true;

  [[nodiscard]] bool empty() const { return opaque.empty() && transparent.empty(); }
  [[nodiscard]] std::size_t triangles() const { return 2 * (opaque.size() + transparent.size()); }
  friend bool operator==(const SectionMesh&, const SectionMesh&) = default;
};

}  // namespace brickyard
