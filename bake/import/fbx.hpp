#pragma once

#include "bake/import/assimp_input.hpp"

namespace brickyard {

[[nodiscard]] Result<AssimpInput> prepare_fbx(ByteView content);

}  // namespace brickyard
