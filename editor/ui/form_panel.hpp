#pragma once

#include <QFormLayout>
#include <QScrollArea>
#include <optional>
#include <string>

#include "editor/ui/fields.hpp"

namespace brickyard::editor {

/// A scrolling form. Its rows are made again only when its subject changes, so typing is not disturbed.
class FormPanel : public QScrollArea {
 protected:
  explicit FormPanel(Session& session);

  /// Differs whenever the rows must.
  [[nodiscard]] virtual std::string subject() const = 0;
  virtual void add_rows() = 0;

  void add_row(const QString& label, QWidget* widget);
  void add_heading(const QString& text);

  Session& session_;
  Fields fields_;

 private:
  void showEvent(QShowEvent* event) override;
  void refresh();

  QFormLayout* form_ = nullptr;
  std::optional<std::string> subject_;
};

[[nodiscard]] QWidget* make_inspector(Session& session);
/// For the current material.
[[nodiscard]] QWidget* make_material_editor(Session& session);

}  // namespace brickyard::editor
