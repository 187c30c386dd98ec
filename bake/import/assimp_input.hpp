#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "bake/import/surfaces.hpp"
#include "formats/io/bytes.hpp"
#include "formats/io/result.hpp"
#include "formats/package/catalog.hpp"

namespace brickyard {

enum class AssimpFormat : std::uint8_t { gltf, fbx, collada, studio, ifc };

struct NodeNote {
  std::string name;           ///< Empty if its author gave it none.
  bool is_equipment = false;  ///< No marker, even without a mesh: a camera, a light, a bone, or an IFC space.
  std::map<std::string, Property> properties;
  std::optional<glm::dmat4> skin_place;  ///< Of its mesh in the scene, in place of all nodes' transforms.
};

struct MaterialNote {
  std::string name;
  float transmission = 0;
  float emissive_strength = 1;
  OpacitySense opacity_sense = OpacitySense::plain;
};

/// A mesh file that has been checked, and put in a form that Assimp reads rightly. Assimp sees no other file.
struct AssimpInput {
  AssimpFormat format = AssimpFormat::gltf;
  Bytes content;
  std::map<std::string, Bytes> buffers;  ///< The files that `content` names.
  /// What Assimp does not pass on of glTF, or of Collada's materials. In `content`, the name of each is its index here.
  std::vector<NodeNote> nodes;
  std::vector<MaterialNote> materials;
  /// The wrap modes of an FBX file's textures, by their image's path.
  std::map<std::string, std::set<std::array<Wrap, 2>>> wraps;
};

[[nodiscard]] Result<AssimpInput> prepare_ifc(ByteView content);

}  // namespace brickyard
