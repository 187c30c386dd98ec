#pragma once

#include <QElapsedTimer>
#include <QTimer>
#include <QWidget>
#include <functional>
#include <set>

#include "editor/ui/picture_thread.hpp"
#include "editor/ui/session.hpp"

namespace brickyard::editor {

/// Shows the level, gives the main button to the tool in hand, and moves the camera with the others.
class Viewport final : public QWidget {
 public:
  explicit Viewport(Session& session);

  preview::View view = preview::View::lit;
  preview::Path path = preview::Path::rays;
  LightChoice light;
  bool shows_grid = true, shows_figure = true;

  std::function<void(const std::filesystem::path&, glm::dvec2 place)> on_drop;
  std::function<void(QPoint global)> on_menu;

  /// Where the mouse is, while it is over the picture.
  [[nodiscard]] std::optional<glm::dvec2> mouse_place() const {
    return inside_ ? std::optional(pointer_.at) : std::nullopt;
  }
  /// The mouse's place, or else the picture's centre.
  [[nodiscard]] glm::dvec2 working_place() const;
  /// The last picture, or null.
  [[nodiscard]] const ShotPicture* picture() const { return picture_.get(); }
  [[nodiscard]] PictureThread& pictures() { return pictures_; }
  /// Stands the figure on what is at the working place.
  void place_figure();
  /// Develops the picture again, though nothing has changed.
  void redraw();

 private:
  enum class Steering : std::uint8_t { none, orbit, pan, look };

  bool event(QEvent* event) override;
  void paintEvent(QPaintEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseDoubleClickEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;
  void wheelEvent(QWheelEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;
  void keyReleaseEvent(QKeyEvent* event) override;
  void enterEvent(QEnterEvent* event) override;
  void leaveEvent(QEvent* event) override;
  void dragEnterEvent(QDragEnterEvent* event) override;
  void dropEvent(QDropEvent* event) override;

  void refresh(const Changes& changes);
  void follow(QPointF position, Qt::KeyboardModifiers keys);
  void steer(glm::dvec2 drag);
  void fly();
  void nudge(glm::dvec3 toward, bool finely);

  Session& session_;
  Pointer pointer_;
  bool inside_ = false;
  Steering steering_ = Steering::none;
  double steered_ = 0;  // Pixels since the button went down.
  double wheeled_ = 0;  // The part of a notch that has not moved the section yet.
  glm::dvec3 pivot_{0};
  std::optional<glm::dvec3> figure_;
  std::set<int> flight_keys_;
  QTimer flight_;
  QTimer patience_;  // Until it runs out, a picture that is out of date is not marked so.
  QElapsedTimer flight_clock_;
  Shot requested_;
  std::shared_ptr<const ShotPicture> picture_;
  PictureThread pictures_;
};

}  // namespace brickyard::editor
