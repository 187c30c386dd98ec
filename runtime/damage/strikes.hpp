#pragma once

#include <functional>
#include <list>
#include <vector>

#include "runtime/damage/crack_stamps.hpp"
#include "runtime/damage/demolition.hpp"
#include "runtime/damage/strengths.hpp"
#include "runtime/world/state.hpp"

namespace brickyard {

/// Applies one shot or blast to the world and to the debris in its way. Each piece meets it in its own space, under
/// the same rules as the world.
class Strikes {
 public:
  Strikes(WorldState& state, const Strengths& strengths) : state_(state), strengths_(strengths) {}

  void shoot(Demolition& world, const Shot& shot, const CrackStamps& stamps);
  /// The world's occluders shield the pieces. Those of a piece shield only itself.
  void explode(Demolition& world, const Blast& blast);
  /// Puts the parts that are left of each piece in its place in the state.
  [[nodiscard]] std::vector<Strike> commit();

 private:
  struct Target {
    Target(const std::shared_ptr<const Debris>& debris, const Catalog& catalog) : draft(*debris, catalog) {
      strike.before = debris;
    }

    Draft draft;
    Demolition demolition{draft};
    Strike strike;
    glm::dmat3 axes{1};
    Point origin;  // Of the shot or blast.
    bool reached = false;
  };

  /// Those that are listed, and the unseen ones that are `in_the_way`. That is given poses in voxels.
  void list_targets(std::span<const PiecePose> poses, std::optional<DebrisId> first_unseen, Point origin,
                    const std::function<bool(const PosedPiece&)>& in_the_way);
  void add_target(const PosedPiece& piece, Point origin);
  void break_up(Target& target);

  WorldState& state_;
  const Strengths& strengths_;
  std::list<Target> targets_;
};

}  // namespace brickyard
