#include <bitset>
#include <deque>

#include <fmt/core.h>

#include "bake/volume/voxel_import.hpp"
#include "formats/vox/vox_scene.hpp"

namespace brickyard {
namespace {

constexpr std::uint64_t cells_limit = std::uint64_t{1} << 30, model_bricks_limit = 1 << 24;

/// A cell that stands alone takes the memory of a whole brick.
std::uint64_t count_bricks(const VoxScene& scene) {
  constexpr int side = vox_model_edge / brick_edge;
  std::vector<std::size_t> of_model;
  for (const VoxModel& model : scene.models) {
    std::bitset<std::size_t{side} * side * side> used;
    for (const VoxCell& cell : model.cells)
      used[(cell.z / brick_edge * side + cell.y / brick_edge) * side + cell.x / brick_edge] = true;
    of_model.push_back(used.count());
  }
  std::uint64_t bricks = 0;
  for (const VoxInstance& instance : scene.instances) bricks += of_model[instance.model];
  return bricks;
}

/// From a model's cells to voxels with Y up.
VoxPose pose_of_cells(const VoxPose& placed, glm::ivec3 size) {
  const auto upright = [](glm::ivec3 v) { return glm::ivec3(v.x, v.z, -v.y); };
  VoxPose pose{{upright(placed.axes[0]), upright(placed.axes[1]), upright(placed.axes[2])}};
  // Along a reversed axis, a cell's far corner becomes its first.
  pose.shift = upright(placed.shift) - pose.turned(size / 2) + glm::min(pose.turned(glm::ivec3(1)), 0);
  return pose;
}

/// Sorts the cells of one instance after another into bricks.
class InstanceStamper {
 public:
  InstanceStamper(const VoxPalette& palette, std::vector<VoxelSlot>& slots) : palette_(palette), slots_(slots) {}

  void stamp(const VoxModel& model, const VoxPose& pose, ModelBuilder& builder) {
    // Some programs write cells outside the size that they state, so there is room for any that a byte can name.
    const BrickCoord first =
        brick_of(VoxelCoord::of(pose.shift + glm::min(pose.turned(glm::ivec3(vox_model_edge - 1)), 0)));
    for (const VoxCell& cell : model.cells) {
      if (cell.slot == 0) continue;
      const VoxelCoord at = VoxelCoord::of(pose.shift + pose.turned({cell.x, cell.y, cell.z}));
      const glm::ivec3 offset = brick_of(at) - first;
      const int place = (offset.z * span + offset.y) * span + offset.x;
      if (numbers_[place] == 0) {
        pending_.push_back({brick_of(at), place});
        numbers_[place] = static_cast<std::uint16_t>(pending_.size());
      }
      pending_[numbers_[place] - 1].slots[cell_of(at)] = cell.slot;
    }
    for (const Pending& pending : pending_) {
      brick_.at = pending.at;
      brick_.cells = {};
      for (int cell = 0; cell < brick_voxels; ++cell) {
        if (pending.slots[cell] == 0) continue;
        brick_.cells.set(cell);
        brick_.looks[cell] = look_of(pending.slots[cell]);
      }
      builder.add(brick_);
      numbers_[pending.place] = 0;
    }
    pending_.clear();
  }

 private:
  static constexpr int span = vox_model_edge / brick_edge + 1;

  struct Pending {
    BrickCoord at;
    int place = 0;
    std::array<std::uint8_t, brick_voxels> slots{};
  };

  Look look_of(std::uint8_t slot) {
    if (!looks_[slot]) {
      looks_[slot] = Look{static_cast<MaterialId>(slots_.size()), palette_[slot].color};
      slots_.push_back({palette_[slot].number, palette_[slot].material, palette_[slot].optics});
    }
    return *looks_[slot];
  }

  const VoxPalette& palette_;
  std::vector<VoxelSlot>& slots_;
  std::array<std::optional<Look>, 256> looks_;
  std::vector<std::uint16_t> numbers_ = std::vector<std::uint16_t>(std::size_t{span} * span * span);  // From 1.
  std::deque<Pending> pending_;
  LookBrick brick_;
};

}  // namespace

Result<VoxelImport> import_vox(ByteView content) {
  BY_TRY(const VoxScene scene, parse_vox(content));
  std::uint64_t cells = 0;
  for (const VoxInstance& instance : scene.instances) cells += scene.models[instance.model].cells.size();
  if (cells > cells_limit)
    return bad_input(fmt::format("its instances have {} voxels, past the limit of {}", cells, cells_limit));
  if (const std::uint64_t bricks = count_bricks(scene); bricks > model_bricks_limit)
    return bad_input(fmt::format("its instances have {} bricks, past the limit of {}", bricks, model_bricks_limit));

  VoxelFile file;
  ModelBuilder builder;
  InstanceStamper stamper(scene.palette, file.slots);
  for (const VoxInstance& instance : scene.instances) {
    const VoxModel& model = scene.models[instance.model];
    stamper.stamp(model, pose_of_cells(instance.pose, model.size), builder);
  }
  file.model = std::make_shared<const VoxelModel>(std::move(builder).finish());
  if (file.model->cells == 0) return bad_input("it has no voxels, or all are hidden");
  return file;
}

}  // namespace brickyard
