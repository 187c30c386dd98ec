#include "formats/vox/write.hpp"

#include <fmt/core.h>

#include "formats/vox/palette.hpp"

namespace brickyard {
namespace {

constexpr int version = 150, none = -1;
constexpr std::uint64_t file_header_bytes = 20, model_header_bytes = 40;

void put_item(ByteWriter& out, int number) { out.put(number); }
void put_item(ByteWriter& out, const VoxDictionary& entries) { put_dictionary(out, entries); }
void put_item(ByteWriter& out, const std::vector<int>& numbers) {
  for (const int number : numbers) out.put(number);
}

void put_header(ByteWriter& out, std::string_view kind, std::uint64_t own_bytes, std::uint64_t children_bytes = 0) {
  out.raw(bytes_of(kind));
  out.put(static_cast<std::uint32_t>(own_bytes));
  out.put(static_cast<std::uint32_t>(children_bytes));
}

void put_chunk(ByteWriter& out, std::string_view kind, const auto&... items) {
  ByteWriter content;
  (put_item(content, items), ...);
  put_header(out, kind, content.view().size());
  out.raw(content.view());
}

/// All that follows the models. Node 0 holds the group, node 1, which has a transform and a shape for each tile.
Bytes tail_of(std::span<const VoxTile> tiles, const VoxPalette& palette) {
  const VoxDictionary plain;
  const auto count = static_cast<int>(tiles.size());
  std::vector<int> children, colors(palette.size());
  for (int tile = 0; tile < count; ++tile) children.push_back(2 + 2 * tile);
  ByteWriter out;
  put_chunk(out, "nTRN", 0, plain, 1, none, none, 1, plain);
  put_chunk(out, "nGRP", 1, plain, count, children);
  for (int tile = 0; tile < count; ++tile) {
    const VoxelCoord pivot = tiles[tile].box.min + tiles[tile].box.size() / 2;
    const VoxDictionary frame{{"_t", fmt::format("{} {} {}", pivot.x, pivot.y, pivot.z)}};
    put_chunk(out, "nTRN", children[tile], plain, children[tile] + 1, none, 0, 1, frame);
    put_chunk(out, "nSHP", children[tile] + 1, plain, 1, tile, plain);
  }
  put_chunk(out, "LAYR", 0, plain, none);
  for (int slot = 1; slot < 256; ++slot) {
    const Color color = palette[slot].color;
    colors[slot - 1] = color.r | color.g << 8 | color.b << 16 | 0xff << 24;
  }
  put_chunk(out, "RGBA", colors);
  for (int slot = 1; slot < 256; ++slot) put_chunk(out, "MATL", slot, vox_material_of(palette[slot]));
  return out.take();
}

}  // namespace

std::uint64_t vox_file_bytes(std::span<const VoxTile> tiles, const VoxPalette& palette) {
  std::uint64_t bytes = file_header_bytes + tail_of(tiles, palette).size();
  for (const VoxTile& tile : tiles) bytes += model_header_bytes + tile.cells * sizeof(VoxCell);
  return bytes;
}

Result<> write_vox(std::span<const VoxTile> tiles, const VoxPalette& palette,
                   const std::function<std::vector<VoxCell>(const VoxTile&)>& cells_of, Sink& sink) {
  ByteWriter head;
  head.raw(bytes_of("VOX "));
  head.put(version);
  put_header(head, "MAIN", 0, vox_file_bytes(tiles, palette) - file_header_bytes);
  BY_CHECK(sink.write(head.view()));
  for (const VoxTile& tile : tiles) {
    const std::vector<VoxCell> cells = cells_of(tile);
    ByteWriter model;
    put_chunk(model, "SIZE", tile.box.size().x, tile.box.size().y, tile.box.size().z);
    put_header(model, "XYZI", sizeof(int) + cells.size() * sizeof(VoxCell));
    model.put(static_cast<int>(cells.size()));
    BY_CHECK(sink.write(model.view()));
    BY_CHECK(sink.write({reinterpret_cast<const std::uint8_t*>(cells.data()), cells.size() * sizeof(VoxCell)}));
  }
  return sink.write(tail_of(tiles, palette));
}

}  // namespace brickyard
