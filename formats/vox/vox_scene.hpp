#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "formats/io/bytes.hpp"
#include "formats/io/result.hpp"
#include "formats/voxel/coordinates.hpp"
#include "formats/voxel/material.hpp"

// MagicaVoxel's format. In all of these, Z is up.

namespace brickyard {

inline constexpr int vox_model_edge = 256;

/// As it lies in the file.
struct VoxCell {
  std::uint8_t x = 0, y = 0, z = 0, slot = 0;
};

struct VoxModel {
  glm::ivec3 size{0};
  std::span<const VoxCell> cells;
};

/// One of the 48 orientations, and then a shift.
struct VoxPose {
  std::array<glm::ivec3, 3> axes{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};  ///< Where its own point.
  glm::ivec3 shift{0};

  [[nodiscard]] glm::ivec3 turned(glm::ivec3 v) const { return axes[0] * v.x + axes[1] * v.y + axes[2] * v.z; }
};

/// Of a model, about the corner floor(size / 2).
struct VoxInstance {
  std::size_t model = 0;
  VoxPose pose;
};

struct VoxSlot {
  int number = 0;  ///< As the artist sees it, having rearranged the palette.
  Color color;
  std::optional<Optics> optics;  ///< None if it is plain paint.
  std::string material;          ///< A physical one, which only Brickyard writes.
};

/// By a cell's `slot`. The first is air.
using VoxPalette = std::array<VoxSlot, 256>;

/// What shows in a file's first frame. It points into the file's bytes.
struct VoxScene {
  static constexpr std::size_t instances_limit = 1 << 20;

  std::vector<VoxModel> models;
  std::vector<VoxInstance> instances;  ///< Later ones win.
  VoxPalette palette;
};

/// An error does not name the file.
[[nodiscard]] Result<VoxScene> parse_vox(ByteView file);

}  // namespace brickyard
