#include "editor/ui/play/play_view.hpp"

#include <QApplication>
#include <QMenuBar>
#include <QPainter>
#include <QtEvents>

#include "editor/ui/dialogs.hpp"
#include "editor/ui/main_window.hpp"
#include "editor/ui/theme.hpp"

namespace brickyard::editor {
namespace {

constexpr int trigger_key = -1;
constexpr double mouse_degrees = 0.12;
/// After a longer pause than this, time slows down.
constexpr double ticks_limit = 6;
constexpr auto view_name = "Play view";

}  // namespace

PlayView::PlayView(MainWindow& window, std::shared_ptr<const Package> package, const PlayStart& start,
                   std::filesystem::path scenario)
    : QWidget(&window),
      window_(window),
      run_(package, start),
      pictures_(window.viewport().pictures(), std::move(package)),
      scenario_(std::move(scenario)) {
  setObjectName(view_name);
  setAttribute(Qt::WA_OpaquePaintEvent);
  setAttribute(Qt::WA_NoMousePropagation);
  setContextMenuPolicy(Qt::PreventContextMenu);
  setFocusPolicy(Qt::StrongFocus);
  setMouseTracking(true);
  setGeometry(window.rect());
  window.installEventFilter(this);
  window.menuBar()->setEnabled(false);
  setFocus();
  hold_mouse(true);
  saying_.setSingleShot(true);
  connect(&saying_, &QTimer::timeout, this, [this] { say({}); });
  connect(&frames_, &QTimer::timeout, this, [this] { advance(); });
  frames_.setTimerType(Qt::PreciseTimer);
  frames_.start(4);
  clock_.lap();
}

PlayView* PlayView::of(const QWidget& window) { return static_cast<PlayView*>(window.findChild<QWidget*>(view_name)); }

bool PlayView::leave() {
  if (has_unsaved_tests_) {
    const int answer = ask(this, "Save this run as a scenario?", "Otherwise the tests that you added are lost.",
                           {"Save", "Discard", "Cancel"});
    if (answer == 2 || (answer == 0 && !save_scenario())) return false;
  }
  frames_.stop();
  window_.removeEventFilter(this);
  window_.menuBar()->setEnabled(true);
  window_.viewport().setFocus();
  window_.viewport().redraw();
  setObjectName({});
  hide();
  deleteLater();
  return true;
}

Controls PlayView::take_controls() {
  const auto down = [this](int key) { return held_.contains(key) || tapped_.contains(key); };
  const auto pair = [&](int more, int less) { return int{down(more)} - int{down(less)}; };
  const Controls controls{.walk = {pair(Qt::Key_D, Qt::Key_A), pair(Qt::Key_W, Qt::Key_S)},
                          .turn = {pair(Qt::Key_Right, Qt::Key_Left), pair(Qt::Key_Up, Qt::Key_Down)},
                          .sprint = down(Qt::Key_Shift),
                          .crouch = down(Qt::Key_C),
                          .jump = down(Qt::Key_Space),
                          .fire = down(trigger_key)};
  tapped_.clear();
  return controls;
}

/// A dialog stops time.
void PlayView::advance() {
  const double seconds = clock_.lap();
  if (QApplication::activeModalWidget()) return;
  for (ticks_due_ = std::min(ticks_due_ + seconds / Playthrough::tick_seconds, ticks_limit); ticks_due_ >= 1;
       --ticks_due_) {
    run_.tick(take_controls());
  }
  for (const Error& error : run_.take_errors()) say(to_qt(error.message));
  const glm::dvec2 pixels = glm::dvec2(width(), height()) * devicePixelRatioF();
  if (pictures_.update(run_, {.size = pixels, .path = window_.viewport().path}, window_.viewport().light)) update();
}

void PlayView::say(const QString& text) {
  hud_.message = text;
  if (!text.isEmpty()) saying_.start(5000);
  update();
}

void PlayView::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  paint_play(painter, rect(), run_, pictures_.last(), hud_);
}

bool PlayView::event(QEvent* event) {
  if (event->type() == QEvent::ShortcutOverride) {
    event->accept();
    return true;
  }
  if (event->type() == QEvent::Leave && hud_.holds_mouse) centre_mouse();
  if (event->type() == QEvent::FocusOut) {
    held_.clear();
    hold_mouse(false);
  }
  return QWidget::event(event);
}

bool PlayView::eventFilter(QObject* /*watched*/, QEvent* event) {
  if (event->type() == QEvent::Resize) setGeometry(window_.rect());
  if (event->type() != QEvent::Close || leave()) return false;
  event->ignore();
  return true;
}

void PlayView::keyPressEvent(QKeyEvent* event) {
  if (event->isAutoRepeat()) return;
  const int key = event->key();
  if (key == Qt::Key_S && event->modifiers().testFlag(Qt::ControlModifier)) {
    save_scenario();
    return;
  }
  held_.insert(key);
  tapped_.insert(key);
  // At a sprint, the digits arrive shifted.
  const std::size_t digit =
      key < 128 ? std::string_view("1234!@#$").find(static_cast<char>(key)) : std::string_view::npos;
  if (digit != std::string_view::npos) run_.weapon = static_cast<WeaponKind>(digit % weapon_titles.size());
  switch (key) {
    case Qt::Key_Escape:
    case Qt::Key_F5: leave(); break;
    case Qt::Key_R: run_.reset(); break;
    case Qt::Key_Home: run_.return_to_start(); break;
    case Qt::Key_E:
    case Qt::Key_F:
    case Qt::Key_Backspace: mark(key); break;
    case Qt::Key_Tab: hold_mouse(!hud_.holds_mouse); break;
    case Qt::Key_F1: hud_.shows_keys = !hud_.shows_keys; break;
    case Qt::Key_F3: hud_.shows_readout = !hud_.shows_readout; break;
    default: break;
  }
  update();
}

void PlayView::keyReleaseEvent(QKeyEvent* event) {
  if (!event->isAutoRepeat()) held_.erase(event->key());
}

void PlayView::mark(int key) {
  if (key == Qt::Key_Backspace) run_.forget_last_expectation();
  if (key == Qt::Key_E) {
    run_.expect_empty();
    say("Test added: this space must be empty at the end of the run");
  }
  if (key == Qt::Key_F)
    say(run_.expect_solid() ? "Test added: that must still be solid at the end of the run" : "Aim at the level first");
  has_unsaved_tests_ = !run_.recording().expectations().empty();
}

bool PlayView::save_scenario() {
  const std::filesystem::path path = ask_where_to_save(this, "Save the run as a scenario", scenario_, "scenario.json");
  if (path.empty()) return false;
  if (const Result<> saved = run_.save_scenario(path); !saved) {
    tell(this, "The scenario is not saved.", saved.error());
    return false;
  }
  scenario_ = path;
  has_unsaved_tests_ = false;
  const bool passes = std::ranges::all_of(run_.recording().expectations(), &Expectation::holds);
  say("Saved " + to_qt(path.filename().string()) + (passes ? "" : ", which fails: a test is red"));
  return true;
}

void PlayView::hold_mouse(bool holds) {
  hud_.holds_mouse = holds;
  setCursor(holds ? Qt::BlankCursor : Qt::ArrowCursor);
  mouse_.reset();
  if (holds) centre_mouse();
  update();
}

void PlayView::centre_mouse() {
  centring_ = true;
  QCursor::setPos(mapToGlobal(rect().center()));
}

void PlayView::mousePressEvent(QMouseEvent* event) {
  if (!hud_.holds_mouse) return hold_mouse(true);
  if (event->button() != Qt::LeftButton) return;
  held_.insert(trigger_key);
  tapped_.insert(trigger_key);
}

void PlayView::mouseReleaseEvent(QMouseEvent* event) {
  if (event->button() == Qt::LeftButton) held_.erase(trigger_key);
}

/// The cursor is put back in the middle whenever it strays. Moves from before that may still be on their way, and
/// some desktops do not let it be put anywhere.
void PlayView::mouseMoveEvent(QMouseEvent* event) {
  if (!hud_.holds_mouse) return;
  const QPointF at = event->position(), middle = rect().center();
  const double astray = (at - middle).manhattanLength();
  if (centring_ && (!mouse_ || astray < (at - *mouse_).manhattanLength())) {
    centring_ = false;
    if (mouse_) mouse_ = middle;
  }
  const QPointF moved = at - mouse_.value_or(at);
  run_.turn(glm::dvec2(moved.x(), -moved.y()) * mouse_degrees);
  mouse_ = at;
  if (astray > height() / 8.0) centre_mouse();
}

void PlayView::wheelEvent(QWheelEvent* event) {
  constexpr int notch = 120, kinds = weapon_titles.size();
  wheel_ -= event->angleDelta().y();
  run_.weapon = static_cast<WeaponKind>((static_cast<int>(run_.weapon) + wheel_ / notch % kinds + kinds) % kinds);
  wheel_ %= notch;
  update();
}

}  // namespace brickyard::editor
