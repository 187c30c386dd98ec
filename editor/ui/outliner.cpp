#include <QHeaderView>
#include <QLineEdit>
#include <QTreeWidget>
#include <QtEvents>

#include "editor/document/arrange.hpp"
#include "editor/ui/fields.hpp"
#include "editor/ui/panels.hpp"
#include "editor/ui/theme.hpp"
#include "editor/ui/widgets.hpp"

namespace brickyard::editor {
namespace {

enum Column : int { title_column, eye_column, lock_column };

/// An object is listed under its group, or else under the earlier one that it is on. Paint always is under the latter.
struct Row {
  std::string id, above, title;
  std::string_view icon;
  bool is_group = false;
};

/// Paint that has no name tells its material.
std::string row_title(const LevelObject& object) {
  const bool tells = object.name.empty() && !object.material.empty() && object.is<StrokeObject, PatchObject>();
  return tells ? object.material + " (" + object.id + ')' : title_of(object);
}

std::vector<Row> rows_of(const Outline& outline) {
  std::vector<Row> rows;
  for (const OutlineEntry& entry : outline.entries()) {
    const LevelObject& object = *entry.object;
    const bool is_paint = object.is<StrokeObject, PatchObject, StyleObject>();
    const bool hangs = (is_paint || !entry.group) && entry.parent && *entry.parent < rows.size();
    rows.push_back({object.id, outline.id_of(hangs ? entry.parent : entry.group), row_title(object), icon_name(object),
                    object.is<GroupObject>()});
  }
  return rows;
}

/// How many rows at the start, and at the end, stand in both lists alike. None is under a row between them.
std::pair<std::size_t, std::size_t> rows_in_place(const std::vector<Row>& before, const std::vector<Row>& after) {
  const auto is_alike = [](const Row& a, const Row& b) { return a.id == b.id && a.above == b.above; };
  const auto [first, first_after] = std::ranges::mismatch(before, after, is_alike);
  const auto last = std::mismatch(before.rbegin(), std::reverse_iterator(first), after.rbegin(),
                                  std::reverse_iterator(first_after), is_alike)
                        .first.base();
  Ids between;
  for (const Row& row : std::span(first, last)) between.insert(row.id);
  const bool hangs = std::any_of(last, before.end(), [&](const Row& row) { return between.contains(row.above); });
  return {first - before.begin(), hangs ? 0 : before.end() - last};
}

std::string id_of(const QTreeWidgetItem* item) {
  return item ? item->data(0, Qt::UserRole).toString().toStdString() : "";
}

class Outliner final : public QTreeWidget {
 public:
  explicit Outliner(Session& session) : session_(session) {
    setColumnCount(3);
    setHeaderHidden(true);
    setUniformRowHeights(true);
    setIndentation(14);
    setSelectionMode(ExtendedSelection);
    setDragDropMode(InternalMove);
    setEditTriggers(NoEditTriggers);
    setExpandsOnDoubleClick(false);
    header()->setStretchLastSection(false);
    header()->setMinimumSectionSize(22);
    header()->setSectionResizeMode(title_column, QHeaderView::Stretch);
    for (const int column : {eye_column, lock_column}) header()->resizeSection(column, 22);
    connect(this, &QTreeWidget::itemSelectionChanged, [this] { select_in_document(); });
    connect(this, &QTreeWidget::itemDoubleClicked, [this](QTreeWidgetItem* item) { editItem(item, title_column); });
    connect(this, &QTreeWidget::itemChanged, [this](QTreeWidgetItem* item) { rename(item); });
    session.watch([this](const Changes& changes) { refresh(changes); });
  }

  void search(const QString& text) {
    search_ = text;
    for (int i = 0; i < topLevelItemCount(); ++i) filter(topLevelItem(i));
  }

 private:
  void refresh(const Changes& changes) {
    if (session_.document().attempting()) return;
    const QSignalBlocker blocker(this);
    if (changes.settled) list_rows();
    if (changes.visibility || changes.document) {
      for (const auto& [id, item] : items_) show_flags(id, item);
    }
    if (changes.settled || changes.selection) show_selection();
  }

  /// Only the rows between the first and the last that stand elsewhere get new items, so most edits touch one.
  void list_rows() {
    std::vector<Row> rows = rows_of(session_.outline());
    const auto [head, tail] = rows_in_place(rows_, rows);
    Ids expanded;
    for (std::size_t i = rows_.size() - tail; i-- > head;) {
      QTreeWidgetItem* item = items_.extract(rows_[i].id).mapped();
      if (item->isExpanded()) expanded.insert(rows_[i].id);
      delete item;
    }
    std::unordered_map<std::string_view, int> listed_under;
    for (std::size_t i = 0; i < rows.size(); ++i) {
      const Row& row = rows[i];
      const int place = listed_under[row.above]++;
      const Row* before = i < head                  ? &rows_[i]
                          : i >= rows.size() - tail ? &rows_[i + rows_.size() - rows.size()]
                                                    : nullptr;
      if (!before)
        (row.above.empty() ? invisibleRootItem() : items_[row.above])
            ->insertChild(place, items_[row.id] = new QTreeWidgetItem);
      if (!before || row.title != before->title || row.icon != before->icon) show_row(row, items_[row.id]);
      if (expanded.contains(row.id)) items_[row.id]->setExpanded(true);
    }
    rows_ = std::move(rows);
    if (!search_.isEmpty()) search(search_);
  }

  void show_row(const Row& row, QTreeWidgetItem* item) const {
    item->setData(0, Qt::UserRole, to_qt(row.id));
    item->setText(title_column, to_qt(row.title));
    item->setIcon(title_column, icon(row.icon));
    item->setFlags((item->flags() | Qt::ItemIsEditable).setFlag(Qt::ItemIsDropEnabled, row.is_group));
    show_flags(row.id, item);
  }

  void show_flags(const std::string& id, QTreeWidgetItem* item) const {
    const Workspace& workspace = session_.workspace;
    item->setIcon(eye_column, icon(workspace.hidden.contains(id) ? "hidden" : "shown"));
    item->setIcon(lock_column, icon(workspace.locked.contains(id) ? "locked" : "unlocked"));
    item->setForeground(title_column, workspace.is_under(*session_.outline().find(id), workspace.hidden)
                                          ? QColor(quiet_color)
                                          : palette().text());
  }

  void show_selection() {
    if (selected_ids() == session_.selection()) return;
    clearSelection();
    for (const std::string& id : session_.selection()) items_[id]->setSelected(true);
    if (session_.selection().size() == 1) scrollToItem(items_[*session_.selection().begin()]);
  }

  bool filter(QTreeWidgetItem* item) {
    bool below = false;
    for (int i = 0; i < item->childCount(); ++i) below = filter(item->child(i)) || below;
    if (below && !search_.isEmpty()) item->setExpanded(true);
    item->setHidden(!below && !item->text(title_column).contains(search_, Qt::CaseInsensitive));
    return !item->isHidden();
  }

  [[nodiscard]] Ids selected_ids() const {
    Ids ids;
    for (const QTreeWidgetItem* item : selectedItems()) ids.insert(id_of(item));
    return ids;
  }

  void select_in_document() {
    session_.act([this] { session_.document().select(selected_ids()); });
  }

  void rename(QTreeWidgetItem* item) {
    const std::string id = id_of(item), name = item->text(title_column).trimmed().toStdString();
    const QSignalBlocker blocker(this);
    session_.edit("Rename", modify({id}, [&](LevelObject& object) { object.name = name == id ? "" : name; }));
    item->setText(title_column, to_qt(row_title(*session_.outline().find(id)->object)));
  }

  void mousePressEvent(QMouseEvent* event) override {
    const int column = columnAt(event->position().toPoint().x());
    const std::string id = id_of(itemAt(event->position().toPoint()));
    if (id.empty() || column == title_column) return QTreeWidget::mousePressEvent(event);
    Ids& flagged = column == eye_column ? session_.workspace.hidden : session_.workspace.locked;
    if (!flagged.insert(id).second) flagged.erase(id);
    session_.sync();
  }

  void mouseDoubleClickEvent(QMouseEvent* event) override {
    columnAt(event->position().toPoint().x()) == title_column ? QTreeWidget::mouseDoubleClickEvent(event)
                                                              : mousePressEvent(event);
  }

  /// The document moves the objects, and the rows follow it.
  void dropEvent(QDropEvent* event) override {
    const OutlineEntry* target = session_.outline().find(id_of(itemAt(event->position().toPoint())));
    Destination to;
    if (target && dropIndicatorPosition() == OnItem) {
      to.group = target->object->id;
    } else if (target) {
      const auto is_next = [&](const OutlineEntry& entry) {
        return entry.group == target->group && (&entry > target || dropIndicatorPosition() == AboveItem);
      };
      const auto rest = session_.outline().entries().subspan(session_.outline().index_of(*target));
      const auto next = std::ranges::find_if(rest, is_next);
      to = {session_.outline().id_of(target->group), next == rest.end() ? "" : next->object->id};
    }
    event->setDropAction(Qt::IgnoreAction);
    stopAutoScroll();
    setState(NoState);
    QMetaObject::invokeMethod(
        this, [this, to] { session_.edit("Reorder", reorder(session_.selection(), to)); }, Qt::QueuedConnection);
  }

  Session& session_;
  std::vector<Row> rows_;
  std::unordered_map<std::string, QTreeWidgetItem*> items_;
  QString search_;
};

}  // namespace

QWidget* make_outliner(Session& session) {
  auto* tree = new Outliner(session);
  auto* search = new QLineEdit;
  search->setPlaceholderText("Search");
  search->setClearButtonEnabled(true);
  QObject::connect(search, &QLineEdit::textChanged, tree, [tree](const QString& text) { tree->search(text); });
  return column_of({search, tree}, 1);
}

}  // namespace brickyard::editor
