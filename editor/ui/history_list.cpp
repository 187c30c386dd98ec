#include <QListWidget>

#include "editor/ui/panels.hpp"
#include "editor/ui/theme.hpp"

namespace brickyard::editor {

QWidget* make_history_list(Session& session) {
  auto* list = new QListWidget;
  list->setFocusPolicy(Qt::NoFocus);
  list->setUniformItemSizes(true);
  QObject::connect(list, &QListWidget::clicked, [&session](const QModelIndex& index) {
    session.act([&] { session.document().go_to_step(index.row()); });
  });
  session.watch([&session, list](const Changes& changes) {
    if (!changes.settled) return;
    const History& history = session.document().history();
    const int rows = static_cast<int>(history.steps().size()) + 1, done = static_cast<int>(history.done());
    while (list->count() > rows) delete list->item(rows);
    while (list->count() < rows) list->addItem("Start");
    for (int row = 1; row < rows; ++row) {
      list->item(row)->setText(to_qt(history.steps()[row - 1].name));
      list->item(row)->setForeground(row > done ? QColor(quiet_color) : list->palette().text());
    }
    list->setCurrentRow(done);
  });
  return list;
}

}  // namespace brickyard::editor
