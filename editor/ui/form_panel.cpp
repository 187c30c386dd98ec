#include "editor/ui/form_panel.hpp"

#include <QApplication>
#include <QLabel>

namespace brickyard::editor {

FormPanel::FormPanel(Session& session) : session_(session), fields_(session) {
  setWidgetResizable(true);
  setFrameShape(NoFrame);
  setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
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
  fields_.clear();
  if (QWidget* old = takeWidget()) old->deleteLater();  // One of its widgets may be the cause of this call.
  auto* page = new QWidget;
  form_ = new QFormLayout(page);
  form_->setVerticalSpacing(4);
  form_->setFieldGrowthPolicy(QFormLayout::AllNonFixedFieldsGrow);
  add_rows();
  setWidget(page);
}

void FormPanel::add_row(const QString& label, QWidget* widget) {
  auto* text = new QLabel(label);
  text->setTextFormat(Qt::PlainText);
  text->setForegroundRole(QPalette::PlaceholderText);
  text->setMaximumWidth(110);
  widget->setObjectName(label);
  form_->addRow(text, widget);
}

void FormPanel::add_heading(const QString& text) {
  auto* label = new QLabel(text);
  label->setTextFormat(Qt::PlainText);
  label->setStyleSheet("font-weight: bold");
  label->setContentsMargins(0, form_->rowCount() == 0 ? 0 : 8, 0, 2);
  form_->addRow(label);
}

}  // namespace brickyard::editor
