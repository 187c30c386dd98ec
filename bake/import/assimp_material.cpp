#include "bake/import/assimp_material.hpp"

#include <array>
#include <cmath>

#include <assimp/GltfMaterial.h>
#include <assimp/commonMetaData.h>
#include <assimp/scene.h>

#include "bake/import/words.hpp"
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
  return name == AI_DEFAULT_MATERIAL_NAME || name == "%%%DEFAULT" || name == "<IFCDefault>";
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

/// How a file turns its textures. Assimp hands on an FBX file's numbers as they are written.
struct TurnCustom {
  bool in_degrees = false;
  float pivot = 0.5F;  ///< On both axes.
};

TurnCustom turn_custom(const aiScene& scene, AssimpFormat format) {
  if (format != AssimpFormat::fbx || is_written_by(scene, "Assimp")) return {};
  return {.in_degrees = !is_written_by(scene, "Blender"), .pivot = 0};
}

/// Scales, turns and moves.
glm::mat3 common_uv_transform(const aiUVTransform& given, float pivot) {
  const float sine = std::sin(given.mRotation), cosine = std::cos(given.mRotation);
  const glm::mat3 scale(given.mScaling.x, 0, 0, 0, given.mScaling.y, 0, 0, 0, 1);
  const glm::mat3 turn_and_move(cosine, sine, 0, -sine, cosine, 0, (1 - cosine + sine) * pivot + given.mTranslation.x,
                                (1 - cosine - sine) * pivot + given.mTranslation.y, 1);
  return turn_and_move * scale;
}

/// Returns the channel of its UVs.
unsigned read_mapping(const aiMaterial& material, aiTextureType type, AssimpFormat format, TurnCustom turn,
                      TextureMapping& into) {
  into.wrap = {wrap_of(material, AI_MATKEY_MAPPINGMODE_U(type, 0)),
               wrap_of(material, AI_MATKEY_MAPPINGMODE_V(type, 0))};
  int channel = 0;
  material.Get(AI_MATKEY_UVWSRC(type, 0), channel);

  std::array<float, 5> numbers{};
  unsigned count = numbers.size();
  if (aiGetMaterialFloatArray(&material, AI_MATKEY_UVTRANSFORM(type, 0), numbers.data(), &count) != aiReturn_SUCCESS)
    return channel;
  aiUVTransform given;
  given.mTranslation = {numbers[0], numbers[1]};
  given.mScaling = {numbers[2], numbers[3]};
  given.mRotation = turn.in_degrees ? glm::radians(numbers[4]) : numbers[4];
  into.transform =
      glm::mat3x2(format == AssimpFormat::gltf ? gltf_uv_transform(given) : common_uv_transform(given, turn.pivot));
  return channel;
}

/// A colour as it is written.
std::optional<glm::vec4> color_property(const aiMaterial& material, const char* key, unsigned type, unsigned index) {
  aiColor4D color(1);
  if (material.Get(key, type, index, color) != aiReturn_SUCCESS) return std::nullopt;
  return glm::vec4(color.r, color.g, color.b, color.a);
}

glm::vec3 emissive_of(const aiMaterial& material) {
  return color_property(material, AI_MATKEY_COLOR_EMISSIVE).value_or(glm::vec4(0));
}

void read_gltf_values(const aiMaterial& material, const MaterialNote& note, SurfaceRecipe& recipe) {
  const glm::vec4 color = color_property(material, AI_MATKEY_COLOR_DIFFUSE).value_or(glm::vec4(1));
  const std::string mode = text_property(material, AI_MATKEY_GLTF_ALPHAMODE);
  recipe.color = color;
  recipe.color_tints_texture = true;
  recipe.alpha_use = mode == "MASK" ? AlphaUse::mask : mode == "BLEND" ? AlphaUse::blend : AlphaUse::none;
  recipe.alpha = color.a;
  material.Get(AI_MATKEY_GLTF_ALPHACUTOFF, recipe.cutoff);
  recipe.transmission = note.transmission;
  recipe.opacity_sense = OpacitySense::transmission;
  recipe.emissive = emissive_of(material) * note.emissive_strength;
}

void read_common_values(const aiMaterial& material, AssimpFormat format, const MaterialNote& note,
                        SurfaceRecipe& recipe) {
  if (const auto color = color_property(material, AI_MATKEY_COLOR_DIFFUSE)) recipe.color = linear_from_srgb(*color);
  if (format == AssimpFormat::ifc) recipe.alpha_use = AlphaUse::blend;
  recipe.opacity_sense = note.opacity_sense;
  // Only in Collada's usual mode does the opacity scale a map, and not give way to it.
  if (recipe.opacity_map.empty() || (format == AssimpFormat::collada && note.opacity_sense == OpacitySense::plain))
    material.Get(AI_MATKEY_OPACITY, recipe.alpha);
  recipe.emissive = linear_emission(emissive_of(material));
  if (!recipe.glow_map.empty() && recipe.emissive == glm::vec3(0)) recipe.emissive = glm::vec3(1);
}

}  // namespace

AssimpMaterial read_material(const aiScene& scene, unsigned index, const AssimpInput& input) {
  AssimpMaterial result;
  if (is_invented(scene, index, input.format)) return result;
  const aiMaterial& material = *scene.mMaterials[index];
  SurfaceRecipe& recipe = result.recipe;

  const TurnCustom turn = turn_custom(scene, input.format);
  // Reads the first of two kinds of map that the material has, and returns the channel of its UVs.
  const auto read_map = [&](aiTextureType kind, aiTextureType other, std::string& path, TextureMapping& mapping) {
    const aiTextureType type = material.GetTextureCount(kind) > 0 ? kind : other;
    path = text_property(material, AI_MATKEY_TEXTURE(type, 0));
    const unsigned channel = read_mapping(material, type, input.format, turn, mapping);
    if (const auto wraps = input.wraps.find(path); !path.empty() && wraps != input.wraps.end()) {
      mapping.wrap = *wraps->second.begin();
      if (wraps->second.size() > 1) recipe.caveat = "the file gives one image several wrap modes, and only one is used";
    }
    return channel;
  };
  result.uv_channel = read_map(aiTextureType_DIFFUSE, aiTextureType_BASE_COLOR, recipe.texture, recipe.mapping);
  result.glow_channel =
      read_map(aiTextureType_EMISSIVE, aiTextureType_EMISSION_COLOR, recipe.glow_map, recipe.glow_mapping);
  float uses_glow_map = 1;  // Maya's Stingray material keeps a map that is switched off.
  material.Get(AI_MATKEY_USE_EMISSIVE_MAP, uses_glow_map);
  if (uses_glow_map == 0) recipe.glow_map.clear();
  const unsigned opacity_channel =
      read_map(aiTextureType_OPACITY, aiTextureType_TRANSMISSION, recipe.opacity_map, recipe.opacity_mapping);
  if (recipe.texture.empty()) result.uv_channel = opacity_channel;
  if (!recipe.opacity_map.empty() && opacity_channel != result.uv_channel)
    recipe.caveat = "its opacity map is laid on its texture's UV set, and not on its own";
  recipe.share_mapping();

  const std::string name = text_property(material, AI_MATKEY_NAME);
  std::string_view words = name;  // Assimp adds a count to a name that repeats.
  const auto number = static_cast<std::size_t>(integer_of(take_word(words)).value_or(-1));
  const MaterialNote note = number < input.materials.size() ? input.materials[number] : MaterialNote{name};
  recipe.name = note.name;
  if (input.format == AssimpFormat::gltf) {
    read_gltf_values(material, note, recipe);
  } else {
    read_common_values(material, input.format, note, recipe);
  }
  return result;
}

bool is_written_by(const aiScene& scene, std::string_view program) {
  aiString writer;
  if (scene.mMetaData) scene.mMetaData->Get(AI_METADATA_SOURCE_GENERATOR, writer);
  return std::string_view(writer.C_Str()).find(program) != std::string_view::npos;
}

std::optional<Result<Image>> embedded_image(const aiScene& scene, const std::string& name) {
  const aiTexture* texture = scene.GetEmbeddedTexture(name.c_str());
  if (!texture || !texture->pcData || texture->mHeight != 0) return std::nullopt;
  const std::string title = texture->mFilename.length > 0 ? texture->mFilename.C_Str() : name;
  return decode_image({reinterpret_cast<const std::uint8_t*>(texture->pcData), texture->mWidth},
                      "\"" + title + "\" within the file");
}

}  // namespace brickyard
