#pragma once

#include "bake/import/assimp_input.hpp"

namespace brickyard {

[[nodiscard]] Result<AssimpInput> prepare_collada(ByteView content);

}  // namespace brickyard
