#pragma once

#include <map>
#include <optional>

#include "runtime/debris/posed_piece.hpp"
#include "runtime/physics/polytope.hpp"
#include "runtime/world/world.hpp"

namespace brickyard::physics {

/// The collider of a piece. It outlasts a few bullet holes.
struct PieceShape {
  std::vector<Polytope> parts;
  std::uint64_t version = 0;
  std::uint64_t voxels = 0;         ///< That the piece had when this was made.
  std::optional<glm::dvec3> heart;  ///< The middle of a voxel near the centre of mass, in the piece's own metres.
};

/// All that a simulation knows of one piece.
struct Mover {
  std::shared_ptr<const Debris> debris;
  Motion motion;
  Pose previous = motion.pose;  ///< A tick ago.
  bool active = false;          ///< It is awake, and need not wait.
  bool leaving = false;         ///< A command to settle or discard it is on its way.
  int settlings = 0;            ///< How often its voxels have settled and come loose again at once.
  int slept = 0;                ///< Ticks since it fell asleep.
  /// Seconds of motion since a command disturbed it, or the piece that woke it. With age it rests more readily, and
  /// wakes others less, so that a trembling heap comes to rest.
  double age = 0;
  Pose calm_pose = motion.pose;
  int calm_ticks = 0;  ///< For how long it has stayed near `calm_pose`.
  std::optional<PieceShape> shape;
  std::optional<PinId> pin;
  ChunkBox pinned;

  [[nodiscard]] bool awake() const { return motion.rest == Rest::awake; }
  [[nodiscard]] PosedPiece posed() const { return {debris, motion.pose}; }
  [[nodiscard]] glm::dvec3 centre() const { return motion.pose.to_world(debris->body.centre); }
  [[nodiscard]] Extents extents(double voxel_size) const { return motion.pose.around(debris->bounds, voxel_size); }
  /// From its centre of mass to its farthest corner.
  [[nodiscard]] double radius(double voxel_size) const;
  /// Of its fastest point, at most.
  [[nodiscard]] double speed(double voxel_size) const;
  [[nodiscard]] glm::dvec3 velocity_at(glm::dvec3 point) const {
    return motion.velocity + glm::cross(motion.spin, point - centre());
  }
  /// Whether it is fast enough to wake what it touches.
  [[nodiscard]] bool rouses(double voxel_size) const;
  /// Between `previous` and its pose, turning about its centre of mass.
  [[nodiscard]] Pose between(double share) const;

  void push(const Shot& shot, const Strike& strike, double voxel_size);
  void push(const Blast& blast, double voxel_size);
  void limit_speed(double voxel_size);
  void make_shape(const Catalog& catalog, std::uint64_t version);
  /// Counts a tick in which it was free to move, and tells whether it has come to rest.
  bool comes_to_rest(double voxel_size);
  void set_rest(Rest rest);
};

using Movers = std::map<DebrisId, Mover>;

}  // namespace brickyard::physics
