#include "bake/lint/object_findings.hpp"

#include <set>

#include <fmt/core.h>

#include "bake/lint/wording.hpp"
#include "bake/scene/attribution.hpp"
#include "formats/json/literals.hpp"

namespace brickyard {
namespace {

/// An asset that is placed many times is reported once, and once more if only some of its objects waive the rule.
void add_open_meshes(const Plan& plan, std::vector<Finding>& findings) {
  std::set<std::pair<const Mesh*, bool>> reported;
  for (std::size_t step = 0; step < plan.meshes.size(); ++step) {
    if (!plan.meshes[step].has_open_parts) continue;
    const Placement& placement = plan.scene->placements[step];
    std::optional<Finding> finding = open_mesh_finding(placement, *plan.mesh(step), *plan.scene);
    if (finding && reported.emplace(placement.mesh.get(), finding->is_waived).second)
      findings.push_back(*std::move(finding));
  }
}

/// Visits the first of each run of placements that are `same`, unless any of the run has an effect.
void for_each_idle_run(const Evidence& evidence, bool (*same)(const Placement&, const Placement&),
                       const std::function<void(const Placement&)>& visit) {
  const std::vector<Placement>& placements = evidence.scene().placements;
  for (std::size_t step = 0; step < placements.size();) {
    const Placement& first = placements[step];
    bool any = false;
    for (; step < placements.size() && same(first, placements[step]); ++step) any = any || evidence.has_effect(step);
    if (!any) visit(first);
  }
}

void add_lost_paint(const Evidence& evidence, std::vector<Finding>& findings) {
  const auto same_object = [](const Placement& a, const Placement& b) {
    return a.entry == b.entry && a.object == b.object;
  };
  for_each_idle_run(evidence, same_object, [&](const Placement& paint) {
    if (!paint.is_painted) return;
    Finding finding = about(paint, evidence.scene(), {.rule = "lost-paint"});
    finding.message = fmt::format("the paint {} at {} covers no surface. Move it onto one, or delete it",
                                  quote_briefly(paint.object), in_metres(*finding.at, evidence.scene()));
    findings.push_back(std::move(finding));
  });
}

std::string_view why_idle(Operation operation) {
  switch (operation) {
    case Operation::add:
      return "later objects replace or carve away all of it, or it is too small to take a voxel. Move it after them, "
             "enlarge it, or delete it";
    case Operation::carve:
      return "it carves only air. Move it into what it should cut, and after that in the list, or delete it";
    case Operation::veneer:
      return "no exposed face in it points the way of its \"faces\". Make it reach into the voxels that it should "
             "cover";
    case Operation::style:
      return "it reaches no surface of an earlier object that its rules change. Move it after that object, or make it "
             "reach the walls";
    default:
      return "it reaches no voxel of an earlier object. Move it into one, and after that in the list, or delete it";
  }
}

/// A prefab counts as a whole, since not each of its objects matters at each place. Strokes are left alone, since
/// sculpting goes over the same place again and again.
void add_idle_objects(const Evidence& evidence, std::vector<Finding>& findings) {
  const Scene& scene = evidence.scene();
  const auto same_entry = [](const Placement& a, const Placement& b) { return a.entry == b.entry; };
  for_each_idle_run(evidence, same_entry, [&](const Placement& first) {
    if (first.is_painted || first.entry >= scene.objects.size() || scene.objects[first.entry].is_stroke) return;
    findings.push_back(no_effect_finding(first, scene));
  });
}

}  // namespace

std::optional<Finding> open_mesh_finding(const Placement& placement, const PreparedMesh& mesh, const Scene& scene) {
  if (mesh.open_parts == 0 || !mesh.open_at || placement.operation == Operation::style) return std::nullopt;
  std::string message = fmt::format(
      "{} has {} open {}, kept as {} one voxel thick; one open edge is at {}. The fill \"solid\" closes holes, and "
      "\"shell\" says that sheets are meant",
      quote_briefly(placement.object), with_commas(mesh.open_parts), mesh.open_parts == 1 ? "part" : "parts",
      mesh.open_parts == 1 ? "a sheet" : "sheets", in_metres(*mesh.open_at, scene));
  return about(placement, scene, {.rule = "open-mesh", .message = std::move(message), .at = mesh.open_at});
}

Finding no_effect_finding(const Placement& first, const Scene& scene) {
  Finding finding = about(first, scene, {.rule = "no-effect"});
  finding.object = scene.objects[first.entry].label;
  finding.message = fmt::format("{} at {} has no effect: {}", quote_briefly(finding.object),
                                in_metres(*finding.at, scene), why_idle(first.operation));
  return finding;
}

void add_object_findings(const Evidence& evidence, std::vector<Finding>& findings) {
  findings.insert(findings.end(), evidence.scene().findings.begin(), evidence.scene().findings.end());
  add_open_meshes(evidence.plan, findings);
  add_lost_paint(evidence, findings);
  add_idle_objects(evidence, findings);
}

}  // namespace brickyard
