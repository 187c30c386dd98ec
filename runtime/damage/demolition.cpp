#include "runtime/damage/demolition.hpp"

#include <map>

#include "runtime/support/columns.hpp"
#include "runtime/world/brick_materials.hpp"

namespace brickyard {

void Demolition::destroy(BrickCoord at, BrickMask cells) {
  const Brick& brick = draft_.brick(at);
  if ((cells &= brick.occupancy()).none()) return;
  for_each_material(brick, cells,
                    [&](MaterialId material, const BrickMask& own) { rubble_.push_back({at, material, own}); });
  cut_.remove(draft_, at, cells);
}

void Demolition::harm(BrickCoord at, const BrickDamage& harm) {
  const BrickMask harmed = cells_of_at_least(harm, 1);
  if (harmed.none()) return;
  const BrickMask broken = cells_of_at_least(harm, full_damage);
  destroy(at, harmed == broken ? broken : draft_.edit(at, harmed).add_damage(harm));
}

void Demolition::harm(VoxelCoord at, int damage) {
  if (damage == 0) return;
  const int cell = cell_of(at), total = draft_.brick(brick_of(at)).damage(cell) + damage;
  if (total >= full_damage) return destroy(brick_of(at), BrickMask::only(cell));
  draft_.edit(brick_of(at), BrickMask::only(cell)).set_damage(cell, static_cast<Damage>(total));
}

void Demolition::uproot(std::span<const Grid> detached) {
  for (const auto& [at, cells] : uprooted_voxels(draft_, rubble_, detached)) destroy(at, cells);
}

void Demolition::report(Outcome& outcome) {
  std::map<MaterialId, std::uint64_t> counts;
  for (const Rubble& rubble : rubble_) counts[rubble.material] += rubble.cells.count();
  for (const auto& [material, voxels] : counts) outcome.removed.push_back({material, voxels});
  outcome.rubble = take_rubble();
}

}  // namespace brickyard
