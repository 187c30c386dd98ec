#pragma once

#include <nlohmann/json_fwd.hpp>

#include "bake/import/assimp_input.hpp"
#include "bake/import/gltf_data.hpp"

namespace brickyard {

/// Puts each skinned mesh in the pose of its joints: by its node's `skin_place` in `notes` and, unless all joints move
/// it alike, by new positions. A key of the wrong type throws, as the JSON library does.
[[nodiscard]] Result<> apply_skins(nlohmann::json& document, GltfData& data, std::vector<NodeNote>& notes,
                                   Companions& companions);

}  // namespace brickyard
