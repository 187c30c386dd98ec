#include "bake/generate/terrain/ground.hpp"

#include <array>

namespace brickyard {
namespace {

/// Cuts the caves out of some ground, a cell of their lattice at a time.
class CaveCutter {
 public:
  /// `layers` is the part of the ground's box in which caves may be.
  CaveCutter(const TerrainField& field, TerrainGround& ground, const VoxelBox& layers)
      : field_(field), ground_(ground), layers_(layers), shift_(field.cave_shift()), radius_(field.cave_radius()) {
    first_ = (layers.min - field.lattice_origin()) >> shift_;
    size_ = ((layers.max - field.lattice_origin() - 1) >> shift_) + 2 - first_;
    nodes_.reserve(static_cast<std::size_t>(size_.x) * size_.y * size_.z);
    VoxelBox{{}, VoxelCoord::of(size_)}.for_each(
        [&](VoxelCoord at) { nodes_.push_back(field.cave_node(first_ + at.vec())); });
  }

  void cut() {
    VoxelBox{{}, VoxelCoord::of(size_ - 1)}.for_each([&](VoxelCoord cell) {
      Corners corners;
      for (int i = 0; i < 8; ++i)
        corners[i] = nodes_[((cell.z + (i >> 2)) * size_.y + cell.y + (i >> 1 & 1)) * size_.x + cell.x + (i & 1)];
      if (may_hold_cave(corners)) cut_cell(field_.lattice_origin() + (first_ + cell.vec()) * (1 << shift_), corners);
    });
  }

 private:
  /// By x + 2y + 4z.
  using Corners = std::array<glm::ivec2, 8>;

  /// What is interpolated lies between the least and the most of the corners.
  [[nodiscard]] bool may_hold_cave(const Corners& corners) const {
    glm::ivec2 low = corners[0], high = low;
    for (const glm::ivec2 corner : corners) {
      low = glm::min(low, corner);
      high = glm::max(high, corner);
    }
    const glm::dvec2 nearest = glm::clamp(glm::ivec2(0), low, high);
    return glm::dot(nearest, nearest) < radius_ * radius_;
  }

  void cut_cell(VoxelCoord start, const Corners& corners) {
    const VoxelBox part = layers_.intersection({start, start + glm::ivec3(1 << shift_)});
    const auto mix = [&](glm::ivec2 low, glm::ivec2 high, int step) {
      return low * ((2 << shift_) - 2 * step - 1) + high * (2 * step + 1);
    };
    for (int z = part.min.z; z < part.max.z; ++z) {
      std::array<glm::ivec2, 4> side;
      for (int i = 0; i < 4; ++i) side[i] = mix(corners[i], corners[i + 4], z - start.z);
      for (int x = part.min.x; x < part.max.x; ++x) {
        const int index = ground_.index_at(x, z);
        const TerrainColumn& column = ground_.columns[index];
        if (column.hollow == 0) continue;
        const glm::ivec2 low = mix(side[0], side[1], x - start.x), high = mix(side[2], side[3], x - start.x);
        for (int y = part.min.y; y < part.max.y; ++y) {
          const glm::ivec2 off = mix(low, high, y - start.y) >> (3 * shift_ + 3);
          const int square = off.x * off.x + off.y * off.y;
          if (square < radius_ * radius_ && square < field_.cave_reach(column, y - field_.floor()))
            ground_.solid[index] &= ~(LayerBits{1} << (y - ground_.box.min.y));
        }
      }
    }
  }

  const TerrainField& field_;
  TerrainGround& ground_;
  VoxelBox layers_;
  int shift_;
  double radius_;
  glm::ivec3 first_, size_;
  std::vector<glm::ivec2> nodes_;
};

}  // namespace

void TerrainGround::find(const TerrainField& field, const VoxelBox& within) {
  box = within;
  field.find_columns(box, columns);
  solid.clear();
  VoxelBox hollow;
  for (int z = box.min.z; z < box.max.z; ++z) {
    for (int x = box.min.x; x < box.max.x; ++x) {
      const TerrainColumn& column = columns[solid.size()];
      const int top = field.floor() + column.top;
      solid.push_back(layer_range(field.floor() - box.min.y, top - box.min.y, box.size().y));
      if (column.hollow > 0) hollow = hollow.united({{x, field.floor(), z}, {x + 1, top, z + 1}});
    }
  }
  if (const VoxelBox layers = hollow.intersection(box); !layers.empty()) CaveCutter(field, *this, layers).cut();
}

}  // namespace brickyard
