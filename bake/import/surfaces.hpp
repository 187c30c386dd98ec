#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>

#include "bake/import/companions.hpp"
#include "bake/import/mesh.hpp"

namespace brickyard {

/// Linear RGB from sRGB, both from 0 to 1.
[[nodiscard]] glm::vec3 linear_from_srgb(glm::vec3 color);

enum class AlphaUse : std::uint8_t {
  none,   ///< Alpha means nothing.
  mask,   ///< The file gives a cutoff.
  blend,  ///< Glass stays, and only what cannot be seen at all is cut out.
};

/// A file's material, in the terms that all formats share.
struct SurfaceRecipe {
  std::string name;
  std::optional<glm::vec3> color;  ///< Linear.
  bool color_tints_texture = false;
  AlphaUse alpha_use = AlphaUse::blend;
  float alpha = 1, cutoff = 0.5F;    ///< Of a mask.
  std::string texture, opacity_map;  ///< Paths as written; empty for none.
  std::filesystem::path named_in;
  std::array<Wrap, 2> wrap{};
  glm::mat3x2 uv_transform{1};  ///< From the file's (u, v, 1), V upward, to the texture's, V upward.

  [[nodiscard]] bool is_mapped() const { return !texture.empty() || !opacity_map.empty(); }
  /// A file's UV as Mesh holds it.
  [[nodiscard]] glm::vec2 mesh_uv(glm::vec2 uv) const {
    const glm::vec2 moved = uv_transform * glm::vec3(uv, 1);
    return {moved.x, 1 - moved.y};
  }
};

/// What the vertices under a surface carry.
struct VertexData {
  bool uvs = false, colors = false;

  friend auto operator<=>(VertexData, VertexData) = default;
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
  Texture with_opacity(const Texture& texture, const Texture& opacity);
  bool has_holes(const Texture& texture);

  Companions& companions_;
  EmbeddedImages embedded_;
  std::map<std::pair<std::string, std::filesystem::path>, Texture> by_name_;  // Null for a lost one.
  std::map<std::filesystem::path, Texture> by_file_;
  std::map<std::pair<Texture, Texture>, Texture> merged_;
  std::map<Texture, bool> holes_;
};

}  // namespace brickyard
