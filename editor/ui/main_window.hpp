#pragma once

#include <QMainWindow>

#include "editor/ui/level_files.hpp"
#include "editor/ui/play/play_mode.hpp"
#include "editor/ui/viewport.hpp"

namespace brickyard::editor {

class MainWindow final : public QMainWindow {
 public:
  MainWindow();
  ~MainWindow() override;

  [[nodiscard]] Session& session() { return session_; }
  [[nodiscard]] Viewport& viewport() { return *viewport_; }
  [[nodiscard]] LevelFiles& files() { return files_; }
  [[nodiscard]] PlayMode& play() { return play_; }
  /// Shows a line in the status bar for a few seconds.
  void say(const QString& text, bool is_refusal = false);
  /// Puts a file into the level at a place in the picture, or else on the floor. With an empty path, it asks for one.
  void import_file(std::filesystem::path file, std::optional<glm::dvec2> place = {});
  void reset_layout();

 private:
  void add_docks();
  void add_status_bar();
  void closeEvent(QCloseEvent* event) override;

  Session session_;
  Viewport* viewport_;
  LevelFiles files_;
  PlayMode play_{*this};
  QTimer saying_;
  std::function<void(const QString&, bool)> show_line_;
  QByteArray first_layout_;
};

}  // namespace brickyard::editor
