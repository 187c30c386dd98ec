#include "editor/ui/widgets.hpp"

#include <QBoxLayout>
#include <QPushButton>
#include <QToolButton>

#include "editor/ui/theme.hpp"

namespace brickyard::editor {

QWidget* row_of(const std::vector<QWidget*>& widgets, std::size_t stretching) {
  auto* row = new QWidget;
  auto* layout = new QHBoxLayout(row);
  layout->setContentsMargins({});
  layout->setSpacing(3);
  for (std::size_t i = 0; i < widgets.size(); ++i) layout->addWidget(widgets[i], i < stretching ? 1 : 0);
  return row;
}

QWidget* column_of(const std::vector<QWidget*>& widgets, std::size_t stretching) {
  auto* column = new QWidget;
  auto* layout = new QVBoxLayout(column);
  layout->setContentsMargins(4, 4, 4, 4);
  layout->setSpacing(4);
  for (std::size_t i = 0; i < widgets.size(); ++i) layout->addWidget(widgets[i], i == stretching ? 1 : 0);
  return column;
}

QWidget* icon_button(std::string_view icon_name, const QString& tip, std::function<void()> action) {
  auto* button = new QToolButton;
  button->setIcon(icon(icon_name));
  button->setToolTip(tip);
  button->setFocusPolicy(Qt::NoFocus);
  QObject::connect(button, &QToolButton::clicked, std::move(action));
  return button;
}

QWidget* text_button(const QString& text, std::function<void()> action) {
  auto* button = new QPushButton(text);
  button->setFocusPolicy(Qt::TabFocus);
  QObject::connect(button, &QPushButton::clicked, std::move(action));
  return button;
}

}  // namespace brickyard::editor
