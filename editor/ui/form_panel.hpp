#pragma once

#include <QFormLayout>
#include <QScrollArea>
#include <QTimer>
#include <deque>
#include <functional>
#include <optional>
#include <string>

#include "editor/ui/fields.hpp"

namespace brickyard::editor {

/// A scrolling form. Its rows are made again only when its subject changes, so typing is not disturbed. Widgets are
/// slow to make, so a new page is made out of sight, over several turns of the event loop.
class FormPanel : public QScrollArea {
 protected:
  explicit FormPanel(Session& session);

  /// Differs whenever the rows must.
  [[nodiscard]] virtual std::string subject() const = 0;
  virtual void add_rows() = 0;

  /// Adds rows after all that are added now. The subject is then still the same.
  void add_later(std::function<void()> add) { steps_.push_back(std::move(add)); }
  void add_row(const QString& label, QWidget* widget);
  void add_heading(const QString& text, QWidget* button = nullptr);

  Session& session_;
  Fields fields_;

 private:
  void showEvent(QShowEvent* event) override;
  void refresh();
  void build();

  QWidget* page_ = nullptr;  // The one that is being made.
  QFormLayout* form_ = nullptr;
  std::deque<std::function<void()>> steps_;
  QTimer building_;
  std::optional<std::string> subject_;
  QString heading_;  // The last one of the page that is being made.
};

[[nodiscard]] QWidget* make_inspector(Session& session);
/// For the current material.
[[nodiscard]] QWidget* make_material_editor(Session& session);

}  // namespace brickyard::editor
