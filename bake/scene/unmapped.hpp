#pragma once

#include <functional>
#include <optional>
#include <string>

#include "bake/import/mesh.hpp"

namespace brickyard {

/// Lists the named materials of a mesh that its object maps to nothing, for a message. Nothing if there are none.
[[nodiscard]] std::optional<std::string> list_unmapped(const Mesh& mesh,
                                                       const std::function<bool(std::size_t surface)>& is_mapped);

}  // namespace brickyard
