#include "bake/import/assimp_material.hpp"

#include <array>
#include <cmath>

#include <assimp/GltfMaterial.h>
#include <assimp/scene.h>

#include "formats/image/image.hpp"

namespace brickyard {
namespace {

std::string text_property(const aiMaterial& material, const char* key, unsigned type, unsigned index) {
  aiString text;
  material.Get(key, type, index, text);
  return text.C_Str();
}

/// Whether Assimp made the material up for meshes that have none.
bool is_invented(const aiScene& scene, unsigned index, AssimpFormat format) {
  if (format == AssimpFormat::gltf) return index + 1 == scene.mNumMaterials;
  const std::string name = text_property(*scene.mMaterials[index], AI_MATKEY_NAME);
  return name == AI_DEFAULT_MATERIAL_NAME || name == "%%%DEFAULT";
}

Wrap wrap_of(const aiMaterial& material, const char* key, unsigned type, unsigned index) {
  int mode = aiTextureMapMode_Wrap;
  material.Get(key, type, index, mode);
  return mode == aiTextureMapMode_Wrap ? Wrap::repeat : mode == aiTextureMapMode_Mirror ? Wrap::mirror : Wrap::clamp;
}

/// Recovers the offset of KHR_texture_transform, which Assimp has moved to suit a turn about the texture's middle, and
/// applies the extension's formula, whose V runs downward.
glm::mat3 gltf_uv_transform(const aiUVTransform& given) {
  const float sine = std::sin(-given.mRotation), cosine = std::cos(given.mRotation);
  const glm::vec2 scale(given.mScaling.x, given.mScaling.y);
  const glm::vec2 offset(given.mTranslation.x - scale.x * (1 - cosine + sine) / 2,
                         scale.y * (sine + cosine - 1) / 2 + 1 - scale.y - given.mTranslation.y);
  const glm::mat3 downward(scale.x * cosine, -scale.x * sine, 0, scale.y * sine, scale.y * cosine, 0, offset.x,
                           offset.y, 1);
  const glm::mat3 flip(1, 0, 0, 0, -1, 0, 0, 1, 1);
  return flip * downward * flip;
}

/// Scales, turns about the texture's middle, and moves.
glm::mat3 common_uv_transform(const aiUVTransform& given) {
  const float sine = std::sin(given.mRotation), cosine = std::cos(given.mRotation);
  const glm::mat3 scale(given.mScaling.x, 0, 0, 0, given.mScaling.y, 0, 0, 0, 1);
  const glm::mat3 turn_and_move(cosine, sine, 0, -sine, cosine, 0, (1 - cosine + sine) / 2 + given.mTranslation.x,
                                (1 - cosine - sine) / 2 + given.mTranslation.y, 1);
  return turn_and_move * scale;
}

void read_mapping(const aiMaterial& material, aiTextureType type, AssimpFormat format, AssimpMaterial& into) {
  into.recipe.wrap = {wrap_of(material, AI_MATKEY_MAPPINGMODE_U(type, 0)),
                      wrap_of(material, AI_MATKEY_MAPPINGMODE_V(type, 0))};
  int channel = 0;
  material.Get(AI_MATKEY_UVWSRC(type, 0), channel);
  into.uv_channel = static_cast<unsigned>(channel);

  std::array<float, 5> numbers{};
  unsigned count = numbers.size();
  if (aiGetMaterialFloatArray(&material, AI_MATKEY_UVTRANSFORM(type, 0), numbers.data(), &count) != aiReturn_SUCCESS)
    return;
  aiUVTransform given;
  given.mTranslation = {numbers[0], numbers[1]};
  given.mScaling = {numbers[2], numbers[3]};
  given.mRotation = numbers[4];
  into.recipe.uv_transform =
      glm::mat3x2(format == AssimpFormat::gltf ? gltf_uv_transform(given) : common_uv_transform(given));
}

void read_gltf_alpha(const aiMaterial& material, float alpha, SurfaceRecipe& recipe) {
  const std::string mode = text_property(material, AI_MATKEY_GLTF_ALPHAMODE);
  recipe.alpha_use = mode == "MASK" ? AlphaUse::mask : mode == "BLEND" ? AlphaUse::blend : AlphaUse::none;
  recipe.alpha = alpha;
  material.Get(AI_MATKEY_GLTF_ALPHACUTOFF, recipe.cutoff);
}

}  // namespace

AssimpMaterial read_material(const aiScene& scene, unsigned index, AssimpFormat format) {
  const aiMaterial& material = *scene.mMaterials[index];
  const bool is_gltf = format == AssimpFormat::gltf;
  AssimpMaterial result;
  SurfaceRecipe& recipe = result.recipe;

  aiColor4D color(1);
  if (!is_invented(scene, index, format)) {
    recipe.name = text_property(material, AI_MATKEY_NAME);
    if (material.Get(AI_MATKEY_COLOR_DIFFUSE, color) == aiReturn_SUCCESS) {
      const glm::vec3 rgb(color.r, color.g, color.b);
      recipe.color = is_gltf ? rgb : linear_from_srgb(rgb);
    }
  }
  recipe.color_tints_texture = is_gltf;
  if (is_gltf) {
    read_gltf_alpha(material, color.a, recipe);
  } else {
    recipe.opacity_map = text_property(material, AI_MATKEY_TEXTURE_OPACITY(0));
  }

  for (const aiTextureType type : {aiTextureType_DIFFUSE, aiTextureType_BASE_COLOR}) {
    recipe.texture = text_property(material, AI_MATKEY_TEXTURE(type, 0));
    if (recipe.texture.empty()) continue;
    read_mapping(material, type, format, result);
    return result;
  }
  read_mapping(material, aiTextureType_OPACITY, format, result);
  return result;
}

std::optional<Result<Image>> embedded_image(const aiScene& scene, const std::string& name) {
  const aiTexture* texture = scene.GetEmbeddedTexture(name.c_str());
  if (!texture || !texture->pcData || texture->mHeight != 0) return std::nullopt;
  const std::string title = texture->mFilename.length > 0 ? texture->mFilename.C_Str() : name;
  return decode_image({reinterpret_cast<const std::uint8_t*>(texture->pcData), texture->mWidth},
                      "\"" + title + "\" within the file");
}

}  // namespace brickyard
