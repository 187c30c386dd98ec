#pragma once

#include <optional>
#include <vector>

#include "bake/lint/evidence.hpp"

namespace brickyard {

/// Nothing if the placement's mesh has no open part.
[[nodiscard]] std::optional<Finding> open_mesh_finding(const Placement& placement, const PreparedMesh& mesh,
                                                       const Scene& scene);
/// That the root level's object has no effect, of which `first` is the first placement.
[[nodiscard]] Finding no_effect_finding(const Placement& first, const Scene& scene);

/// What was found as the scene was read, then open meshes, lost paint, and objects with no effect.
void add_object_findings(const Evidence& evidence, std::vector<Finding>& findings);

}  // namespace brickyard
