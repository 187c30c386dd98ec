#pragma once

#include <nlohmann/json_fwd.hpp>

#include "bake/import/assimp_input.hpp"

namespace brickyard {

/// Fills the input's `nodes` and `materials` from a glTF document, and there renames each to its index. A key of the
/// wrong type throws, as the JSON library does.
void take_gltf_notes(nlohmann::json& document, AssimpInput& input);

}  // namespace brickyard
