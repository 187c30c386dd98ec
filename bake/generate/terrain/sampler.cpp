#include "bake/generate/terrain/sampler.hpp"

#include "bake/generate/terrain/islands.hpp"

namespace brickyard {
namespace {

/// Marks where each column's runs start and end, and then sums the marks upwards.
void stand_up(std::span<const LayerBits> columns, WorkGrid& grid) {
  grid.fill(whole_work_box, 0);
  for (int z = 0; z < work_edge; ++z) {
    for (int x = 0; x < work_edge; ++x) {
      const LayerBits bits = columns[z * work_edge + x];
      for_each_work_bit((bits ^ bits << 1) & work_row(0, work_edge), [&](int y) { grid.set({x, y, z}); });
    }
  }
  for (int y = 1; y < work_edge; ++y) {
    for (int z = 0; z < work_edge; ++z) grid[y][z] ^= grid[y - 1][z];
  }
}

void fill_with_rock(const TerrainField& field, const VoxelBox& box, WorkGrid& grid) {
  WorkGrid::Layer outline{};
  for (int z = 0; z < work_edge; ++z) {
    // A terrain's outline is convex.
    int first = 0, end = work_edge;
    while (first < end && !field.holds_column(box.min.x + first, box.min.z + z)) ++first;
    while (first < end && !field.holds_column(box.min.x + end - 1, box.min.z + z)) --end;
    outline[z] = work_row(first, end);
  }
  for (int y = 0; y < work_edge; ++y) grid[y] = box.min.y + y < field.floor() ? WorkGrid::Layer{} : outline;
}

}  // namespace

bool TerrainSampler::sample(const PlacedTerrain& terrain, ChunkCoord chunk, WorkGrid& grid) {
  const PlacedTerrain::Stack* stack = terrain.stack_of(chunk);
  if (!stack) return false;
  field_ = terrain.field.get();
  const VoxelBox box = voxels_of(chunk).grown(work_margin);
  if (box.max.y <= field_->floor()) return false;
  if (box.max.y <= stack->rock_end) {
    ground_.columns.clear();
    fill_with_rock(*field_, box, grid);
    return true;
  }
  ground_.find(*field_, box);
  remove_islands(*field_, ground_);
  stand_up(ground_.solid, grid);
  return true;
}

void TerrainSampler::for_each_stratum(const std::function<void(std::size_t slot, const WorkGrid&)>& visit) {
  strata_.resize(field_->relief().recipe().first_plant_slot());
  for (std::vector<LayerBits>& stratum : strata_) stratum.clear();
  for (std::size_t index = 0; index < ground_.columns.size(); ++index) {
    const int top = work_layer(ground_.columns[index].top);
    if (top <= first_own || top - field_->soil_depth() >= end_own) continue;
    field_->for_each_stratum(ground_.columns[index], [&](const TerrainStratum& stratum) {
      const LayerBits bits = layer_range(top - stratum.to, top - stratum.from, work_edge) & ground_.solid[index];
      if (bits == 0 || stratum.slot == terrain_slot::rock) return;
      strata_[stratum.slot].resize(ground_.columns.size());
      strata_[stratum.slot][index] = bits;
    });
  }
  for (std::size_t slot = 0; slot < strata_.size(); ++slot) {
    if (strata_[slot].empty()) continue;
    stand_up(strata_[slot], scratch_);
    visit(slot, scratch_);
  }
}

WorkGrid* TerrainSampler::water() {
  std::vector<LayerBits> wet;
  for (std::size_t index = 0; index < ground_.columns.size(); ++index) {
    const int top = ground_.columns[index].top;
    if (top == 0 || top >= field_->water_top()) continue;
    const LayerBits bits = layer_range(work_layer(top), work_layer(field_->water_top()), work_edge);
    if (bits == 0) continue;
    wet.resize(ground_.columns.size());
    wet[index] = bits;
  }
  if (wet.empty()) return nullptr;
  stand_up(wet, scratch_);
  return &scratch_;
}

std::vector<TerrainStem> TerrainSampler::stems() const {
  std::vector<TerrainStem> found;
  for (int z = first_own; z < end_own && !ground_.columns.empty(); ++z) {
    for (int x = first_own; x < end_own; ++x) {
      const int index = z * work_edge + x, y = work_layer(ground_.columns[index].top) - 1;
      if (y + TerrainField::plant_height_limit < first_own || y + 1 >= end_own || (ground_.solid[index] >> y & 1) == 0)
        continue;
      if (const auto growth = field_->plant_on(ground_.columns[index], ground_.box.min.x + x, ground_.box.min.z + z))
        found.push_back({{x, y, z}, *growth});
    }
  }
  return found;
}

}  // namespace brickyard
