#include <algorithm>

#include <fmt/core.h>

#include "formats/vox/palette.hpp"
#include "formats/vox/scene_graph.hpp"

namespace brickyard {
namespace {

constexpr std::size_t chunk_header_bytes = 12;

class VoxParser {
 public:
  /// Chunks of other kinds are about cameras and rendering.
  void read_chunk(std::string_view kind, ByteReader& in) {
    if (kind == "SIZE") read_size(in);
    if (kind == "XYZI") read_cells(in);
    if (kind == "PACK") is_animation_ = true;
    if (kind == "RGBA") read_colors(in);
    if (kind == "IMAP") read_order(in);
    if (kind == "MATL") read_vox_material(in, scene_.palette);
    if (kind == "MATT") read_old_vox_material(in, scene_.palette);
    if (kind == "nTRN") graph_.read_transform(in);
    if (kind == "nGRP") graph_.read_group(in);
    if (kind == "nSHP") graph_.read_shape(in);
    if (kind == "LAYR") graph_.read_layer(in);
  }

  Result<VoxScene> finish() && {
    if (!graph_.empty()) {
      BY_TRY(scene_.instances, graph_.instances(scene_.models.size()));
    }
    for (std::size_t model = 0; graph_.empty() && model < scene_.models.size() && (model == 0 || !is_animation_);
         ++model)
      scene_.instances.push_back({model});
    return std::move(scene_);
  }

 private:
  void read_size(ByteReader& in) {
    size_.emplace();
    for (int axis = 0; axis < 3; ++axis)
      in.require(((*size_)[axis] = in.get<std::int32_t>()) >= 0 && (*size_)[axis] <= 4 * vox_model_edge);
  }

  void read_cells(ByteReader& in) {
    const ByteView cells = in.raw(std::size_t{in.get<std::uint32_t>()} * sizeof(VoxCell));
    if (!in.require(size_.has_value())) return;
    scene_.models.push_back({*size_, {reinterpret_cast<const VoxCell*>(cells.data()), cells.size() / sizeof(VoxCell)}});
  }

  void read_colors(ByteReader& in) {
    for (VoxSlot& slot : std::span(scene_.palette).subspan(1)) {
      slot.color = {in.get<std::uint8_t>(), in.get<std::uint8_t>(), in.get<std::uint8_t>()};
      in.get<std::uint8_t>();  // MagicaVoxel ignores alpha.
    }
  }

  void read_order(ByteReader& in) {
    for (int shown = 1; shown < 256; ++shown) scene_.palette[in.get<std::uint8_t>()].number = shown;
  }

  VoxScene scene_{.palette = default_vox_palette()};
  VoxSceneGraph graph_;
  std::optional<glm::ivec3> size_;
  bool is_animation_ = false;  // Of an old file, whose models are its frames.
};

}  // namespace

Result<VoxScene> parse_vox(ByteView file) {
  if (!text_of(file).starts_with("VOX ")) return bad_input("it is not a MagicaVoxel file");
  ByteReader header(file);
  header.raw(8);
  const std::string_view root = text_of(header.raw(4));
  const std::size_t own_bytes = header.get<std::uint32_t>(), children_bytes = header.get<std::uint32_t>();
  header.raw(own_bytes);
  ByteView rest = header.raw(children_bytes);
  if (!header.ok()) return bad_input("the file is cut short");
  if (root != "MAIN") return bad_input("the file is damaged: its first chunk is not MAIN");
  // Some programs leave this length at zero.
  if (children_bytes == 0) rest = file.subspan(8 + chunk_header_bytes + own_bytes);

  VoxParser parser;
  while (!rest.empty()) {
    const auto offset = rest.data() - file.data();
    ByteReader chunk(rest);
    const std::string_view kind = text_of(chunk.raw(4));
    const std::size_t size = chunk.get<std::uint32_t>(), nested = chunk.get<std::uint32_t>();
    ByteReader content(chunk.raw(size));
    chunk.raw(nested);
    if (!chunk.ok() || !std::ranges::all_of(kind, [](char c) { return c >= ' ' && c <= '~'; }))
      return bad_input(fmt::format("the file is cut short or damaged, at byte {}", offset));
    parser.read_chunk(kind, content);
    if (!content.ok()) return bad_input(fmt::format("the {} chunk at byte {} is damaged", kind, offset));
    rest = rest.subspan(chunk_header_bytes + size + nested);
  }
  return std::move(parser).finish();
}

}  // namespace brickyard
