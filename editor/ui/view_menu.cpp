#include <QActionGroup>
#include <QDockWidget>
#include <QMenuBar>
#include <QSettings>

#include "editor/ui/menus.hpp"
#include "editor/ui/theme.hpp"

namespace brickyard::editor {
namespace {

/// It starts with the choices that the settings remember.
void add_quality_menu(QMenu* view_menu, Viewport& viewport, Session& session) {
  using preview::Quality;
  QMenu* menu = view_menu->addMenu("Quality");
  auto* group = new QActionGroup(menu);
  const auto add_quality = [&](const QString& text, std::optional<Quality> quality) {
    const QString name = quality ? to_qt(preview::quality_names[static_cast<std::size_t>(*quality)]) : QString();
    QAction* action = group->addAction(add_item(menu, text, "", [=, &viewport, &session] {
      viewport.light.quality = quality;
      QSettings().setValue("quality", name);
      session.sync();
    }));
    action->setCheckable(true);
    action->setChecked(!quality || QSettings().value("quality") == name);
    if (action->isChecked()) viewport.light.quality = quality;
  };
  add_quality("Automatic: what this computer draws fluidly", std::nullopt);
  add_quality("Draft: ambient light", Quality::draft);
  add_quality("Good: bounced light", Quality::good);
  add_quality("Best: finer bounced light", Quality::best);
  menu->addSeparator();
  viewport.light.work_light = QSettings().value("work_light").toBool();
  QAction* work_light = add_item(menu, "Work light", "", [&] {
    viewport.light.work_light = !viewport.light.work_light;
    QSettings().setValue("work_light", viewport.light.work_light);
    session.sync();
  });
  work_light->setCheckable(true);
  work_light->setChecked(viewport.light.work_light);
}

}  // namespace

void add_view_menu(MainWindow& window) {
  Session& session = window.session();
  Workspace& workspace = session.workspace;
  Viewport& viewport = window.viewport();
  QMenu* menu = window.menuBar()->addMenu("&View");
  menu->setObjectName("View");
  const auto add_view = [&](const QString& text, const QString& shortcut, const std::function<void()>& change) {
    return add_item(menu, text, shortcut, [&session, change] {
      change();
      session.sync();
    });
  };
  add_view("Frame selection", "F", [&] {
    session.fly_to(session.selection().empty() ? workspace.baked->bounds() : workspace.bounds_of(session.selection()));
  });
  add_view("Frame all", "Home", [&] { session.fly_to(workspace.baked->bounds()); });
  menu->addSeparator();
  add_view("Front", "1", [&] { workspace.viewpoint.look_at_side(Face::pos_z); });
  add_view("Side", "2", [&] { workspace.viewpoint.look_at_side(Face::pos_x); });
  add_view("Top", "3", [&] { workspace.viewpoint.look_at_side(Face::pos_y); });
  add_view("Perspective", "4", [&] {
    workspace.viewpoint = {.target = workspace.viewpoint.target,
                           .distance = workspace.viewpoint.distance,
                           .size = workspace.viewpoint.size};
  });
  menu->addSeparator();
  for (const auto& [text, flag] :
       {std::pair("Grid", &viewport.shows_grid), std::pair("Figure, for scale", &viewport.shows_figure)}) {
    QAction* toggle = add_view(text, "", [shown = flag] { *shown = !*shown; });
    toggle->setCheckable(true);
    toggle->setChecked(true);
  }
  add_view("Stand the figure at the cursor", "J", [&] { viewport.place_figure(); });
  add_view("Draw meshes, as a game would", "", [&] {
    viewport.path = viewport.path == preview::Path::rays ? preview::Path::mesh : preview::Path::rays;
  })->setCheckable(true);
  add_quality_menu(menu, viewport, session);
  menu->addSeparator();
  QMenu* panels = menu->addMenu("Panels");
  for (const QDockWidget* dock : window.findChildren<QDockWidget*>()) panels->addAction(dock->toggleViewAction());
  add_item(menu, "Reset the layout", "", [&] { window.reset_layout(); });
}

}  // namespace brickyard::editor
