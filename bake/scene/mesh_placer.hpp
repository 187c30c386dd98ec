#pragma once

#include <map>
#include <set>
#include <string>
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

 private:
  [[nodiscard]] SurfaceMaterial material_of(const Surface& surface, MaterialId plain, const MaterialNames& names);
  [[nodiscard]] MaterialId glowing(MaterialId base, float emission);
  void check_size(const Asset& asset, const AssetObject& keys, const Placement& placement);
  void report_unmatched(const Mesh& mesh, const std::string& key, const Placement& placement);

  Scene& scene_;
  std::set<std::pair<const Mesh*, std::string>> reported_;  // With the rule or the key: many uses give one finding.
};

}  // namespace brickyard
