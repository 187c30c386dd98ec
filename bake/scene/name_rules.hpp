#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "bake/import/mesh.hpp"

namespace brickyard {

/// Whether a name fits a pattern, in which `*` stands for any text and `?` for one character. Both are UTF-8.
[[nodiscard]] bool fits_pattern(std::string_view name, std::string_view pattern);

/// What an asset's `materials` say of a mesh. Each verdict is one of their values, or empty if no key fits.
struct NameVerdicts {
  std::vector<std::string> surfaces, nodes;
  std::vector<std::string> unmatched;  ///< The keys that fit no name, but for patterns that skip, such as "UCX_*".
};

/// A key fits a material's name, or a node's and then all below it, in any letter case. Of several that fit one name,
/// the most exact wins. Between names, `skip` wins, then the material's, then the innermost node's, and last "*".
[[nodiscard]] NameVerdicts judge_names(const Mesh& mesh, const std::map<std::string, std::string>& rules,
                                       std::string_view skip);

}  // namespace brickyard
