#pragma once

#include <vector>

#include "bake/lint/evidence.hpp"

namespace brickyard {

/// What was found as the scene was read, then open meshes, lost paint, and objects with no effect.
void add_object_findings(const Evidence& evidence, std::vector<Finding>& findings);

}  // namespace brickyard
