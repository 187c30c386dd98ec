#include "bake/compose/chunk_styler.hpp"

#include <algorithm>
#include <list>

namespace brickyard {
namespace {

bool gives_material(const Placement& placement) {
  return placement.operation == Operation::add || placement.operation == Operation::paint;
}

}  // namespace

void ChunkStyler::find_surface(const WorkGrid& solid) {
  const WorkBox near = own_work_box.grown(style_reach);
  const WorkRow within = work_row(near.min.x, near.max.x);
  for (int y = near.min.y; y < near.max.y; ++y) {
    for (int z = near.min.z; z < near.max.z; ++z) {
      const WorkRow row = solid[y][z];
      const WorkRow buried =
          row << 1 & row >> 1 & solid[y - 1][z] & solid[y + 1][z] & solid[y][z - 1] & solid[y][z + 1];
      unclaimed_[y][z] = row & ~buried & within;
    }
  }
}

void ChunkStyler::find_spared(const Plan& plan, const Plan::Job& job, Voxelizer& voxelizer) {
  spared_.fill(whole_work_box, 0);
  std::span<const MaterialId> materials;
  for (const std::uint32_t step : plan.steps_of(job)) {
    if (const auto& style = plan.scene->placements[step].style) materials = style->spared;
  }
  bool has_any = false;
  for (const std::uint32_t step : plan.steps_of(job)) {
    const Placement& placement = plan.scene->placements[step];
    if (!gives_material(placement)) continue;
    const bool is_spared = std::ranges::count(materials, placement.material) != 0;
    if (!(has_any |= is_spared) || !voxelizer.voxelize(*plan.mesh(step), job.chunk)) continue;
    spared_.merge(voxelizer.kept(), voxelizer.region(),
                  [&](WorkRow spared, WorkRow made) { return is_spared ? spared | made : spared & ~made; });
  }
}

std::vector<ChunkStyler::Row> ChunkStyler::take_surface(const Voxelizer& voxelizer) {
  std::vector<Row> rows;
  const WorkBox& region = voxelizer.region();
  for (int y = region.min.y; y < region.max.y; ++y) {
    for (int z = region.min.z; z < region.max.z; ++z) {
      const WorkRow bits = unclaimed_[y][z] & voxelizer.kept()[y][z];
      if (bits != 0) rows.push_back({y, z, bits});
      unclaimed_[y][z] ^= bits;
    }
  }
  return rows;
}

bool ChunkStyler::dress(Claim& claim, const Voxelizer& maker, Look made_with) {
  bool has_marked = false;
  for (Row& row : claim.rows) {
    if (!maker.region().contains({maker.region().min.x, row.y, row.z})) continue;
    const WorkRow made = row.bits & maker.kept()[row.y][row.z];
    row.bits ^= made;
    for_each_work_bit(made, [&](int x) { has_marked |= painter_.dress({x, row.y, row.z}, claim.sampler, made_with); });
  }
  std::erase_if(claim.rows, [](const Row& row) { return row.bits == 0; });
  return has_marked;
}

std::vector<std::uint32_t> ChunkStyler::apply(const Plan& plan, const Plan::Job& job, Voxelizer& voxelizer,
                                              WorkGrid& solid, Chunk& chunk) {
  const Scene& scene = *plan.scene;
  const std::span<const std::uint32_t> steps = plan.steps_of(job);
  const auto first_style =
      std::ranges::find(steps, Operation::style, [&](std::uint32_t step) { return scene.placements[step].operation; });
  if (first_style == steps.end()) return {};

  find_surface(solid);
  find_spared(plan, job, voxelizer);
  painter_.begin(job.chunk, solid, spared_, chunk);
  std::vector<std::uint32_t> effective;
  std::list<Claim> claims;
  for (auto step = steps.rbegin(); step != steps.rend() && (*step >= *first_style || !claims.empty()); ++step) {
    const Placement& placement = scene.placements[*step];
    const bool makes = gives_material(placement);
    if ((!makes && placement.operation != Operation::style) || !voxelizer.voxelize(*plan.mesh(*step), job.chunk))
      continue;
    std::vector<Row> rows = take_surface(voxelizer);
    if (makes) {
      for (Claim& claim : claims) {
        if (dress(claim, voxelizer, scene.catalog.materials.look(placement.material))) effective.push_back(claim.step);
      }
      claims.remove_if([](const Claim& claim) { return claim.rows.empty(); });
    } else if (!rows.empty() && placement.style) {
      claims.push_back({*step, StyleSampler(*placement.style, scene.catalog.voxel_size), std::move(rows)});
    } else if (!rows.empty()) {
      effective.push_back(*step);
    }
  }
  painter_.finish();
  return effective;
}

}  // namespace brickyard
