#include "editor/ui/form_panel.hpp"

#include <QApplication>
#include <QElapsedTimer>
#include <QLabel>

#include "editor/ui/glossary.hpp"
#include "editor/ui/widgets.hpp"

namespace brickyard::editor {

FormPanel::FormPanel(Session& session) : session_(session), fields_(session) {
  setWidgetResizable(true);
  setFrameShape(NoFrame);
  connect(&building_, &QTimer::timeout, this, [this] { build(); });
  session.watch([this](const Changes& changes) {
    // What is half typed was meant for the last selection.
    if (changes.selection && isAncestorOf(QApplication::focusWidget())) subject_.reset();
    // A refused edit changes nothing, but the field must lose what was typed.
    if (changes.level || changes.settled || changes.selection || changes.options || changes.baked ||
        !session_.workspace.refusal.empty())
      refresh();
  });
}

void FormPanel::showEvent(QShowEvent* /*event*/) { refresh(); }

void FormPanel::refresh() {
  const std::string now = subject();
  if (form_ && now == subject_) return fields_.refresh();
  if (form_ && session_.document().attempting()) return;
  subject_ = now;
  heading_.clear();
  fields_.clear();
  delete page_;
  page_ = new QWidget(viewport());
  page_->hide();
  form_ = new QFormLayout(page_);
  form_->setVerticalSpacing(4);
  form_->setFieldGrowthPolicy(QFormLayout::AllNonFixedFieldsGrow);
  steps_ = {[this] { add_rows(); }};
  building_.start(1);
}

void FormPanel::build() {
  constexpr int turn_ms = 3;
  if (subject() != subject_) return refresh();
  if (steps_.empty()) {
    building_.stop();
    if (QWidget* old = takeWidget()) old->deleteLater();  // A dialog of one of its widgets may be open.
    return setWidget(std::exchange(page_, nullptr));
  }
  QElapsedTimer turn;
  for (turn.start(); !steps_.empty() && !turn.hasExpired(turn_ms); steps_.pop_front()) {
    steps_.front()();
    page_->adjustSize();
  }
}

void FormPanel::add_row(const QString& label, QWidget* widget) {
  QLabel* text = explained_label(heading_, label, widget);
  text->setForegroundRole(QPalette::PlaceholderText);
  text->setMaximumWidth(110);
  widget->setObjectName(label);
  form_->addRow(text, widget);
}

void FormPanel::add_heading(const QString& text, QWidget* button) {
  heading_ = text;
  auto* label = new QLabel(text);
  label->setTextFormat(Qt::PlainText);
  label->setStyleSheet("font-weight: bold");
  QWidget* heading = button ? row_of({label, button}) : label;
  heading->setContentsMargins(0, form_->rowCount() == 0 ? 0 : 8, 0, 2);
  form_->addRow(heading);
}

}  // namespace brickyard::editor
