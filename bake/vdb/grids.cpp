#include "bake/vdb/grids.hpp"

#include <map>

#include <openvdb/io/Stream.h>
#include <openvdb/openvdb.h>
#include <openvdb/tools/LevelSetUtil.h>
#include <openvdb/tools/MeshToVolume.h>
#include <openvdb/tools/VolumeToMesh.h>

#include "bake/color/srgb.hpp"
#include "bake/volume/vdb_messages.hpp"

namespace brickyard {
namespace {

namespace vdb = openvdb;

constexpr std::uint64_t cells_limit = std::uint64_t{1} << 33;
constexpr std::size_t materials_limit = 4096;

vdb::Coord to_vdb(VoxelCoord at) { return {at.x, at.y, at.z}; }
VoxelCoord from_vdb(const vdb::Coord& at) { return {at.x(), at.y(), at.z()}; }
vdb::Coord index_in(BrickCoord brick, int cell) { return to_vdb(first_voxel(brick) + offset_of(cell)); }
BrickBox bricks_of(const vdb::CoordBBox& box) { return bricks_in({from_vdb(box.min()), from_vdb(box.getEnd())}); }
std::string name_key(int material) { return "material_" + std::to_string(material); }

/// Calls `visit(at, cells)` for each brick with active values above zero.
template <class Tree, class Visit>
void for_each_brick(const Tree& tree, Visit&& visit) {
  const auto is_solid = [](const auto& value) {
    if constexpr (std::is_arithmetic_v<typename Tree::ValueType>) return value > 0;
    return true;
  };
  for (auto leaf = tree.cbeginLeaf(); leaf; ++leaf) {
    BrickMask cells;
    for (auto value = leaf->cbeginValueOn(); value; ++value) {
      if (is_solid(*value)) cells.set(cell_of(from_vdb(value.getCoord())));
    }
    if (cells.any()) visit(brick_of(from_vdb(leaf->origin())), cells);
  }
  auto tile = tree.cbeginValueOn();
  for (tile.setMaxDepth(tile.getLeafDepth() - 1); tile; ++tile) {
    if (is_solid(*tile))
      bricks_of(tile.getBoundingBox()).for_each([&](BrickCoord at) { visit(at, BrickMask::full()); });
  }
}

/// A grid that says more of another's voxels. It may have its own transform.
template <class Grid>
class Channel {
 public:
  Channel(const vdb::GridPtrVec& grids, std::initializer_list<const char*> names, const vdb::GridBase& shape)
      : shape_(shape) {
    for (const char* name : names) {
      if (!grid_) grid_ = vdb::gridPtrCast<Grid>(vdb::findGridByName(grids, name));
    }
    if (grid_) values_.emplace(grid_->getConstUnsafeAccessor());
    aligned_ = grid_ && grid_->transform() == shape.transform();
  }

  [[nodiscard]] const Grid* grid() const { return grid_.get(); }
  /// At the nearest voxel, or at an active one beside it.
  [[nodiscard]] typename Grid::ValueType near(const vdb::Vec3d& metres) const {
    const vdb::Vec3d index = grid_->worldToIndex(metres);
    vdb::Coord at = vdb::Coord::round(index);
    for (int i = 0; i < 8 && !values_->isValueOn(at); ++i) {
      const vdb::Coord beside = vdb::Coord::floor(index).offsetBy(i & 1, i >> 1 & 1, i >> 2);
      if (values_->isValueOn(beside)) at = beside;
    }
    return values_->getValue(at);
  }
  [[nodiscard]] typename Grid::ValueType at(const vdb::Coord& index) const {
    return aligned_ ? values_->getValue(index) : near(shape_.indexToWorld(index));
  }
  [[nodiscard]] bool varies_in(BrickCoord brick) const {
    return grid_ && (!aligned_ || values_->probeConstLeaf(index_in(brick, 0)) != nullptr);
  }

 private:
  const vdb::GridBase& shape_;
  typename Grid::Ptr grid_;
  std::optional<typename Grid::ConstUnsafeAccessor> values_;
  bool aligned_ = false;
};

using ColorChannel = Channel<vdb::Vec3SGrid>;

glm::vec4 opaque(const vdb::Vec3s& color) {
  return color.isFinite() ? glm::vec4(glm::clamp(glm::vec3(color.x(), color.y(), color.z()), 0.0F, 1.0F), 1)
                          : glm::vec4(1);
}

template <class Grid>
Result<> read_level_set(const Grid& grid, const ColorChannel& colors, ByteWriter& answer) {
  std::vector<vdb::Vec3s> points;
  std::vector<vdb::Vec4I> quads;
  vdb::tools::volumeToMesh(grid, points, quads, 0.0);
  if (!std::ranges::all_of(points, &vdb::Vec3s::isFinite))
    return bad_input("its level set has values that are not finite");
  std::vector<glm::uvec3> triangles;
  for (const vdb::Vec4I& quad : quads) {
    for (const int i : {1, 2}) triangles.emplace_back(quad[0], quad[i], quad[i + 1]);
  }
  std::vector<glm::vec4> tints;
  for (std::size_t i = 0; colors.grid() && i < points.size(); ++i) tints.push_back(opaque(colors.near(points[i])));
  answer.put(static_cast<std::uint8_t>(VdbShape::surface));
  put_list(answer, points);
  put_list(answer, triangles);
  put_list(answer, tints);
  return {};
}

template <class Grid>
Result<> read_cells(const Grid& grid, const ColorChannel& colors, const Channel<vdb::Int32Grid>& materials,
                    ByteWriter& answer) {
  if (grid.activeVoxelCount() > cells_limit)
    return bad_input("it is past the limit of " + std::to_string(cells_limit) + " voxels");
  vdb::Mat4d to_metres = grid.transform().baseMap()->getAffineMap()->getMat4();
  to_metres.preTranslate(vdb::Vec3d(-0.5));
  answer.put(static_cast<std::uint8_t>(VdbShape::cells));
  put_list(answer, std::vector{to_metres});
  answer.put(static_cast<std::uint8_t>(colors.grid() != nullptr));

  std::map<int, MaterialId> slots;
  std::vector<int> values;
  const auto look_at = [&](const vdb::Coord& index) {
    const int value = materials.grid() ? materials.at(index) : 0;
    const auto [slot, is_new] = slots.try_emplace(value, static_cast<MaterialId>(values.size()));
    if (is_new) values.push_back(value);
    const Texel color = colors.grid() ? Srgb::tables().texel(opaque(colors.at(index))) : Texel(0);
    return Look{slot->second, {color.r, color.g, color.b}};
  };
  LookBrick brick;
  for_each_brick(grid.tree(), [&](BrickCoord at, const BrickMask& cells) {
    brick.at = at;
    brick.cells = cells;
    brick.only = look_at(index_in(at, cells.first()));
    if (colors.varies_in(at) || materials.varies_in(at)) {
      cells.for_each([&](int cell) {
        if ((brick.looks[cell] = look_at(index_in(at, cell))) != brick.only) brick.only.reset();
      });
    }
    brick.write(answer);
  });
  LookBrick::end_list(answer);
  if (values.size() > materials_limit)
    return bad_input("it is past the limit of " + std::to_string(materials_limit) + " materials");
  put_list(answer, values);
  for (const int value : values) {
    const auto name = materials.grid() ? materials.grid()->getMetadata<vdb::StringMetadata>(name_key(value)) : nullptr;
    answer.text(name ? name->value() : "");
  }
  return {};
}

using ShapeGrids =
    vdb::TypeList<vdb::FloatGrid, vdb::DoubleGrid, vdb::BoolGrid, vdb::MaskGrid, vdb::Int32Grid, vdb::Vec3SGrid>;

/// The higher, the more likely it is what the file is about. Zero if it cannot be.
int rank_of(const vdb::GridBase::Ptr& grid) {
  const std::string name = grid->getName();
  if (grid->empty() || !grid->apply<ShapeGrids>([](const auto& /*typed*/) {})) return 0;
  if (grid->isType<vdb::Vec3SGrid>()) return name == "color" || name == "Cd" ? 2 : 0;
  if (name == "material") return 1;
  return name == "occupancy" ? 6 : grid->getGridClass() == vdb::GRID_LEVEL_SET ? 5 : name == "density" ? 4 : 3;
}

/// With offsets to its grids, so that a reader can take one alone.
struct SeekableArchive : vdb::io::Archive {
  void write_to(std::ostream& file, const vdb::GridCPtrVec& grids) const { write(file, grids, true); }
};

}  // namespace

Result<> read_grids(std::istream& file, ByteWriter& answer) {
  vdb::initialize();
  const vdb::GridPtrVec grids = *vdb::io::Stream(file, false).getGrids();
  const auto shape = std::ranges::max_element(grids, {}, rank_of);
  if (shape == grids.end() || rank_of(*shape) == 0)
    return bad_input("it has no level set, fog or mask grid with voxels in it");
  if (!(*shape)->transform().isLinear())
    return bad_input("its grid has a frustum transform; resample it to a linear one");
  const ColorChannel colors(grids, {"color", "Cd"}, **shape);
  Result<> outcome;
  (*shape)->apply<ShapeGrids>([&]<class Grid>(const Grid& grid) {
    if constexpr (std::is_floating_point_v<typename Grid::ValueType>) {
      // Many programs leave the class unset. Fog has a background of zero.
      const vdb::GridClass kind = grid.getGridClass();
      if (kind == vdb::GRID_LEVEL_SET || (kind == vdb::GRID_UNKNOWN && grid.background() > 0))
        return void(outcome = read_level_set(grid, colors, answer));
    }
    outcome = read_cells(grid, colors, {grids, {"material"}, grid}, answer);
  });
  return outcome;
}

void write_grids(ByteReader& request, std::ostream& file) {
  vdb::initialize();
  const auto voxel_size = request.get<double>();
  const auto transform = vdb::math::Transform::createLinearTransform(voxel_size);
  transform->postTranslate(vdb::Vec3d(voxel_size / 2));
  const auto make = [&](const std::string& type, const char* name) {
    const vdb::GridBase::Ptr grid = vdb::GridBase::createGrid(type);
    grid->setName(name);
    grid->setCreator("Brickyard");
    grid->setTransform(transform);
    return grid;
  };
  const auto occupancy = vdb::gridPtrCast<vdb::BoolGrid>(make(vdb::BoolGrid::gridType(), "occupancy"));
  const auto colors = vdb::gridPtrCast<vdb::Vec3SGrid>(make(vdb::Vec3SGrid::gridType(), "color"));
  const auto materials = vdb::gridPtrCast<vdb::Int32Grid>(make(vdb::Int32Grid::gridType(), "material"));
  for (int id = 0, count = request.get<int>(); id < count; ++id)
    materials->insertMeta(name_key(id), vdb::StringMetadata(request.text()));

  LookBrick brick;
  const auto put = [&](auto& tree, auto value_of) {
    if (brick.only && brick.cells.all()) return tree.addTile(1, index_in(brick.at, 0), value_of(*brick.only), true);
    auto& leaf = *tree.touchLeaf(index_in(brick.at, 0));
    brick.cells.for_each([&](int cell) { leaf.setValueOn(index_in(brick.at, cell), value_of(brick[cell])); });
  };
  while (brick.read(request)) {
    put(occupancy->tree(), [](Look) { return true; });
    put(materials->tree(), [](Look look) { return static_cast<int>(look.material); });
    put(colors->tree(), [](Look look) {
      const glm::vec4 linear = Srgb::tables().linear({look.color.r, look.color.g, look.color.b, 255});
      return vdb::Vec3s(linear.r, linear.g, linear.b);
    });
  }
  // Not every build of OpenVDB has Blosc.
  SeekableArchive archive;
  archive.setCompression(vdb::io::COMPRESS_ZIP | vdb::io::COMPRESS_ACTIVE_MASK);
  archive.write_to(file, {occupancy, colors, materials});
}

DistanceBand measure_band(const TriangleSoup& soup, float radius) {
  vdb::initialize();
  std::vector<vdb::Vec3s> points;
  std::vector<vdb::Vec3I> triangles;
  for (const glm::vec3& point : soup.points) points.emplace_back(point.x, point.y, point.z);
  for (const glm::uvec3& triangle : soup.triangles) triangles.emplace_back(triangle.x, triangle.y, triangle.z);
  vdb::util::NullInterrupter patient;
  const auto distances = vdb::tools::meshToUnsignedDistanceField<vdb::FloatGrid>(
      patient, *vdb::math::Transform::createLinearTransform(1), points, triangles, {}, 2 * radius);
  const auto enclosed = vdb::tools::extractEnclosedRegion(distances->tree(), radius);

  DistanceBand band;
  std::unordered_map<BrickCoord, std::size_t> numbers;
  band.near.reserve(distances->tree().leafCount());
  for (auto leaf = distances->tree().cbeginLeaf(); leaf; ++leaf) {
    DistanceBand::NearBrick& brick = band.near.emplace_back();
    brick.at = brick_of(from_vdb(leaf->origin()));
    numbers.emplace(brick.at, numbers.size());
    for (int cell = 0; cell < brick_voxels; ++cell)
      brick.distance[cell] = std::abs(leaf->getValue(index_in(brick.at, cell)));
  }
  for_each_brick(*enclosed, [&](BrickCoord at, const BrickMask& cells) {
    const auto near = numbers.find(at);
    near == numbers.end() ? band.deep.push_back(at) : void(band.near[near->second].enclosed = cells);
  });
  return band;
}

}  // namespace brickyard
