#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "formats/io/bytes.hpp"
#include "formats/io/result.hpp"
#include "formats/package/catalog.hpp"

namespace brickyard {

enum class AssimpFormat : std::uint8_t { gltf, fbx, collada, studio, ifc };

struct NodeNote {
  std::string name;           ///< Empty if its author gave it none.
  bool is_equipment = false;  ///< No marker, even without a mesh: a camera, a light, a bone, or an IFC space.
  std::map<std::string, Property> properties;
};

struct MaterialNote {
  std::string name;
  bool transmits = false;
  float emissive_strength = 1;
};

/// A mesh file that has been checked, and put in a form that Assimp reads rightly. Assimp sees no other file.
struct AssimpInput {
  AssimpFormat format = AssimpFormat::gltf;
  Bytes content;
  std::map<std::string, Bytes> buffers;  ///< The files that `content` names.
  /// What Assimp does not pass on of a glTF file. In `content`, the name of each is its index here.
  std::vector<NodeNote> nodes;
  std::vector<MaterialNote> materials;
};

[[nodiscard]] Result<AssimpInput> prepare_fbx(Bytes content);
[[nodiscard]] Result<AssimpInput> prepare_collada(ByteView content);
[[nodiscard]] Result<AssimpInput> prepare_ifc(ByteView content);

}  // namespace brickyard
