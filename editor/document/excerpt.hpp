#pragma once

#include <filesystem>

#include "editor/document/document.hpp"

// Some of a level's objects as a level of their own: for the clipboard, or for a prefab.

namespace brickyard::editor {

/// The objects, all that follows them and the materials that they need, with `origin` as the origin. Its paths start at
/// `folder`, or are absolute if that is empty.
[[nodiscard]] Level excerpt(const Document& document, const Ids& ids, glm::dvec3 origin,
                            const std::filesystem::path& folder);

/// Adds the objects of an excerpt with absolute paths, moved by `offset`, and those of its materials that the level in
/// `folder` lacks.
[[nodiscard]] Edit paste(Level pasted, const std::filesystem::path& folder, glm::dvec3 offset);

/// Writes the objects to a level file, and puts a prefab of it in their place.
[[nodiscard]] Result<> save_as_prefab(Document& document, const Ids& ids, glm::dvec3 origin,
                                      const std::filesystem::path& path);

}  // namespace brickyard::editor
