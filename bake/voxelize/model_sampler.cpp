#include "bake/voxelize/model_sampler.hpp"

#include <cmath>
#include <functional>

namespace brickyard {
namespace {

/// From this many voxels a cell, the voxels along the middle of any row of cells have their centres in it.
constexpr double ample_scale = 1.75;
/// Below this, the voxels that hold a cell's middle stand out of the surface by enough to matter.
constexpr double shrunk_scale = 0.9;

VoxelCoord cell_at(const glm::dvec3& point) { return VoxelCoord::of(glm::floor(point)); }

/// The eight cells along X at a brick's `y` and `z`.
std::uint64_t cells_along_x(const BrickMask& cells, int y, int z) { return cells.words[z] >> 8 * y & 0xff; }

/// Visits the voxels that a segment enters, each beside the last, until `visit` gives false.
template <class Visit>
void walk(const glm::dvec3& from, const glm::dvec3& to, Visit&& visit) {
  for (WorkCoord at = cell_at(from), last = cell_at(to); at != last;) {
    int next = 0;
    double soonest = HUGE_VAL;
    for (int axis = 0; axis < 3; ++axis) {
      if (at[axis] == last[axis]) continue;
      const double when = (at[axis] + (last[axis] > at[axis] ? 1 : 0) - from[axis]) / (to[axis] - from[axis]);
      if (when < soonest) std::tie(soonest, next) = std::pair(when, axis);
    }
    at[next] += last[next] > at[next] ? 1 : -1;
    if (!visit(at)) return;
  }
}

/// Combines each voxel with the one `step` (1 or -1) before it, along each axis in turn.
template <class Combine>
void smear(WorkGrid& grid, int step, Combine combine) {
  const int first = step > 0 ? work_edge - 1 : 0, last = work_edge - 1 - first;
  for (int y = 0; y < work_edge; ++y) {
    for (WorkRow& row : grid[y]) row = combine(row, step > 0 ? row << 1 : row >> 1) & work_row(0, work_edge);
    for (int z = first; z != last; z -= step) grid[y][z] = combine(grid[y][z], grid[y][z - step]);
  }
  for (int y = first; y != last; y -= step) {
    for (int z = 0; z < work_edge; ++z) grid[y][z] = combine(grid[y][z], grid[y - step][z]);
  }
}

void grow(WorkGrid& grid) {
  for (const int step : {1, -1}) smear(grid, step, std::bit_or());
}

}  // namespace

BrickBox ModelSampler::bricks_under(BrickCoord brick) const {
  glm::dvec3 low = centre_in_cells(first_voxel(brick)), high = low;
  for (int axis = 0; axis < 3; ++axis) {
    low += glm::min(glm::dvec3(to_cells_[axis]), 0.0) * (brick_edge - 1.0);
    high += glm::max(glm::dvec3(to_cells_[axis]), 0.0) * (brick_edge - 1.0);
  }
  return bricks_in({cell_at(low - 1e-6), cell_at(high + 1.000001)});
}

BrickMask ModelSampler::centres_in(BrickCoord brick, ModelReader& cells) const {
  if (!shrinks_) {
    BrickMask any, all = BrickMask::full();
    bricks_under(brick).for_each([&](BrickCoord at) {
      any |= cells.brick(at).cells;
      all &= cells.brick(at).cells;
    });
    if (any.none() || all.all()) return any;
  }
  const glm::dvec3 corner = centre_in_cells(first_voxel(brick)), along = to_cells_[0];
  BrickMask taken;
  for (int row = 0; row < brick_edge * brick_edge; ++row) {
    const glm::dvec3 start = corner + glm::dvec3(to_cells_[1] * double(row & 7) + to_cells_[2] * double(row >> 3));
    std::uint64_t bits = 0;
    if (along == glm::dvec3(1, 0, 0)) {
      const VoxelCoord at = cell_at(start);
      const auto row_in = [&](BrickCoord part) { return cells_along_x(cells.brick(part).cells, at.y & 7, at.z & 7); };
      bits = (row_in(brick_of(at)) | row_in(brick_of(at + glm::ivec3(7, 0, 0))) << 8) >> (at.x & 7) & 0xff;
    } else {
      for (int x = 0; x < brick_edge; ++x) bits |= std::uint64_t{cells.holds(cell_at(start + along * double(x)))} << x;
    }
    taken.words[row >> 3] |= bits << 8 * (row & 7);
  }
  return taken;
}

void ModelSampler::note_look(WorkCoord at, Look look, bool overrules) {
  if (!own_work_box.contains(at)) return;
  const auto [slot, cell] = ChunkVoxel::of(at - glm::ivec3(work_margin));
  if (!overrules && (centres_.test(at) || noted_[slot].test(cell))) return;
  noted_[slot].set(cell);
  notes_[slot * brick_voxels + cell] = look;
}

/// Where many cells share a voxel, it shows one from the surface.
void ModelSampler::trace_brick(BrickCoord at, const VoxelModel::StoredBrick& brick, ModelReader& cells) {
  std::array<BrickMask, 6> joined;
  BrickMask buried = brick.cells;
  for (const Face face : all_faces)
    buried &= joined[index_of(face)] = brick.cells.beyond(face, cells.brick(at + normal_of(face)).cells);
  if (buried.all()) return;
  const auto middle_of = [&](glm::ivec3 offset) {
    return glm::dvec3(to_work_ * glm::dvec4(glm::dvec3((first_voxel(at) + offset).vec()) + 0.5, 1));
  };
  brick.cells.for_each([&](int cell) {
    const Look look = model_->look(brick, cell);
    const auto mark = [&](WorkCoord voxel, bool overrules = false) {
      if (!whole_work_box.contains(voxel)) return true;
      skeleton_.set(voxel);
      note_look(voxel, look, overrules);
      return true;
    };
    const glm::dvec3 middle = middle_of(offset_of(cell));
    mark(cell_at(middle), shrinks_ && !buried.test(cell));
    for (const Face face : {Face::pos_x, Face::pos_y, Face::pos_z}) {
      if (joined[index_of(face)].test(cell)) walk(middle, middle_of(offset_of(cell) + normal_of(face)), mark);
    }
  });
}

/// The skeleton joins the middles of the cells that share a face, so its voxels hold together as the cells do.
void ModelSampler::trace_skeleton(const WorkBox& region) {
  ModelReader cells(*model_);
  const ChunkBox near = chunks_in(image_of(region.moved(origin_.vec()), to_cells_).grown(1));
  for (auto chunk = std::ranges::lower_bound(model_->chunks, near.min);
       chunk != model_->chunks.end() && chunk->z < near.max.z; ++chunk) {
    if (!near.contains(*chunk)) continue;
    model_->for_each_brick(chunk - model_->chunks.begin(), [&](BrickCoord at, const VoxelModel::StoredBrick& brick) {
      if (!image_of(voxels_of(at).grown(1), to_work_).intersection(region).empty()) trace_brick(at, brick, cells);
    });
  }
}

/// Drops the skeleton from the skin of thick parts, but for where a thin part meets it or it spans a narrow gap.
void ModelSampler::keep_thin_skeleton() {
  WorkGrid &near_thick = first_spare_ = thick_, &wanted = second_spare_ = skeleton_;
  grow(near_thick);
  wanted.subtract(near_thick, whole_work_box);
  grow(wanted);
  for (int y = 0; y < work_edge; ++y) {
    for (int z = 0; z < work_edge; ++z) wanted[y][z] |= centres_[y][z] & ~thick_[y][z];
  }
  grow(wanted);
  for (const int step : {1, -1}) smear(near_thick, step, std::bit_and());
  wanted.merge(near_thick, whole_work_box, std::bit_or());
  skeleton_.merge(wanted, whole_work_box, std::bit_and());
}

/// A voxel in the corner of a cell may touch the others only at an edge. It gets a path toward the cell's middle.
void ModelSampler::tie_loose_voxels(const WorkBox& region) {
  WorkGrid& ties = first_spare_;
  ties.fill(whole_work_box, 0);
  ModelReader cells(*model_);
  for (int y = region.min.y; y < region.max.y; ++y) {
    for (int z = region.min.z; z < region.max.z; ++z) {
      for_each_work_bit(centres_[y][z] & ~(thick_[y][z] | skeleton_[y][z]), [&](int x) {
        const VoxelCoord cell = cell_at(centre_in_cells(origin_ + glm::ivec3(x, y, z)));
        const Look look = model_->look(cells.brick(brick_of(cell)), cell_of(cell));
        int steps_left = 4;
        walk(glm::dvec3(x, y, z) + 0.5, to_work_ * glm::dvec4(glm::dvec3(cell.vec()) + 0.5, 1), [&](WorkCoord at) {
          if (!whole_work_box.contains(at) || thick_.test(at) || skeleton_.test(at)) return false;
          ties.set(at);
          note_look(at, look, false);
          return --steps_left > 0;
        });
      });
    }
  }
  skeleton_.merge(ties, region, std::bit_or());
}

bool ModelSampler::sample(const PlacedModel& placed, ChunkCoord chunk, const WorkBox& region, WorkGrid& kept) {
  if (!std::ranges::binary_search(placed.chunks, chunk)) return false;
  model_ = placed.model.get();
  origin_ = work_origin(chunk);
  to_cells_ = glm::inverse(to_work_ = placed.to_voxels);
  to_work_[3] -= glm::dvec4(origin_.vec(), 0);
  double scale = HUGE_VAL;
  int entries = 0;
  for (int axis = 0; axis < 3; ++axis) {
    scale = std::min(scale, glm::length(to_work_[axis]));
    for (int row = 0; row < 3; ++row) entries += to_work_[axis][row] != 0 ? 1 : 0;
  }
  shrinks_ = scale < shrunk_scale;
  has_notes_ = entries > 3 || scale < 1;

  centres_.fill(has_notes_ ? whole_work_box : region, 0);
  ModelReader cells(*model_);
  bricks_in(region.moved(origin_.vec()).intersection(placed.bounds())).for_each([&](BrickCoord brick) {
    const BrickMask taken = centres_in(brick, cells);
    const glm::ivec3 first = first_voxel(brick) - origin_;
    for (int row = 0; row < brick_edge * brick_edge && taken.any(); ++row)
      centres_[first.y + (row & 7)][first.z + (row >> 3)] |= WorkRow{cells_along_x(taken, row & 7, row >> 3)}
                                                             << first.x;
  });
  kept.merge(centres_, region, [](WorkRow, WorkRow centres) { return centres; });
  if (!has_notes_) return true;

  notes_.resize(chunk_voxels);
  noted_ = {};
  thick_ = centres_;  // In the end, the voxels in solid blocks of 2³.
  smear(thick_, 1, std::bit_and());
  smear(thick_, -1, std::bit_or());
  thick_.merge(centres_, whole_work_box, std::bit_and());
  skeleton_.fill(whole_work_box, 0);
  if (scale < ample_scale) trace_skeleton(region);
  if (shrinks_) keep_thin_skeleton();
  tie_loose_voxels(region);
  kept.merge(skeleton_, region, std::bit_or());
  return true;
}

void ModelSampler::find_looks(LookBrick& brick) const {
  ModelReader cells(*model_);
  const int slot = slot_of(brick.at);
  const BrickMask noted = has_notes_ ? noted_[slot] & brick.cells : BrickMask();
  brick.only.reset();
  bool is_plain = !shrinks_ && noted.none();
  if (is_plain) {
    bricks_under(brick.at).for_each([&](BrickCoord at) {
      const VoxelModel::StoredBrick& under = cells.brick(at);
      if (under.cells.none()) return;
      is_plain = is_plain && under.width == 0 && brick.only.value_or(model_->look(under, 0)) == model_->look(under, 0);
      brick.only = model_->look(under, 0);
    });
    if (is_plain) return;
    brick.only.reset();
  }
  noted.for_each([&](int cell) { brick.looks[cell] = notes_[slot * brick_voxels + cell]; });
  const glm::dvec3 corner = centre_in_cells(first_voxel(brick.at));
  const BrickMask centred = brick.cells - noted;
  for (int row = 0; row < brick_edge * brick_edge; ++row) {
    const glm::dvec3 start = corner + glm::dvec3(to_cells_[1] * double(row & 7) + to_cells_[2] * double(row >> 3));
    for_each_bit(cells_along_x(centred, row & 7, row >> 3), [&](int x) {
      const VoxelCoord at = cell_at(start + glm::dvec3(to_cells_[0]) * double(x));
      brick.looks[row * brick_edge + x] = model_->look(cells.brick(brick_of(at)), cell_of(at));
    });
  }
}

}  // namespace brickyard
