#pragma once

#include <filesystem>
#include <memory>

#include "editor/play/play_scene.hpp"
#include "editor/play/recording.hpp"
#include "editor/play/start.hpp"
#include "runtime/character/character.hpp"
#include "runtime/physics/simulation.hpp"

namespace brickyard::editor {

/// Seconds of the calling thread.
struct PlayTimes {
  double player = 0;  ///< The character and the weapons.
  double world = 0, debris = 0, physics = 0;
};

/// A player in a package, on the runtime that ships. It goes in whole ticks and waits for each command, as
/// `brickyard play` does, so what it records replays exactly.
class Playthrough {
 public:
  static constexpr double tick_seconds = 1.0 / Simulation::ticks_per_second;

  /// Loads what is near the start. The rest streams in.
  Playthrough(std::shared_ptr<const Package> package, const PlayStart& start);

  WeaponKind weapon = WeaponKind::rifle;

  /// Degrees to the right, and up.
  void turn(glm::dvec2 degrees);
  void tick(const Controls& controls);
  /// Makes the level whole again. The player stays.
  void reset();
  void return_to_start();

  /// Of the room that the player takes up.
  void expect_empty();
  /// Of the solid voxels around the one that is aimed at. False if there is none.
  bool expect_solid();
  void forget_last_expectation() { recording_.forget_last_expectation(); }
  [[nodiscard]] Result<> save_scenario(const std::filesystem::path& path) const;

  [[nodiscard]] const std::shared_ptr<const Package>& package() const { return package_; }
  [[nodiscard]] const World& world() const { return *world_; }
  [[nodiscard]] const Simulation& simulation() const { return *simulation_; }
  [[nodiscard]] const Character& character() const { return character_; }
  [[nodiscard]] const Recording& recording() const { return recording_; }
  [[nodiscard]] Sight aim() const;
  /// False while a charge is in hand and no surface in reach.
  [[nodiscard]] bool can_fire() const;
  /// The mean of recent ticks.
  [[nodiscard]] const PlayTimes& times() const { return times_; }
  /// What could not be read or done since the last call.
  [[nodiscard]] std::vector<Error> take_errors() { return std::exchange(errors_, {}); }

  /// Whether a scene would differ from the last one.
  [[nodiscard]] bool has_news() const;
  [[nodiscard]] PlayScene take_scene();

 private:
  [[nodiscard]] Obstacles obstacles() const;
  [[nodiscard]] double voxel_size() const { return package_->catalog().voxel_size; }
  [[nodiscard]] double floor_height() const { return *obstacles().floor * voxel_size(); }
  void load_around(glm::dvec3 place);
  void follow_with_viewer();
  void carry_out(const Step& step);
  void finish(const Step* cause = nullptr);
  void take_in(const SimulationEvents& events, const Step* cause = nullptr);

  std::shared_ptr<const Package> package_;
  PlayStart start_;
  ThreadPool pool_;
  std::optional<World> world_;
  std::optional<Simulation> simulation_;
  Character character_;
  Viewpoint view_;  // Only its angles count.
  Arsenal arsenal_;
  Recording recording_;
  double view_radius_ = 0;     // Voxels.
  bool debris_stirs_ = false;  // Streaming also keeps a simulation from being still, so this is asked after it.
  PlayScene scene_;            // What gathers between two scenes, and the camera of the last.
  double shown_time_ = 0, stirs_until_ = 0;  // Of the last scene, and up to which more than the camera changes.
  PlayTimes times_, spent_;
  std::vector<Error> errors_;
};

}  // namespace brickyard::editor
