#include <algorithm>
#include <set>
#include <unordered_map>

#include <fmt/compile.h>
#include <fmt/format.h>

#include "bake/color/srgb.hpp"
#include "bake/export/mesh_tiles.hpp"
#include "formats/image/image.hpp"
#include "formats/io/sink.hpp"
#include "formats/io/source.hpp"

namespace brickyard {
namespace {

/// An entry of the material library. Colours stand there, since many programs read no vertex colours.
struct Entry {
  Finish finish;
  Color color;
  friend auto operator<=>(const Entry&, const Entry&) = default;
};

Entry entry_of(const Finish& finish, const Quad& quad) {
  return {finish, finish.texture == Quad::untextured ? quad.color : Color::hex(0xffffff)};
}

/// `text` with an underscore for each byte that would end a name in these files.
std::string one_name(std::string text, std::string_view banned) {
  std::ranges::replace_if(
      text, [&](unsigned char c) { return c < ' ' || banned.find(static_cast<char>(c)) != banned.npos; }, '_');
  return text;
}

class ObjWriter {
 public:
  ObjWriter(const Catalog& catalog, bool shaded, const std::filesystem::path& path)
      : catalog_(catalog), shaded_(shaded), folder_(path.parent_path()), stem_(one_name(path.stem().string(), "#\\")) {
    write("mtllib {}.mtl\no {}\n", stem_, stem_);
    for (int facing = 0; facing <= static_cast<int>(Facing::other_diagonal); ++facing) {
      const glm::vec3 normal = Quad{.facing = static_cast<Facing>(facing)}.normal();
      write("vn {} {} {}\n", normal.x, normal.y, normal.z);
    }
  }

  void add(MeshTile& tile) {
    start_tile(first_voxel(tile.at));
    for (auto& [finish, quads] : tile.quads) {
      std::ranges::stable_sort(quads, {}, [](const PlacedQuad& placed) { return placed.quad.color.rrggbb(); });
      for (const PlacedQuad& placed : quads) {
        use(entry_of(finish, placed.quad));
        add(placed);
      }
    }
  }

  Result<> flush(Sink& sink) {
    written_.bytes += text_.size();
    BY_CHECK(sink.write(bytes_of({text_.data(), text_.size()})));
    text_.clear();
    return {};
  }

  /// Only what an earlier export wrote is replaced: the user has not named these files.
  Result<> write_companions(const MeshExportOptions& options) {
    const std::filesystem::path library_path = folder_ / (stem_ + ".mtl");
    std::string library = fmt::format("{}\n\n", library_mark);
    std::set<std::uint16_t> textures;
    for (const Entry& entry : entries_) {
      library += describe(entry);
      if (entry.finish.texture != Quad::untextured) textures.insert(entry.finish.texture);
    }
    const bool is_ours = start_of_file(library_path).starts_with(library_mark);
    BY_TRY(const Bytes earlier, is_ours ? read_file(library_path) : Bytes());
    const auto claim = [&](const std::filesystem::path& path, bool was_exported) -> Result<> {
      BY_CHECK(options.check_output(path));
      written_.side_files.push_back(path);
      if (was_exported || start_of_file(path).empty()) return {};
      return bad_input(path.string() +
                       ": this file is from no earlier export, and would be replaced; give the output another name");
    };
    BY_CHECK(claim(library_path, is_ours));
    for (const std::uint16_t texture : textures) {
      const std::string name = texture_name(texture);
      BY_CHECK(claim(folder_ / name, text_of(earlier).find("map_Kd " + name + '\n') != std::string_view::npos));
    }
    BY_CHECK(write_file(library_path, bytes_of(library)));
    for (const std::uint16_t texture : textures) {
      BY_CHECK(write_file(folder_ / texture_name(texture), encode_png(catalog_.textures[texture])));
    }
    return {};
  }

  [[nodiscard]] ExportedMesh written() const { return written_; }

 private:
  static constexpr int tile_planes = 257;
  static constexpr std::string_view library_mark = "# Exported by Brickyard";

  template <class... Values>
  void write(fmt::format_string<Values...> format, Values&&... values) {
    fmt::format_to(fmt::appender(text_), format, std::forward<Values>(values)...);
  }

  void start_tile(VoxelCoord origin) {
    tile_origin_ = origin;
    points_.clear();
    for (int axis = 0; axis < 3; ++axis) {
      for (int i = 0; i < tile_planes; ++i)
        metres_[axis][i] = fmt::format("{:.12g}", (origin[axis] + i) * catalog_.voxel_size);
    }
  }

  void use(const Entry& entry) {
    if (std::exchange(current_, entry) == entry) return;
    entries_.insert(entry);
    write("usemtl {}\n", name_of(entry));
  }

  void add(const PlacedQuad& placed) {
    const std::array<Vertex, 4> corners = placed.quad.vertices();
    const bool textured = placed.quad.texture != Quad::untextured;
    std::array<std::uint64_t, 4> points{}, uvs{};
    for (int i = 0; i < 4; ++i) {
      points[i] = point(placed.origin + corners[i].position - tile_origin_, corners[i]);
      if (textured) uvs[i] = uv({corners[i].uv.x, placed.quad.height - corners[i].uv.y});
    }
    const int normal = static_cast<int>(placed.quad.facing) + 1;
    text_.push_back('f');
    for (int i = 0; i < 4; ++i) {
      textured ? fmt::format_to(fmt::appender(text_), FMT_COMPILE(" {}/{}/{}"), points[i], uvs[i], normal)
               : fmt::format_to(fmt::appender(text_), FMT_COMPILE(" {}//{}"), points[i], normal);
    }
    text_.push_back('\n');
    written_.triangles += 2;
  }

  /// The number of a vertex, which the tile's quads share.
  std::uint64_t point(glm::ivec3 at, const Vertex& vertex) {
    const int shade = shaded_ ? Srgb::tables().texel(glm::vec4(vertex.shade())).r : 0;
    const auto [known, is_new] =
        points_.try_emplace(std::int64_t{(at.z * tile_planes + at.y) * tile_planes + at.x} << 8 | shade);
    if (!is_new) return known->second;
    fmt::format_to(fmt::appender(text_), FMT_COMPILE("v {} {} {}"), metres_[0][at.x], metres_[1][at.y],
                   metres_[2][at.z]);
    if (shaded_) write(" {0:.3} {0:.3} {0:.3}", shade / 255.0);
    text_.push_back('\n');
    return known->second = ++points_written_;
  }

  std::uint64_t uv(glm::ivec2 at) {
    const auto [known, is_new] = uvs_.try_emplace(at.y * tile_planes + at.x, uvs_.size() + 1);
    if (is_new) write("vt {} {}\n", at.x, at.y);
    return known->second;
  }

  [[nodiscard]] std::string texture_name(std::uint16_t texture) const {
    return fmt::format("{}-{}.png", stem_, texture);
  }

  [[nodiscard]] std::string name_of(const Entry& entry) const {
    const auto [material, texture, kind, glow] = entry.finish;
    constexpr std::array kinds = {"", "-clear", "-billboard"};
    return fmt::format(
        "{}.{}-{}{}", one_name(catalog_.materials[material].name, " #\\"), static_cast<int>(material),
        texture == Quad::untextured ? fmt::format("{:06x}", entry.color.rrggbb()) : fmt::format("t{}", texture),
        kinds[static_cast<std::size_t>(kind)]);
  }

  [[nodiscard]] std::string describe(const Entry& entry) const {
    const Optics& optics = catalog_.materials[entry.finish.material].optics;
    const Srgb& srgb = Srgb::tables();
    const auto rgb = [](glm::vec3 color) { return fmt::format("{:.4} {:.4} {:.4}", color.r, color.g, color.b); };
    const Texel color(entry.color.r, entry.color.g, entry.color.b, 255);
    // Like Kd, Ke is sRGB; but one that is brighter than white is linear.
    const glm::vec4 light = srgb.linear(color) * static_cast<float>(optics.emission);
    const bool is_linear = std::max({light.r, light.g, light.b}) > 1.001F;
    std::string text =
        fmt::format("newmtl {}\nKd {}\nKe {}\nPr {}\nPm {}\nNi {}\n", name_of(entry), rgb(glm::vec3(color) / 255.F),
                    rgb(is_linear ? glm::vec3(light) : glm::vec3(srgb.texel(light)) / 255.F), optics.roughness,
                    optics.metalness, optics.refractive_index);
    if (entry.finish.kind == DrawKind::transparent) text += fmt::format("d {}\n", optics.opacity);
    if (entry.finish.texture != Quad::untextured) {
      text += fmt::format("map_Kd {}\n", texture_name(entry.finish.texture));
      if (optics.emission > 0) text += fmt::format("map_Ke {}\n", texture_name(entry.finish.texture));
      if (entry.finish.kind == DrawKind::billboard)
        text += fmt::format("map_d {}\n", texture_name(entry.finish.texture));
    }
    return text + '\n';
  }

  const Catalog& catalog_;
  bool shaded_;
  std::filesystem::path folder_;
  std::string stem_;
  fmt::memory_buffer text_;
  ExportedMesh written_;
  std::set<Entry> entries_;
  std::optional<Entry> current_;
  VoxelCoord tile_origin_;
  std::array<std::array<std::string, tile_planes>, 3> metres_;  // The tile's grid planes, as text.
  std::unordered_map<std::int64_t, std::uint64_t> points_, uvs_;
  std::uint64_t points_written_ = 0;
};

}  // namespace

Result<ExportedMesh> export_obj(const Ledger& ledger, const Catalog& catalog, const MeshExportOptions& options,
                                const std::filesystem::path& path) {
  BY_TRY(const auto file, AtomicFile::create(path));
  ObjWriter writer(catalog, options.shaded, path);
  BY_CHECK(for_each_tile(ledger, catalog, options, [&](MeshTile& tile) {
    writer.add(tile);
    return writer.flush(*file);
  }));
  BY_CHECK(writer.flush(*file));
  BY_CHECK(writer.write_companions(options));
  BY_CHECK(file->commit());
  return writer.written();
}

}  // namespace brickyard
