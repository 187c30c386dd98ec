#include "bake/voxelize/placed_model.hpp"

#include <algorithm>
#include <cmath>

#include "bake/voxelize/work_grid.hpp"

namespace brickyard {

VoxelBox image_of(const VoxelBox& box, const glm::dmat4& transform) {
  const glm::dvec3 half = glm::dvec3(box.size()) / 2.0,
                   middle = transform * glm::dvec4(glm::dvec3(box.min.vec()) + half, 1);
  glm::dvec3 reach(1e-6);
  for (int axis = 0; axis < 3; ++axis) reach += glm::abs(glm::dvec3(transform[axis])) * half[axis];
  const auto cell = [](const glm::dvec3& at) { return VoxelCoord::of(glm::floor(glm::clamp(at, -1e9, 1e9))); };
  return {cell(middle - reach), cell(middle + reach + 1.0)};
}

VoxelBox PlacedModel::bounds() const { return image_of(model->bounds, to_voxels); }

double PlacedModel::volume() const { return static_cast<double>(model->cells) * std::abs(glm::determinant(to_voxels)); }

void PlacedModel::bin(const ChunkBox& reach) {
  const auto is_large = [&](const VoxelBox& cells) {
    return glm::length(glm::dvec3(image_of(cells, to_voxels).size())) > 8 * chunk_edge;
  };
  const auto add = [&](const VoxelBox& cells) {
    chunks_in(image_of(cells, to_voxels).grown(work_margin)).intersection(reach).for_each([&](ChunkCoord at) {
      chunks.push_back(at);
    });
  };
  chunks.clear();
  for (std::size_t chunk = 0; chunk < model->chunks.size(); ++chunk) {
    const bool is_split = is_large(voxels_of(model->chunks[chunk]));
    VoxelBox whole;
    model->for_each_brick(chunk, [&](BrickCoord at, const VoxelModel::StoredBrick& brick) {
      const VoxelBox cells = brick.cells.bounds(at);
      if (!is_split) return void(whole = whole.united(cells));
      if (!is_large(cells)) return add(cells);
      brick.cells.for_each([&](int cell) { add(voxels_of(first_voxel(at) + offset_of(cell))); });
    });
    if (!is_split) add(whole);
  }
  std::ranges::sort(chunks);
  chunks.erase(std::ranges::unique(chunks).begin(), chunks.end());
}

PlacedModel place_model(std::shared_ptr<const VoxelModel> model, glm::dmat4 to_voxels) {
  for (int column = 0; column < 3; ++column) {
    const double rounding = 1e-6 * glm::length(to_voxels[column]);
    for (int row = 0; row < 3; ++row) {
      double& entry = to_voxels[column][row];
      if (std::abs(entry - std::round(entry)) < rounding) entry = std::round(entry);
    }
  }
  to_voxels[3] += glm::dvec4(model_nudge, 0);
  return {std::move(model), to_voxels};
}

}  // namespace brickyard
