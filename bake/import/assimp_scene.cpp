#include "bake/import/assimp_scene.hpp"

#include <algorithm>
#include <map>
#include <span>

#include <assimp/scene.h>
#include <fmt/core.h>

#include "bake/import/assimp_material.hpp"
#include "bake/import/assimp_nodes.hpp"
#include "bake/import/mesh_builder.hpp"

namespace brickyard {
namespace {

struct SceneSize {
  std::uint64_t faces = 0, vertices = 0;
};

/// Instances can multiply a small file into more than memory holds.
Result<SceneSize> checked_size(std::span<const MeshInstance> instances) {
  std::uint64_t faces = 0, vertices = 0;
  for (const MeshInstance& instance : instances) {
    faces += instance.mesh->mNumFaces;
    vertices += instance.mesh->mNumVertices;
  }
  if (faces <= triangle_limit && vertices <= 3 * triangle_limit) return SceneSize{faces, vertices};
  return bad_input(fmt::format("has {} faces and {} vertices, past the limit of {} and {}", faces, vertices,
                               triangle_limit, 3 * triangle_limit));
}

/// Assimp gives colours of three channels an alpha of zero.
bool has_alpha(std::span<const aiColor4D> colors) {
  return std::ranges::any_of(colors, [](const aiColor4D& color) { return color.a != 0; });
}

/// The first set stands in for one that the mesh lacks. Null if it has neither.
const aiVector3D* uvs_of(const aiMesh& mesh, unsigned channel) {
  return mesh.mTextureCoords[mesh.HasTextureCoords(channel) ? channel : 0];
}

/// In metres, and in the pose of its bones.
std::vector<glm::vec3> placed_vertices(const MeshInstance& instance) {
  const aiMesh& mesh = *instance.mesh;
  const auto point = [&](unsigned at) {
    return glm::dvec4(mesh.mVertices[at].x, mesh.mVertices[at].y, mesh.mVertices[at].z, 1);
  };
  std::vector<glm::dvec4> sums(instance.bones.empty() ? 0 : mesh.mNumVertices, glm::dvec4(0));
  for (std::size_t bone = 0; bone < instance.bones.size(); ++bone) {
    for (const aiVertexWeight& pull : std::span(mesh.mBones[bone]->mWeights, mesh.mBones[bone]->mNumWeights)) {
      if (pull.mVertexId < sums.size())
        sums[pull.mVertexId] += double{pull.mWeight} * (instance.bones[bone] * point(pull.mVertexId));
    }
  }
  std::vector<glm::vec3> positions(mesh.mNumVertices);
  for (unsigned at = 0; at < mesh.mNumVertices; ++at)
    positions[at] = at < sums.size() && sums[at].w > 0 ? sums[at] / sums[at].w : instance.transform * point(at);
  return positions;
}

class Flattener {
 public:
  Flattener(const aiScene& scene, const AssimpInput& input, std::vector<MeshNode> nodes, SceneSize size,
            Companions& companions)
      : format_(input.format),
        maker_(companions, [&scene](const std::string& name) { return embedded_image(scene, name); }) {
    for (unsigned index = 0; index < scene.mNumMaterials; ++index) {
      materials_.push_back(read_material(scene, index, input));
      materials_.back().recipe.named_in = companions.mesh();
    }
    materials_.emplace_back();
    builder_.reserve(size.vertices, size.faces);
    for (MeshNode& node : nodes) builder_.add_node(std::move(node));
  }

  Result<> add(const MeshInstance& instance) {
    const aiMesh& mesh = *instance.mesh;
    const std::size_t index = std::min<std::size_t>(mesh.mMaterialIndex, materials_.size() - 1);
    const AssimpMaterial& material = materials_[index];
    VertexData data{material.recipe.is_mapped() && uvs_of(mesh, material.uv_channel), mesh.HasVertexColors(0)};
    const std::span<const aiColor4D> colors(mesh.mColors[0], data.colors ? mesh.mNumVertices : 0);
    const AlphaUse alpha_use = material.recipe.alpha_use;
    const bool with_alpha = (alpha_use == AlphaUse::mask || alpha_use == AlphaUse::blend) && has_alpha(colors);
    if (with_alpha && alpha_use == AlphaUse::blend) {
      for (const aiColor4D& color : colors) data.add_alpha(color.a);
    }
    const auto [surface, is_new] = surfaces_.try_emplace({index, data, instance.node});
    if (is_new) surface->second = builder_.add_surface(maker_.make(material.recipe, data), instance.node);

    const std::uint32_t first = builder_.vertex_count();
    add_vertices(instance, material, data.uvs, with_alpha);
    return add_faces(instance, first, surface->second);
  }

  Result<Mesh> finish(const FileFrame& frame) && { return std::move(builder_).finish(frame); }

 private:
  void add_vertices(const MeshInstance& instance, const AssimpMaterial& material, bool is_mapped, bool with_alpha) {
    const aiMesh& mesh = *instance.mesh;
    const SurfaceRecipe& recipe = material.recipe;
    const aiVector3D* uvs = is_mapped ? uvs_of(mesh, material.uv_channel) : nullptr;
    const aiVector3D* glow_uvs = uvs_of(mesh, material.glow_channel) ? uvs_of(mesh, material.glow_channel) : uvs;
    const aiColor4D* colors = mesh.mColors[0];
    const std::vector<glm::vec3> positions = placed_vertices(instance);
    for (unsigned at = 0; at < mesh.mNumVertices; ++at) {
      builder_.add_vertex(positions[at],
                          uvs ? std::optional(recipe.mapping.mesh_uv({uvs[at].x, uvs[at].y})) : std::nullopt,
                          colors ? std::optional(recipe.vertex_color(color_of(colors[at], with_alpha))) : std::nullopt);
      if (uvs && !recipe.glow_map.empty())
        builder_.add_glow_uv(recipe.glow_mapping.mesh_uv({glow_uvs[at].x, glow_uvs[at].y}));
    }
  }

  [[nodiscard]] glm::vec4 color_of(const aiColor4D& color, bool with_alpha) const {
    const glm::vec3 rgb(color.r, color.g, color.b);
    return {format_ == AssimpFormat::gltf ? rgb : linear_from_srgb(rgb), with_alpha ? color.a : 1};
  }

  Result<> add_faces(const MeshInstance& instance, std::uint32_t first, std::uint32_t surface) {
    const aiMesh& mesh = *instance.mesh;
    const bool mirrored = glm::determinant(instance.transform) < 0;
    std::vector<std::uint32_t> polygon;
    for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces)) {
      polygon.clear();
      for (const unsigned index : std::span(face.mIndices, face.mNumIndices)) {
        if (index >= mesh.mNumVertices) {
          return bad_input(fmt::format("face {} uses vertex {}, but its mesh has {}", &face - mesh.mFaces, index,
                                       mesh.mNumVertices));
        }
        polygon.push_back(first + index);
      }
      if (mirrored && !polygon.empty()) std::reverse(polygon.begin() + 1, polygon.end());
      BY_CHECK(builder_.add_polygon(polygon, surface));
    }
    return {};
  }

  AssimpFormat format_;
  SurfaceMaker maker_;
  std::vector<AssimpMaterial> materials_;  // The last is for meshes whose own is not in the file.
  std::map<std::tuple<std::size_t, VertexData, std::optional<std::uint32_t>>, std::uint32_t> surfaces_;
  MeshBuilder builder_;
};

}  // namespace

Result<Mesh> flatten_scene(const aiScene& scene, const AssimpInput& input, const FileFrame& frame,
                           const glm::dmat4& to_metres, Companions& companions) {
  NodeWalk walk = walk_nodes(scene, input, to_metres);
  BY_TRY(const SceneSize size, checked_size(walk.instances));
  if (walk.instances.empty() && walk.has_hidden_meshes)
    return bad_input("all its meshes are hidden; show them, and export it again");
  const auto lacks_pose = [](const MeshInstance& it) { return it.mesh->HasBones() && it.bones.empty(); };
  if (input.format == AssimpFormat::collada && std::ranges::any_of(walk.instances, lacks_pose))
    companions.report_unread("the pose of a skin whose joints are missing or share their names; its node places it");
  Flattener flattener(scene, input, std::move(walk.nodes), size, companions);
  for (const MeshInstance& instance : walk.instances) BY_CHECK(flattener.add(instance));
  return std::move(flattener).finish(frame);
}

}  // namespace brickyard
