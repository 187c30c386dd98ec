#include "bake/compose/plan.hpp"

#include <cmath>
#include <set>
#include <unordered_map>
#include <utility>

#include <tbb/parallel_for.h>
#include <tbb/parallel_for_each.h>
#include <tbb/parallel_sort.h>

#include "bake/compose/limits.hpp"
#include "bake/compose/stores.hpp"
#include "bake/compose/style_fingerprint.hpp"
#include "bake/generate/style/surface_shape.hpp"
#include "bake/voxelize/voxelizer.hpp"
#include "formats/package/index.hpp"

namespace brickyard {
namespace {

/// For each placement, the step of the last plan that was the same, if one was.
using Origins = std::vector<std::optional<std::size_t>>;

Hash hash_words(std::span<const std::uint64_t> words) {
  return hash_of({reinterpret_cast<const std::uint8_t*>(words.data()), words.size_bytes()});
}

/// Of all that decides what a placement does. Two scenes that both exist have no two meshes at one address.
Hash fingerprint(const Placement& placement, const Catalog& catalog) {
  const auto word = [](auto value) { return static_cast<std::uint64_t>(value); };
  const auto nature = [&](MaterialId id) {
    return word(catalog.materials[id].form) << 1 | word(catalog.materials[id].anchor);
  };
  std::array<std::uint64_t, 24> words = {placement.terrain  ? placement.terrain->fingerprint()
                                         : placement.voxels ? reinterpret_cast<std::uintptr_t>(placement.voxels.get())
                                                            : reinterpret_cast<std::uintptr_t>(placement.mesh.get()),
                                         word(placement.operation),
                                         catalog.materials.look(placement.material).key(),
                                         nature(placement.material),
                                         std::bit_cast<std::uint8_t>(placement.faces),
                                         word(placement.fill),
                                         word(placement.colors),
                                         word(placement.is_painted) << 1 | word(placement.is_thick)};
  std::ranges::copy(std::bit_cast<std::array<std::uint64_t, 16>>(to_voxels(placement, catalog.voxel_size)), &words[8]);
  if (placement.style) words[1] ^= style_fingerprint(*placement.style, catalog.materials);
  if (placement.surfaces.empty()) return hash_words(words);
  std::vector<std::uint64_t> all(words.begin(), words.end());
  for (const SurfaceMaterial& surface : placement.surfaces) {
    for (const MaterialId material : {surface.look.material, surface.patch})
      all.insert(all.end(), {catalog.materials.look(material).key(), nature(material)});
  }
  return hash_words(all);
}

Origins find_origins(const Plan& last, const Scene& scene) {
  Origins origins(scene.placements.size());
  if (!last.scene) return origins;
  std::unordered_multimap<Hash, std::size_t> known(last.meshes.size());
  for (std::size_t step = 0; step < last.meshes.size(); ++step)
    known.emplace(fingerprint(last.scene->placements[step], last.scene->catalog), step);
  for (std::size_t step = 0; step < origins.size(); ++step) {
    if (const auto same = known.extract(fingerprint(scene.placements[step], scene.catalog)))
      origins[step] = same.mapped();
  }
  return origins;
}

Result<> check_new_placements(const Scene& scene, const Origins& origins) {
  if (std::ranges::none_of(origins, [](const auto& origin) { return origin.has_value(); })) return check_limits(scene);
  Scene added{.file = scene.file, .catalog = {.voxel_size = scene.catalog.voxel_size}};
  for (std::size_t step = 0; step < origins.size(); ++step) {
    if (!origins[step]) added.placements.push_back(scene.placements[step]);
  }
  return check_limits(added);
}

/// Whether bins that were made for one reach hold all that another needs. What was left out of them stays out, so it is
/// enough that the reach has not changed where the mesh is.
bool bins_serve(const PreparedMesh& mesh, const ChunkBox& made_for, const ChunkBox& needed) {
  const ChunkBox own = chunks_in(mesh.bounds.grown(work_margin + 1));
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

bool adds(const Plan& plan, std::size_t step) { return plan.scene->placements[step].operation == Operation::add; }

/// How many voxels styles may add around what the other objects do.
int swelling_of(const Scene& scene) {
  return std::ranges::any_of(scene.placements, [](const Placement& it) { return it.style != nullptr; })
             ? style_add_limit
             : 0;
}

Result<> check_volume(const Plan& plan) {
  double bricks = 0;
  std::optional<std::size_t> largest;
  for (std::size_t step = 0; step < plan.meshes.size(); ++step) {
    if (!adds(plan, step)) continue;
    bricks += plan.meshes[step].solid_voxels / brick_voxels;
    if (!largest || plan.meshes[step].solid_voxels > plan.meshes[*largest].solid_voxels) largest = step;
  }
  if (bricks > bricks_limit) return fail(too_many_bricks(*plan.scene, bricks, plan.scene->placements[*largest]));
  return {};
}

/// A number that sorts as `stored_before` does.
std::uint64_t stored_rank(ChunkCoord chunk) {
  constexpr int region_bits = 16, place_bits = 4;
  const RegionCoord region = region_of(chunk);
  const glm::ivec3 place = chunk - chunk_of(region);
  std::uint64_t rank = 0;
  for (const int axis : {2, 1, 0}) rank = (rank << region_bits) + (region[axis] + (1 << (region_bits - 1)));
  for (const int axis : {2, 1, 0}) rank = (rank << place_bits) + place[axis];
  return rank;
}

/// Placements that only change voxels matter only in the chunks to which something is added.
void list_jobs(Plan& plan) {
  using Filled = std::pair<std::uint64_t, ChunkCoord>;
  std::vector<Filled> filled;
  const int swelling = swelling_of(*plan.scene);
  for (std::uint32_t step = 0; step < plan.meshes.size(); ++step) {
    if (!adds(plan, step)) continue;
    const ChunkBox own = chunks_in(plan.meshes[step].bounds.grown(swelling));
    plan.meshes[step].for_each_chunk([&](ChunkCoord chunk) {
      if (own.contains(chunk)) filled.emplace_back(stored_rank(chunk), chunk);
    });
  }
  tbb::parallel_sort(filled, [](const Filled& a, const Filled& b) { return a.first < b.first; });
  filled.erase(std::ranges::unique(filled, {}, &Filled::first).begin(), filled.end());

  // Each job's steps are counted, and then dealt out in their order.
  std::vector<std::pair<std::uint32_t, std::uint32_t>> reached;
  std::vector<std::uint32_t> last_step(filled.size(), ~0U);
  plan.jobs.resize(filled.size());
  for (std::uint32_t step = 0; step < plan.meshes.size(); ++step) {
    plan.meshes[step].for_each_chunk([&](ChunkCoord chunk) {
      const auto found = std::ranges::lower_bound(filled, stored_rank(chunk), {}, &Filled::first);
      const auto job = static_cast<std::uint32_t>(found - filled.begin());
      if (found == filled.end() || found->second != chunk || std::exchange(last_step[job], step) == step) return;
      reached.emplace_back(job, step);
      ++plan.jobs[job].end;
    });
  }
  for (std::size_t job = 0, first = 0; job < filled.size(); ++job)
    first += std::exchange(plan.jobs[job], {filled[job].second, first, first}).end;
  plan.steps.resize(reached.size());
  for (const auto& [job, step] : reached) plan.steps[plan.jobs[job].end++] = step;
}

/// No voxel that the mesh has in this chunk is lower.
int lowest_possible(const PreparedMesh& mesh, ChunkCoord chunk) {
  int lowest = first_voxel(chunk).y + chunk_edge;
  const auto scan = [&](const Body& body, int slack) {
    const Bin bin = body.bins.find(chunk);
    if (bin.winding > 0) lowest = std::min(lowest, body.bounds.min.y);
    for (const std::uint32_t index : bin.triangles) {
      for (const std::uint32_t corner : body.triangles[index].corners) {
        lowest = std::min(lowest, (mesh.points[corner].y - slack) >> subvoxel_bits);
      }
    }
  };
  for (const Body& body : mesh.solids) scan(body, 0);
  scan(mesh.sheets, 1);
  if (mesh.cells.model || mesh.terrain.field) lowest = std::min(lowest, mesh.bounds.min.y);
  return std::max(lowest, first_voxel(chunk).y);
}

/// The lowest layer in which an added mesh has a voxel. Only the chunks that could hold it are voxelized.
std::optional<int> find_lowest_layer(const Plan& plan) {
  std::vector<const Plan::Job*> jobs;
  jobs.reserve(plan.jobs.size());
  for (const Plan::Job& job : plan.jobs) jobs.push_back(&job);
  std::ranges::stable_sort(jobs, {}, [](const Plan::Job* job) { return job->chunk.y; });
  const auto voxelizer = std::make_unique<Voxelizer>();
  std::optional<int> lowest;
  for (const Plan::Job* job : jobs) {
    if (lowest && *lowest <= first_voxel(job->chunk).y) break;
    for (const std::uint32_t step : plan.steps_of(*job)) {
      const PreparedMesh& mesh = plan.meshes[step];
      if (!adds(plan, step) || (lowest && *lowest <= lowest_possible(mesh, job->chunk))) continue;
      if (!voxelizer->voxelize(mesh, job->chunk)) continue;
      ChunkRows rows;
      voxelizer->kept().copy_own(voxelizer->region(), rows);
      const auto first = std::ranges::find_if(rows, [](std::uint64_t row) { return row != 0; });
      const int layer = first_voxel(job->chunk).y + static_cast<int>(first - rows.begin()) / chunk_edge;
      if (first != rows.end()) lowest = std::min(layer, lowest.value_or(layer));
    }
  }
  return lowest;
}

}  // namespace

int Plan::anchored_layers(const Job& job) const {
  return ground_layer ? std::clamp(*ground_layer + 1 - first_voxel(job.chunk).y, 0, chunk_edge) : 0;
}

Hash Plan::recipe_of(const Job& job) const {
  std::vector<std::uint64_t> words = {static_cast<std::uint64_t>(anchored_layers(job))};
  for (const std::uint32_t step : steps_of(job)) words.push_back(serials[step]);
  return hash_words(words);
}

Result<> update_plan(Plan& plan, const Scene& scene, MeshStore* store) {
  const Origins origins = find_origins(plan, scene);
  BY_CHECK(check_new_placements(scene, origins));
  const double voxel_size = scene.catalog.voxel_size;
  Plan next{.scene = &scene, .meshes = std::vector<PreparedMesh>(origins.size()), .last_serial = plan.last_serial};
  next.textures = make_mip_chains(scene, plan.textures);
  if (store) store->begin(scene);
  std::vector<std::optional<ChunkBox>> binned_for(origins.size());
  std::vector<std::unique_ptr<Error>> faults(origins.size());
  tbb::parallel_for(std::size_t{0}, origins.size(), [&](std::size_t step) {
    const Placement& placement = scene.placements[step];
    PreparedMesh& mesh = next.meshes[step];
    if (origins[step]) {
      binned_for[step] = plan.reach;
      mesh.solid_voxels = plan.meshes[*origins[step]].solid_voxels;
      return;
    }
    if (placement.voxels) return void(mesh = prepare_model(placement.voxels, to_voxels(placement, voxel_size)));
    if (placement.terrain) {
      mesh = prepare_terrain(std::make_shared<const TerrainField>(placement.terrain, placement.transform, voxel_size),
                             scene.catalog.materials[placement.material].color);
      return;
    }
    if (std::optional<BinnedMesh> known = store ? store->recall_mesh(step, next.textures) : std::nullopt) {
      binned_for[step] = known->reach;
      mesh = std::move(known->mesh);
      return;
    }
    halve_textures(*placement.mesh, next.textures);
    const MeshOptions options{placement.fill, scene.catalog.materials[placement.material].color, placement.colors,
                              placement.surfaces};
    Result<PreparedMesh> prepared =
        prepare_mesh(placement.mesh, to_voxels(placement, voxel_size), options, next.textures);
    if (!prepared) return void(faults[step] = std::make_unique<Error>(prepared.error().in(placement.file)));
    mesh = *std::move(prepared);
    mesh.is_thick = placement.is_thick;
  });
  for (const std::unique_ptr<Error>& fault : faults) {
    if (fault) return fail(*fault);
  }
  BY_CHECK(check_volume(next));

  VoxelBox bounds;
  for (std::size_t step = 0; step < origins.size(); ++step) {
    if (origins[step]) next.meshes[step] = std::move(plan.meshes[*origins[step]]);
    next.serials.push_back(origins[step] ? plan.serials[*origins[step]] : ++next.last_serial);
    if (adds(next, step)) bounds = bounds.united(next.meshes[step].bounds);
  }
  next.reach = chunks_in(bounds.empty() ? bounds : bounds.grown(swelling_of(scene)));
  tbb::parallel_for(std::size_t{0}, origins.size(), [&](std::size_t step) {
    PreparedMesh& mesh = next.meshes[step];
    if (binned_for[step] && bins_serve(mesh, *binned_for[step], next.reach)) return;
    mesh.bin(next.reach);
    if (store) store->keep_mesh(step, next.textures, mesh, next.reach);
  });
  list_jobs(next);

  if (scene.ground_at_lowest) {
    next.ground_layer = find_lowest_layer(next);
  } else if (scene.ground) {
    const double layer = std::floor(*scene.ground / voxel_size + 0.5 / subvoxels);
    next.ground_layer = static_cast<int>(std::clamp<double>(layer, -coordinate_limit - 1, coordinate_limit));
  }
  plan = std::move(next);
  return {};
}

Result<Plan> make_plan(const Scene& scene, MeshStore* store) {
  Plan plan;
  BY_CHECK(update_plan(plan, scene, store));
  return plan;
}

}  // namespace brickyard
