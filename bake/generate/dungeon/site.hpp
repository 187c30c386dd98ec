#pragma once

#include <string_view>
#include <vector>

#include "bake/generate/dungeon/plan.hpp"
#include "formats/level/object.hpp"

namespace brickyard::dungeon {

/// The materials that a dungeon brings, beside its rock.
inline constexpr std::string_view masonry = "dungeon masonry", weak_masonry = "secret wall", ironwork = "dungeon iron",
                                  woodwork = "dungeon wood", flame = "dungeon flame", gold = "dungeon gold";

/// A corner of voxels on a floor, and a way to look from it. Lengths are voxels.
struct Bearing {
  VoxelCoord origin;
  glm::ivec2 heading{1, 0};

  [[nodiscard]] int axis() const { return heading.x != 0 ? 0 : 2; }
  /// `along` the heading, up, and to one side.
  [[nodiscard]] VoxelCoord at(int along, int up, int aside = 0) const {
    return origin + glm::ivec3(heading.x * along - heading.y * aside, up, heading.y * along + heading.x * aside);
  }
  /// How far a point lies along the heading.
  [[nodiscard]] int along(VoxelCoord point) const {
    return (point.x - origin.x) * heading.x + (point.z - origin.z) * heading.y;
  }
  /// Between two corners, each given as for `at`.
  [[nodiscard]] VoxelBox between(glm::ivec3 one, glm::ivec3 other) const;
  [[nodiscard]] VoxelBox box(int from, int to, int half_width, int bottom, int top) const {
    return between({from, bottom, -half_width}, {to, top, half_width});
  }
};

/// What is done where a shape reaches. An empty material is the rock.
struct Work {
  Mode mode = Mode::add;
  std::string_view material;
};
inline constexpr Work digging{Mode::carve}, rock{};

/// Where a plan becomes objects. They lie on whole voxels, so what is meant to touch does so at any voxel size.
class Site {
 public:
  Site(const Plan& built, double voxel_size) : plan(built), voxel_size_(voxel_size) {}

  const Plan& plan;
  std::vector<LevelObject> objects;

  /// The nearest count of voxels.
  [[nodiscard]] int voxels(int centimetres) const;
  /// The most voxels that are no longer, but at least one.
  [[nodiscard]] int within(int centimetres) const;
  [[nodiscard]] glm::dvec3 metres(glm::ivec3 count) const { return glm::dvec3(count) * voxel_size_; }
  [[nodiscard]] VoxelCoord point(glm::ivec2 at, int floor) const;
  /// `bottom` and `top` are centimetres above the floor.
  [[nodiscard]] VoxelBox over(const Rectangle& area, int floor, int bottom, int top) const;
  [[nodiscard]] VoxelBox air_of(const Room& room) const {
    return over(room.form.space, room.floor, 0, room.form.height);
  }

  /// At the middle of the mouth's cell.
  [[nodiscard]] Bearing middle_of(const Mouth& mouth) const;
  /// Where the mouth meets its room's wall.
  [[nodiscard]] Bearing wall_of(const Mouth& mouth) const;
  /// Where it leaves its cell.
  [[nodiscard]] Bearing edge_of(const Mouth& mouth) const;
  /// How far before `wall_of` the wall is beside a doorway, at most. That of a round room curves inward.
  [[nodiscard]] int curve_of(const Mouth& mouth) const {
    return plan.rooms[mouth.room].form.is_round() ? voxels(25) : 0;
  }
  /// The height of the step of a dais.
  [[nodiscard]] int dais_step() const { return within(25); }

  LevelObject& put(std::string name, ObjectDetails details, VoxelCoord at, Work work = {});
  /// These leave out what has no volume.
  void box(std::string_view name, const VoxelBox& cells, Work work);
  void cylinder(std::string_view name, VoxelCoord base, int axis, int radius, int length, Work work);
  /// With upright edges that are rounded by `radius`, or by as much as fits.
  void rounded_box(std::string_view name, const VoxelBox& cells, int radius, Work work);
  /// From `from` to `to` along a bearing: a half circle on sides that reach from `bottom` to `sides`.
  void arch(std::string_view name, const Bearing& way, int from, int to, int radius, int bottom, int sides, Work work);

 private:
  double voxel_size_;
};

}  // namespace brickyard::dungeon
