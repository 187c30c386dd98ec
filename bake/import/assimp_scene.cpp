#include "bake/import/assimp_scene.hpp"

#include <algorithm>
#include <map>
#include <span>

#include <assimp/scene.h>
#include <fmt/core.h>

#include "bake/import/assimp_material.hpp"
#include "bake/import/mesh_builder.hpp"

namespace brickyard {
namespace {

struct Instance {
  const aiMesh* mesh;
  glm::dmat4 transform;
};

glm::dmat4 matrix_of(const aiMatrix4x4& m) {
  return {m.a1, m.b1, m.c1, 0, m.a2, m.b2, m.c2, 0, m.a3, m.b3, m.c3, 0, m.a4, m.b4, m.c4, 1};
}

/// In the order of the file.
std::vector<Instance> instances_of(const aiScene& scene, const glm::dmat4& frame) {
  std::vector<Instance> instances;
  std::vector<std::pair<const aiNode*, glm::dmat4>> waiting{{scene.mRootNode, frame}};
  while (!waiting.empty()) {
    const aiNode& node = *waiting.back().first;
    const glm::dmat4 transform = waiting.back().second * matrix_of(node.mTransformation);
    waiting.pop_back();
    for (const unsigned index : std::span(node.mMeshes, node.mNumMeshes)) {
      const aiMesh* mesh = index < scene.mNumMeshes ? scene.mMeshes[index] : nullptr;
      if (mesh && mesh->HasPositions() && mesh->HasFaces()) instances.push_back({mesh, transform});
    }
    for (unsigned child = node.mNumChildren; child-- > 0;) waiting.emplace_back(node.mChildren[child], transform);
  }
  return instances;
}

/// Instances can multiply a small file into more than memory holds.
Result<> check_size(std::span<const Instance> instances) {
  std::uint64_t faces = 0, vertices = 0;
  for (const Instance& instance : instances) {
    faces += instance.mesh->mNumFaces;
    vertices += instance.mesh->mNumVertices;
  }
  if (faces <= triangle_limit && vertices <= 3 * triangle_limit) return {};
  return bad_input(fmt::format("has {} faces and {} vertices, past the limit of {} and {}", faces, vertices,
                               triangle_limit, 3 * triangle_limit));
}

/// Assimp gives colours of three channels an alpha of zero.
bool has_alpha(std::span<const aiColor4D> colors) {
  return std::ranges::any_of(colors, [](const aiColor4D& color) { return color.a != 0; });
}

class Flattener {
 public:
  Flattener(const aiScene& scene, AssimpFormat format, Companions& companions)
      : format_(format), maker_(companions, [&scene](const std::string& name) { return embedded_image(scene, name); }) {
    for (unsigned index = 0; index < scene.mNumMaterials; ++index) {
      materials_.push_back(read_material(scene, index, format));
      materials_.back().recipe.named_in = companions.mesh();
    }
    materials_.emplace_back();
  }

  Result<> add(const Instance& instance) {
    const aiMesh& mesh = *instance.mesh;
    const std::size_t index = std::min<std::size_t>(mesh.mMaterialIndex, materials_.size() - 1);
    const AssimpMaterial& material = materials_[index];
    const unsigned channel = mesh.HasTextureCoords(material.uv_channel) ? material.uv_channel : 0;
    const VertexData data{material.recipe.is_mapped() && mesh.HasTextureCoords(channel), mesh.HasVertexColors(0)};
    const auto [surface, is_new] = surfaces_.try_emplace({index, data});
    if (is_new) surface->second = builder_.add_surface(maker_.make(material.recipe, data));

    const std::uint32_t first = builder_.vertex_count();
    add_vertices(instance, material.recipe, data.uvs ? mesh.mTextureCoords[channel] : nullptr);
    return add_faces(instance, first, surface->second);
  }

  Result<Mesh> finish() && { return std::move(builder_).finish(); }

 private:
  void add_vertices(const Instance& instance, const SurfaceRecipe& recipe, const aiVector3D* uvs) {
    const aiMesh& mesh = *instance.mesh;
    const aiColor4D* colors = mesh.mColors[0];
    const bool with_alpha = colors && recipe.alpha_use == AlphaUse::mask && has_alpha({colors, mesh.mNumVertices});
    for (unsigned at = 0; at < mesh.mNumVertices; ++at) {
      const aiVector3D& position = mesh.mVertices[at];
      builder_.add_vertex(glm::vec3(instance.transform * glm::dvec4(position.x, position.y, position.z, 1)),
                          uvs ? std::optional(recipe.mesh_uv({uvs[at].x, uvs[at].y})) : std::nullopt,
                          colors ? std::optional(color_of(colors[at], with_alpha)) : std::nullopt);
    }
  }

  [[nodiscard]] glm::vec4 color_of(const aiColor4D& color, bool with_alpha) const {
    const glm::vec3 rgb(color.r, color.g, color.b);
    return {format_ == AssimpFormat::gltf ? rgb : linear_from_srgb(rgb), with_alpha ? color.a : 1};
  }

  Result<> add_faces(const Instance& instance, std::uint32_t first, std::uint32_t surface) {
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
  std::map<std::pair<std::size_t, VertexData>, std::uint32_t> surfaces_;
  MeshBuilder builder_;
};

}  // namespace

Result<Mesh> flatten_scene(const aiScene& scene, AssimpFormat format, const glm::dmat4& frame, Companions& companions) {
  const std::vector<Instance> instances = instances_of(scene, frame);
  BY_CHECK(check_size(instances));
  Flattener flattener(scene, format, companions);
  for (const Instance& instance : instances) BY_CHECK(flattener.add(instance));
  return std::move(flattener).finish();
}

}  // namespace brickyard
