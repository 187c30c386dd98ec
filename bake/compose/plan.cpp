#include "bake/compose/plan.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include <tbb/parallel_for.h>
#include <tbb/parallel_for_each.h>

#include "bake/compose/ground_layer.hpp"
#include "bake/compose/limits.hpp"
#include "bake/compose/mesh_shelf.hpp"
#include "bake/compose/plan_jobs.hpp"
#include "bake/compose/plan_origins.hpp"
#include "bake/compose/stores.hpp"

namespace brickyard {
namespace {

Result<> check_new_placements(const Scene& scene, std::span<const std::size_t> fresh, const ChunkBox& last_reach) {
  if (fresh.size() == scene.placements.size()) return check_limits(scene);
  Scene added{.file = scene.file, .catalog = {.voxel_size = scene.catalog.voxel_size}};
  for (const std::size_t step : fresh) added.placements.push_back(scene.placements[step]);
  return check_limits(added, last_reach);
}

/// Whether bins that were made for one reach hold all that another needs. What was left out of them stays out, so it is
/// enough that the reach has not changed where the mesh is.
bool bins_serve(const PlannedMesh& mesh, const ChunkBox& made_for, const ChunkBox& needed) {
  const ChunkBox own = mesh.chunks_near();
  return own.intersection(made_for) == own.intersection(needed);
}

MipChains make_mip_chains(const Scene& scene, const MipChains& known) {
  std::set<const Mesh*> seen;
  MipChains chains;
  for (const Placement& placement : scene.placements) {
    if (!seen.insert(placement.mesh.get()).second) continue;
    for (const std::shared_ptr<const Image>& texture : images_of(*placement.mesh)) {
      const Image* image = texture.get();
      if (chains.contains(image)) continue;
      chains[image] = known.contains(image) ? known.at(image) : std::make_shared<MipChain>(texture);
    }
  }
  return chains;
}

/// Side by side, and not one after the other as preparing the mesh comes to them.
void halve_textures(const Mesh& mesh, const MipChains& chains) {
  if (mesh.surfaces.size() == 1) return;
  tbb::parallel_for_each(images_of(mesh), [&](const auto& image) { chains.at(image.get())->halve(); });
}

/// `volumes` has the solid voxels of each placement.
Result<> check_volume(const Scene& scene, std::span<const double> volumes) {
  double bricks = 0;
  std::optional<std::size_t> largest;
  for (std::size_t step = 0; step < volumes.size(); ++step) {
    if (scene.placements[step].operation != Operation::add) continue;
    bricks += volumes[step] / brick_voxels;
    if (!largest || volumes[step] > volumes[*largest]) largest = step;
  }
  if (bricks > bricks_limit) return fail(too_many_bricks(scene, bricks, scene.placements[*largest]));
  return {};
}

Result<PreparedMesh> prepare_triangles(const Plan& plan, const Placement& placement) {
  const Catalog& catalog = plan.scene->catalog;
  const MeshOptions options{placement.fill, catalog.materials[placement.material].color, placement.colors,
                            placement.surfaces};
  Result<PreparedMesh> mesh =
      prepare_mesh(placement.mesh, to_voxels(placement, catalog.voxel_size), options, plan.textures);
  if (!mesh) return fail(mesh.error().in(placement.file));
  mesh->is_thick = placement.is_thick;
  return mesh;
}

/// If the mesh has bins already, the result is the reach that they were made for.
Result<std::optional<ChunkBox>> prepare_step(const Plan& plan, std::size_t step, MeshStore* store, PreparedMesh& mesh) {
  const Placement& placement = plan.scene->placements[step];
  const double voxel_size = plan.scene->catalog.voxel_size;
  const Color color = plan.scene->catalog.materials[placement.material].color;
  if (placement.voxels) {
    mesh = prepare_model(placement.voxels, to_voxels(placement, voxel_size));
  } else if (placement.terrain) {
    mesh = prepare_terrain(std::make_shared<const TerrainField>(placement.terrain, placement.transform, voxel_size),
                           color);
  } else if (std::optional<BinnedMesh> known = store ? store->recall_mesh(step, plan.textures) : std::nullopt) {
    mesh = std::move(known->mesh);
    return known->reach;
  } else {
    halve_textures(*placement.mesh, plan.textures);
    BY_TRY(mesh, prepare_triangles(plan, placement));
  }
  return std::nullopt;
}

/// For each step, the reach that its bins were made for, if it has any.
using BinnedFor = std::vector<std::optional<ChunkBox>>;

Result<std::vector<PlannedMesh>> prepare_steps(const Plan& plan, std::span<const std::size_t> steps, MeshStore* store,
                                               BinnedFor& binned_for) {
  std::vector<PlannedMesh> meshes(steps.size());
  std::vector<std::unique_ptr<Error>> faults(steps.size());
  tbb::parallel_for(std::size_t{0}, steps.size(), [&](std::size_t i) {
    PreparedMesh mesh;
    const Result<std::optional<ChunkBox>> reach = prepare_step(plan, steps[i], store, mesh);
    if (!reach) return void(faults[i] = std::make_unique<Error>(reach.error()));
    binned_for[steps[i]] = *reach;
    meshes[i] = PlannedMesh(std::move(mesh));
    if (steps.size() > Plan::held_limit && is_quick_to_prepare(plan.scene->placements[steps[i]])) meshes[i].shed();
  });
  for (const std::unique_ptr<Error>& fault : faults) {
    if (fault) return fail(*fault);
  }
  return meshes;
}

/// Puts the kept meshes and the fresh ones in the order of `origins`. One that keeps its step is not touched.
std::vector<PlannedMesh> merge_meshes(std::vector<PlannedMesh> meshes, const Origins& origins,
                                      std::vector<PlannedMesh> fresh) {
  if (fresh.size() == origins.size()) return fresh;
  std::vector<PlannedMesh> displaced;
  for (std::size_t step = 0; step < origins.size(); ++step) {
    if (origins[step] && *origins[step] != step) displaced.push_back(std::move(meshes[*origins[step]]));
  }
  meshes.resize(origins.size());
  auto next_fresh = fresh.begin(), next_displaced = displaced.begin();
  for (std::size_t step = 0; step < origins.size(); ++step) {
    if (origins[step] != step) meshes[step] = std::move(origins[step] ? *next_displaced++ : *next_fresh++);
  }
  return meshes;
}

void bin_meshes(Plan& plan, const BinnedFor& binned_for, MeshStore* store) {
  VoxelBox bounds;
  for (std::size_t step = 0; step < plan.meshes.size(); ++step) {
    if (plan.adds(step)) bounds = bounds.united(plan.meshes[step].bounds);
  }
  plan.reach = chunks_in(bounds.empty() ? bounds : bounds.grown(swelling_of(*plan.scene)));
  std::vector<std::size_t> unbinned;
  for (std::size_t step = 0; step < plan.meshes.size(); ++step) {
    if (!plan.meshes[step].held) continue;
    if (!binned_for[step] || !bins_serve(plan.meshes[step], *binned_for[step], plan.reach)) unbinned.push_back(step);
  }
  tbb::parallel_for(std::size_t{0}, unbinned.size(), [&](std::size_t i) {
    PreparedMesh& mesh = *plan.meshes[unbinned[i]].held;
    mesh.bin(plan.reach);
    if (store) store->keep_mesh(unbinned[i], plan.textures, mesh, plan.reach);
  });
}

/// It takes the meshes that it keeps from `last`, once nothing can fail.
Result<Plan> plan_after(Plan& last, const Scene& scene, const Origins& origins, MeshStore* store) {
  std::vector<std::size_t> fresh;
  for (std::size_t step = 0; step < origins.size(); ++step) {
    if (!origins[step]) fresh.push_back(step);
  }
  BY_CHECK(check_new_placements(scene, fresh, last.reach));
  Plan next{.scene = &scene, .shelf = std::make_shared<MeshShelf>(), .last_serial = last.last_serial};
  next.textures = make_mip_chains(scene, last.textures);
  if (store) store->begin(scene);
  BinnedFor binned_for(origins.size(), last.reach);
  BY_TRY(std::vector<PlannedMesh> prepared, prepare_steps(next, fresh, store, binned_for));
  std::vector<double> volumes;
  for (auto mesh = prepared.begin(); const std::optional<std::size_t> origin : origins) {
    volumes.push_back((origin ? last.meshes[*origin] : *mesh++).solid_voxels);
    next.serials.push_back(origin ? last.serials[*origin] : ++next.last_serial);
  }
  BY_CHECK(check_volume(scene, volumes));

  const Succession succession(last, origins, prepared);
  next.meshes = merge_meshes(std::move(last.meshes), origins, std::move(prepared));
  bin_meshes(next, binned_for, store);
  list_jobs(next, last, succession);
  next.ground_layer = find_ground_layer(next);
  if (next.ground_layer != last.ground_layer) next.changed = last.reach.united(next.reach);
  return next;
}

}  // namespace

std::shared_ptr<const PreparedMesh> Plan::mesh(std::size_t step) const {
  if (meshes[step].held) return meshes[step].held;
  if (std::shared_ptr<const PreparedMesh> shelved = shelf->find(step)) return shelved;
  PreparedMesh again = prepare_triangles(*this, scene->placements[step]).value();
  again.bin(meshes[step].chunks_near());
  return shelf->put(step, std::move(again));
}

int Plan::anchored_layers(const Job& job) const {
  return ground_layer ? std::clamp(*ground_layer + 1 - first_voxel(job.chunk).y, 0, chunk_edge) : 0;
}

Hash Plan::recipe_of(const Job& job) const {
  std::vector<std::uint64_t> words = {static_cast<std::uint64_t>(anchored_layers(job))};
  for (const std::uint32_t step : steps_of(job)) words.push_back(serials[step]);
  return hash_words(words);
}

Result<Plan> make_plan(const Scene& scene, MeshStore* store) {
  Plan none;
  return plan_after(none, scene, Origins(scene.placements.size()), store);
}

Result<> update_plan(Plan& plan, const Scene& scene, Origins known) {
  BY_TRY(plan, plan_after(plan, scene, find_origins(plan, scene, std::move(known)), nullptr));
  return {};
}

}  // namespace brickyard
