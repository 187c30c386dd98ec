#include "tests/bake/generate/terrain/plain_terrain.hpp"

#include <cmath>
#include <unordered_map>

namespace brickyard::test {
namespace {

class PlainCaves {
 public:
  explicit PlainCaves(const TerrainField& field) : field_(field) {}

  bool hold(const TerrainColumn& column, VoxelCoord at) {
    if (column.hollow == 0) return false;
    const glm::dvec3 place =
        (glm::dvec3(at - field_.lattice_origin()) + 0.5) / static_cast<double>(1 << field_.cave_shift());
    const VoxelCoord first = VoxelCoord::of(glm::floor(place));
    glm::dvec2 off(0);
    VoxelBox{first, first + glm::ivec3(2)}.for_each([&](VoxelCoord node) {
      const glm::dvec3 weight = 1.0 - glm::abs(place - glm::dvec3(node.vec()));
      if (!nodes_.contains(node)) nodes_[node] = field_.cave_node(node.vec());
      off += nodes_[node] * weight.x * weight.y * weight.z;
    });
    return glm::dot(glm::floor(off), glm::floor(off)) < field_.cave_reach(column, at.y - field_.floor());
  }

 private:
  const TerrainField& field_;
  std::unordered_map<VoxelCoord, glm::dvec2> nodes_;
};

std::size_t slot_at_depth(const TerrainField& field, const TerrainColumn& column, int depth) {
  std::size_t slot = terrain_slot::rock;
  field.for_each_stratum(column, [&](const TerrainStratum& stratum) {
    if (depth >= stratum.from && depth < stratum.to) slot = stratum.slot;
  });
  return slot;
}

}  // namespace

PlainTerrain::PlainTerrain(const TerrainField& field) : bounds_(field.bounds()) {
  slots_.resize(index(bounds_.max - glm::ivec3(1)) + 1);
  PlainCaves caves(field);
  std::vector<std::pair<VoxelCoord, TerrainColumn>> columns;
  VoxelBox{bounds_.min, {bounds_.max.x, bounds_.min.y + 1, bounds_.max.z}}.for_each([&](VoxelCoord at) {
    const TerrainColumn column = columns.emplace_back(at, field.column(at.x, at.z)).second;
    for (int layer = 0; layer < column.top; ++layer, ++at.y) {
      if (caves.hold(column, at)) {
        ++cave_voxels;
      } else {
        slots_[index(at)] = slot_at_depth(field, column, column.top - 1 - layer);
      }
    }
  });
  remove_what_floats();
  for (const auto& [foot, column] : columns) {
    const auto above = [&, at = foot](int layer) { return at + glm::ivec3(0, layer, 0); };
    if (!slot(above(column.top - 1))) continue;
    for (int layer = column.top; layer < field.water_top(); ++layer) slots_[index(above(layer))] = terrain_slot::water;
    const std::optional<TerrainGrowth> plant = field.plant_on(column, foot.x, foot.z);
    for (int layer = 0; plant && layer < plant->height; ++layer) slots_[index(above(column.top + layer))] = plant->slot;
  }
}

void PlainTerrain::remove_what_floats() {
  std::vector<std::optional<std::size_t>> held(slots_.size());
  std::vector<VoxelCoord> open;
  const auto reach = [&](VoxelCoord at) {
    if (!slot(at) || held[index(at)]) return;
    held[index(at)] = slot(at);
    open.push_back(at);
  };
  VoxelBox{bounds_.min, {bounds_.max.x, bounds_.min.y + 1, bounds_.max.z}}.for_each(reach);
  while (!open.empty()) {
    const VoxelCoord at = open.back();
    open.pop_back();
    for (const Face face : all_faces) reach(at + normal_of(face));
  }
  for (std::size_t i = 0; i < held.size(); ++i) island_voxels += held[i] != slots_[i];
  slots_ = std::move(held);
}

}  // namespace brickyard::test
