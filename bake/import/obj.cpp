#include "bake/import/obj.hpp"

#include <algorithm>
#include <map>

#include <fmt/core.h>

#include "bake/import/mesh_builder.hpp"
#include "bake/import/mtl.hpp"
#include "bake/import/obj_text.hpp"
#include "formats/io/text.hpp"

namespace brickyard {
namespace {

std::vector<SurfaceRecipe> recipes_of(const ObjContent& content, Companions& companions) {
  MtlLibrary library(companions);
  for (const std::string& names : content.libraries) library.add(names);
  if (content.libraries.empty() && content.materials.size() > 1) library.add_namesake();
  std::vector<SurfaceRecipe> recipes(content.materials.size());
  std::vector<bool> used(recipes.size());
  for (const ObjRun& run : content.runs) used[run.material] = true;
  for (const auto& [name, index] : content.materials) {
    if (used[index]) recipes[index] = library.find(name);
  }
  return recipes;
}

/// Vertex colours are sRGB, from 0 to 1 or, throughout a file, from 0 to 255.
void make_linear(std::vector<std::optional<glm::vec3>>& colors) {
  const auto is_byte = [](const auto& color) { return color && std::max({color->r, color->g, color->b}) >= 2; };
  const float full = std::ranges::any_of(colors, is_byte) ? 255 : 1;
  for (auto& color : colors) {
    if (color) color = linear_from_srgb(*color / full);
  }
}

class ObjAssembler {
 public:
  ObjAssembler(const ObjContent& content, Companions& companions)
      : content_(content), recipes_(recipes_of(content, companions)), maker_(companions) {}

  Result<Mesh> assemble() && {
    std::size_t faces = 0;
    for (const ObjRun& run : content_.runs) faces += run.faces.size();
    builder_.reserve(content_.positions.size(), faces);
    for (const MeshNode& node : content_.nodes) builder_.add_node(node);
    for (const ObjRun& run : content_.runs) {
      std::span<const ObjCorner> corners = run.corners;
      latest_.reset();
      for (const ObjFace& face : run.faces) {
        if (const Result<> added = add(corners.first(face.corners), run); !added)
          return fail(at_obj_line(added.error(), run.lines_before + face.line));
        corners = corners.subspan(face.corners);
      }
    }
    return std::move(builder_).finish();
  }

 private:
  static constexpr std::uint32_t none = ObjCorner::none;

  /// The mesh vertex last made of a position, which the next face shares if it has the same UV.
  struct Made {
    std::uint32_t vertex = none, uv = none, material = 0;
  };

  Result<> add(std::span<const ObjCorner> corners, const ObjRun& run) {
    VertexData data{.uvs = recipes_[run.material].is_mapped()};
    for (const ObjCorner& corner : corners) {
      if (corner.position >= content_.positions.size()) {
        return bad_input(fmt::format("a face uses vertex {}, but the file has {}", corner.position + 1, made_.size()));
      }
      data.uvs &= corner.uv < content_.uvs.size();
      data.colors |= color_of(corner).has_value();
    }
    if (corners.size() < 3) return {};

    polygon_.clear();
    for (const ObjCorner& corner : corners) polygon_.push_back(vertex_of(corner, data.uvs, run.material));
    if (!latest_ || latest_->first != data) latest_ = {data, surface_of(run, data)};
    return builder_.add_polygon(polygon_, latest_->second);
  }

  std::uint32_t surface_of(const ObjRun& run, VertexData data) {
    const auto [surface, is_new] = surfaces_.try_emplace({run.material, data, run.node});
    if (is_new) surface->second = builder_.add_surface(maker_.make(recipes_[run.material], data), run.node);
    return surface->second;
  }

  [[nodiscard]] std::optional<glm::vec4> color_of(ObjCorner corner) const {
    if (corner.position >= content_.colors.size() || !content_.colors[corner.position]) return std::nullopt;
    return glm::vec4(*content_.colors[corner.position], 1);
  }

  std::uint32_t vertex_of(ObjCorner corner, bool mapped, std::uint32_t material) {
    Made& made = made_[corner.position];
    const SurfaceRecipe& recipe = recipes_[material];
    std::optional<glm::vec4> color = color_of(corner);
    const bool needs_own = mapped || (color && (recipe.lights_vertices() || recipes_[made.material].lights_vertices()));
    if (made.vertex == none || (mapped && made.uv != corner.uv) || (needs_own && made.material != material)) {
      if (color) color = recipe.vertex_color(*color);
      const auto uv = mapped ? std::optional(recipe.mapping.mesh_uv(content_.uvs[corner.uv])) : std::nullopt;
      const std::uint32_t vertex = builder_.add_vertex(content_.positions[corner.position], uv, color);
      if (mapped && !recipe.glow_map.empty())
        builder_.add_glow_uv(recipe.glow_mapping.mesh_uv(content_.uvs[corner.uv]));
      made = {vertex, mapped ? corner.uv : none, material};
    }
    return made.vertex;
  }

  const ObjContent& content_;
  std::vector<SurfaceRecipe> recipes_;
  SurfaceMaker maker_;
  MeshBuilder builder_;
  std::vector<Made> made_ = std::vector<Made>(content_.positions.size());
  std::map<std::tuple<std::uint32_t, VertexData, std::optional<std::uint32_t>>, std::uint32_t> surfaces_;
  std::optional<std::pair<VertexData, std::uint32_t>> latest_;  // The surface of the run's last face.
  std::vector<std::uint32_t> polygon_;
};

}  // namespace

Result<Mesh> read_obj(ByteView content, Companions& companions) {
  BY_TRY(ObjContent parsed, decode_text(content).and_then([](const std::string& text) { return parse_obj(text); }));
  make_linear(parsed.colors);
  return ObjAssembler(parsed, companions).assemble();
}

}  // namespace brickyard
