#include "bake/import/obj.hpp"

#include <algorithm>
#include <limits>
#include <map>

#include <fmt/core.h>

#include "bake/import/mesh_builder.hpp"
#include "bake/import/mtl.hpp"
#include "bake/import/words.hpp"
#include "formats/io/text.hpp"

namespace brickyard {
namespace {

constexpr std::uint32_t none = std::numeric_limits<std::uint32_t>::max();

struct Corner {
  std::uint32_t position = 0, uv = none;
};

struct ObjFace {
  std::uint32_t corners = 0, material = 0, line = 0;
  std::optional<std::uint32_t> node;
};

/// What the lines of a file say. Faces may name vertices and materials that come later.
struct ObjContent {
  std::vector<glm::vec3> positions;
  std::vector<std::optional<glm::vec3>> colors;  ///< As far as the last position that has one.
  std::vector<glm::vec2> uvs;
  std::vector<Corner> corners;
  std::vector<ObjFace> faces;
  std::map<std::string, std::uint32_t> materials{{"", 0}};
  std::vector<std::string> libraries;
  std::vector<MeshNode> nodes;  ///< Objects, and the groups in them.
};

auto at_line(std::uint32_t line) {
  return [line](const Error& error) { return error.in(fmt::format("line {}", line)); };
}

/// A name may hold a `#`, so only one between blanks starts a comment.
std::string names_on(std::string_view line) { return std::string(trimmed(line.substr(0, line.find(" # ")))); }

class ObjParser {
 public:
  Result<ObjContent> parse(std::string_view text) && {
    const bool ends_line = text.ends_with('\n') || text.ends_with('\r');
    std::string joined;
    while (!text.empty()) {
      ++line_;
      std::string_view line = trimmed(take_line(text));
      if (line.ends_with('\\') && !line.starts_with('#')) {
        joined.append(line).back() = ' ';
        if (!text.empty()) continue;
        line = {};
      }
      BY_CHECK(statement(joined.empty() ? line : joined.append(line)).map_error(at_line(line_)));
      joined.clear();
    }
    if (!ends_line && !content_.faces.empty() && is_unfinished(content_.faces.back())) {
      return bad_input(fmt::format("line {}: the file is cut short in the middle of a face", line_));
    }
    return std::move(content_);
  }

 private:
  [[nodiscard]] bool is_unfinished(const ObjFace& face) const { return face.line == line_ && face.corners < 3; }

  Result<> statement(std::string_view line) {
    const std::string_view key = take_word(line);
    if (is_word(key, "v")) return position(line);
    if (is_word(key, "f")) return face(line);
    if (is_word(key, "vt")) {
      BY_CHECK(numbers(line, 1));
      content_.uvs.emplace_back(numbers_[0], numbers_.size() > 1 ? numbers_[1] : 0);
    } else if (is_word(key, "usemtl")) {
      material_ = content_.materials.try_emplace(names_on(line), content_.materials.size()).first->second;
    } else if (is_word(key, "mtllib")) {
      std::string names = names_on(line);
      if (std::ranges::count(content_.libraries, names) == 0) content_.libraries.push_back(std::move(names));
    } else if (is_word(key, "o")) {
      node_ = object_ = node_named(trimmed(line), std::nullopt);
    } else if (is_word(key, "g")) {
      // Each word is a group, but exporters also write one name with spaces.
      node_ = object_;
      for (std::string_view words = line; !words.empty();) node_ = node_named(take_word(words), node_);
      if (std::ranges::any_of(trimmed(line), is_blank)) node_ = node_named(trimmed(line), node_);
    }
    return {};
  }

  std::optional<std::uint32_t> node_named(std::string_view name, std::optional<std::uint32_t> parent) {
    if (name.empty()) return parent;
    const auto [known, is_new] = known_nodes_.try_emplace({std::string(name), parent}, content_.nodes.size());
    if (is_new) content_.nodes.push_back({std::string(name), parent});
    return known->second;
  }

  Result<> numbers(std::string_view line, std::size_t least) {
    numbers_.clear();
    for (auto word = take_word(line); !word.empty() && word[0] != '#'; word = take_word(line)) {
      auto number = number_of(word);
      if (!number && word.find('#') != std::string_view::npos) {
        number = number_of(word.substr(0, word.find('#')));
        line = {};
      }
      if (!number) return bad_input(fmt::format("\"{:.40}\" is not a number", word));
      numbers_.push_back(static_cast<float>(*number));
    }
    if (numbers_.size() < least) return bad_input("a vertex has too few numbers; is the file cut short?");
    return {};
  }

  /// After x, y and z may come a weight, which only curves use, or a colour with or without alpha.
  Result<> position(std::string_view line) {
    BY_CHECK(numbers(line, 3));
    if (numbers_.size() >= 6) {
      content_.colors.resize(content_.positions.size());
      content_.colors.emplace_back(glm::vec3(numbers_[3], numbers_[4], numbers_[5]));
    }
    content_.positions.emplace_back(numbers_[0], numbers_[1], numbers_[2]);
    return {};
  }

  /// Counted from 1, or backwards from the last of the `count` so far.
  static std::optional<std::uint32_t> index_from(std::string_view word, std::size_t count) {
    const std::int64_t written = integer_of(word).value_or(0);
    const std::int64_t index = written < 0 ? static_cast<std::int64_t>(count) + written : written - 1;
    return index >= 0 && index < none ? std::optional(static_cast<std::uint32_t>(index)) : std::nullopt;
  }

  Result<> face(std::string_view line) {
    line = line.substr(0, line.find('#'));
    std::uint32_t count = 0;
    for (auto word = take_word(line); !word.empty(); word = take_word(line), ++count) {
      const std::size_t slash = word.find('/');
      const auto position = index_from(word.substr(0, slash), content_.positions.size());
      if (!position) return bad_input(fmt::format("\"{:.40}\" is not the number of a vertex", word));
      const std::string_view after = slash == std::string_view::npos ? "" : word.substr(slash + 1);
      const auto uv = after.empty() ? std::nullopt : index_from(after.substr(0, after.find('/')), content_.uvs.size());
      content_.corners.push_back({*position, uv.value_or(none)});
    }
    content_.faces.push_back({count, material_, line_, node_});
    return {};
  }

  ObjContent content_;
  std::vector<float> numbers_;
  std::uint32_t line_ = 0, material_ = 0;
  std::optional<std::uint32_t> object_, node_;
  std::map<std::pair<std::string, std::optional<std::uint32_t>>, std::uint32_t> known_nodes_;
};

std::vector<SurfaceRecipe> recipes_of(const ObjContent& content, Companions& companions) {
  MtlLibrary library(companions);
  for (const std::string& names : content.libraries) library.add(names);
  if (content.libraries.empty() && content.materials.size() > 1) library.add_namesake();
  std::vector<SurfaceRecipe> recipes(content.materials.size());
  std::vector<bool> used(recipes.size());
  for (const ObjFace& face : content.faces) used[face.material] = true;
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
    builder_.reserve(content_.positions.size(), content_.faces.size());
    for (const MeshNode& node : content_.nodes) builder_.add_node(node);
    std::span<const Corner> corners = content_.corners;
    for (const ObjFace& face : content_.faces) {
      BY_CHECK(add(corners.first(face.corners), face.material, face.node).map_error(at_line(face.line)));
      corners = corners.subspan(face.corners);
    }
    return std::move(builder_).finish();
  }

 private:
  /// The mesh vertex last made of a position, which the next face shares if it has the same UV.
  struct Made {
    std::uint32_t vertex = none, uv = none, material = 0;
  };

  Result<> add(std::span<const Corner> corners, std::uint32_t material, std::optional<std::uint32_t> node) {
    VertexData data{.uvs = recipes_[material].is_mapped()};
    for (const Corner& corner : corners) {
      if (corner.position >= content_.positions.size()) {
        return bad_input(fmt::format("a face uses vertex {}, but the file has {}", corner.position + 1, made_.size()));
      }
      data.uvs &= corner.uv < content_.uvs.size();
      data.colors |= color_of(corner).has_value();
    }
    if (corners.size() < 3) return {};

    polygon_.clear();
    for (const Corner& corner : corners) polygon_.push_back(vertex_of(corner, data.uvs, material));
    const auto [surface, is_new] = surfaces_.try_emplace({material, data, node});
    if (is_new) surface->second = builder_.add_surface(maker_.make(recipes_[material], data), node);
    return builder_.add_polygon(polygon_, surface->second);
  }

  [[nodiscard]] std::optional<glm::vec4> color_of(Corner corner) const {
    if (corner.position >= content_.colors.size() || !content_.colors[corner.position]) return std::nullopt;
    return glm::vec4(*content_.colors[corner.position], 1);
  }

  std::uint32_t vertex_of(Corner corner, bool mapped, std::uint32_t material) {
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
  std::vector<std::uint32_t> polygon_;
};

}  // namespace

Result<Mesh> read_obj(ByteView content, Companions& companions) {
  BY_TRY(const std::string text, decode_text(content));
  BY_TRY(ObjContent parsed, ObjParser().parse(text));
  make_linear(parsed.colors);
  return ObjAssembler(parsed, companions).assemble();
}

}  // namespace brickyard
