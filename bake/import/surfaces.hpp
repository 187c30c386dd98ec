#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "bake/import/companions.hpp"
#include "bake/import/mesh.hpp"

namespace brickyard {

/// Linear RGB from sRGB, both from 0 to 1.
[[nodiscard]] glm::vec3 linear_from_srgb(glm::vec3 color);

enum class AlphaUse : std::uint8_t {
  none,   ///< Alpha means nothing.
  mask,   ///< The file gives a cutoff.
  blend,  ///< What can be seen through is glass, and what cannot be seen at all is cut out.
  loose,  ///< The same, but a texture makes no glass and an `alpha` of zero means nothing: exporters misuse both.
};

/// What the texels of an opacity map say.
enum class OpacitySense : std::uint8_t {
  plain,           ///< Alpha, or else brightness, is opacity.
  dark_is_opaque,  ///< Alpha, or else darkness, is.
  inverse_alpha,   ///< The opposite of `plain`.
  transmission,    ///< Red, times the recipe's `transmission`, makes glass.
};

/// How a texture lies on a surface.
struct TextureMapping {
  std::array<Wrap, 2> wrap{};
  glm::mat3x2 transform{1};  ///< From the file's (u, v, 1), V upward, to the texture's, V upward.

  /// A file's UV as Mesh holds it.
  [[nodiscard]] glm::vec2 mesh_uv(glm::vec2 uv) const {
    const glm::vec2 moved = transform * glm::vec3(uv, 1);
    return {moved.x, 1 - moved.y};
  }
};

/// Linear RGB from an emissive colour outside glTF, which is sRGB unless it is brighter than white.
[[nodiscard]] glm::vec3 linear_emission(glm::vec3 color);

/// A voxel glows in its own colour, so that becomes the sum of both, as bright as a colour can be at most. All linear.
[[nodiscard]] glm::vec3 glowing_color(glm::vec3 color, glm::vec3 emissive);

/// A file's material, in the terms that all formats share.
struct SurfaceRecipe {
  std::string name;
  std::optional<glm::vec3> color;  ///< Linear.
  bool color_tints_texture = false;
  AlphaUse alpha_use = AlphaUse::loose;
  float alpha = 1;
  float cutoff = 0.5F;                         ///< Of a mask.
  float transmission = 0;                      ///< It makes glass, whatever the alpha.
  glm::vec3 emissive{0};                       ///< Linear. It tints the glow map, if there is one.
  std::string texture, opacity_map, glow_map;  ///< Paths as written; empty for none.
  std::filesystem::path named_in;
  TextureMapping mapping, opacity_mapping, glow_mapping;
  OpacitySense opacity_sense = OpacitySense::plain;
  glm::mat3x2 texture_tiling{1}, opacity_tiling{1};  ///< From `mapping`'s space to each image's.
  std::string caveat;                                ///< What is not read rightly, to report if the material is used.

  /// The texture and the opacity map become one image. This makes `mapping` that image's, with both tiled within it.
  void share_mapping();
  /// Whether the emissive colour goes into the vertex colours, through `vertex_color`.
  [[nodiscard]] bool lights_vertices() const;
  /// A vertex's colour as Mesh holds it.
  [[nodiscard]] glm::vec4 vertex_color(glm::vec4 given) const;

  [[nodiscard]] bool is_mapped() const { return !texture.empty() || !opacity_map.empty() || !glow_map.empty(); }
};

/// What the vertices under a surface carry.
struct VertexData {
  bool uvs = false, colors = false;
  bool faint = false, clear = false;  ///< Whether an alpha that blends can be seen through, or not be seen at all.

  void add_alpha(float alpha);

  friend auto operator<=>(VertexData, VertexData) = default;
};

/// How many texels of an image cannot be seen, can be seen through, and cannot.
struct AlphaCensus {
  std::size_t clear = 0, faint = 0, opaque = 0;
};

/// Makes surfaces from recipes. A texture is decoded when a surface first needs it, and only once.
class SurfaceMaker {
 public:
  /// The image of that name within the mesh file, if there is one.
  using EmbeddedImages = std::function<std::optional<Result<Image>>(const std::string& name)>;

  explicit SurfaceMaker(Companions& companions, EmbeddedImages embedded = {})
      : companions_(companions), embedded_(std::move(embedded)) {}

  [[nodiscard]] Surface make(const SurfaceRecipe& recipe, VertexData vertices);

 private:
  using Texture = std::shared_ptr<const Image>;

  Texture load(const std::string& as_written, const std::filesystem::path& named_in);
  Texture keep(Result<Image> image);
  /// Makes an image from two others and some numbers, once.
  Texture derive(const Texture& first, const Texture& second, const std::vector<float>& numbers,
                 const std::function<Image()>& make);
  Texture with_opacity(const Texture& texture, const Texture& opacity, const SurfaceRecipe& recipe);
  AlphaCensus census_of(const Texture& texture);
  void add_alpha(const SurfaceRecipe& recipe, VertexData vertices, bool has_opacity_map, Surface& surface);
  void add_glow_map(const SurfaceRecipe& recipe, VertexData vertices, Surface& surface);
  void add_glow(const SurfaceRecipe& recipe, VertexData vertices, Surface& surface);

  Companions& companions_;
  EmbeddedImages embedded_;
  std::map<std::pair<std::string, std::filesystem::path>, Texture> by_name_;  // Null for a lost one.
  std::map<std::filesystem::path, Texture> by_file_;
  std::map<std::tuple<Texture, Texture, std::string>, Texture> derived_;
  std::map<Texture, glm::vec3> brightest_;
  std::map<Texture, AlphaCensus> censuses_;
};

}  // namespace brickyard
