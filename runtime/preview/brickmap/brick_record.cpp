#include "runtime/preview/brickmap/brick_record.hpp"

#include <cstring>

#include "runtime/mesh/section_cells.hpp"
#include "runtime/preview/brickmap/air_boxes.hpp"
#include "runtime/preview/layout.hpp"

namespace brickyard::preview {
namespace {

constexpr std::size_t layer_count = layout::first_veneer_layer + all_faces.size();

/// Keys, and the cells that have each. Cells that are in none have the first.
using Layer = std::vector<std::pair<std::uint64_t, BrickMask>>;

BrickMask opaque_cells(const Brick& brick, const MaterialTable& materials) {
  BrickMask opaque;
  brick.looks().for_each(brick.occupancy(), [&](Look look, const BrickMask& cells) {
    if (draw_kind(materials[look.material]) == DrawKind::opaque) opaque |= cells;
  });
  return opaque;
}

template <class Value>
void append(const Value& value, Words& words) {
  const auto parts = std::bit_cast<std::array<std::uint32_t, sizeof value / 4>>(value);
  words.insert(words.end(), parts.begin(), parts.end());
}

/// Rearranges a mask as eight blocks of 4³, each with bit x + 4y + 16z.
std::array<std::uint64_t, 8> to_blocks(const BrickMask& mask) {
  std::array<std::uint64_t, 8> blocks{};
  for (int z = 0; z < 8; ++z) {
    for (int quarter = 0; quarter < 4; ++quarter) {
      std::uint64_t rows = mask.words[z] >> ((quarter & 1) * 4 + (quarter >> 1) * 32) & 0x0f0f0f0f;
      rows = (rows | rows >> 4) & 0x00ff00ff;
      blocks[quarter | (z & 4)] |= ((rows | rows >> 8) & 0xffff) << 16 * (z & 3);
    }
  }
  return blocks;
}

/// Adds cells to a layer in which the others have key 0.
void add_to_sparse(Layer& layer, std::uint64_t key, const BrickMask& cells) {
  if (layer.empty()) layer.emplace_back();
  const auto found = std::ranges::find(layer, key, &Layer::value_type::first);
  (found == layer.end() ? layer.emplace_back(key, BrickMask{}) : *found).second |= cells;
}

std::array<Layer, layer_count> layers_of(const Chunk& chunk, int slot) {
  const Brick& brick = chunk.brick(slot);
  std::array<Layer, layer_count> layers;
  const auto collect = [&](const CellKeys& keys, Layer& layer) {
    keys.for_each(brick.occupancy(),
                  [&](std::uint64_t key, const BrickMask& cells) { layer.emplace_back(key, cells); });
  };
  collect(brick.looks().keys, layers[layout::look_layer]);
  collect(brick.planes().keys, layers[layout::plane_layer]);
  brick.damaged().for_each(
      [&](int cell) { add_to_sparse(layers[layout::damage_layer], brick.damage(cell), BrickMask::only(cell)); });
  if (brick.has_anchors()) add_to_sparse(layers[layout::anchor_layer], 1, brick.anchors());
  for (const VeneerPatch& patch : chunk.veneers().patches(slot)) {
    add_to_sparse(layers[layout::first_veneer_layer + index_of(patch.face)],
                  patch.look.key() | std::uint64_t{layout::veneer_key_bit} << 32, patch.cells);
  }
  return layers;
}

/// Returns the width of its index.
std::uint32_t append_layer(const Layer& layer, Words& words) {
  const auto width = static_cast<std::uint32_t>(std::bit_width(layer.size() - 1));
  for (std::uint32_t bit = 0; bit < width; ++bit) {
    BrickMask ones;
    for (std::size_t index = 0; index < layer.size(); ++index) {
      if ((index >> bit & 1) != 0) ones |= layer[index].second;
    }
    append(ones, words);
  }
  for (const auto& [key, cells] : layer) append(key, words);
  return width;
}

}  // namespace

std::uint32_t cell_word(const VoxelBox& box) {
  return layout::filled_bit | pack_sides(brick_edge - box.max.vec(), box.min.vec());
}

std::uint32_t brick_word(const Brick& brick, const MaterialTable& materials) {
  const VoxelBox box = brick.occupancy().bounds({});
  if (opaque_cells(brick, materials) != brick.occupancy()) return cell_word(box) | layout::see_through_bit;
  return cell_word(box) | (BrickMask::of(box, {}) == brick.occupancy() ? layout::solid_box_bit : 0);
}

void append_brick_record(const Chunk& chunk, int slot, const MaterialTable& materials, Words& words) {
  const Brick& brick = chunk.brick(slot);
  const std::uint32_t word = brick_word(brick, materials);
  if ((word & layout::solid_box_bit) == 0) append(to_blocks(brick.occupancy()), words);
  if ((word & layout::see_through_bit) != 0) append(to_blocks(opaque_cells(brick, materials)), words);

  const std::array<Layer, layer_count> layers = layers_of(chunk, slot);
  const std::size_t header = words.size(), present = layer_count - std::ranges::count_if(layers, &Layer::empty);
  words.resize(header + (present + 2) / 2 * 2);
  std::size_t entry = header;
  for (std::size_t number = 0; number < layer_count; ++number) {
    if (layers[number].empty()) continue;
    const auto offset = static_cast<std::uint32_t>(words.size() - header), width = append_layer(layers[number], words);
    words[header] |= 1U << number;
    words[++entry] = offset * 16 + width;
  }
}

}  // namespace brickyard::preview
