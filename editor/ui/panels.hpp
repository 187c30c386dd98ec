#pragma once

#include <QWidget>
#include <filesystem>
#include <functional>

#include "editor/ui/session.hpp"

// The docks that are lists. Each follows the session by itself.

namespace brickyard::editor {

[[nodiscard]] QWidget* make_outliner(Session& session);
/// `show_editor` brings the material editor forward.
[[nodiscard]] QWidget* make_material_list(Session& session, const std::function<void()>& show_editor);
/// `place` puts a file into the level; with an empty path, it asks for one.
[[nodiscard]] QWidget* make_asset_list(Session& session,
                                       const std::function<void(const std::filesystem::path&)>& place);
[[nodiscard]] QWidget* make_finding_list(Session& session);
[[nodiscard]] QWidget* make_history_list(Session& session);

}  // namespace brickyard::editor
