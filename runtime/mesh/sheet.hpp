#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "runtime/mesh/cell_layers.hpp"
#include "runtime/mesh/paint.hpp"

namespace brickyard {

/// A bit for each cell of one layer: word v, bit u, along the height and the width of its quads.
using SheetRows = std::array<std::uint32_t, CellLayers::edge>;

/// What a section's faces look like.
struct SectionPaints {
  std::array<BrickPaints, chunk_bricks> bricks;  ///< By slot, counted from the section's origin.
  std::array<BrickMask, chunk_bricks> drawn;     ///< At the coarser levels, the voxels whose faces are being made.
  std::vector<std::array<std::uint16_t, 3>> textures;  ///< By material: for the top, the sides and the bottom.
  int level = 0;

  [[nodiscard]] Quad quad(glm::ivec3 voxel, Facing facing, Paint paint) const {
    const Look look = paint.look();
    const int side = facing == Facing::pos_y ? 0 : facing == Facing::neg_y ? 2 : 1;
    const glm::vec<3, std::uint8_t> at = voxel;
    return {.at = {at.x, at.y, at.z},
            .facing = facing,
            .damage = paint.damage(),
            .color = look.color,
            .level = static_cast<std::uint8_t>(level),
            .material = look.material,
            .texture = textures[static_cast<std::size_t>(look.material)][side]};
  }
};

/// The exposed faces of one layer that point one way.
struct Sheet {
  Face face = Face::pos_x;
  int layer = 0;
  SheetRows faces;
  /// The rows of the layer in front, as `CellLayers` has them, whose cells darken the corners of the faces.
  const std::uint64_t* occluders = nullptr;
};

/// A quad for each face.
void add_faces(const Sheet& sheet, const SectionPaints& paints, std::vector<Quad>& quads);
/// Rectangles as wide and then as high as can be, within which paint and shading are those of the single faces.
void add_merged(Sheet& sheet, const SectionPaints& paints, std::vector<Quad>& quads);

}  // namespace brickyard
