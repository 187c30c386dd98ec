#include "editor/ui/panels.hpp"

#include <QApplication>
#include <QBoxLayout>
#include <QListWidget>
#include <QRegularExpression>

#include "editor/document/arrange.hpp"
#include "editor/document/material_edits.hpp"
#include "editor/document/references.hpp"
#include "editor/ui/fields.hpp"
#include "editor/ui/theme.hpp"

namespace brickyard::editor {
namespace {

constexpr int listed_findings_limit = 200;

void list_materials(Session& session, QListWidget& list) {
  list.clear();
  for (const ResolvedMaterial& it : materials_of(session.document().level())) {
    auto* item = new QListWidgetItem(swatch(it.material), to_qt(it.material.name), &list);
    item->setToolTip(plain_tip(it.material.name));
    item->setSizeHint({98, 24});
  }
}

void add_material(Session& session) {
  const std::string base = session.workspace.options.material,
                    name = free_material_name(session.document().level(), base);
  if (session.workspace.edit("Add material", define_material({.name = name, .base = base})))
    session.workspace.options.material = name;
}

/// A finding names its object as a person does.
const OutlineEntry* object_of(const Finding& finding, const Outline& outline) {
  const auto entries = outline.entries();
  const auto found =
      std::ranges::find(entries, finding.object, [](const OutlineEntry& entry) { return title_of(*entry.object); });
  return found == entries.end() ? nullptr : &*found;
}

/// With no place in the level's file, which an artist never sees.
QString finding_text(const Finding& finding, const Document& document) {
  const QRegularExpression place('^' + QRegularExpression::escape(to_qt(document.path().string())) + "[:0-9]* ");
  return to_qt(finding.message).remove(place) +
         (finding.rule == "missing-source" ? ". Click to choose another file." : "");
}

void visit_finding(Session& session, const Finding& finding) {
  Workspace& workspace = session.workspace;
  const OutlineEntry* entry = object_of(finding, session.outline());
  // Names need not be unique, so a piece is known by its voxel.
  const bool is_solid = finding.rule == "floating" && workspace.baked->solid(*finding.at);
  if (const OutlineEntry* maker =
          is_solid ? session.outline().find(workspace.baked->maker_of(*finding.at, Face::neg_y)) : nullptr)
    entry = maker;
  if (entry) workspace.document.select({entry->object->id});
  Bounds bounds = entry ? workspace.bounds_of({entry->object->id}) : Bounds();
  if (finding.at && (bounds.empty() || glm::length(bounds.size()) > 6)) {
    const glm::dvec3 at = glm::dvec3(finding.at->vec()) * workspace.baked->voxel_size();
    bounds = {at, at};
  }
  if (!bounds.empty()) session.fly_to(bounds.grown(0.5));
}

}  // namespace

QWidget* column_of(const std::vector<QWidget*>& widgets, std::size_t stretching) {
  auto* column = new QWidget;
  auto* layout = new QVBoxLayout(column);
  layout->setContentsMargins(4, 4, 4, 4);
  layout->setSpacing(4);
  for (std::size_t i = 0; i < widgets.size(); ++i) layout->addWidget(widgets[i], i == stretching ? 1 : 0);
  return column;
}

QWidget* make_material_list(Session& session, const std::function<void()>& show_editor) {
  auto* list = new QListWidget;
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
  QWidget* buttons =
      row_of({text_button("Give to selection",
                          [&] { session.edit("Change material", give_material(session.selection(), current)); }),
              icon_button("plus", "New material, based on this one",
                          [&session, show_editor] {
                            session.act([&] { add_material(session); });
                            show_editor();
                          }),
              icon_button("minus", "Remove this material, or reset a built-in or included one",
                          [&] { session.edit("Remove " + current, remove_material(current)); })});
  return column_of({list, buttons}, 0);
}

QWidget* make_finding_list(Session& session) {
  auto* list = new QListWidget;
  list->setWordWrap(true);
  list->setSpacing(2);
  list->setFocusPolicy(Qt::NoFocus);
  list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  const auto listed = std::make_shared<std::vector<Finding>>();
  QObject::connect(list, &QListWidget::clicked, [&session, list, listed](const QModelIndex& index) {
    if (static_cast<std::size_t>(index.row()) >= listed->size()) return;
    const Finding finding = (*listed)[index.row()];
    session.act([&] { visit_finding(session, finding); });
    const OutlineEntry* entry = finding.rule == "missing-source" ? object_of(finding, session.outline()) : nullptr;
    if (const FileReference* source = entry ? source_of(*entry->object) : nullptr) relink(session, source->path, list);
  });
  session.watch([&session, list, listed,
                 shown = std::shared_ptr<const std::vector<Finding>>()](const Changes& /*changes*/) mutable {
    if (shown == session.workspace.baked->findings) return;
    const auto before = std::exchange(shown, session.workspace.baked->findings);
    if (before && std::ranges::equal(*before, *shown, {}, &Finding::message, &Finding::message)) return;
    listed->assign(shown->begin(),
                   shown->begin() + std::min<std::ptrdiff_t>(std::ssize(*shown), listed_findings_limit));
    list->clear();
    for (const Finding& finding : *listed)
      new QListWidgetItem(icon(finding.severity == Severity::error ? "error" : "warning"),
                          finding_text(finding, session.document()), list);
    if (shown->size() > listed->size()) list->addItem(QString("and %1 more").arg(shown->size() - listed->size()));
    if (shown->empty()) (new QListWidgetItem("Nothing to mend.", list))->setFlags(Qt::NoItemFlags);
    list->parentWidget()->setWindowTitle(shown->empty() ? "Findings" : QString("Findings (%1)").arg(shown->size()));
  });
  return list;
}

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
