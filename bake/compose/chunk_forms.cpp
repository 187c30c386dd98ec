// The part of the chunk baker that deals with fluids and billboards.

#include <algorithm>

#include "bake/compose/chunk_baker.hpp"
#include "formats/voxel/forms.hpp"

namespace brickyard {
namespace {

struct Firmness {
  bool firm = false, soft = false;

  void add(const Material& material) { (material.form == Form::cube ? firm : soft) = true; }
};

Firmness firmness_of(const Placement& placement, const MaterialTable& materials) {
  Firmness found;
  found.add(materials[placement.material]);
  for (const SurfaceMaterial& surface : placement.surfaces) {
    found.add(materials[surface.look.material]);
    found.add(materials[surface.patch]);
  }
  return found;
}

/// Whether its ground is all firm, and its water and plants are not. A frozen lake is one of the others.
bool has_usual_forms(const Placement& terrain, const MaterialTable& materials) {
  for (std::size_t slot = 0; slot < terrain.surfaces.size(); ++slot) {
    const bool is_ground = slot != terrain_slot::water && slot < terrain.terrain->first_plant_slot();
    if (is_ground != (materials[terrain.surfaces[slot].look.material].form == Form::cube)) return false;
  }
  return true;
}

/// Visits the chunk's own part of a box.
void for_each_own_brick(const WorkBox& box, const auto& visit) {
  const VoxelBox own = box.intersection(own_work_box).moved(glm::ivec3(-work_margin));
  bricks_in(own).for_each([&](BrickCoord brick) { visit(slot_of(brick), BrickMask::of(own, brick)); });
}

bool holds_any(const WorkGrid& grid, const WorkBox& box) {
  bool any = false;
  box.for_each([&](WorkCoord at) { any = any || grid.test(at); });
  return any;
}

}  // namespace

/// A path that is painted along a shore leaves the water alone, and lava that is painted on a lake leaves its bed.
void ChunkBaker::paint_within_forms(const Placement& placement, const PreparedMesh& mesh,
                                    const MaterialTable& materials, ChunkCoord at) {
  std::vector<std::pair<int, Brick>> before;
  if (soft_.any || firmness_of(placement, materials).soft) {
    bricks_in(mesh.bounds.grown(2).intersection(voxels_of(at))).for_each([&](BrickCoord brick) {
      if (const int slot = slot_of(brick); chunk_.filled().test(slot)) before.emplace_back(slot, chunk_.brick(slot));
    });
  }
  add_or_paint(placement, mesh, materials, at);
  for (const auto& entry : before) {
    const int slot = entry.first;
    for (const Form form : {Form::cube, Form::billboard, Form::fluid}) {
      const BrickMask changed = (cells_of_form(entry.second, materials, form) & chunk_.occupancy(slot)) -
                                cells_of_form(chunk_.brick(slot), materials, form);
      if (changed.none()) continue;
      entry.second.looks().for_each(changed,
                                    [&](Look look, const BrickMask& cells) { chunk_.edit(slot).paint(cells, look); });
    }
  }
}

/// Of the voxels that the voxelizer has kept.
void ChunkBaker::note_added(const Placement& placement, const MaterialTable& materials) {
  const Firmness added = firmness_of(placement, materials);
  const bool is_mixed = placement.terrain ? !has_usual_forms(placement, materials) : added.firm && added.soft;
  soft_.any = soft_.any || added.soft;
  soft_.is_mixed = soft_.is_mixed || is_mixed;
  if (added.firm) {
    solid_.merge(voxelizer_.kept(), voxelizer_.region(), std::bit_or());
  } else {
    solid_.subtract(voxelizer_.kept(), voxelizer_.region());
  }
}

/// Its ground is there already, all of rock, and is in `mask_`. `floor` is its lowest layer, from the chunk's. Water
/// and plants take only what is not firm.
void ChunkBaker::dress_terrain(const Placement& placement, int floor) {
  const bool adds = placement.operation == Operation::add;
  for_each_own_brick(WorkBox{{0, work_margin + floor, 0}, {work_edge, work_margin + floor + 1, work_edge}},
                     [&](int slot, const BrickMask& cells) {
                       if (adds && mask_[slot].any()) chunk_.edit(slot).add_anchors(cells & mask_[slot]);
                     });
  TerrainSampler& terrain = voxelizer_.terrain();
  terrain.for_each_stratum([&](std::size_t stratum, const WorkGrid& grid) {
    for_each_brick(grid, whole_work_box, [&](int slot, const BrickMask& cells) {
      if (chunk_.filled().test(slot)) chunk_.edit(slot).paint(cells, placement.surfaces[stratum].look);
    });
  });
  if (!adds) return;

  if (WorkGrid* water = terrain.water()) {
    water->subtract(solid_, whole_work_box);
    uproot(*water, whole_work_box, true);
    for_each_brick(*water, whole_work_box, [&](int slot, const BrickMask& cells) {
      chunk_.fill(slot, cells, placement.surfaces[terrain_slot::water].look);
    });
  }
  for (const TerrainStem& stem : terrain.stems()) {
    if (holds_any(solid_, stem.voxels())) continue;
    soft_.stems.push_back(stem);
    for_each_own_brick(stem.voxels(), [&](int slot, const BrickMask& cells) {
      chunk_.fill(slot, cells, placement.surfaces[stem.growth.slot].look);
    });
  }
}

/// Removes each of a terrain's plants whose ground is taken, or if asked any of whose own voxels is.
void ChunkBaker::uproot(const WorkGrid& taken, const WorkBox& region, bool by_stem_too) {
  std::erase_if(soft_.stems, [&](const TerrainStem& stem) {
    const WorkBox needed = voxels_of(stem.ground).united(by_stem_too ? stem.voxels() : WorkBox{});
    if (!holds_any(taken, needed.intersection(region))) return false;
    for_each_own_brick(stem.voxels(), [&](int slot, const BrickMask& cells) { chunk_.remove(slot, cells); });
    return true;
  });
}

/// A style may have cut away the ground of a plant or raised it.
void ChunkBaker::follow_styles(const Plan& plan, const Plan::Job& job) {
  const MaterialTable& materials = plan.scene->catalog.materials;
  const auto is_style = [&](std::uint32_t step) { return plan.scene->placements[step].style != nullptr; };
  if (std::ranges::none_of(plan.steps_of(job), is_style)) return;
  for (const TerrainStem& stem : soft_.stems) {
    if (solid_.test(stem.ground) && !holds_any(solid_, stem.voxels())) continue;
    for_each_own_brick(stem.voxels(), [&](int slot, const BrickMask& cells) {
      chunk_.remove(slot, cells - firm_cells(chunk_.brick(slot), materials));
    });
  }
}

/// Only a chunk's own voxels are given their looks, so those of the margin come from its six neighbours. They are made
/// from the chunk's own placements, which are all that reach the margin.
void ChunkBaker::find_firm_voxels(const Plan& plan, const Plan::Job& job) {
  const MaterialTable& materials = plan.scene->catalog.materials;
  take_firm_voxels(chunk_, glm::ivec3(0), materials);
  if (!neighbour_) neighbour_ = std::make_unique<ChunkBaker>();
  for (const Face face : all_faces) {
    const Plan::Job beside{job.chunk + normal_of(face), job.first, job.end};
    ChunkBaker& next = *neighbour_;
    next.begin();
    if (plan.reach.contains(beside.chunk)) {
      for (const std::uint32_t step : plan.steps_of(job)) next.apply(plan, step, beside.chunk);
    }
    take_firm_voxels(next.chunk_, normal_of(face), materials);
  }
}

/// `offset` is in chunks, from the one that is being baked.
void ChunkBaker::take_firm_voxels(const Chunk& chunk, glm::ivec3 offset, const MaterialTable& materials) {
  copy_form(chunk, materials, Form::cube, mask_);
  to_rows(mask_, rows_);
  const WorkBox whole = own_work_box.moved(offset * chunk_edge), part = whole.intersection(whole_work_box);
  const WorkRow span = work_row(part.min.x, part.max.x);
  for (int y = part.min.y; y < part.max.y; ++y) {
    for (int z = part.min.z; z < part.max.z; ++z) {
      const WorkRow row = rows_[row_of(y - whole.min.y, z - whole.min.z)];
      solid_[y][z] = (solid_[y][z] & ~span) | ((whole.min.x < 0 ? row >> -whole.min.x : row << whole.min.x) & span);
    }
  }
}

}  // namespace brickyard
