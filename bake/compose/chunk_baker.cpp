#include "bake/compose/chunk_baker.hpp"

#include <utility>

#include "bake/compose/model_painter.hpp"
#include "runtime/support/chunk_pieces.hpp"

namespace brickyard {
namespace {

/// The layer of the margin that lies just across one of the chunk's faces.
FaceBits layer_beyond(const WorkGrid& solid, Face face) {
  const int layer = is_positive(face) ? work_margin + chunk_edge : work_margin - 1;
  FaceBits bits{};
  for (int v = 0; v < chunk_edge; ++v) {
    if (axis_of(face) == 1) bits[v] = own_bits(solid[layer][work_margin + v]);
    if (axis_of(face) == 2) bits[v] = own_bits(solid[work_margin + v][layer]);
    if (axis_of(face) != 0) continue;
    std::uint64_t row = 0;
    for (int u = 0; u < chunk_edge; u += 8) {
      std::uint64_t bytes = 0;
      for (int i = 0; i < 8; ++i)
        bytes |= std::uint64_t{solid.byte_of({layer, work_margin + v, work_margin + u + i})} << 8 * i;
      row |= low_bits_of_bytes(bytes >> layer % 8) << u;
    }
    bits[v] = row;
  }
  return bits;
}

}  // namespace

void ChunkBaker::strip_pending_veneers() {
  for (PendingVeneer& veneer : veneers_) {
    for (auto& [slot, cells] : veneer.cells) cells -= mask_[slot];
  }
}

/// Of the voxels in `mask_`.
void ChunkBaker::paint_cells(const Placement& placement, const MaterialTable& materials, ChunkCoord at) {
  LookBrick brick;
  chunk_.filled().for_each([&](int slot) {
    brick.at = regrid<3>(at) + offset_of(slot);
    brick.cells = mask_[slot] & chunk_.occupancy(slot);
    if (brick.cells.none()) return;
    voxelizer_.sampler().find_looks(brick);
    paint_from_model(brick, placement, materials, chunk_.edit(slot));
  });
}

/// All take the mesh's most typical look, then those in closed parts their part's, and last the surface its own.
void ChunkBaker::add_or_paint(const Placement& placement, const PreparedMesh& mesh, const MaterialTable& materials,
                              ChunkCoord at) {
  const auto look_of = [&](const Body& body) {
    return Look{material_in(body.material, placement.material, placement.surfaces), body.color};
  };
  const auto paint = [&](int slot, const BrickMask& cells, Look look) {
    if (chunk_.filled().test(slot)) chunk_.edit(slot).paint(cells, look);
  };
  const Look typical = look_of(mesh.sheets);
  std::vector<std::tuple<int, BrickMask, Look>> cores;
  const auto note_core = [&](const Body& body, const WorkGrid& inside, const WorkBox& region) {
    if (placement.voxels || look_of(body) == typical) return;
    for_each_brick(inside, region,
                   [&](int slot, const BrickMask& cells) { cores.emplace_back(slot, cells, look_of(body)); });
  };
  if (!voxelizer_.voxelize(mesh, at, note_core)) return;

  const bool adds = placement.operation == Operation::add;
  if (adds || materials[typical.material].form == Form::cube) uproot(voxelizer_.kept(), voxelizer_.region(), adds);
  for_each_brick(voxelizer_.kept(), voxelizer_.region(), [&](int slot, const BrickMask& cells) {
    adds ? effects_.adds(slot, cells) : effects_.changes(chunk_, slot, cells);
    adds ? chunk_.fill(slot, cells, typical) : paint(slot, cells, typical);
  });
  if (adds) {
    note_added(placement, materials);
    strip_pending_veneers();
  }
  if (placement.terrain) return dress_terrain(placement, mesh.bounds.min.y - first_voxel(at).y);
  if (placement.voxels) return paint_cells(placement, materials, at);
  for (const auto& [slot, cells, look] : cores) paint(slot, cells, look);
  if (mesh.coloring && !mesh.coloring->is_uniform())
    painter_.paint(voxelizer_, mask_, *mesh.coloring, placement.material, placement.surfaces, at, chunk_);
}

void ChunkBaker::apply(const Plan& plan, std::uint32_t step, ChunkCoord at) {
  const Placement& placement = plan.scene->placements[step];
  const std::shared_ptr<const PreparedMesh> prepared = plan.mesh(step);
  const PreparedMesh& mesh = *prepared;
  const Operation operation = placement.operation;
  effects_.next();
  if (operation == Operation::add) return add_or_paint(placement, mesh, plan.scene->catalog.materials, at);
  if (operation == Operation::paint) return paint_within_forms(placement, mesh, plan.scene->catalog.materials, at);
  if (operation == Operation::style || !voxelizer_.voxelize(mesh, at)) return;
  const bool is_veneer = operation == Operation::veneer || operation == Operation::erase_veneer;
  if (is_veneer) veneers_.push_back({step, placement.faces});
  if (operation == Operation::veneer) veneers_.back().look = plan.scene->catalog.materials.look(placement.material);
  for_each_brick(voxelizer_.kept(), voxelizer_.region(), [&](int slot, const BrickMask& cells) {
    if (is_veneer) veneers_.back().cells.emplace_back(slot, cells);  // A style may yet fill an empty brick.
    if (!chunk_.filled().test(slot)) return;
    if (operation != Operation::veneer) effects_.changes(chunk_, slot, cells);
    if (operation == Operation::carve) chunk_.remove(slot, cells);
    if (operation == Operation::anchor) chunk_.edit(slot).add_anchors(cells);
    if (operation == Operation::erase_anchor) chunk_.edit(slot).remove_anchors(cells);
  });
  if (operation == Operation::carve) {
    solid_.subtract(voxelizer_.kept(), voxelizer_.region());
    uproot(voxelizer_.kept(), voxelizer_.region(), true);
  }
}

/// From the last to the first, each takes the faces that are still bare. Returns those that found any exposed.
std::vector<std::uint32_t> ChunkBaker::lay_veneers() {
  std::vector<std::uint32_t> shown;
  std::vector<VeneerPatch> patches;
  for (const Face face : all_faces) {
    if (std::ranges::none_of(veneers_, [&](const PendingVeneer& veneer) { return veneer.faces.contains(face); }))
      continue;
    const glm::ivec3 step = normal_of(face) + work_margin;
    for (int y = 0; y < chunk_edge; ++y) {
      for (int z = 0; z < chunk_edge; ++z)
        rows_[row_of(y, z)] = own_bits(solid_[y + work_margin][z + work_margin]) &
                              ~static_cast<std::uint64_t>(solid_[y + step.y][z + step.z] >> step.x);
    }
    to_bricks(rows_, mask_);
    for (const PendingVeneer& veneer : veneers_) {
      const auto is_exposed = [&](const auto& it) {
        return (it.second & mask_[it.first] & chunk_.occupancy(it.first)).any();
      };
      if (veneer.faces.contains(face) && std::ranges::any_of(veneer.cells, is_exposed)) shown.push_back(veneer.step);
    }
    for (auto veneer = veneers_.rbegin(); veneer != veneers_.rend(); ++veneer) {
      if (!veneer->faces.contains(face)) continue;
      for (const auto& [slot, cells] : veneer->cells) {
        if (veneer->look)
          patches.push_back({static_cast<std::uint16_t>(slot), face, *veneer->look, cells & mask_[slot]});
        mask_[slot] -= cells;
      }
    }
  }
  std::ranges::stable_sort(patches, {}, &VeneerPatch::slot);
  for (const VeneerPatch& patch : patches) chunk_.put_veneer(patch);
  return shown;
}

void ChunkBaker::add_anchors(const Plan& plan, ChunkCoord at) {
  const auto is_anchor = [&](Look look) { return plan.scene->catalog.materials[look.material].anchor; };
  VoxelBox ground = voxels_of(at);
  ground.max.y = std::min(ground.max.y, plan.ground_layer ? *plan.ground_layer + 1 : ground.min.y);
  chunk_.filled().for_each([&](int slot) {
    BrickMask anchors = ground.empty() ? BrickMask{} : BrickMask::of(ground, regrid<3>(at) + offset_of(slot));
    const CellMap<Look>& looks = chunk_.brick(slot).looks();
    if (std::ranges::any_of(looks.keys.possible(), [&](std::uint64_t key) { return is_anchor(from_key<Look>(key)); })) {
      looks.for_each(chunk_.occupancy(slot), [&](Look look, const BrickMask& cells) {
        if (is_anchor(look)) anchors |= cells;
      });
    }
    if (anchors.any()) chunk_.edit(slot).add_anchors(anchors);
    if (soft_.any && chunk_.brick(slot).has_anchors())
      chunk_.edit(slot).remove_anchors(~firm_cells(chunk_.brick(slot), plan.scene->catalog.materials));
  });
}

ChunkSupport ChunkBaker::find_pieces() {
  bool anchored = false;
  chunk_.filled().for_each([&](int slot) { anchored = anchored || chunk_.brick(slot).has_anchors(); });
  ChunkRows anchors;
  if (anchored) {
    for (int slot = 0; slot < chunk_bricks; ++slot) mask_[slot] = chunk_.brick(slot).anchors();
    to_rows(mask_, anchors);
  }
  std::array<FaceBits, 6> beyond;
  for (const Face face : all_faces) beyond[index_of(face)] = layer_beyond(solid_, face);
  solid_.copy_own(whole_work_box, rows_);
  return find_support(rows_, anchored ? &anchors : nullptr, beyond);
}

void ChunkBaker::begin() {
  chunk_ = Chunk();
  solid_.fill(whole_work_box, 0);
  soft_ = {};
  veneers_.clear();
  effects_.clear();
}

BakedChunk ChunkBaker::bake(const Plan& plan, const Plan::Job& job) {
  begin();
  for (const std::uint32_t step : plan.steps_of(job)) apply(plan, step, job.chunk);
  return finish(plan, job);
}

BakedChunk ChunkBaker::finish(const Plan& plan, const Plan::Job& job) {
  std::vector<std::uint32_t> effective_steps = effects_.effective(plan.steps_of(job), chunk_);
  if (soft_.is_mixed) find_firm_voxels(plan, job);
  if (!chunk_.empty()) planes_.bake(solid_, chunk_);
  std::ranges::copy(styler_.apply(plan, job, voxelizer_, solid_, chunk_), std::back_inserter(effective_steps));
  follow_styles(plan, job);
  if (chunk_.empty()) return {.effective_steps = std::move(effective_steps)};
  std::ranges::copy(lay_veneers(), std::back_inserter(effective_steps));
  add_anchors(plan, job.chunk);
  ChunkSupport support = find_pieces();
  return {std::move(chunk_), std::move(support), std::move(effective_steps)};
}

}  // namespace brickyard
