#include "editor/ui/menus.hpp"

#include <QApplication>
#include <QClipboard>
#include <QMenuBar>
#include <QToolButton>

#include "editor/document/arrange.hpp"
#include "editor/document/excerpt.hpp"
#include "editor/document/seeds.hpp"
#include "editor/tools/gizmo.hpp"
#include "editor/tools/placing.hpp"
#include "editor/tools/scenery.hpp"
#include "editor/ui/dialogs.hpp"
#include "editor/ui/fields.hpp"
#include "editor/ui/theme.hpp"
#include "editor/ui/widgets.hpp"
#include "formats/level/read.hpp"
#include "formats/level/rotation.hpp"
#include "formats/level/write.hpp"

namespace brickyard::editor {
namespace {

void copy_selection(Session& session) {
  const Level part =
      excerpt(session.document(), session.selection(),
              foot_of(session.workspace.bounds_of(session.selection()), session.document().level().voxel_size), {});
  QApplication::clipboard()->setText(to_qt(level_text(part)));
}

void paste_clipboard(MainWindow& window) {
  Session& session = window.session();
  const Result<Level> part = parse_level(bytes_of(QApplication::clipboard()->text().toStdString()), "the clipboard");
  if (!part) return window.say("The clipboard holds no objects", true);
  session.edit("Paste", paste(*part, session.document().folder(),
                              drop_spot(session.workspace, window.viewport().working_place()).point));
}

/// All that neither is the selection, follows it, nor is followed by it.
Ids all_but_selection(const Session& session) {
  const Outline& outline = session.outline();
  Ids kept = outline.with_followers(session.selection()), others;
  for (const OutlineEntry& entry : outline.entries()) {
    const auto leads = [&](const std::string& id) {
      return session.workspace.is_under(*outline.find(id), {entry.object->id});
    };
    if (!kept.contains(entry.object->id) && std::ranges::none_of(session.selection(), leads))
      others.insert(entry.object->id);
  }
  return others;
}

void add_file_menu(MainWindow& window) {
  LevelFiles& files = window.files();
  // A value that is being typed is taken first.
  const auto typed = [&window](auto action) {
    return [&window, action] {
      window.viewport().setFocus();
      action();
    };
  };
  QMenu* menu = window.menuBar()->addMenu("&File");
  add_item(menu, "New", "Ctrl+N", typed([&] { files.create(); }));
  add_item(menu, "Open…", "Ctrl+O", typed([&] { files.open(); }))->setIcon(icon("open"));
  QMenu* recent = menu->addMenu("Open recent");
  QObject::connect(recent, &QMenu::aboutToShow, [&files, recent] {
    recent->clear();
    for (const QString& file : LevelFiles::recent())
      recent->addAction(QString(file).replace("&", "&&"), [&files, file] { files.open(to_path(file)); });
  });
  add_item(menu, "Save", "Ctrl+S", typed([&] { files.save(); }))->setIcon(icon("save"));
  add_item(menu, "Save as…", "Ctrl+Shift+S", typed([&] { files.save_as(); }));
  menu->addSeparator();
  add_item(menu, "Import…", "Ctrl+I", [&] { window.import_file({}); })->setIcon(icon("asset"));
  add_item(menu, "Bake", "Ctrl+B", typed([&] { files.bake(); }))->setIcon(icon("bake"));
  add_item(menu, "Bake as…", "Ctrl+Shift+B", typed([&] { files.bake_as(); }));
  menu->addSeparator();
  add_item(menu, "Quit", "Ctrl+Q", [&] { window.close(); });
}

void add_edit_menu(MainWindow& window, QList<QAction*>& need_selection) {
  Session& session = window.session();
  QMenu* menu = window.menuBar()->addMenu("&Edit");
  // During a gesture, undo takes back only that.
  QAction* undo = add_item(menu, "Undo", "Ctrl+Z", [&] {
    session.act([&, only = session.tool().in_gesture()] { only ? void() : session.document().undo(); });
  });
  QAction* redo =
      add_item(menu, "Redo", "Ctrl+Shift+Z; Ctrl+Y", [&] { session.act([&] { session.document().redo(); }); });
  undo->setIcon(icon("undo"));
  redo->setIcon(icon("redo"));
  session.watch([&session, undo, redo](const Changes& /*changes*/) {
    const History& history = session.document().history();
    undo->setEnabled(history.done() > 0 || session.tool().in_gesture());
    redo->setEnabled(history.done() < history.steps().size());
  });
  menu->addSeparator();
  need_selection << add_item(menu, "Cut", "Ctrl+X", [&] {
    copy_selection(session);
    session.edit("Cut", remove(session.selection()));
  });
  need_selection << add_item(menu, "Copy", "Ctrl+C", [&] { copy_selection(session); });
  add_item(menu, "Paste", "Ctrl+V", [&] { paste_clipboard(window); });
  need_selection << add_item(menu, "Duplicate", "Ctrl+D", [&] {
    session.edit("Duplicate", duplicate(session.selection(), translation(step_aside(session.workspace))));
  });
  need_selection << add_item(menu, "Delete", "Del; Backspace",
                             [&] { session.edit("Delete", remove(session.selection())); });
  menu->addSeparator();
  add_item(menu, "Select all", "Ctrl+A", [&] {
    Ids all;
    for (const OutlineEntry& entry : session.outline().entries()) {
      if (!entry.parent && session.workspace.can_pick(entry)) all.insert(entry.object->id);
    }
    session.act([&] { session.document().select(all); });
  });
}

void add_object_menu(MainWindow& window, QList<QAction*>& need_selection) {
  Session& session = window.session();
  Workspace& workspace = session.workspace;
  QMenu* menu = window.menuBar()->addMenu("&Object");
  const auto add_edit = [&](const QString& text, const QString& shortcut, const std::function<Edit(const Ids&)>& edit) {
    need_selection << add_item(menu, text, shortcut,
                               [&session, text, edit] { session.edit(text.toStdString(), edit(session.selection())); });
  };
  add_edit("Turn a quarter", "Q", [&](const Ids& ids) {
    return transform(ids, about(selection_pivot(workspace), rotation_matrix({0, 90, 0})));
  });
  for (int axis = 0; axis < 3; ++axis) {
    add_edit(QString("Mirror along ") + "XYZ"[axis], QString("Alt+") + "XYZ"[axis],
             [&workspace, axis](const Ids& /*ids*/) { return mirror_selection(workspace, axis); });
  }
  add_edit("Drop to floor", "End", [&](const Ids& /*ids*/) { return drop_to_floor(workspace); });
  add_edit("Reroll", "Ctrl+R", reroll);
  menu->addSeparator();
  add_edit("Group", "Ctrl+G", [&](const Ids& /*ids*/) { return group_selection(workspace); });
  add_edit("Ungroup", "Ctrl+Shift+G", ungroup);
  add_edit("Move up the outliner", "Ctrl+Up", [](const Ids& ids) { return shift_order(ids, false); });
  add_edit("Move down the outliner", "Ctrl+Down", [](const Ids& ids) { return shift_order(ids, true); });
  add_edit("Move to the end of the outliner", "Ctrl+End", [](const Ids& ids) { return reorder(ids, {}); });
  need_selection << add_item(menu, "Save as prefab…", "", [&] { window.files().save_selection_as_prefab(); });
  menu->addSeparator();
  const auto put_selection_in = [&session](Ids& ids) {
    session.act([&] {
      ids.insert(session.selection().begin(), session.selection().end());
      session.document().select({});
    });
  };
  need_selection << add_item(menu, "Hide", "H", [=, &workspace] { put_selection_in(workspace.hidden); });
  need_selection << add_item(menu, "Hide all else", "Shift+H",
                             [&] { session.act([&] { workspace.hidden = all_but_selection(session); }); });
  add_item(menu, "Show all", "Alt+H", [&] { session.act([&] { workspace.hidden.clear(); }); });
  need_selection << add_item(menu, "Lock", "Ctrl+L", [=, &workspace] { put_selection_in(workspace.locked); });
  add_item(menu, "Unlock all", "Ctrl+Shift+L", [&] { session.act([&] { workspace.locked.clear(); }); });

  window.viewport().on_menu = [&window, &session, menu](QPoint global) {
    const std::string clicked = object_at(session.workspace, window.viewport().working_place());
    const OutlineEntry* entry = session.outline().find(clicked);
    if (entry && !session.workspace.is_under(*entry, session.selection()))
      session.act([&] { session.document().select({clicked}); });
    QMenu popup(&window);
    for (const char* name : {"Copy", "Paste", "Duplicate", "Delete"}) popup.addAction(window.findChild<QAction*>(name));
    popup.addSeparator();
    popup.addActions(menu->actions());
    popup.exec(global);
  };
}

void add_play_menu(MainWindow& window) {
  QMenu* menu = window.menuBar()->addMenu("&Play");
  add_item(menu, "Play", "F5", [&] { window.play().play_level(true); })->setIcon(icon("play"));
  add_item(menu, "Play from the camera", "Shift+F5", [&] { window.play().play_level(false); });
  add_item(menu, "Play a package…", "", [&] { window.play().play_package(); });
  for (QAction* action : menu->actions()) action->setAutoRepeat(false);
}

/// Here no narrow window hides them, as it would at the end of a tool bar.
void add_corner_buttons(MainWindow& window) {
  std::vector<QWidget*> buttons;
  for (const char* name : {"Bake", "Play"}) {
    auto* button = new QToolButton;
    button->setDefaultAction(window.findChild<QAction*>(name));
    button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    button->setFocusPolicy(Qt::NoFocus);
    buttons.push_back(button);
  }
  window.menuBar()->setCornerWidget(row_of(buttons, 0));
}

void add_help_menu(MainWindow& window) {
  QMenu* menu = window.menuBar()->addMenu("He&lp");
  add_item(menu, "Mouse and keys", "F1", [&] { show_keys(&window); });
  add_item(menu, "About", "", [&] { show_about(&window); });
}

}  // namespace

QAction* add_item(QMenu* menu, const QString& text, const QString& shortcut, std::function<void()> action) {
  QAction* made = menu->addAction(text);
  made->setObjectName(text);
  if (!shortcut.isEmpty()) made->setShortcuts(QKeySequence::listFromString(shortcut));
  QObject::connect(made, &QAction::triggered, std::move(action));
  return made;
}

void add_menus(MainWindow& window) {
  QList<QAction*> need_selection;
  add_file_menu(window);
  add_edit_menu(window, need_selection);
  add_object_menu(window, need_selection);
  window.menuBar()->addMenu("&Tools")->setObjectName("Tools");
  add_view_menu(window);
  add_play_menu(window);
  add_help_menu(window);
  add_corner_buttons(window);
  window.session().watch([&window, need_selection](const Changes& /*changes*/) {
    const bool usable = window.session().workspace.can_change_selection() && !window.session().tool().in_gesture();
    for (QAction* action : need_selection) action->setEnabled(usable);
  });
}

}  // namespace brickyard::editor
