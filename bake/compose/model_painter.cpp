#include "bake/compose/model_painter.hpp"

#include "bake/volume/voxel_model.hpp"

namespace brickyard {

void paint_from_model(const LookBrick& cells, const Placement& placement, const MaterialTable& materials,
                      Brick& brick) {
  const Look plain = materials.look(placement.material);
  const auto look_of = [&](Look own) {
    const Look made_of =
        placement.surfaces.empty() ? plain : placement.surfaces[static_cast<std::size_t>(own.material)].look;
    return placement.voxels->colored ? Look{made_of.material, own.color} : made_of;
  };
  if (cells.only) return brick.paint(cells.cells, look_of(*cells.only));

  constexpr int table_bits = 10;
  std::array<std::uint16_t, 1 << table_bits> table{};  // Open addressing: places in `keys`, from 1.
  std::array<std::uint64_t, brick_voxels> keys;
  std::uint16_t different = 0;
  CellIndices indices{};
  cells.cells.for_each([&](int cell) {
    const std::uint64_t key = look_of(cells.looks[cell]).key();
    std::size_t probe = key * 0x9e3779b97f4a7c15 >> (64 - table_bits);
    while (table[probe] != 0 && keys[table[probe] - 1] != key) probe = (probe + 1) % table.size();
    if (table[probe] == 0) keys[(table[probe] = ++different) - 1] = key;
    indices[cell] = table[probe] - 1;
  });
  brick.paint(cells.cells, std::span(keys).first(different), indices);
}

}  // namespace brickyard
