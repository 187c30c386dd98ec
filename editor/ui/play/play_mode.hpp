#pragma once

#include <filesystem>

#include "editor/play/play_package.hpp"
#include "editor/play/start.hpp"

namespace brickyard::editor {

class MainWindow;

/// The ways into play. Each covers the window with a `PlayView` until the player leaves.
class PlayMode {
 public:
  explicit PlayMode(MainWindow& window) : window_(window) {}

  /// From the level's spawn marker if it has one and that is wanted, and else from the camera.
  void play_level(bool from_marker);
  /// With an empty path, it asks for one.
  void play_package(std::filesystem::path path = {});

 private:
  void enter(std::shared_ptr<const Package> package, const PlayStart& start, const std::filesystem::path& source);

  MainWindow& window_;
  PlayPackage level_package_;
};

[[nodiscard]] bool is_package_file(const std::filesystem::path& path);

}  // namespace brickyard::editor
