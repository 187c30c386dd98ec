#pragma once

#include <map>
#include <string>
#include <string_view>

#include "bake/import/mesh.hpp"
#include "editor/document/outline.hpp"

// Values of objects in the forms in which a person edits them.

namespace brickyard::editor {

using Properties = std::map<std::string, Property>;

/// A line each, as in `score = 100`. Text that would read as something else stands in JSON's quotes.
[[nodiscard]] std::string properties_text(const Properties& properties);
/// A name alone is true.
[[nodiscard]] Properties parse_properties(std::string_view text);

/// The material names of a mesh's file.
[[nodiscard]] Ids surface_names(const Mesh& mesh);

/// The built-in ones, and then the level's own.
[[nodiscard]] std::vector<std::string> style_names(const Level& level);

}  // namespace brickyard::editor
