#pragma once

#include <QColor>
#include <QIcon>
#include <QString>
#include <array>
#include <filesystem>
#include <string>
#include <string_view>

#include "formats/level/object.hpp"

// How things look, and how they are spelled for Qt.

namespace brickyard::editor {

/// Gives the application the editor's names and its dark look.
void set_up_application();

inline constexpr QRgb accent_color = 0xffe8833a, quiet_color = 0xff8b919c, error_color = 0xffff6b6b,
                      success_color = 0xff6fdc8c;
inline constexpr std::array<QRgb, 3> axis_colors = {0xfff25c54, 0xff7bd148, 0xff4c9aff};

/// One of the files in icons/, by its stem.
[[nodiscard]] QIcon icon(std::string_view name);
[[nodiscard]] std::string_view icon_name(const LevelObject& object);
[[nodiscard]] QIcon swatch(const Material& material);

[[nodiscard]] inline QColor to_qt(Color color) { return {color.r, color.g, color.b}; }
[[nodiscard]] inline QString to_qt(std::string_view text) {
  return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}
[[nodiscard]] inline std::filesystem::path to_path(const QString& text) { return text.toStdString(); }
/// "Refractive index" for "refractive_index".
[[nodiscard]] QString caption(std::string_view key);
/// Text that a tool tip shows as it is, wrapped.
[[nodiscard]] QString plain_tip(std::string_view text);

}  // namespace brickyard::editor
