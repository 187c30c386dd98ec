#pragma once

#include <vector>

#include "editor/play/controls.hpp"
#include "editor/tools/viewpoint.hpp"
#include "formats/scenario/scenario.hpp"
#include "runtime/character/sweep.hpp"
#include "runtime/damage/noise.hpp"

namespace brickyard::editor {

/// A grenade or a charge whose fuse is burning.
struct Explosive {
  WeaponKind kind = WeaponKind::grenade;
  Pose pose;  ///< Of its middle. A charge lies along its own y.
  glm::dvec3 velocity{0};
  double fuse = 0;
};

/// Turns a trigger and the passing of time into shots and blasts.
class Arsenal {
 public:
  /// How far off a charge can be put on a surface, in metres.
  static constexpr double reach = 5;

  explicit Arsenal(const Weapons& weapons) : weapons_(weapons) {}

  [[nodiscard]] const std::vector<Explosive>& explosives() const { return explosives_; }
  /// Where a charge would go. On a wall it stands upright, and near a floor it slips down to make a doorway.
  [[nodiscard]] std::optional<Pose> place_for_charge(const Obstacles& obstacles, const Sight& aim) const;

  /// Lets time pass with the trigger held or not, and returns the shots and blasts that are due.
  [[nodiscard]] std::vector<Step> advance(const Obstacles& obstacles, const Sight& aim, WeaponKind kind, bool trigger,
                                          double seconds);

 private:
  /// Returns the seconds until a weapon can be used again.
  double use(const Obstacles& obstacles, const Sight& aim, WeaponKind kind, std::vector<Step>& steps);
  [[nodiscard]] ShootStep bullet(const Sight& aim, double power, double spread);
  void explode(const Explosive& explosive, std::vector<Step>& steps) const;

  Weapons weapons_;
  std::vector<Explosive> explosives_;
  Noise noise_{1};
  double cooldown_ = 0;
  bool spent_ = false;  // The trigger has fired since it was pulled.
};

}  // namespace brickyard::editor
