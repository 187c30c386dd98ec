#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include <glm/glm.hpp>

#include "formats/level/dungeon.hpp"
#include "formats/level/file_frame.hpp"
#include "formats/level/file_reference.hpp"
#include "formats/level/layer.hpp"
#include "formats/level/settings.hpp"
#include "formats/level/style.hpp"
#include "formats/level/terrain.hpp"
#include "formats/package/catalog.hpp"
#include "formats/voxel/coordinates.hpp"

// Lengths are metres in the object's own space, and angles are degrees. A `size` reaches from the origin.
// docs/levels.md describes each type.

namespace brickyard {

struct BoxObject {
  glm::dvec3 size{1};
  bool operator==(const BoxObject&) const = default;
};

struct RoomObject {
  glm::dvec3 size{4, 3, 4};  ///< Outside.
  Layers walls = Layers(1);
  std::optional<Layers> floor, ceiling;  ///< Like the walls if not given. With no layers, that side is open.

  [[nodiscard]] const Layers& floor_layers() const { return floor ? *floor : walls; }
  [[nodiscard]] const Layers& ceiling_layers() const { return ceiling ? *ceiling : walls; }
  bool operator==(const RoomObject&) const = default;
};

/// It stands on the origin.
struct CylinderObject {
  double radius = 0.5, height = 1;
  bool operator==(const CylinderObject&) const = default;
};

struct SphereObject {
  double radius = 0.5;
  bool operator==(const SphereObject&) const = default;
};

/// It rises along +x.
struct RampObject {
  glm::dvec3 size{1};
  bool operator==(const RampObject&) const = default;
};

/// They rise along +x.
struct StairsObject {
  static constexpr int steps_limit = 1000;

  glm::dvec3 size{1};
  std::optional<int> steps;  ///< If not given, as many as make each about 18 cm high.
  bool operator==(const StairsObject&) const = default;
};

struct DuctObject {
  static constexpr int turn_limit = 120;

  std::vector<glm::dvec3> path{{0, 0, 0}, {1, 0, 0}};  ///< Its centre line.
  glm::dvec2 size{0.5};                                ///< Width and height, outside.
  double thickness = 0.05;
  bool round = false;
  bool operator==(const DuctObject&) const = default;
};

struct AssetObject {
  /// In `materials` it leaves triangles out, unless the level has a material of this name.
  static constexpr std::string_view skip = "skip";

  FileReference source;
  glm::dvec3 scale{1};  ///< Of the mesh alone, not of the objects that are on it.
  Fill fill = Fill::automatic;
  bool loose = false;  ///< It starts as a sleeping piece of debris.
  int colors = default_colors;
  std::map<std::string, std::string> materials;  ///< From patterns for the file's own names to the level's materials.
  Units units = Units::automatic;
  UpAxis up = UpAxis::automatic;
  bool operator==(const AssetObject&) const = default;
};

struct LevelObject;

struct GroupObject {
  std::vector<LevelObject> objects;
  bool operator==(const GroupObject& other) const;
};

struct PrefabObject {
  FileReference source;
  bool operator==(const PrefabObject&) const = default;
};

struct VeneerObject {
  glm::dvec3 size{1};
  FaceSet faces = FaceSet::all();
  bool operator==(const VeneerObject&) const = default;
};

struct AnchorObject {
  glm::dvec3 size{1};
  bool operator==(const AnchorObject&) const = default;
};

enum class Effect : std::uint8_t { voxels, veneer, anchor };

/// All that a ball sweeps on its way along `path`.
struct StrokeObject {
  Effect effect = Effect::voxels;
  std::vector<glm::dvec3> path{{0, 0, 0}};
  double radius = 0.1;
  std::optional<glm::dvec3> normal;  ///< A veneer covers the faces that lean this way; without it, all faces.
  bool operator==(const StrokeObject&) const = default;
};

/// A veneer on parts of a flat surface that lies at z = 0 and faces +z.
struct PatchObject {
  static constexpr std::size_t rectangles_limit = 10'000;

  std::vector<glm::dvec4> rectangles{{0, 0, 1, 1}};  ///< Each is x, y, width and height.
  double depth = 0.05;                               ///< How far the surface may be from z = 0.
  bool operator==(const PatchObject&) const = default;
};

/// Which voxels a light belongs to: none, those of the object that it is on or in, or whichever are nearest.
enum class FittingChoice : std::uint8_t { none, host, nearest };

/// See Light for what the values mean.
struct LightObject {
  LightKind kind = LightKind::point;
  Color color = Color::hex(0xffffff);
  double intensity = 1, range = 10, angle = 60;
  glm::dvec2 size{0.1};
  FittingChoice fitting = FittingChoice::none;
  bool operator==(const LightObject&) const = default;
};

struct MarkerObject {
  glm::dvec3 size{0};
  std::map<std::string, Property> properties;
  bool operator==(const MarkerObject&) const = default;
};

/// An object's type, with the values that only this type has.
using ObjectDetails =
    std::variant<BoxObject, RoomObject, CylinderObject, SphereObject, RampObject, StairsObject, DuctObject, AssetObject,
                 GroupObject, PrefabObject, VeneerObject, AnchorObject, LightObject, MarkerObject, StrokeObject,
                 PatchObject, StyleObject, TerrainObject, DungeonObject>;

inline constexpr std::array<std::string_view, std::variant_size_v<ObjectDetails>> object_type_names = {
    "box",    "room",   "cylinder", "sphere", "ramp",   "stairs", "duct",  "asset",   "group",  "prefab",
    "veneer", "anchor", "light",    "marker", "stroke", "patch",  "style", "terrain", "dungeon"};

enum class Mode : std::uint8_t { add, carve, paint };

/// Where something was read, for messages. It is no part of the value.
struct ReadAt : TextPlace {
  bool operator==(const ReadAt& /*other*/) const { return true; }
};

struct LevelObject {
  ObjectDetails details;
  std::string id;  ///< Unique in its file, or empty.
  std::string name;
  std::string on;  ///< The id of the object in whose space it lives. If empty, it lives in its group's or the level's.
  Mode mode = Mode::add;
  glm::dvec3 position{0};
  glm::dvec3 rotation{0};        ///< About `position`, on fixed axes: X, then Y, then Z.
  bool mirror = false;           ///< Its own x is reversed, before the rotation.
  std::string material;          ///< Empty for that of its group or prefab, or else the default.
  std::vector<CheckRule> waive;  ///< For it, and for all that it holds.
  ReadAt read_at;

  [[nodiscard]] std::string_view type() const { return object_type_names[details.index()]; }
  template <class... Types>
  [[nodiscard]] bool is() const {
    return (std::holds_alternative<Types>(details) || ...);
  }
  [[nodiscard]] bool takes_material() const { return !is<AnchorObject, LightObject, MarkerObject, StyleObject>(); }
  /// What it makes, changes or removes where it reaches.
  [[nodiscard]] Effect effect() const;
  /// Its name, else its id, else its type and `number`.
  [[nodiscard]] std::string label(std::size_t number) const;
  bool operator==(const LevelObject&) const = default;
};

/// The default values of the type that has this index in `object_type_names`.
[[nodiscard]] ObjectDetails default_details(std::size_t type);

}  // namespace brickyard
