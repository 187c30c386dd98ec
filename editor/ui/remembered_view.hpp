#pragma once

#include <QStringList>

#include "editor/tools/workspace.hpp"

// A level's camera and section, and what is hidden and locked. They are one artist's, so they are kept in the settings
// and not in the level.

namespace brickyard::editor {

/// Also forgets the views of all levels but the `recent` ones.
void remember_view(const Workspace& workspace, const QStringList& recent);
/// False if there is none.
bool recall_view(Workspace& workspace);

}  // namespace brickyard::editor
