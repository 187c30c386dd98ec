#include "cli/step_report.hpp"

#include <fmt/format.h>

#include "cli/frame/figures.hpp"

namespace brickyard::cli {
namespace {

std::string format_mass(double kilograms) {
  return kilograms < 1000 ? fmt::format("{:.1f} kg", kilograms) : fmt::format("{:.1f} t", kilograms / 1000);
}

JsonObject describe(const Debris& piece) {
  JsonObject json;
  return json.add("id", static_cast<std::uint64_t>(piece.id)).add("voxels", piece.voxels).add("mass", piece.body.mass);
}

class Reporter {
 public:
  Reporter(const Step& step, const MaterialTable& materials) : step_(step), materials_(materials) {
    json_.add("op", step_names[step.index()]);
  }

  StepReport operator()(const Residency& residency) {
    return {json_.add("resident_chunks", residency.chunks), format_count(residency.chunks, "chunk") + " resident"};
  }

  StepReport operator()(const std::optional<Sighting>& hit) {
    json_.add("hit", hit.has_value());
    if (!hit) return {json_, "no hit"};
    const std::string& material = materials_[hit->surface.voxel.look.material].name;
    const std::string& surface = materials_[hit->surface.look().material].name;
    json_.add("at", hit->voxel).add("face", name_of(hit->face)).add("distance", hit->distance);
    json_.add("material", material).add("surface", surface);
    json_.add("sound", hit->surface.sound(materials_, &Sounds::hit)).add("damage", hit->surface.voxel.damage);
    if (hit->debris) json_.add("piece", static_cast<std::uint64_t>(*hit->debris));
    return {json_, fmt::format("hit {}{}{} after {:.3f} m, on the {} face of voxel {}, {}, {}",
                               surface == material ? "" : surface + " on ", material, hit->debris ? " debris" : "",
                               hit->distance, name_of(hit->face), hit->voxel.x, hit->voxel.y, hit->voxel.z)};
  }

  StepReport operator()(const Outcome& outcome) {
    std::string text = std::holds_alternative<PlaceStep>(step_) ? report_placed(outcome) : report_removed(outcome);
    text += report_detached(outcome);
    if (!outcome.struck.empty()) text += report_struck(outcome);
    return {json_, text};
  }

  StepReport operator()(const Verdict& verdict) {
    const char* wanted = std::get<ExpectStep>(step_).solid ? "solid" : "empty";
    return {json_.add("ok", verdict.ok).add("voxels", verdict.solid),
            verdict.ok
                ? fmt::format("ok, the box is {}{}", wanted, verdict.is_outside ? ", but outside the level" : "")
                : fmt::format("FAILED, the box is not {}: it holds {}", wanted, format_count(verdict.solid, "voxel"))};
  }

  StepReport operator()(const PieceCounts& counts) {
    json_.add("debris", counts.all()).add("active", counts.active).add("waiting", counts.waiting);
    return {json_.add("sleeping", counts.sleeping),
            counts.all() == 0
                ? "no debris is left"
                : fmt::format("{} of debris: {} active, {} waiting, {} sleeping", format_count(counts.all(), "piece"),
                              counts.active, counts.waiting, counts.sleeping)};
  }

 private:
  std::string report_placed(const Outcome& outcome) {
    json_.add("placed", outcome.placed);
    return "placed " + format_count(outcome.placed, "voxel");
  }

  std::string report_removed(const Outcome& outcome) {
    JsonObject counts;
    std::vector<std::string_view> names;
    for (const MaterialCount& count : outcome.removed) {
      counts.add(names.emplace_back(materials_[count.material].name), count.voxels);
    }
    json_.add("removed", outcome.voxels_removed()).add("removed_by_material", counts);
    return fmt::format("removed {}{}{}", format_count(outcome.voxels_removed(), "voxel"), names.empty() ? "" : " of ",
                       fmt::join(names, ", "));
  }

  std::string report_detached(const Outcome& outcome) {
    std::vector<JsonObject> pieces;
    std::uint64_t voxels = 0;
    double mass = 0;
    for (const auto& piece : outcome.detached) {
      pieces.push_back(describe(*piece).add("center_of_mass", piece->body.centre));
      voxels += piece->voxels;
      mass += piece->body.mass;
    }
    json_.add("detached", pieces);
    if (pieces.empty()) return "";
    return fmt::format("; {} came loose ({}, {})", format_count(pieces.size(), "piece"), format_count(voxels, "voxel"),
                       format_mass(mass));
  }

  std::string report_struck(const Outcome& outcome) {
    std::vector<JsonObject> strikes;
    std::uint64_t all_removed = 0, splinters = 0;
    for (const Strike& strike : outcome.struck) {
      std::uint64_t removed = 0;
      for (const Rubble& rubble : strike.rubble) removed += rubble.cells.count();
      std::vector<JsonObject> parts;
      if (strike.after) parts.push_back(describe(*strike.after));
      for (const auto& splinter : strike.splinters) parts.push_back(describe(*splinter));
      JsonObject& json = strikes.emplace_back().add("id", static_cast<std::uint64_t>(strike.before->id));
      json.add("removed", removed).add("parts", parts);
      all_removed += removed;
      splinters += strike.splinters.size();
    }
    json_.add("struck", strikes);
    return fmt::format("; struck {} of debris ({} removed, {})", format_count(strikes.size(), "piece"),
                       format_count(all_removed, "voxel"), format_count(splinters, "splinter"));
  }

  const Step& step_;
  const MaterialTable& materials_;
  JsonObject json_;
};

}  // namespace

StepReport report_step(const Step& step, const StepResult& result, const MaterialTable& materials) {
  return std::visit(Reporter(step, materials), result);
}

}  // namespace brickyard::cli
