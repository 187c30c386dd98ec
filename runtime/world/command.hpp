#pragma once

#include <cstdint>
#include <optional>
#include <variant>
#include <vector>

#include "formats/io/result.hpp"
#include "formats/package/catalog.hpp"
#include "formats/voxel/coordinates.hpp"
#include "runtime/debris/debris_id.hpp"
#include "runtime/debris/pose.hpp"

namespace brickyard {

/// A place in 256ths of a voxel. All voxel coordinates fit.
using Point = Coord<-8>;
using PointBox = Box<Point>;
inline constexpr int points_per_voxel = 256;

/// In 1024ths of the unit of Material::strength.
using Power = std::uint64_t;
inline constexpr Power power_unit = 1024, power_limit = 1'000'000'000 * power_unit;

/// Where the host has a piece of debris. By default, that is where it broke off.
struct PiecePose {
  static constexpr int turn_limit = 1 << 29;
  /// The most that one command lists.
  static constexpr int list_limit = 4096;

  DebrisId debris{};
  VoxelCoord pivot;             ///< Any corner of a voxel in the piece's own space, best one near its middle.
  Point at;                     ///< Where that corner is in the world.
  glm::ivec4 turn{0, 0, 0, 1};  ///< A quaternion x, y, z, w of any length but zero.

  /// With voxels in place of metres.
  [[nodiscard]] Pose in_voxels() const;
};

/// A bullet. Each voxel on its path absorbs what is left of its strength, and the surfaces that it crosses crack.
struct Shot {
  static constexpr int direction_limit = 1 << 20, range_limit = 1 << 16;

  Point from;
  glm::ivec3 direction{0};  ///< Of any length but zero.
  Power power = 0;
  std::int32_t range = range_limit;  ///< Voxels.
  std::uint32_t seed = 0;            ///< Picks and turns the cracks.
  std::vector<PiecePose> pieces;     ///< The debris that it may hit, in order of id. Those that are gone are ignored.
  /// The world's `debris_made` when those were listed. The pieces from this id on, which earlier commands had yet to
  /// make, are hit where the sender saw their voxels: in the world, or in the listed piece that they split off.
  std::optional<DebrisId> first_unseen;
};

/// An explosion, whose power falls linearly to nothing at its radius. Voxels that block blasts cast shadows.
struct Blast {
  static constexpr int radius_limit = 1024 * points_per_voxel, resolution_limit = 256, occluders_limit = 1024;

  Point at;
  std::int32_t radius = 0;  ///< In 256ths of a voxel.
  Power power = 0;
  std::uint32_t seed = 0;           ///< Shapes the ragged edge.
  std::int32_t resolution = 32;     ///< The edge of its depth cubemap: an even number.
  std::vector<PointBox> occluders;  ///< The host's own things that cast shadows.
  std::vector<PiecePose> pieces;    ///< These two are as for a shot.
  std::optional<DebrisId> first_unseen;
};

/// Removes the voxels of a box, whatever their material.
struct Carve {
  /// Of the part of the box that is within the world's bounds.
  static constexpr std::int64_t chunks_limit = 1 << 20;

  VoxelBox box;
};

/// Fills the air in a box. What reaches no anchor stays until a removal touches it, but sand falls at once.
struct Place {
  static constexpr std::int64_t voxels_limit = 1 << 27;

  VoxelBox box;
  Look look;
  bool anchor = false;  ///< Makes anchors even of a material that has none.
};

/// Forgets a piece of debris.
struct Discard {
  DebrisId debris{};
};

/// Makes a piece of debris part of the world again, where that is air. What then touches nothing comes loose anew.
struct Settle {
  static constexpr int drop_limit = 256;

  PiecePose pose;
  std::int32_t drop = 0;  ///< How many voxels it may sink to meet the world.
};

/// A change to the world, in integers. Its effect depends on the package and the commands before it alone.
using Command = std::variant<Shot, Blast, Carve, Place, Discard, Settle>;

/// A command's place in the history of its world, from 0. Saves keep the count.
enum class CommandId : std::uint64_t {};

/// Refuses a command that is malformed or past a limit.
[[nodiscard]] Result<> validate(const Command& command, const Catalog& catalog);

}  // namespace brickyard
