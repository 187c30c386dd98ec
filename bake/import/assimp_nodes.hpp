#pragma once

#include <optional>
#include <vector>

#include "bake/import/assimp_input.hpp"
#include "bake/import/mesh.hpp"

struct aiMesh;
struct aiNode;
struct aiScene;

namespace brickyard {

struct MeshInstance {
  const aiMesh* mesh;
  glm::dmat4 transform;
  std::optional<std::uint32_t> node;  ///< The innermost named one.
  std::vector<glm::dmat4> bones;      ///< For each of the mesh's, in place of `transform`; or none.
};

/// Both lists are in the order of the file.
struct NodeWalk {
  std::vector<MeshInstance> instances;
  std::vector<MeshNode> nodes;
  bool has_hidden_meshes = false;
};

/// From a node's space to its parent's.
[[nodiscard]] glm::dmat4 transform_of(const aiNode& node);

/// What the scene's nodes place and name. `to_metres` leads from the scene's space to metres with Y up.
[[nodiscard]] NodeWalk walk_nodes(const aiScene& scene, const AssimpInput& input, const glm::dmat4& to_metres);

}  // namespace brickyard
