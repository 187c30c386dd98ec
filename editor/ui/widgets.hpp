#pragma once

#include <QWidget>
#include <functional>
#include <string_view>
#include <vector>

namespace brickyard::editor {

/// Widgets side by side. The first `stretching` of them share the spare room.
[[nodiscard]] QWidget* row_of(const std::vector<QWidget*>& widgets, std::size_t stretching = 1);
/// Widgets one above the other. The one at `stretching` takes the spare room.
[[nodiscard]] QWidget* column_of(const std::vector<QWidget*>& widgets, std::size_t stretching);
[[nodiscard]] QWidget* icon_button(std::string_view icon_name, const QString& tip, std::function<void()> action);
[[nodiscard]] QWidget* text_button(const QString& text, std::function<void()> action);

}  // namespace brickyard::editor
