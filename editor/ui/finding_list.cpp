#include <QListWidget>
#include <QRegularExpression>

#include "editor/ui/dialogs.hpp"
#include "editor/ui/panels.hpp"
#include "editor/ui/theme.hpp"

namespace brickyard::editor {
namespace {

constexpr std::size_t listed_findings_limit = 200;

/// A finding names its object as a person does.
const OutlineEntry* object_of(const Finding& finding, const Outline& outline) {
  const auto entries = outline.entries();
  const auto found =
      std::ranges::find(entries, finding.object, [](const OutlineEntry& entry) { return title_of(*entry.object); });
  return found == entries.end() ? nullptr : &*found;
}

/// With no place in the level's file, which an artist never sees, and with paths from the level's folder.
QString finding_text(const Finding& finding, const Document& document) {
  const QRegularExpression place('^' + QRegularExpression::escape(to_qt(document.path().string())) + "[:0-9]* ");
  const QString text =
      to_qt(finding.message).remove(place).replace('"' + to_qt((document.folder() / "").string()), "\"");
  return text.left(1).toUpper() + text.mid(1);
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

class FindingList final : public QListWidget {
 public:
  explicit FindingList(Session& session) : session_(session) {
    setWordWrap(true);
    setSpacing(2);
    setStyleSheet("::item { padding: 0; }");  // Qt counts the lines as if there were none, and cuts the last one off.
    setFocusPolicy(Qt::NoFocus);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    connect(this, &QListWidget::clicked, [this](const QModelIndex& index) { visit(index.row()); });
    session.watch([this](const Changes& /*changes*/) { refresh(); });
  }

 private:
  void refresh() {
    const auto before = std::exchange(findings_, session_.workspace.baked->findings);
    if (before == findings_ ||
        (before && std::ranges::equal(*before, *findings_, {}, &Finding::message, &Finding::message)))
      return;
    const Document& document = session_.document();
    const std::vector<NamedFile> files = files_named_by(document.level());
    const std::size_t all = findings_->size(), listed = std::min(all, listed_findings_limit);
    clear();
    for (const Finding& finding : std::span(*findings_).first(listed)) {
      const char* advice = file_to_relink(finding, files, document.folder()) ? ". Click to choose another file."
                           : finding.rule == "floating" ? ". Or click here, and press End to drop them."
                                                        : "";
      auto* item = new QListWidgetItem(icon(finding.severity == Severity::error ? "error" : "warning"),
                                       finding_text(finding, document) + advice, this);
      item->setToolTip(to_qt("Found by the check \"" + finding.rule + '"'));
    }
    if (all == 0 || all > listed) {
      const QString note = all == 0 ? "Nothing to mend." : QString("and %1 more").arg(all - listed);
      (new QListWidgetItem(note, this))->setFlags(Qt::NoItemFlags);
    }
    parentWidget()->setWindowTitle(all == 0 ? "Findings" : QString("Findings (%1)").arg(all));
  }

  void visit(std::size_t row) {
    if (row >= std::min(findings_->size(), listed_findings_limit)) return;
    const Finding finding = (*findings_)[row];
    session_.act([&] { visit_finding(session_, finding); });
    const std::vector<NamedFile> files = files_named_by(session_.document().level());
    if (const NamedFile* file = file_to_relink(finding, files, session_.document().folder()))
      relink(session_, *file, this);
  }

  Session& session_;
  std::shared_ptr<const std::vector<Finding>> findings_;
};

}  // namespace

QWidget* make_finding_list(Session& session) { return new FindingList(session); }

}  // namespace brickyard::editor
