#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <glm/glm.hpp>

#include "bake/import/mesh.hpp"
#include "bake/scene/finding.hpp"
#include "bake/scene/surface_material.hpp"
#include "formats/level/object.hpp"
#include "formats/level/settings.hpp"
#include "formats/package/catalog.hpp"

namespace brickyard {

struct PlacedStyle;
struct TerrainRecipe;
struct VoxelModel;

/// A town of one square kilometre, at 5 cm, has about a tenth of this. The index of so many takes about a gigabyte.
inline constexpr double bricks_limit = 4e8;

/// What a placement does to the voxels that its mesh takes.
enum class Operation : std::uint8_t { add, carve, paint, veneer, anchor, erase_veneer, erase_anchor, style };

/// One mesh at one place. Every kind of object comes down to these, so shapes and assets obey the same rules.
struct Placement {
  std::string object;  ///< What findings call the object: its name, else its id, else its type and number.
  std::string file;    ///< The level or asset file to name in a message.
  Operation operation = Operation::add;
  std::shared_ptr<const Mesh> mesh;
  glm::dmat4 transform{1};  ///< From the mesh's space to the level's, in metres. It may mirror.
  MaterialId material{};
  FaceSet faces = FaceSet::all();  ///< Of a veneer, on the level's axes.
  Fill fill = Fill::automatic;
  int colors = default_colors;  ///< The most colours that the mesh's textures and vertex colours are reduced to.
  std::uint32_t entry = 0;      ///< The object of the root level that it comes from, in that level's outline.
  std::uint32_t instance = 0;   ///< Its object's number among all that are unfolded.
  bool is_loose = false;        ///< It adds an asset that starts as a piece of debris.
  bool marks_loose = false;     ///< It has left its mark on such an asset, so it is not idle.
  bool is_painted = false;      ///< It is part of a painted veneer, which is reported if it finds no surface.
  bool is_thick = false;        ///< Its mesh is closed, and at least three voxels thick everywhere.
  /// One for each of the mesh's surfaces, or none if all are of `material`.
  std::vector<SurfaceMaterial> surfaces;
  RuleSet waived;
  /// Of a voxel asset, whose cells take the place of the mesh. That is only their box, with a surface for each slot.
  std::shared_ptr<const VoxelModel> voxels;
  /// Of a terrain, likewise. The mesh is the unit cube, and `surfaces` has the materials of its slots.
  std::shared_ptr<const TerrainRecipe> terrain;
  std::shared_ptr<const PlacedStyle> style;  ///< Of the operation `style`. With none, that erases earlier styles.
};

/// An object of the root level.
struct RootObject {
  std::string label;
  TextPlace place;
  bool is_stroke = false;
};

/// A marker at which a player starts.
struct Spawn {
  std::string object;
  std::uint32_t entry = 0;
  glm::dvec3 feet{0};  ///< Metres.
  RuleSet waived;
};

/// A light that is to belong to voxels. The link finds them.
struct FittingWish {
  std::string object;
  std::uint32_t entry = 0;
  std::uint32_t light = 0;  ///< Among the catalog's.
  glm::dvec3 position{0};   ///< Metres.
  FittingChoice choice = FittingChoice::nearest;
  std::uint32_t first_instance = 0, end_instance = 0;  ///< The host, with all that it holds.
  std::vector<std::uint32_t> loose_hosts;              ///< The catalog's loose pieces that are among those.
  RuleSet waived;

  [[nodiscard]] bool is_hosted_by(const Placement& placement) const {
    return placement.instance >= first_instance && placement.instance < end_instance;
  }
};

/// A level with its prefabs, groups and shapes unfolded and its assets read.
struct Scene {
  std::string file;
  Catalog catalog;
  std::optional<double> ground;   ///< Metres.
  bool ground_at_lowest = false;  ///< The lowest layer of voxels is the ground, as for an asset baked alone.
  Budgets budgets;
  TextPlace budgets_at;
  Checks checks;
  std::vector<RootObject> objects;  ///< By `entry`. An asset alone has none.
  std::vector<Spawn> spawns;
  std::vector<FittingWish> fitting_wishes;
  std::vector<Placement> placements;         ///< Later ones win.
  std::vector<std::uint32_t> light_entries;  ///< For each of the catalog's lights, as a placement's `entry`.
  std::vector<Finding> findings;
  std::vector<std::filesystem::path> files_read;
};

}  // namespace brickyard
