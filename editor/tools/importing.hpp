#pragma once

#include <map>
#include <string>

#include "editor/tools/workspace.hpp"

namespace brickyard::editor {

/// How a mesh file is to be taken.
struct Import {
  FileReference source;
  Bounds in_file;
  FileFrame frame;
  Units units = Units::automatic;
  UpAxis up = UpAxis::automatic;
  double scale = 1;
  Fill fill = Fill::automatic;
  std::string material = "wood";
  std::map<std::string, std::string> materials;  ///< Empty for the asset's own.

  /// Units that give it a likely size, and for each of the file's materials one that its name mentions.
  [[nodiscard]] static Import guessed(const Document& document, const std::filesystem::path& file, const Mesh& mesh);

  /// In metres, upright, about the file's origin.
  [[nodiscard]] Bounds bounds() const;
  [[nodiscard]] LevelObject standing_on(const Spot& spot, double voxel_size) const;
};

/// An object like the last one that uses a file, if any does, standing on a spot.
[[nodiscard]] std::optional<LevelObject> another_use(const Workspace& workspace, const FileReference& source,
                                                     const Spot& spot);

}  // namespace brickyard::editor
