#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "bake/scene/scene.hpp"
#include "editor/document/outline.hpp"
#include "editor/live/bounds.hpp"
#include "runtime/query/ray.hpp"

namespace brickyard::editor {

/// A level as unfolded, with the measures that picking needs.
struct UnfoldedLevel {
  std::shared_ptr<const Outline> outline;
  Scene scene;                     ///< Without the objects that are hidden.
  std::vector<Bounds> placed;      ///< For each placement, in the level's space.
  std::vector<Bounds> own_bounds;  ///< For each entry of the outline, of its own placements, in its own space.
  bool whole = true;               ///< Nothing is hidden.
};

/// What the live bake has made so far. It never changes, and shares its chunks with those before and after it.
struct BakedLevel {
  /// While edits keep coming, the voxels are ahead of it.
  std::shared_ptr<const UnfoldedLevel> unfolded = std::make_shared<UnfoldedLevel>();
  Grid grid;
  Totals totals;
  std::uint64_t revision = 0;      ///< It stays the same while the catalog and the voxels do.
  std::size_t chunks_waiting = 0;  ///< Those that still show an earlier state.
  std::shared_ptr<const std::vector<Finding>> findings = std::make_shared<std::vector<Finding>>();

  [[nodiscard]] const Catalog& catalog() const { return unfolded->scene.catalog; }
  [[nodiscard]] double voxel_size() const { return catalog().voxel_size; }
  /// Of the voxels, in metres.
  [[nodiscard]] Bounds bounds() const;
  [[nodiscard]] bool solid(VoxelCoord at) const;
  [[nodiscard]] bool solid_at(glm::dvec3 point) const {
    return solid(VoxelCoord::of(glm::floor(point / voxel_size())));
  }
  /// Metres to the first voxel in a direction.
  [[nodiscard]] std::optional<double> clearance(glm::dvec3 from, glm::dvec3 toward, double range) const;

  /// The id of the object that made the voxel, or empty. A prefab stands for all that it holds.
  [[nodiscard]] std::string maker_of(VoxelCoord voxel, Face face) const;
  /// The same, but where a later object shaped that face by carving or painting, that object.
  [[nodiscard]] std::string shaper_of(VoxelCoord voxel, Face face) const;
};

}  // namespace brickyard::editor
