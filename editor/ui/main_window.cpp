#include "editor/ui/main_window.hpp"

#include <QDockWidget>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QScreen>
#include <QSettings>
#include <QStatusBar>
#include <QtEvents>

#include "editor/tools/placing.hpp"
#include "editor/ui/dialogs.hpp"
#include "editor/ui/form_panel.hpp"
#include "editor/ui/menus.hpp"
#include "editor/ui/panels.hpp"
#include "editor/ui/theme.hpp"
#include "formats/io/paths.hpp"

namespace brickyard::editor {
namespace {

QString voxel_text(const Workspace& workspace, std::optional<glm::dvec2> place) {
  const std::optional<Spot> spot = place ? workspace.spot_at(*place) : std::nullopt;
  if (!spot) return {};
  QString text = QString("%1, %2, %3 m")
                     .arg(spot->point.x, 0, 'f', 2)
                     .arg(spot->point.y + 1e-9, 0, 'f', 2)
                     .arg(spot->point.z, 0, 'f', 2);
  if (!spot->voxel) return text;
  const MaterialTable& materials = workspace.baked->catalog().materials;
  text += QString(" · voxel %1, %2, %3 ").arg(spot->voxel->x).arg(spot->voxel->y).arg(spot->voxel->z) +
          to_qt(name_of(spot->face)) + " · ";
  if (spot->surface.veneer) text += to_qt(materials[spot->surface.veneer->material].name) + " on ";
  return text + to_qt(materials[spot->surface.voxel.look.material].name) +
         (spot->surface.voxel.anchor ? ", anchor" : "");
}

QString totals_text(const Workspace& workspace) {
  const BakedLevel& baked = *workspace.baked;
  if (baked.chunks_waiting != 0) return QString("updating, %1 chunks to go").arg(baked.chunks_waiting);
  const std::size_t hidden = workspace.hidden.size();
  return QLocale(QLocale::English).toString(static_cast<qulonglong>(baked.totals.voxels)) + " voxels" +
         (hidden == 0 ? "" : QString(" · %1 hidden (Alt+H)").arg(hidden));
}

QLabel* status_label() {
  auto* label = new QLabel;
  label->setTextFormat(Qt::PlainText);
  label->setContentsMargins(8, 2, 8, 2);
  return label;
}

}  // namespace

MainWindow::MainWindow()
    : session_(LevelFiles::blank()),
      viewport_(new Viewport(session_)),
      files_(session_, *this, [this](const QString& text) { say(text); }) {
  setCentralWidget(viewport_);
  viewport_->on_drop = [this](const std::filesystem::path& file, glm::dvec2 place) { import_file(file, place); };
  files_.on_package = [this](const std::filesystem::path& file) { play_.play_package(file); };
  add_docks();
  add_menus(*this);
  add_tool_bars(*this);
  add_status_bar();
  session_.watch([this](const Changes& changes) {
    if (changes.document) setWindowTitle(to_qt(bare_name(session_.document().path())).replace("[*]", "[*][*]") + "[*]");
    setWindowModified(session_.document().modified());
  });
  resize(QSize(1440, 880).boundedTo(screen()->availableSize()));
  // With its frame, a window as high as the screen would lose its status bar.
  if (height() == screen()->availableSize().height()) setWindowState(Qt::WindowMaximized);
  first_layout_ = saveState();
  const QSettings settings;
  restoreGeometry(settings.value("geometry").toByteArray());
  restoreState(settings.value("layout").toByteArray());
  viewport_->setFocus();
  session_.sync();
}

/// The widgets refer to the session, which would otherwise go first.
MainWindow::~MainWindow() {
  session_.stop_telling();
  for (QWidget* child : findChildren<QWidget*>()) child->blockSignals(true);
  delete viewport_;
}

void MainWindow::add_docks() {
  const auto dock = [this](const QString& title, Qt::DockWidgetArea area, QWidget* content) {
    auto* made = new QDockWidget(title, this);
    made->setObjectName(title);
    made->setWidget(content);
    addDockWidget(area, made);
    return made;
  };
  setTabPosition(Qt::AllDockWidgetAreas, QTabWidget::South);
  QDockWidget* outliner = dock("Outliner", Qt::LeftDockWidgetArea, make_outliner(session_));
  QDockWidget* findings = dock("Findings", Qt::LeftDockWidgetArea, make_finding_list(session_));
  const auto place = [this](const std::filesystem::path& file) { import_file(file); };
  tabifyDockWidget(findings, dock("Assets", Qt::LeftDockWidgetArea, make_asset_list(session_, place)));
  tabifyDockWidget(findings, dock("History", Qt::LeftDockWidgetArea, make_history_list(session_)));
  findings->raise();

  const auto show_editor = [this] {
    auto* editor = findChild<QDockWidget*>("Material");
    editor->show();
    editor->raise();
    editor->findChild<QLineEdit*>("Name")->setFocus(Qt::TabFocusReason);
  };
  QDockWidget* materials = dock("Materials", Qt::RightDockWidgetArea, make_material_list(session_, show_editor));
  QDockWidget* inspector = dock("Inspector", Qt::RightDockWidgetArea, make_inspector(session_));
  tabifyDockWidget(inspector, dock("Material", Qt::RightDockWidgetArea, make_material_editor(session_)));
  inspector->raise();
  session_.watch([this, inspector](const Changes& changes) {
    if (changes.selection && !session_.selection().empty()) inspector->raise();
  });
  resizeDocks({outliner, materials}, {240, 330}, Qt::Horizontal);
  resizeDocks({outliner, findings}, {520, 230}, Qt::Vertical);
  resizeDocks({materials, inspector}, {250, 500}, Qt::Vertical);
}

void MainWindow::add_status_bar() {
  QLabel *line = status_label(), *voxel = status_label(), *totals = status_label();
  line->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  totals->setForegroundRole(QPalette::PlaceholderText);
  statusBar()->setSizeGripEnabled(false);
  statusBar()->addWidget(line, 1);
  statusBar()->addPermanentWidget(voxel);
  statusBar()->addPermanentWidget(totals);
  show_line_ = [line](const QString& text, bool is_refusal) {
    line->setText(text);
    line->setStyleSheet("color: " + QColor(is_refusal ? error_color : success_color).name());
  };
  saying_.setSingleShot(true);
  connect(&saying_, &QTimer::timeout, this, [this, line] {
    line->setStyleSheet({});
    session_.sync();
  });
  session_.watch([=, this](const Changes& /*changes*/) {
    if (!session_.workspace.refusal.empty()) say(to_qt(std::exchange(session_.workspace.refusal, "")), true);
    if (!saying_.isActive()) line->setText(to_qt(session_.tool().hint()));
    voxel->setText(voxel_text(session_.workspace, viewport_->mouse_place()));
    totals->setText(totals_text(session_.workspace));
  });
}

void MainWindow::say(const QString& text, bool is_refusal) {
  show_line_(text, is_refusal);
  saying_.start(session_.tool().in_gesture() ? 700 : 4000);
}

void MainWindow::import_file(std::filesystem::path file, std::optional<glm::dvec2> place) {
  if (file.empty()) {
    file = to_path(QFileDialog::getOpenFileName(this, "Import", to_qt(session_.document().folder().string()),
                                                mesh_filter + ";;" + level_filter));
  }
  if (is_package_file(file)) return play_.play_package(file);
  if (!file.empty())
    place_file(session_, file, place ? drop_spot(session_.workspace, *place) : floor_spot(session_.workspace),
               viewport_);
  viewport_->setFocus();
}

void MainWindow::reset_layout() { restoreState(first_layout_); }

void MainWindow::closeEvent(QCloseEvent* event) {
  viewport_->setFocus();  // A value that is being typed counts as a change.
  if (!files_.settle()) return event->ignore();
  QSettings settings;
  settings.setValue("geometry", saveGeometry());
  settings.setValue("layout", saveState());
}

}  // namespace brickyard::editor
