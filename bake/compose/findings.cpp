#include "bake/compose/findings.hpp"

#include <set>

#include <fmt/format.h>

#include "bake/voxelize/voxelizer.hpp"
#include "formats/json/literals.hpp"

namespace brickyard {
namespace {

std::string in_metres(VoxelCoord at, double voxel_size) {
  const glm::dvec3 place = glm::dvec3(at.vec()) * voxel_size;
  return fmt::format("{:.6g}, {:.6g}, {:.6g} m", place.x, place.y, place.z);
}

/// An asset that is placed many times is reported once.
void add_open_meshes(const Plan& plan, std::vector<Finding>& findings) {
  std::set<const Mesh*> reported;
  for (std::size_t step = 0; step < plan.meshes.size(); ++step) {
    const PreparedMesh& mesh = plan.meshes[step];
    const Placement& placement = plan.scene->placements[step];
    if (mesh.open_parts == 0 || !mesh.open_at || !reported.insert(placement.mesh.get()).second) continue;
    findings.push_back(
        {"open-mesh", Severity::warning,
         fmt::format("{} has {} open {}, kept as {} one voxel thick; one open edge is at {}. The fill \"solid\" closes "
                     "holes, and \"shell\" says that sheets are meant",
                     quote_briefly(placement.object), mesh.open_parts, mesh.open_parts == 1 ? "part" : "parts",
                     mesh.open_parts == 1 ? "a sheet" : "sheets",
                     in_metres(*mesh.open_at, plan.scene->catalog.voxel_size)),
         placement.object, mesh.open_at});
  }
}

/// The last object that adds a voxel. Where the bounds of several hold it, they are voxelized again to tell.
std::string owner_of(VoxelCoord voxel, const Plan& plan, std::unique_ptr<Voxelizer>& voxelizer) {
  const ChunkCoord chunk = chunk_of(voxel);
  std::vector<std::uint32_t> suspects;
  for (const std::uint32_t step :
       plan.steps_of(*std::ranges::lower_bound(plan.jobs, chunk, stored_before, &Plan::Job::chunk))) {
    if (plan.scene->placements[step].operation == Operation::add && plan.meshes[step].bounds.contains(voxel))
      suspects.push_back(step);
  }
  for (; suspects.size() > 1; suspects.pop_back()) {
    if (!voxelizer) voxelizer = std::make_unique<Voxelizer>();
    if (voxelizer->voxelize(plan.meshes[suspects.back()], chunk) &&
        voxelizer->kept().test(voxel - work_origin(chunk).vec()))
      break;
  }
  return suspects.empty() ? "" : plan.scene->placements[suspects.back()].object;
}

void add_floating(const Plan& plan, std::vector<FloatingPiece> pieces, std::vector<Finding>& findings) {
  std::ranges::stable_sort(pieces, std::greater(), &FloatingPiece::voxels);
  std::unique_ptr<Voxelizer> voxelizer;
  for (const FloatingPiece& piece : pieces) {
    const std::string object = owner_of(piece.at, plan, voxelizer);
    findings.push_back(
        {"floating", Severity::warning,
         fmt::format("{} {} of {} at {} {} no anchor, and will fall when first hit", piece.voxels,
                     piece.voxels == 1 ? "voxel" : "voxels", quote_briefly(object),
                     in_metres(piece.at, plan.scene->catalog.voxel_size), piece.voxels == 1 ? "reaches" : "reach"),
         object, piece.at, piece.voxels});
  }
}

void add_budget(std::string_view name, std::optional<std::uint64_t> budget, std::uint64_t spent,
                std::vector<Finding>& findings) {
  if (!budget || spent <= *budget) return;
  findings.push_back({"budget", Severity::error, fmt::format("{} is {}, and its budget is {}", name, spent, *budget)});
}

}  // namespace

std::vector<Finding> list_findings(const Plan& plan, std::vector<FloatingPiece> floating,
                                   const WrittenPackage& package) {
  std::vector<Finding> findings;
  add_budget("package_bytes", plan.scene->budgets.package_bytes, package.bytes, findings);
  add_budget("voxels", plan.scene->budgets.voxels, package.info.totals.voxels, findings);
  if (package.info.totals.voxels == 0) {
    findings.push_back({"empty", Severity::warning, "nothing in it takes a voxel, so the package is empty"});
  }
  findings.insert(findings.end(), plan.scene->findings.begin(), plan.scene->findings.end());
  add_open_meshes(plan, findings);
  add_floating(plan, std::move(floating), findings);
  return findings;
}

}  // namespace brickyard
