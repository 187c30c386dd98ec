#include "bake/import/assimp_nodes.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <span>

#include <assimp/scene.h>

#include "bake/import/assimp_material.hpp"
#include "bake/import/words.hpp"

namespace brickyard {
namespace {

bool is_made_up(std::string_view name) {
  constexpr std::array<std::string_view, 5> signs{"_$AssimpFbx$", "$ColladaAutoName$", "$$$DUMMY", "$RelAggregates",
                                                  "$RelVoidsElement"};
  return std::ranges::any_of(signs, [&](std::string_view sign) { return name.find(sign) != std::string_view::npos; });
}

class NodeReader {
 public:
  NodeReader(const aiScene& scene, const AssimpInput& input) : scene_(scene), input_(input) {
    for (const aiCamera* camera : std::span(scene.mCameras, scene.mNumCameras))
      equipment_.insert(camera->mName.C_Str());
    for (const aiLight* light : std::span(scene.mLights, scene.mNumLights)) equipment_.insert(light->mName.C_Str());
    for (const aiMesh* mesh : std::span(scene.mMeshes, scene.mNumMeshes)) {
      for (const aiBone* bone : std::span(mesh->mBones, mesh->mNumBones)) equipment_.insert(bone->mName.C_Str());
    }
  }

  [[nodiscard]] NodeNote note_on(const aiNode& node) const {
    const std::string_view name = node.mName.C_Str();
    if (input_.format == AssimpFormat::gltf) {
      const auto index = static_cast<std::size_t>(integer_of(name).value_or(-1));
      return index < input_.nodes.size() ? input_.nodes[index] : NodeNote{};
    }
    if (&node == scene_.mRootNode || is_made_up(name)) return {};
    if (input_.format == AssimpFormat::ifc) return {std::string(name), true};
    bool may_be_empty = true;  // Only FBX says.
    if (node.mMetaData) node.mMetaData->Get("IsNull", may_be_empty);
    const bool is_bare = node.mNumMeshes == 0 && node.mNumChildren == 0;
    return {std::string(name), equipment_.contains(name) || (is_bare && !may_be_empty)};
  }

 private:
  const aiScene& scene_;
  const AssimpInput& input_;
  std::set<std::string_view> equipment_;
};

/// A node that holds anything is no marker, nor are those around it.
void fill_node(std::vector<MeshNode>& nodes, std::optional<std::uint32_t> node) {
  for (; node && nodes[*node].pose; node = nodes[*node].parent) nodes[*node].pose.reset();
}

glm::dmat4 matrix_of(const aiMatrix4x4& m) {
  return {m.a1, m.b1, m.c1, 0, m.a2, m.b2, m.c2, 0, m.a3, m.b3, m.c3, 0, m.a4, m.b4, m.c4, 1};
}

bool is_hidden(const aiNode& node) {
  float visibility = 1;
  if (node.mMetaData) node.mMetaData->Get("Visibility", visibility);
  return visibility == 0;
}

/// Leaves the instance as it is if a bone's name is not that of exactly one node.
void attach_bones(MeshInstance& instance, const std::multimap<std::string_view, glm::dmat4>& places) {
  for (const aiBone* bone : std::span(instance.mesh->mBones, instance.mesh->mNumBones)) {
    if (places.count(bone->mName.C_Str()) != 1) return instance.bones.clear();
    instance.bones.push_back(places.find(bone->mName.C_Str())->second * matrix_of(bone->mOffsetMatrix));
  }
  if (!instance.bones.empty()) instance.transform = instance.bones.front();
}

}  // namespace

glm::dmat4 transform_of(const aiNode& node) { return matrix_of(node.mTransformation); }

NodeWalk walk_nodes(const aiScene& scene, const AssimpInput& input, const glm::dmat4& to_metres) {
  struct Visit {
    const aiNode* node;
    glm::dmat4 transform;
    std::optional<std::uint32_t> named;
    bool in_equipment = false, is_hidden = false;
  };
  const NodeReader reader(scene, input);
  const bool is_hiding_inherited = !is_written_by(scene, "Blender");
  std::multimap<std::string_view, glm::dmat4> places;  // Only of Collada, whose skins ignore their own nodes.
  NodeWalk walk;
  for (std::vector<Visit> waiting{{scene.mRootNode, to_metres}}; !waiting.empty();) {
    Visit visit = waiting.back();
    waiting.pop_back();
    const aiNode& node = *visit.node;
    NodeNote note = reader.note_on(node);
    visit.transform *= transform_of(node);
    if (input.format == AssimpFormat::collada) places.emplace(node.mName.C_Str(), visit.transform);
    visit.is_hidden = (visit.is_hidden && (is_hiding_inherited || is_made_up(node.mName.C_Str()))) || is_hidden(node);
    walk.has_hidden_meshes |= visit.is_hidden && node.mNumMeshes > 0;
    visit.in_equipment |= note.is_equipment;
    if (!note.name.empty()) {
      walk.nodes.push_back({std::move(note.name), visit.named, visit.transform, std::move(note.properties)});
      visit.named = static_cast<std::uint32_t>(walk.nodes.size() - 1);
    }
    if (visit.in_equipment || node.mNumMeshes > 0) fill_node(walk.nodes, visit.named);
    for (const unsigned index : std::span(node.mMeshes, node.mNumMeshes)) {
      const aiMesh* mesh = index < scene.mNumMeshes ? scene.mMeshes[index] : nullptr;
      if (mesh && !visit.is_hidden && mesh->HasPositions() && mesh->HasFaces())
        walk.instances.push_back({mesh, note.skin_place ? to_metres * *note.skin_place : visit.transform, visit.named});
    }
    for (unsigned child = node.mNumChildren; child-- > 0;) waiting.emplace_back(visit).node = node.mChildren[child];
  }
  for (MeshInstance& instance : walk.instances) attach_bones(instance, places);
  return walk;
}

}  // namespace brickyard
