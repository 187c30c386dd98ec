#include "bake/import/ply.hpp"

#include <algorithm>
#include <array>
#include <map>

#include <fmt/core.h>

#include "bake/import/mesh_builder.hpp"
#include "bake/import/ply_table.hpp"
#include "bake/import/surfaces.hpp"

namespace brickyard {
namespace {

/// The sRGB colours of an element's items, if it has any.
class PlyColors {
 public:
  explicit PlyColors(const PlyElement& element)
      : r_(element.scalar({"red", "r", "diffuse_red"})),
        g_(element.scalar({"green", "g", "diffuse_green"})),
        b_(element.scalar({"blue", "b", "diffuse_blue"})) {
    if (!*this) return;
    // Colours from 0 to 255 are also kept in floats and in 32-bit integers.
    const auto has_bytes = [](const PlyColumn* column) {
      return std::ranges::any_of(column->values, [](double value) { return value >= 2; });
    };
    full_ =
        r_->full > 65535 || (r_->full == 1 && std::ranges::any_of(std::array{r_, g_, b_}, has_bytes)) ? 255 : r_->full;
  }

  explicit operator bool() const { return r_ && g_ && b_; }
  [[nodiscard]] std::optional<glm::vec4> at(std::size_t item) const {
    if (!*this) return std::nullopt;
    return glm::vec4(linear_from_srgb(glm::dvec3(r_->values[item], g_->values[item], b_->values[item]) / full_), 1);
  }

 private:
  const PlyColumn *r_, *g_, *b_;
  double full_ = 1;
};

class PlyAssembler {
 public:
  PlyAssembler(const PlyTable& table, const PlyElement& vertices, Companions& companions)
      : vertices_(vertices), recipes_(std::max<std::size_t>(table.textures.size(), 1)), maker_(companions) {
    for (std::size_t index = 0; index < table.textures.size(); ++index) {
      recipes_[index] = {.texture = table.textures[index], .named_in = companions.mesh()};
    }
  }

  Result<> add_vertices() {
    if (!x_ || !y_ || !z_) return bad_input("its vertices lack x, y or z");
    for (std::size_t vertex = 0; vertex < vertices_.count; ++vertex) add_vertex(vertex, std::nullopt, std::nullopt);
    return {};
  }

  Result<> add_faces(const PlyElement& faces) {
    const PlyColumn* indices = faces.list({"vertex_indices", "vertex_index"});
    const PlyColumn* uvs = recipes_[0].is_mapped() ? faces.list({"texcoord"}) : nullptr;
    const PlyColumn* textures = faces.scalar({"texnumber"});
    const PlyColors colors(faces);
    for (std::size_t at = 0; indices && at < faces.count; ++at) {
      const auto in_face = [&](const Error& error) { return error.in(fmt::format("{} {}", faces.name, at + 1)); };
      const double texture = textures ? textures->values[at] : 0;
      const PlyFace face{indices->list(at), uvs ? uvs->list(at) : std::span<const double>(), colors.at(at),
                         is_below(texture, recipes_.size()) ? static_cast<std::size_t>(texture) : 0};
      BY_CHECK((faces.name == "face" ? add_face(face) : add_strips(face.indices)).map_error(in_face));
    }
    return {};
  }

  Result<Mesh> finish() && { return std::move(builder_).finish(); }

 private:
  struct PlyFace {
    std::span<const double> indices, uvs;
    std::optional<glm::vec4> color;
    std::size_t texture = 0;
  };

  static bool is_below(double index, std::size_t count) { return index >= 0 && index < static_cast<double>(count); }

  /// A face's own UV and colour overrule the vertex's.
  std::uint32_t add_vertex(std::size_t at, std::optional<glm::vec2> uv, std::optional<glm::vec4> color) {
    if (!uv && has_uvs()) uv = glm::vec2(u_->values[at], v_->values[at]);
    if (uv) uv = recipes_[0].mapping.mesh_uv(*uv);
    return builder_.add_vertex({x_->values[at], y_->values[at], z_->values[at]}, uv, color ? color : colors_.at(at));
  }

  [[nodiscard]] bool has_uvs() const { return u_ && v_ && recipes_[0].is_mapped(); }

  Result<> add_face(const PlyFace& face) {
    const bool own_uvs = face.uvs.size() == 2 * face.indices.size();
    polygon_.clear();
    for (const double index : face.indices) {
      if (!is_below(index, vertices_.count)) {
        return bad_input(fmt::format("uses vertex {}, but the file has {}", index, vertices_.count));
      }
      const auto vertex = static_cast<std::uint32_t>(index);
      const std::size_t at = 2 * polygon_.size();
      const auto uv = own_uvs ? std::optional(glm::vec2(face.uvs[at], face.uvs[at + 1])) : std::nullopt;
      polygon_.push_back(uv || face.color ? add_vertex(vertex, uv, face.color) : vertex);
    }
    const VertexData data{own_uvs || has_uvs(), face.color || colors_};
    const auto [surface, is_new] = surfaces_.try_emplace({face.texture, data});
    if (is_new) surface->second = builder_.add_surface(maker_.make(recipes_[face.texture], data));
    return builder_.add_polygon(polygon_, surface->second);
  }

  /// Strips of triangles, with -1 between them.
  Result<> add_strips(std::span<const double> indices) {
    std::size_t length = 0;
    for (std::size_t at = 0; at < indices.size(); ++at) {
      length = indices[at] < 0 ? 0 : length + 1;
      if (length < 3) continue;
      const std::size_t odd = (length - 3) % 2;
      const std::array corners{indices[at - 2 + odd], indices[at - 1 - odd], indices[at]};
      BY_CHECK(add_face({.indices = corners}));
    }
    return {};
  }

  const PlyElement& vertices_;
  const PlyColumn *x_ = vertices_.scalar({"x"}), *y_ = vertices_.scalar({"y"}), *z_ = vertices_.scalar({"z"});
  const PlyColumn* u_ = vertices_.scalar({"s", "u", "texture_u", "texture_s"});
  const PlyColumn* v_ = vertices_.scalar({"t", "v", "texture_v", "texture_t"});
  PlyColors colors_{vertices_};
  std::vector<SurfaceRecipe> recipes_;  // One a texture.
  SurfaceMaker maker_;
  MeshBuilder builder_;
  std::map<std::pair<std::size_t, VertexData>, std::uint32_t> surfaces_;
  std::vector<std::uint32_t> polygon_;
};

}  // namespace

Result<Mesh> read_ply(ByteView content, Companions& companions) {
  BY_TRY(const PlyTable table, read_ply_table(content));
  const auto vertices = std::ranges::find(table.elements, "vertex", &PlyElement::name);
  if (vertices == table.elements.end()) return bad_input(std::string(no_triangles_message));

  PlyAssembler assembler(table, *vertices, companions);
  BY_CHECK(assembler.add_vertices());
  for (const PlyElement& element : table.elements) {
    if (element.name == "face" || element.name == "tristrips") BY_CHECK(assembler.add_faces(element));
  }
  return std::move(assembler).finish();
}

}  // namespace brickyard
