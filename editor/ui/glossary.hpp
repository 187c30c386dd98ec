#pragma once

#include <QLabel>

namespace brickyard::editor {

/// The label of a form's row, in an artist's words and with its unit. `key` is the caption of the row's key in the
/// level's file, and `heading` what the row stands under. The label and the row's `widget` get what it means as a tool
/// tip.
[[nodiscard]] QLabel* explained_label(const QString& heading, const QString& key, QWidget* widget);

}  // namespace brickyard::editor
