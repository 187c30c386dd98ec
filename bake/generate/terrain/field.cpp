#include "bake/generate/terrain/field.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace brickyard {
namespace {

constexpr int fine_steps = 256;

/// Takes away what is only the rounding of a matrix or of a division.
template <class Value>
Value snapped_to(Value value, double steps) {
  return glm::round(value * steps) / steps;
}

/// Of the largest power of two that is at most `voxels`, within a range.
int shift_for(double voxels, int least, int most) {
  int shift = least;
  while (shift < most && 2 << shift <= voxels) ++shift;
  return shift;
}

/// How many voxels of a column have their centres below a fixed level. The floor is always there.
int layers_under(int level) { return std::max(1, (level + fine_steps / 2 - 1) / fine_steps); }

int fixed_number(double value) { return static_cast<int>(std::round(std::clamp(value * fine_steps, -1e9, 1e9))); }

}  // namespace

/// The ground's lattice around some columns. With a step of one voxel its nodes are their centres, and else corners.
class TerrainField::Nodes {
 public:
  enum Value : std::uint8_t { height, shore, cliff, snow, opening, values };
  using Node = std::array<int, values>;

  /// It finds only the heights. They reach one node further, for the slopes.
  Nodes(const TerrainField& field, const VoxelBox& area) : field_(field), shift_(field.ground_shift_) {
    const glm::ivec3 low = area.min - field.lattice_origin_, high = area.max - field.lattice_origin_ - 1;
    first_ = (glm::ivec2(low.x, low.z) >> shift_) - 1;
    size_ = (glm::ivec2(high.x, high.z) >> shift_) + (shift_ == 0 ? 2 : 3) - first_;
    nodes_.resize(static_cast<std::size_t>(size_.x) * size_.y);
    metres_.resize(nodes_.size());
    for (int j = 0, index = 0; j < size_.y; ++j) {
      for (int i = 0; i < size_.x; ++i, ++index) {
        metres_[index] = field.relief_.height(place_of(i, j));
        nodes_[index][height] = field.fixed_level(metres_[index]);
      }
    }
  }

  void find_zones() {
    const double run = (2 << shift_) * field_.voxel_size_, fineness = 16 / field_.voxel_size_;
    for (int j = 1; j < size_.y - 1; ++j) {
      for (int i = 1; i < size_.x - 1; ++i) {
        const int index = j * size_.x + i;
        const glm::dvec2 rise(metres_[index + 1] - metres_[index - 1],
                              metres_[index + size_.x] - metres_[index - size_.x]);
        const TerrainRelief::Zones zones =
            field_.relief_.zones(place_of(i, j), metres_[index], glm::length(rise) / run);
        nodes_[index] = {nodes_[index][height], fixed_number(zones.shore * fineness), fixed_number(zones.cliff * 16),
                         fixed_number(zones.snow * fineness), fixed_number(zones.opening)};
      }
    }
  }

  [[nodiscard]] Node at(int x, int z) const {
    const glm::ivec2 place(x - field_.lattice_origin_.x, z - field_.lattice_origin_.z),
        cell = (place >> shift_) - first_;
    const Node* corner = &nodes_[cell.y * size_.x + cell.x];
    if (shift_ == 0) return *corner;
    const glm::i64vec2 far = 2 * (place & ((1 << shift_) - 1)) + 1, near = glm::i64vec2(2 << shift_) - far;
    Node mixed;
    for (int value = 0; value < values; ++value) {
      const auto along_x = [&](const Node* row) { return row[0][value] * near.x + row[1][value] * far.x; };
      mixed[value] =
          static_cast<int>((along_x(corner) * near.y + along_x(corner + size_.x) * far.y) >> (2 * shift_ + 2));
    }
    return mixed;
  }

  [[nodiscard]] glm::ivec2 range_of_heights() const {
    const auto [low, high] = std::ranges::minmax(nodes_, {}, [](const Node& node) { return node[height]; });
    return {low[height], high[height]};
  }

 private:
  [[nodiscard]] glm::dvec2 place_of(int i, int j) const {
    const glm::dvec2 node((first_ + glm::ivec2(i, j)) * (1 << shift_));
    return field_.own_place(node + (shift_ == 0 ? 0.5 : 0)) * field_.voxel_size_;
  }

  const TerrainField& field_;
  int shift_;
  glm::ivec2 first_, size_;
  std::vector<Node> nodes_;
  std::vector<double> metres_;  // The heights.
};

bool TerrainField::is_upright(const glm::dmat4& box) {
  return std::abs(box[1].x) + std::abs(box[1].z) < 1e-7 * box[1].y;
}

TerrainField::TerrainField(std::shared_ptr<const TerrainRecipe> recipe, const glm::dmat4& box, double voxel_size)
    : relief_(std::move(recipe)), voxel_size_(voxel_size) {
  const TerrainRecipe::Shape& shape = relief_.recipe().shape;
  axes_ = {snapped_to(glm::dvec2(box[0].x, box[0].z) / shape.size.x, 1 << 24),
           snapped_to(glm::dvec2(box[2].x, box[2].z) / shape.size.z, 1 << 24)};
  extent_ = snapped_to(glm::dvec2(shape.size.x, shape.size.z) / voxel_size, fine_steps);
  const glm::dvec3 origin = snapped_to(glm::dvec3(box[3]) / voxel_size, fine_steps);
  lattice_origin_ = VoxelCoord::of(glm::ceil(origin - 0.5));
  off_lattice_ = {origin.x - lattice_origin_.x, origin.z - lattice_origin_.z};
  off_floor_ = origin.y - lattice_origin_.y;

  ground_shift_ = shift_for(relief_.grain() / 3 / voxel_size, 0, 3);
  cave_shift_ = shift_for(shape.cave_spacing / 8 / voxel_size, 1, 3);
  cave_width_ = shape.cave_width / voxel_size;
  if (shape.water_level > 0) water_top_ = layers_under(fixed_level(shape.water_level));
  const int top = layers_under(fixed_level(shape.size.y));
  for (const double thickness : relief_.recipe().layers) {
    const int voxels = static_cast<int>(std::clamp<double>(std::round(thickness / voxel_size), 1, top));
    depths_.push_back((depths_.empty() ? 0 : depths_.back()) + voxels);
  }

  const glm::dvec2 along_x = axes_[0] * extent_.x, along_z = axes_[1] * extent_.y, start(origin.x, origin.z);
  const glm::ivec2 low = glm::floor(start + glm::min(along_x, 0.0) + glm::min(along_z, 0.0)),
                   high = glm::ceil(start + glm::max(along_x, 0.0) + glm::max(along_z, 0.0));
  bounds_ = {{low.x, lattice_origin_.y, low.y}, {high.x, lattice_origin_.y + top + plant_height_limit, high.y}};
}

double TerrainField::volume() const {
  const TerrainRecipe::Shape& shape = relief_.recipe().shape;
  return extent_.x * extent_.y * std::max((2 * shape.base + shape.size.y) / 3, shape.water_level) / voxel_size_;
}

int TerrainField::fixed_level(double metres) const { return fixed_number(metres / voxel_size_ + off_floor_); }

double TerrainField::edge_distance(int x, int z) const {
  // A centre on the edge belongs to the side at which the terrain starts.
  const glm::dvec2 own = own_centre(x, z), inland = glm::min(own + 0x1p-20, extent_ - own);
  return std::min(inland.x, inland.y);
}

glm::ivec2 TerrainField::column_at(glm::dvec2 own) const {
  const glm::dvec2 centre = axes_ * (glm::floor(own / voxel_size_) + 0.5) + off_lattice_;
  return glm::ivec2(glm::floor(centre)) + glm::ivec2(lattice_origin_.x, lattice_origin_.z);
}

void TerrainField::find_columns(const VoxelBox& area, std::vector<TerrainColumn>& columns) const {
  const VoxelBox wider = area.grown(1);
  Nodes nodes(*this, wider);
  nodes.find_zones();
  const int width = wider.size().x;
  const std::size_t plain = depths_.empty() ? terrain_slot::rock : terrain_slot::first_layer;
  std::vector<TerrainColumn> around(static_cast<std::size_t>(width) * wider.size().z);
  for (int z = wider.min.z, index = 0; z < wider.max.z; ++z) {
    for (int x = wider.min.x; x < wider.max.x; ++x, ++index) {
      const double inland = edge_distance(x, z);
      if (inland <= 0) continue;
      const Nodes::Node node = nodes.at(x, z);
      TerrainColumn& column = around[index];
      // Each column with a neighbour outside is this near to the edge, and holds the water back.
      column.top = std::max(layers_under(node[Nodes::height]), inland <= 1 + 0x1p-21 ? water_top_ : 0);
      column.height = static_cast<double>(node[Nodes::height]) / fine_steps;
      column.opening = static_cast<double>(node[Nodes::opening]) / fine_steps;
      column.cover = node[Nodes::cliff] > 0    ? terrain_slot::cliff
                     : node[Nodes::shore] > 0  ? terrain_slot::shore
                     : column.top < water_top_ ? terrain_slot::bed
                     : node[Nodes::snow] > 0   ? terrain_slot::snow
                                               : plain;
    }
  }

  columns.clear();
  const auto is_wet = [&](int index) { return around[index].top > 0 && around[index].top < water_top_; };
  for (int z = 1; z <= area.size().z; ++z) {
    for (int index = z * width + 1; index < (z + 1) * width - 1; ++index) {
      TerrainColumn& column = columns.emplace_back(around[index]);
      if (!has_caves() || column.top == 0) continue;
      if (is_wet(index) || is_wet(index - 1) || is_wet(index + 1) || is_wet(index - width) || is_wet(index + width))
        continue;
      column.hollow = water_top_ == 0 ? 1 : std::clamp(3 * (column.height - water_top_) / cave_width_, 0.0, 1.0);
    }
  }
}

TerrainColumn TerrainField::column(int x, int z) const {
  std::vector<TerrainColumn> columns;
  find_columns(voxels_of(VoxelCoord{x, 0, z}), columns);
  return columns.front();
}

glm::ivec2 TerrainField::range_of_tops(const VoxelBox& area) const {
  const glm::ivec2 heights = Nodes(*this, area).range_of_heights();
  return {layers_under(heights.x), std::max(layers_under(heights.y), water_top_)};
}

std::optional<TerrainGrowth> TerrainField::plant_on(const TerrainColumn& column, int x, int z) const {
  if (column.top == 0 || column.top < water_top_) return std::nullopt;
  const TerrainRecipe& recipe = relief_.recipe();
  const glm::dvec2 own = own_centre(x, z);
  const glm::ivec2 cell(own);
  for (std::size_t i = 0; i < recipe.plants.size(); ++i) {
    const TerrainRecipe::Plant& plant = recipe.plants[i];
    if ((plant.grounds >> column.cover & 1) == 0) continue;
    const std::uint32_t seed = relief_.seed_for(TerrainDraw::plants, i);
    const double luck = hash_fraction(lattice_hash(seed, cell.x, cell.y));
    if (luck >= 2 * plant.cover || luck >= relief_.plant_cover(i, own * voxel_size_)) continue;
    const double tallest = std::min<double>(plant.height / voxel_size_, plant_height_limit);
    const double share = 0.4 + 0.6 * hash_fraction(lattice_hash(seed, cell.x, cell.y, 1));
    return TerrainGrowth{recipe.first_plant_slot() + i, std::max(1, static_cast<int>(std::round(tallest * share)))};
  }
  return std::nullopt;
}

glm::ivec2 TerrainField::cave_node(glm::ivec3 node) const {
  const glm::dvec3 place(node * (1 << cave_shift_));
  const glm::dvec2 own = own_place({place.x, place.z});
  return glm::round(relief_.off_caves(glm::dvec3(own.x, place.y - off_floor_, own.y) * voxel_size_) * cave_unit);
}

double TerrainField::cave_reach(const TerrainColumn& column, int layer) const {
  const double roof = std::max(1.5, cave_width_ / 3), under_roof = column.height - (layer + 0.5) - roof;
  const double share =
      std::min({column.hollow, 2 * layer / cave_width_, std::max(column.opening, 2 * under_roof / cave_width_)});
  return cave_radius() * cave_radius() * share;
}

}  // namespace brickyard
