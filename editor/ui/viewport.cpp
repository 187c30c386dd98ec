#include "editor/ui/viewport.hpp"

#include <QApplication>
#include <QMimeData>
#include <QtEvents>

#include "editor/document/arrange.hpp"
#include "editor/tools/scenery.hpp"
#include "editor/ui/overlay_painter.hpp"
#include "editor/ui/theme.hpp"

namespace brickyard::editor {
namespace {

/// To the right, up and forward.
glm::dvec3 flight_direction(int key) {
  const auto pair = [&](int more, int less) { return key == more ? 1 : key == less ? -1 : 0; };
  return {pair(Qt::Key_D, Qt::Key_A), pair(Qt::Key_E, Qt::Key_Q), pair(Qt::Key_W, Qt::Key_S)};
}

glm::dvec3 nudge_direction(int key) {
  const auto pair = [&](int more, int less) { return key == more ? 1 : key == less ? -1 : 0; };
  return {pair(Qt::Key_Right, Qt::Key_Left), pair(Qt::Key_PageUp, Qt::Key_PageDown), pair(Qt::Key_Up, Qt::Key_Down)};
}

/// At the front left corner.
glm::dvec3 beside_level(const Workspace& workspace) {
  const Bounds bounds = workspace.baked->bounds();
  return bounds.empty() ? glm::dvec3(0, workspace.ground(), 0)
                        : glm::dvec3(bounds.low.x - 0.6, workspace.ground(), bounds.high.z);
}

}  // namespace

Viewport::Viewport(Session& session)
    : session_(session), pictures_([this](std::shared_ptr<const ShotPicture> picture) {
        const auto show = [this, picture = std::move(picture)] {
          picture_ = picture;
          patience_.start();
          update();
        };
        QMetaObject::invokeMethod(this, show, Qt::QueuedConnection);
      }) {
  setMouseTracking(true);
  setAcceptDrops(true);
  setFocusPolicy(Qt::StrongFocus);
  setContextMenuPolicy(Qt::PreventContextMenu);
  setAttribute(Qt::WA_OpaquePaintEvent);
  setMinimumSize(320, 240);
  patience_.setInterval(400);
  patience_.setSingleShot(true);
  connect(&patience_, &QTimer::timeout, this, [this] { update(); });
  flight_.setInterval(16);
  connect(&flight_, &QTimer::timeout, this, [this] { fly(); });
  session.watch([this](const Changes& changes) { refresh(changes); });
}

glm::dvec2 Viewport::working_place() const { return mouse_place().value_or(glm::dvec2(width(), height()) / 2.0); }

void Viewport::place_figure() { figure_ = session_.workspace.pivot_at(working_place()); }

void Viewport::refresh(const Changes& changes) {
  const Workspace& workspace = session_.workspace;
  if (changes.document) figure_.reset();
  if (changes.tool) setCursor(info_of(session_.tool_kind()).family == "Select" ? Qt::ArrowCursor : Qt::CrossCursor);
  const bool hovers = inside_ && steering_ == Steering::none && !session_.tool().in_gesture();
  const bool view_moved = workspace.viewpoint != requested_.viewpoint || workspace.section != requested_.section;
  if (hovers && (changes.tool || changes.baked || changes.options || view_moved)) session_.tool().move(pointer_);
  const bool shows_anchors = view == preview::View::lit && info_of(session_.tool_kind()).family == "Anchor";
  Shot shot{workspace.baked,
            workspace.viewpoint,
            devicePixelRatioF(),
            workspace.section,
            shows_anchors ? preview::View::anchors : view,
            path,
            light,
            steering_ != Steering::none || session_.tool().in_gesture()};
  // A shot of a gesture stays coarse, so it is taken again when the gesture ends.
  const bool is_new = !shot.looks_like(requested_) || (requested_.in_gesture && !shot.in_gesture);
  if (is_new && picture_ && picture_->shot.looks_like(requested_)) patience_.start();
  if (is_new && isVisible()) pictures_.request(requested_ = std::move(shot));
  update();
}

void Viewport::redraw() {
  requested_ = {};
  session_.sync();
}

void Viewport::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  if (!picture_ || !picture_->frame) {
    painter.fillRect(rect(), palette().base());
    if (!picture_) return painter.drawText(rect(), Qt::AlignCenter, "Starting the renderer…");
    const QString text = "The level cannot be drawn.\n\n" + to_qt(picture_->frame.error().message) +
                         "\n\nIt can still be edited in the panels, saved and baked.";
    return painter.drawText(rect().adjusted(60, 0, -60, 0), Qt::AlignCenter | Qt::TextWordWrap, text);
  }
  const Image& image = picture_->frame->picture;
  const Viewpoint& seen = picture_->shot.viewpoint;
  if (seen.size != session_.workspace.viewpoint.size) painter.fillRect(rect(), palette().base());
  painter.setRenderHint(QPainter::SmoothPixmapTransform);
  painter.drawImage(QRect(0, 0, seen.size.x, seen.size.y),
                    QImage(image.pixels.data(), image.width, image.height, QImage::Format_RGBX8888));

  Overlay overlay;
  if (shows_grid) draw_grid(session_.workspace, overlay);
  if (shows_figure) draw_figure(seen, figure_.value_or(beside_level(session_.workspace)), overlay);
  draw_objects(session_.workspace, info_of(session_.tool_kind()).family == "Select", overlay);
  session_.tool().draw(overlay);
  OverlayPainter marks(painter, seen, *picture_->frame);
  marks.draw(overlay, {pointer_.at.x, pointer_.at.y});
  marks.draw_compass();
  const bool is_late = !patience_.isActive() && !picture_->shot.looks_like(requested_);
  if (is_late || picture_->shot.baked->chunks_waiting != 0) marks.draw_readout("Updating…", {-4, -6});
}

bool Viewport::event(QEvent* event) {
  // While the camera is held, letters fly it in place of choosing tools; and so does one that is still down after.
  if (event->type() == QEvent::ShortcutOverride) {
    const auto* key = static_cast<QKeyEvent*>(event);
    const bool lingers = key->isAutoRepeat() && flight_direction(key->key()) != glm::dvec3(0);
    if (steering_ != Steering::none || lingers) {
      event->accept();
      return true;
    }
  }
  if (event->type() == QEvent::FocusOut) flight_keys_.clear();
  if (event->type() == QEvent::Show) QTimer::singleShot(0, this, [this] { session_.sync(); });
  return QWidget::event(event);
}

void Viewport::resizeEvent(QResizeEvent* /*event*/) {
  session_.workspace.viewpoint.size = {width(), height()};
  session_.sync();
}

void Viewport::follow(QPointF position, Qt::KeyboardModifiers keys) {
  pointer_ = {{position.x(), position.y()},
              keys.testFlag(Qt::ShiftModifier),
              keys.testFlag(Qt::ControlModifier),
              keys.testFlag(Qt::AltModifier)};
  inside_ = rect().contains(position.toPoint());
}

void Viewport::mousePressEvent(QMouseEvent* event) {
  follow(event->position(), event->modifiers());
  if (event->button() == Qt::LeftButton) {
    if (steering_ == Steering::none) session_.tool().press(pointer_);
  } else {
    steering_ = event->button() == Qt::MiddleButton || pointer_.shift ? Steering::pan
                : pointer_.control                                    ? Steering::look
                                                                      : Steering::orbit;
    pivot_ = session_.workspace.pivot_at(pointer_.at);
    steered_ = 0;
  }
  session_.sync();
}

void Viewport::mouseDoubleClickEvent(QMouseEvent* event) {
  if (event->button() != Qt::LeftButton) return mousePressEvent(event);
  session_.tool().double_click(pointer_);
  session_.sync();
}

void Viewport::mouseMoveEvent(QMouseEvent* event) {
  const glm::dvec2 before = pointer_.at;
  follow(event->position(), event->modifiers());
  steering_ == Steering::none ? session_.tool().move(pointer_) : steer(pointer_.at - before);
  session_.sync();
}

void Viewport::steer(glm::dvec2 drag) {
  Viewpoint& viewpoint = session_.workspace.viewpoint;
  steered_ += glm::length(drag);
  if (steering_ == Steering::orbit) viewpoint.orbit(drag, pivot_);
  if (steering_ == Steering::pan) viewpoint.pan(drag, pivot_);
  if (steering_ == Steering::look) viewpoint.look_around(drag);
}

void Viewport::mouseReleaseEvent(QMouseEvent* event) {
  follow(event->position(), event->modifiers());
  if (event->button() == Qt::LeftButton) {
    session_.tool().release(pointer_);
    return session_.sync();
  }
  flight_keys_.clear();
  const bool clicked = std::exchange(steering_, Steering::none) == Steering::orbit && steered_ < 3;
  session_.sync();
  if (clicked && on_menu && !session_.tool().in_gesture()) on_menu(event->globalPosition().toPoint());
}

void Viewport::wheelEvent(QWheelEvent* event) {
  follow(event->position(), event->modifiers());
  Workspace& workspace = session_.workspace;
  const double notches = event->angleDelta().y() / 120.0;
  if (pointer_.control && workspace.section) {
    double whole = 0;
    wheeled_ = std::modf(wheeled_ + notches, &whole);
    workspace.section->offset = tidy(workspace.section->offset + whole * workspace.step());
  } else {
    workspace.viewpoint.zoom(notches, workspace.pivot_at(pointer_.at));
  }
  session_.sync();
}

void Viewport::keyPressEvent(QKeyEvent* event) {
  const int key = event->key();
  if (steering_ != Steering::none && flight_direction(key) != glm::dvec3(0)) {
    steering_ = Steering::look;
    session_.workspace.viewpoint.orthographic = false;
    flight_keys_.insert(key);
    if (!flight_.isActive()) flight_clock_.start();
    return flight_.start();
  }
  if (nudge_direction(key) != glm::dvec3(0))
    return nudge(nudge_direction(key), event->modifiers().testFlag(Qt::ShiftModifier));
  if (key == Qt::Key_Return || key == Qt::Key_Enter) session_.tool().confirm();
  if (key == Qt::Key_Escape && !session_.tool().in_gesture()) {
    if (session_.tool_kind() != ToolKind::move) return session_.take_tool(ToolKind::move);
    session_.document().select({});
  }
  if (key == Qt::Key_Escape) session_.tool().cancel();
  session_.sync();
}

void Viewport::keyReleaseEvent(QKeyEvent* event) {
  if (!event->isAutoRepeat()) flight_keys_.erase(event->key());
}

void Viewport::fly() {
  if (flight_keys_.empty()) return flight_.stop();
  const double speed = QApplication::keyboardModifiers().testFlag(Qt::ShiftModifier) ? 20 : 5;
  const double seconds = std::min(0.1, static_cast<double>(flight_clock_.restart()) / 1000);
  for (const int key : flight_keys_) session_.workspace.viewpoint.fly(flight_direction(key) * speed * seconds);
  session_.sync();
}

/// Along the level's axes that are nearest to the camera's.
void Viewport::nudge(glm::dvec3 toward, bool finely) {
  const Workspace& workspace = session_.workspace;
  if (!workspace.can_change_selection()) return;
  const Viewpoint squared{.yaw = std::round(workspace.viewpoint.yaw / 90) * 90, .pitch = 0};
  const double step = finely ? workspace.document.level().voxel_size : workspace.step();
  session_.edit("Move", transform(session_.selection(),
                                  translation(squared.axes() * glm::dvec3(toward.x, toward.y, -toward.z) * step)));
}

/// The keys follow the mouse, unless something is being typed.
void Viewport::enterEvent(QEnterEvent* /*event*/) {
  const QWidget* focused = QApplication::focusWidget();
  const bool is_typing = focused && (focused->inherits("QLineEdit") || focused->inherits("QAbstractSpinBox") ||
                                     focused->inherits("QPlainTextEdit"));
  if (!is_typing) setFocus();
}

void Viewport::leaveEvent(QEvent* /*event*/) {
  if (QApplication::activePopupWidget()) return;  // The viewport's menu acts where it was opened.
  inside_ = false;
  // An attempt that is no gesture's belongs to a dialog.
  if (!session_.tool().in_gesture() && !session_.document().attempting()) session_.tool().cancel();
  session_.sync();
}

void Viewport::dragEnterEvent(QDragEnterEvent* event) {
  if (event->mimeData()->hasUrls() && event->mimeData()->urls().front().isLocalFile()) event->acceptProposedAction();
}

void Viewport::dropEvent(QDropEvent* event) {
  event->setDropAction(Qt::CopyAction);
  event->accept();
  // The program that the files come from waits until this returns.
  QTimer::singleShot(0, this, [this, urls = event->mimeData()->urls(), at = event->position()] {
    for (const QUrl& url : urls) on_drop(to_path(url.toLocalFile()), {at.x(), at.y()});
  });
}

}  // namespace brickyard::editor
