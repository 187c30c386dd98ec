#include "cli/package_summary.hpp"

#include <fmt/format.h>

#include "cli/frame/figures.hpp"

namespace brickyard::cli {

std::vector<std::string_view> PackageSummary::material_names() const {
  std::vector<std::string_view> names;
  for (const Material& material : catalog.materials.all()) names.emplace_back(material.name);
  return names;
}

JsonObject PackageSummary::json() const {
  const Totals& totals = info.totals;
  return JsonObject()
      .add("voxel_size", catalog.voxel_size)
      .add("voxels", totals.voxels)
      .add("bricks", totals.bricks)
      .add("chunks", totals.chunks)
      .add("veneers", totals.veneers)
      .add("anchors", totals.anchors)
      .add("bytes", bytes)
      .add("bounds", JsonObject().add("min", totals.bounds.min).add("max", totals.bounds.max))
      .add("identity", hash_text(info.identity))
      .add("materials", material_names())
      .add("lights", catalog.lights.size())
      .add("markers", catalog.markers.size());
}

std::string PackageSummary::text() const {
  const Totals& totals = info.totals;
  const double voxel_size = catalog.voxel_size;
  const auto metres = [&](glm::ivec3 voxels, std::string_view between) {
    return fmt::format("{1}{0}{2}{0}{3}", between, format_length(voxels.x * voxel_size),
                       format_length(voxels.y * voxel_size), format_length(voxels.z * voxel_size));
  };
  return format_row("Size", fmt::format("{} m, from ({})", metres(totals.bounds.size(), " x "),
                                        metres(totals.bounds.min.vec(), ", "))) +
         format_row("Voxels", fmt::format("{} of {} cm, in {} and {}", format_count(totals.voxels),
                                          format_length(voxel_size * 100), format_count(totals.bricks, "brick"),
                                          format_count(totals.chunks, "chunk"))) +
         format_row("Anchors", format_count(totals.anchors, "voxel")) +
         format_row("Veneers", format_count(totals.veneers, "face")) + format_row("File", format_bytes(bytes));
}

}  // namespace brickyard::cli
