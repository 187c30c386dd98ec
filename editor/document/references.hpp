#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "formats/level/level.hpp"

// The files that a level names.

namespace brickyard::editor {

/// Of an asset or a prefab, and else null.
[[nodiscard]] const FileReference* source_of(const LevelObject& object);

void for_each_file(std::vector<LevelObject>& objects, const std::function<void(FileReference&)>& visit);
void for_each_file(Level& level, const std::function<void(FileReference&)>& visit);

/// How a level in `folder` names a file. With no folder, the path is absolute.
[[nodiscard]] FileReference reference_to(const std::filesystem::path& file, const std::filesystem::path& folder);
/// Makes a path that starts at one folder start at another.
void rebase(FileReference& file, const std::filesystem::path& from, const std::filesystem::path& to);

}  // namespace brickyard::editor
