#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "bake/scene/finding.hpp"
#include "formats/level/level.hpp"

namespace brickyard::editor {

enum class SourceKind : std::uint8_t { asset, json, image };

struct NamedFile {
  std::string path;  ///< As the level has it.
  SourceKind kind = SourceKind::image;
  std::string object;  ///< The title of the object that names it, if one does.
};

/// Those that the level itself names, and not the textures of its included files.
[[nodiscard]] std::vector<NamedFile> files_named_by(const Level& level);

/// The one among a level's files in whose place another would mend the finding, or null.
[[nodiscard]] const NamedFile* file_to_relink(const Finding& finding, std::span<const NamedFile> files,
                                              const std::filesystem::path& folder);

}  // namespace brickyard::editor
