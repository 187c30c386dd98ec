#pragma once

namespace brickyard {

// Lengths are metres, times seconds, and angles the whole cone's in degrees. A material's strength is the power that
// removes 5 cm of it.

/// It fires while the trigger is held.
struct Rifle {
  double power = 450;
  double rate = 10;  ///< Shots a second.
  double spread = 1;
  friend bool operator==(const Rifle&, const Rifle&) = default;
};

struct Shotgun {
  static constexpr int pellets_limit = 64;

  double power = 160;  ///< Of each pellet.
  double rate = 1.5;
  double spread = 9;
  int pellets = 12;
  friend bool operator==(const Shotgun&, const Shotgun&) = default;
};

struct Grenade {
  double power = 700;
  double radius = 1.6;
  double fuse = 2;
  double speed = 9;  ///< At which it is thrown.
  friend bool operator==(const Grenade&, const Grenade&) = default;
};

/// A strip that sticks to a surface, and goes off as a row of blasts.
struct BreachingCharge {
  double power = 3000;
  double radius = 0.7;
  double fuse = 1.5;
  double length = 1.2;
  friend bool operator==(const BreachingCharge&, const BreachingCharge&) = default;
};

/// What the editor's play mode arms the player with. The runtime carries it, and gives it no meaning.
struct Weapons {
  Rifle rifle;
  Shotgun shotgun;
  Grenade grenade;
  BreachingCharge charge;
  friend bool operator==(const Weapons&, const Weapons&) = default;
};

}  // namespace brickyard
