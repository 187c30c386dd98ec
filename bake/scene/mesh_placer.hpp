#pragma once

#include <map>
#include <set>
#include <string>
#include <tuple>
#include <vector>

#include "bake/scene/asset.hpp"
#include "bake/scene/materials.hpp"
#include "bake/scene/scene.hpp"
#include "formats/level/object.hpp"

namespace brickyard {

/// The units that a mesh is likelier to be in, if as it stands it is implausibly large. `longest` is in metres.
[[nodiscard]] Units likelier_units(const FileFrame& frame, double longest);

/// Puts mesh files into a scene, as their objects' keys and their own names and materials say.
class MeshPlacer {
 public:
  explicit MeshPlacer(Scene& scene) : scene_(scene) {}

  /// Adds the placement, the markers and the findings of one use. `placement` has all that is not the asset's own.
  /// Without `has_material`, its material is only the default.
  void place(Asset& asset, const AssetObject& keys, const MaterialNames& names, Placement placement, bool has_material);
  /// The materials that it has added for the optics of a file, each with the one that it is a variant of.
  [[nodiscard]] const std::map<MaterialId, MaterialId>& variants() const { return variants_; }

 private:
  [[nodiscard]] SurfaceMaterial material_of(const Surface& surface, MaterialId plain, const MaterialNames& names);
  [[nodiscard]] MaterialId material_of(const VoxelSlot& slot, std::optional<MaterialId> given,
                                       const MaterialNames& names);
  [[nodiscard]] MaterialId variant_of(MaterialId base, Material variant);
  void check_file(const Asset& asset, const Placement& placement);
  void check_size(const Asset& asset, const AssetObject& keys, const Placement& placement);
  void report_unmatched(const Mesh& mesh, const std::string& key, const Placement& placement);
  void report_unmapped(const Mesh& mesh, const std::string& list, const Placement& placement);
  /// Many uses of a mesh give one finding, and one more if only some of them waive the rule.
  [[nodiscard]] bool is_news(const Mesh& mesh, std::string_view rule, const std::string& detail,
                             const Placement& placement);
  void report(std::string_view rule, std::string message, const Placement& placement);

  Scene& scene_;
  std::map<MaterialId, MaterialId> variants_;
  std::set<std::tuple<const Mesh*, std::string_view, std::string, bool>> reported_;  // What `is_news` was asked.
};

}  // namespace brickyard
