#pragma once

#include <functional>
#include <vector>

#include "bake/scene/scene.hpp"

namespace brickyard {

/// Reports the named materials of a mesh that its object maps to nothing, once for each such set. It is for an object
/// that maps some and names no material for the rest, which was then more likely forgotten than meant to be concrete.
void report_unmapped(const Mesh& mesh, const std::function<bool(std::size_t surface)>& is_mapped,
                     const std::string& object, std::vector<Finding>& findings);

}  // namespace brickyard
