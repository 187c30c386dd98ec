#pragma once

#include <optional>
#include <string>

#include <nlohmann/json_fwd.hpp>

namespace brickyard {

/// Names the first value of a glTF document that is not of the kind its key asks for: `meshes[0].primitives must be a
/// list`.
[[nodiscard]] std::optional<std::string> find_wrong_kind(const nlohmann::json& document);

}  // namespace brickyard
