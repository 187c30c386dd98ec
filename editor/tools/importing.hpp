#pragma once

#include <array>
#include <map>
#include <string>

#include "editor/tools/workspace.hpp"

namespace brickyard::editor {

struct Unit {
  std::string_view name;
  double metres;
};

inline constexpr std::array<Unit, 5> mesh_units = {
    {{"metres", 1}, {"centimetres", 0.01}, {"millimetres", 0.001}, {"inches", 0.0254}, {"feet", 0.3048}}};

/// How a mesh file is to be taken.
struct Import {
  FileReference source;
  Bounds in_file;
  int unit = 0;  ///< In `mesh_units`.
  int up = 0;    ///< 0 for Y, and 1 for Z.
  Fill fill = Fill::automatic;
  std::string material = "wood";
  std::map<std::string, std::string> materials;  ///< Empty for the asset's own.

  /// Units that give it a likely size, and for each of the file's materials one that its name mentions.
  [[nodiscard]] static Import guessed(const Document& document, const std::filesystem::path& file, const Mesh& mesh);

  /// In metres, upright, about the file's origin.
  [[nodiscard]] Bounds bounds() const;
  [[nodiscard]] LevelObject standing_on(glm::dvec3 point, double voxel_size) const;
};

/// An object like the last one that uses a file, if any does, standing on a point.
[[nodiscard]] std::optional<LevelObject> another_use(const Workspace& workspace, const FileReference& source,
                                                     glm::dvec3 point);

}  // namespace brickyard::editor
