#pragma once

#include <QTimer>
#include <QWidget>
#include <set>

#include "bake/compose/stopwatch.hpp"
#include "editor/ui/play/hud.hpp"
#include "editor/ui/play/play_pictures.hpp"

namespace brickyard::editor {

class MainWindow;

/// Covers the window, takes all its keys and the mouse, and runs a playthrough. It deletes itself when it is left.
class PlayView final : public QWidget {
 public:
  /// `scenario` is where a recording is first offered to be saved.
  PlayView(MainWindow& window, std::shared_ptr<const Package> package, const PlayStart& start,
           std::filesystem::path scenario);

  /// Null unless the window is in play.
  [[nodiscard]] static PlayView* of(const QWidget& window);
  [[nodiscard]] const Playthrough& run() const { return run_; }
  [[nodiscard]] const PlayPictures& pictures() const { return pictures_; }
  /// Offers to save tests that would be lost. False if the player would rather stay.
  bool leave();

 private:
  bool event(QEvent* event) override;
  bool eventFilter(QObject* watched, QEvent* event) override;
  bool focusNextPrevChild(bool /*next*/) override { return false; }
  void paintEvent(QPaintEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;
  void keyReleaseEvent(QKeyEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void wheelEvent(QWheelEvent* event) override;

  void advance();
  [[nodiscard]] Controls take_controls();
  void hold_mouse(bool holds);
  void centre_mouse();
  void mark(int key);
  bool save_scenario();
  void say(const QString& text);

  MainWindow& window_;
  Playthrough run_;
  PlayPictures pictures_;
  HudState hud_;
  std::filesystem::path scenario_;
  bool has_unsaved_tests_ = false;
  // Keys, and the main button. One that is tapped between two ticks still counts for the second.
  std::set<int> held_, tapped_;
  std::optional<QPointF> mouse_;
  bool centring_ = false;
  int wheel_ = 0;
  QTimer frames_, saying_;
  Stopwatch clock_;
  double ticks_due_ = 0;
};

}  // namespace brickyard::editor
