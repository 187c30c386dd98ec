#pragma once

#include <QMenu>
#include <functional>

#include "editor/ui/main_window.hpp"

namespace brickyard::editor {

/// The menus, and the shortcuts that they hold.
void add_menus(MainWindow& window);
/// The tools, the options of the one in hand, and the controls of the view. The menus come first.
void add_tool_bars(MainWindow& window);

/// One of the menus.
void add_view_menu(MainWindow& window);
/// Its object name is its text, by which tool bars and tests find it.
QAction* add_item(QMenu* menu, const QString& text, const QString& shortcut, std::function<void()> action);

}  // namespace brickyard::editor
