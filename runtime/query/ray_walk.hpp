#pragma once

#include "runtime/query/crossings.hpp"

namespace brickyard {

/// A ray's place among cells that are 2^Shift voxels wide. A step has no branch, since the processor cannot guess
/// which axis is next.
template <int Shift>
struct CellWalk {
  RayTimes next;    ///< When it reaches the cell's far side on each axis.
  RayTime entered;  ///< When it came into the cell.

  [[nodiscard]] RayTime leaving() const { return std::min(std::min(next.x, next.y), next.z); }

  /// `time` is that of `leaving`.
  void step(const Crossings& ray, RayTime time) {
    for (int axis = 0; axis < 3; ++axis) next[axis] += ray.period[axis] << Shift & -RayTime{next[axis] == time};
    entered = time;
  }

  /// The same place among the 8³ parts of the cell, and the index of the part that it is in.
  [[nodiscard]] CellWalk<Shift - 3> refined(const Crossings& ray, int& index) const {
    CellWalk<Shift - 3> fine{next, entered};
    index = 0;
    for (int axis = 0; axis < 3; ++axis) {
      int ahead = 0;
      for (int bit = 2; bit >= 0; --bit) {
        const RayTime earlier = fine.next[axis] - (ray.period[axis] << (Shift - 3 + bit));
        ahead = ahead * 2 + (earlier > entered);
        fine.next[axis] = earlier > entered ? earlier : fine.next[axis];
      }
      index |= (ahead ^ (ray.forward(axis) & 7)) << 3 * axis;
    }
    return fine;
  }

  /// Steps on until the cell at `index` is in `mask`, which may be at once. False if `end` comes first.
  bool seek(const Crossings& ray, const BrickMask& mask, RayTime end, int& index) {
    while (!mask.test(index)) {
      if (!advance(ray, end, index)) return false;
    }
    return true;
  }

  /// One step, unless `end` comes first.
  bool advance(const Crossings& ray, RayTime end, int& index) {
    const RayTime time = leaving();
    if (time >= end) return false;
    index += ray.stride[axis_crossed(time)];
    step(ray, time);
    return true;
  }
};

/// The chunks along a ray that are not air, in order.
class ChunkWalk {
 public:
  ChunkWalk(const Grid& grid, const Crossings& ray) : end_(std::min(ray.end, ray.leaving(grid.bounds()))) {
    if (grid.bounds().contains(ray.start)) {
      place(ray, ray.start, ray_start);
    } else {
      jump(ray, grid.bounds().empty() ? end_ : ray.entering(grid.bounds()));
    }
  }

  /// Moves to the first chunk from here on that is not air. The answer is air when there is none.
  ChunkView seek(const Grid& grid, const Crossings& ray) {
    while (cells_.entered < end_) {
      if (const glm::ivec3 moved = at_.vec() ^ looked_up_.vec(); (moved.x | moved.y | moved.z) >> 4 != 0) {
        looked_up_ = at_;
        region_ = grid.region(region_of(at_));
      }
      if (const ChunkView view = region_.find(at_); view.presence != Presence::air) return view;
      region_.region ? advance(ray) : jump(ray, ray.leaving(voxels_of(region_of(at_))));
    }
    return {};
  }

  void advance(const Crossings& ray) {
    const RayTime time = cells_.leaving();
    for (int axis = 0; axis < 3; ++axis) at_[axis] += ray.sign[axis] & -int{cells_.next[axis] == time};
    cells_.step(ray, time);
  }

  [[nodiscard]] ChunkCoord at() const { return at_; }
  [[nodiscard]] const CellWalk<6>& cells() const { return cells_; }
  /// When the ray leaves this chunk, the grid or its range.
  [[nodiscard]] RayTime leaving() const { return std::min(cells_.leaving(), end_); }

 private:
  void jump(const Crossings& ray, RayTime time) {
    cells_.entered = time;
    if (time < end_) place(ray, ray.voxel_at(time), time);
  }

  void place(const Crossings& ray, VoxelCoord voxel, RayTime time) {
    at_ = chunk_of(voxel);
    cells_.entered = time;
    for (int axis = 0; axis < 3; ++axis) {
      const int last = (voxel[axis] & ~63) | (ray.forward(axis) & 63);
      cells_.next[axis] = ray.first[axis] + ray.period[axis] * ((last - ray.start[axis]) * ray.sign[axis]);
    }
  }

  CellWalk<6> cells_{};
  RayTime end_ = 0;
  ChunkCoord at_;
  ChunkCoord looked_up_{coordinate_limit};  // A chunk of `region_`; at first, one that no ray reaches.
  Grid::RegionView region_;
};

/// The answer for a ray that stops in `voxel`, having crossed `axis` into it. That is `no_axis` if it starts there.
[[nodiscard]] RayHit stop_at(const Ray& ray, VoxelCoord voxel, int axis, const Chunk* chunk);

}  // namespace brickyard
