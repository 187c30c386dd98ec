#include "bake/import/stl.hpp"

#include <array>
#include <utility>

#include <fmt/core.h>

#include "bake/import/mesh_builder.hpp"
#include "bake/import/surfaces.hpp"
#include "bake/import/words.hpp"
#include "formats/io/text.hpp"

namespace brickyard {
namespace {

constexpr std::size_t stl_title_bytes = 80, stl_header_bytes = 84, facet_bytes = 50;

/// The two rival ways to keep 15 bits of colour with a facet. Materialise's is announced in the title.
class FacetColors {
 public:
  explicit FacetColors(ByteView title) {
    const std::size_t at = text_of(title).find("COLOR=");
    if (at != std::string_view::npos && at + 9 <= title.size()) {
      materialise_ = glm::vec3(title[at + 6], title[at + 7], title[at + 8]) / 255.F;
    }
  }

  [[nodiscard]] std::optional<glm::vec4> operator()(std::uint16_t bits) const {
    const bool flag = (bits >> 15) != 0;
    if (!materialise_ && !flag) return std::nullopt;
    const glm::vec3 parts = glm::vec3(bits & 31, bits >> 5 & 31, bits >> 10 & 31) / 31.F;
    const glm::vec3 srgb = !materialise_       ? glm::vec3(parts.z, parts.y, parts.x)
                           : flag || bits == 0 ? *materialise_
                                               : parts;
    return glm::vec4(linear_from_srgb(srgb), 1);
  }

 private:
  std::optional<glm::vec3> materialise_;
};

std::size_t facets_promised(ByteView content) {
  return content.size() < stl_header_bytes ? 0 : ByteReader(content.subspan(stl_title_bytes)).get<std::uint32_t>();
}

Result<Mesh> read_binary_stl(ByteView content) {
  if (content.size() < stl_header_bytes) return bad_input("is cut short in its header");
  const std::size_t promised = facets_promised(content), held = (content.size() - stl_header_bytes) / facet_bytes;
  if (held < promised) return bad_input(fmt::format("is cut short: it has {} of {} facets", held, promised));

  MeshBuilder builder;
  const std::uint32_t plain = builder.add_surface({});
  std::optional<std::uint32_t> colored;
  const FacetColors color_of(content.first(stl_title_bytes));
  ByteReader reader(content.subspan(stl_header_bytes));
  // A program that streams its facets may leave their count at zero.
  const std::size_t facets = promised == 0 ? held : promised;
  builder.reserve(3 * facets, facets);
  for (std::size_t left = facets; left > 0; --left) {
    std::array<glm::vec3, 4> vectors{};  // The normal, which the order of the corners overrules, comes first.
    for (glm::vec3& vector : vectors) vector = {reader.get<float>(), reader.get<float>(), reader.get<float>()};
    const auto color = color_of(reader.get<std::uint16_t>());
    if (color && !colored) colored = builder.add_surface({.colored = true});
    const auto vertex = [&](int at) { return builder.add_vertex(vectors[at], std::nullopt, color); };
    BY_CHECK(builder.add_polygon(std::array{vertex(1), vertex(2), vertex(3)}, color ? *colored : plain));
  }
  return std::move(builder).finish();
}

Result<Mesh> read_text_stl(std::string_view text) {
  BY_CHECK(check_no_zeros(text.substr(0, text.find_last_not_of('\0') + 1)));  // Its end has a mark of its own.
  MeshBuilder builder;
  const std::uint32_t surface = builder.add_surface({});
  std::vector<std::uint32_t> loop;
  bool ended = false;
  for (std::size_t number = 1; !text.empty(); ++number) {
    std::string_view line = take_line(text);
    for (std::string_view previous, word = take_word(line); !word.empty();
         previous = std::exchange(word, take_word(line))) {
      if (is_word(word, "vertex")) {
        const auto x = number_of(take_word(line)), y = number_of(take_word(line)), z = number_of(take_word(line));
        if (!x || !y || !z)
          return bad_input(fmt::format("line {}: a vertex needs three numbers; is it cut short?", number));
        loop.push_back(builder.add_vertex({*x, *y, *z}, std::nullopt, std::nullopt));
      } else if (is_word(word, "endfacet")) {
        BY_CHECK(builder.add_polygon(loop, surface));
        loop.clear();
      } else if (is_word(word, "solid") || is_word(word, "endsolid")) {
        ended = is_word(word, "endsolid") || is_word(previous, "end");
        break;  // The rest of the line is a name.
      }
    }
  }
  if (!ended) return bad_input("is cut short: it does not end with \"endsolid\"");
  return std::move(builder).finish();
}

}  // namespace

Result<Mesh> read_stl(ByteView content) {
  // A binary file's title may start with "solid" too, but text holds no zero, nor a count that fits the file.
  const std::size_t promised = facets_promised(content);
  if (stl_header_bytes + promised * facet_bytes == content.size()) return read_binary_stl(content);
  const auto text = decode_text(content);
  std::string_view start = text ? std::string_view(*text).substr(0, 256) : "";
  const bool is_text = start.find('\0') == std::string_view::npos && is_word(take_word(start), "solid");
  return is_text ? read_text_stl(*text) : read_binary_stl(content);
}

}  // namespace brickyard
