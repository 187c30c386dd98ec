#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "formats/io/bytes.hpp"

namespace brickyard {

enum class AssimpFormat : std::uint8_t { gltf, fbx, collada, studio };

/// A mesh file that has been checked, and put in a form that Assimp reads rightly. Assimp sees no other file.
struct AssimpInput {
  AssimpFormat format = AssimpFormat::gltf;
  Bytes content;
  std::map<std::string, Bytes> buffers;  ///< The files that `content` names.
};

}  // namespace brickyard
