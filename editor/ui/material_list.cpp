#include <QApplication>
#include <QListWidget>

#include "editor/document/arrange.hpp"
#include "editor/document/material_edits.hpp"
#include "editor/ui/fields.hpp"
#include "editor/ui/panels.hpp"
#include "editor/ui/theme.hpp"
#include "editor/ui/widgets.hpp"

namespace brickyard::editor {
namespace {

constexpr QSize material_cell(98, 24);

/// At any height it shows whole rows, and leaves the rest empty.
class MaterialGrid final : public QListWidget {
  bool event(QEvent* event) override {
    if (event->type() == QEvent::Resize) setViewportMargins(0, 0, 0, contentsRect().height() % material_cell.height());
    return QListWidget::event(event);
  }
};

void list_materials(Session& session, QListWidget& list) {
  list.clear();
  for (const ResolvedMaterial& it : materials_of(session.document().level())) {
    auto* item = new QListWidgetItem(swatch(it.material), to_qt(it.material.name), &list);
    item->setToolTip(plain_tip(it.material.name));
    item->setSizeHint(material_cell);
  }
}

void add_material(Session& session) {
  const std::string base = session.workspace.options.material,
                    name = free_material_name(session.document().level(), base);
  if (session.workspace.edit("Add material", define_material({.name = name, .base = base})))
    session.workspace.options.material = name;
}

}  // namespace

QWidget* make_material_list(Session& session, const std::function<void()>& show_editor) {
  auto* list = new MaterialGrid;
  list->setFlow(QListView::LeftToRight);
  list->setWrapping(true);
  list->setIconSize({16, 16});
  list->setResizeMode(QListView::Adjust);
  list->setFocusPolicy(Qt::NoFocus);
  QObject::connect(list, &QListWidget::itemPressed, [&session](const QListWidgetItem* item) {
    const std::string name = item->text().toStdString();
    // A value that is being typed belongs to the material that was current.
    if (QWidget* typing = QApplication::focusWidget()) typing->clearFocus();
    session.workspace.options.material = name;
    session.sync();
  });
  QObject::connect(list, &QListWidget::itemDoubleClicked, show_editor);
  session.watch([&session, list, listed = std::vector<MaterialDefinition>()](const Changes& changes) mutable {
    if (!changes.settled && !changes.options) return;
    const auto before = std::exchange(listed, session.document().level().all_materials());
    if (list->count() == 0 || listed != before) list_materials(session, *list);
    list->setCurrentItem(list->findItems(to_qt(session.workspace.options.material), Qt::MatchExactly).value(0));
  });
  const std::string& current = session.workspace.options.material;
  QWidget* give = text_button("Give to selection",
                              [&] { session.edit("Change material", give_material(session.selection(), current)); });
  session.watch(
      [&session, give](const Changes& /*changes*/) { give->setEnabled(session.workspace.can_change_selection()); });
  QWidget* buttons = row_of({give,
                             icon_button("plus", "New material, based on this one",
                                         [&session, show_editor] {
                                           session.act([&] { add_material(session); });
                                           show_editor();
                                         }),
                             icon_button("minus", "Remove this material, or reset a built-in or included one",
                                         [&] { session.edit("Remove " + current, remove_material(current)); })});
  return column_of({list, buttons}, 0);
}

}  // namespace brickyard::editor
