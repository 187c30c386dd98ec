#pragma once

#include <string>
#include <vector>

#include "editor/document/document.hpp"

namespace brickyard::editor {

/// The materials that a level includes or defines, and then the other built-in ones, with all that they inherit.
[[nodiscard]] std::vector<ResolvedMaterial> materials_of(const Level& level);
[[nodiscard]] bool has_material(const Level& level, const std::string& name);

/// The level's definition, or one that changes nothing if it has none.
[[nodiscard]] MaterialDefinition definition_of(const Level& level, const std::string& name);

/// `wanted`, with a number after it if a material has that name in any letter case.
[[nodiscard]] std::string free_material_name(const Level& level, const std::string& wanted);

/// Adds a definition, or replaces the one of its name.
[[nodiscard]] Edit define_material(MaterialDefinition definition);
/// Renames it wherever it is used. `to` is a free name.
[[nodiscard]] Edit rename_material(std::string from, std::string to);
/// What used it gets its base, or else the default material. A built-in or included one gets its old values back.
[[nodiscard]] Edit remove_material(std::string name);

}  // namespace brickyard::editor
