#pragma once

#include <span>
#include <vector>

#include "bake/compose/plan.hpp"
#include "formats/package/package_writer.hpp"
#include "runtime/support/link.hpp"

namespace brickyard {

/// All that the author should know of a baked level: the scene's own findings, open meshes, floating pieces with the
/// largest first, and broken budgets.
[[nodiscard]] std::vector<Finding> list_findings(const Plan& plan, std::vector<FloatingPiece> floating,
                                                 const WrittenPackage& package);

}  // namespace brickyard
