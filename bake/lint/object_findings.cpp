#include "bake/lint/object_findings.hpp"

#include <map>
#include <set>

#include <fmt/core.h>

#include "bake/lint/wording.hpp"
#include "formats/json/literals.hpp"

namespace brickyard {
namespace {

/// These know their object by its name alone.
void add_scene_findings(const Scene& scene, std::vector<Finding>& findings) {
  std::map<std::string_view, const Placement*> firsts;
  for (const Finding& finding : scene.findings) firsts[finding.object] = nullptr;
  for (const Placement& placement : scene.placements) {
    if (const auto first = firsts.find(placement.object); first != firsts.end() && !first->second)
      first->second = &placement;
  }
  for (const Finding& finding : scene.findings) {
    const Placement* placement = firsts[finding.object];
    findings.push_back(placement ? about(*placement, scene, finding) : finding);
  }
}

/// An asset that is placed many times is reported once, and once more if only some of its objects waive the rule.
void add_open_meshes(const Plan& plan, std::vector<Finding>& findings) {
  constexpr std::string_view rule = "open-mesh";
  const Scene& scene = *plan.scene;
  std::set<std::pair<const Mesh*, bool>> reported;
  for (std::size_t step = 0; step < plan.meshes.size(); ++step) {
    const PreparedMesh& mesh = plan.meshes[step];
    const Placement& placement = scene.placements[step];
    if (mesh.open_parts == 0 || !mesh.open_at) continue;
    if (!reported.emplace(placement.mesh.get(), placement.waived.contains(rule)).second) continue;
    std::string message = fmt::format(
        "{} has {} open {}, kept as {} one voxel thick; one open edge is at {}. The fill \"solid\" closes holes, and "
        "\"shell\" says that sheets are meant",
        quote_briefly(placement.object), with_commas(mesh.open_parts), mesh.open_parts == 1 ? "part" : "parts",
        mesh.open_parts == 1 ? "a sheet" : "sheets", in_metres(*mesh.open_at, scene));
    findings.push_back(
        about(placement, scene, {.rule = std::string(rule), .message = std::move(message), .at = mesh.open_at}));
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
    finding.message = fmt::format(
        "the paint {} at {} has lost its surface, and is kept in case that comes back. Move it onto one, or delete it",
        quote_briefly(paint.object), in_metres(*finding.at, evidence.scene()));
    findings.push_back(std::move(finding));
  });
}

std::string_view why_idle(Operation operation) {
  switch (operation) {
    case Operation::add: return "later objects replace or carve away all of it. Move it after them, or delete it";
    case Operation::carve:
      return "it carves only air. Move it into what it should cut, and after that in the list, or delete it";
    case Operation::veneer:
      return "no exposed face in it points the way of its \"faces\". Make it reach into the voxels that it should "
             "cover";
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
    Finding finding = about(first, scene, {.rule = "no-effect"});
    finding.object = scene.objects[first.entry].label;
    finding.message = fmt::format("{} at {} has no effect: {}", quote_briefly(finding.object),
                                  in_metres(*finding.at, scene), why_idle(first.operation));
    findings.push_back(std::move(finding));
  });
}

}  // namespace

void add_object_findings(const Evidence& evidence, std::vector<Finding>& findings) {
  add_scene_findings(evidence.scene(), findings);
  add_open_meshes(evidence.plan, findings);
  add_lost_paint(evidence, findings);
  add_idle_objects(evidence, findings);
}

}  // namespace brickyard
