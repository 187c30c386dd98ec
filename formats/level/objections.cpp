#include "formats/level/objections.hpp"

#include <algorithm>
#include <filesystem>

#include <fmt/core.h>

#include "formats/io/paths.hpp"
#include "formats/level/rotation.hpp"

namespace brickyard {
namespace {

constexpr std::size_t layers_limit = 16;
constexpr std::size_t path_limit = 10'000;
/// Metres. What is shorter is taken for a rounding error.
constexpr double least_length = 1e-6;

std::optional<Objection> examine(const auto& /*details*/) { return std::nullopt; }

std::optional<Objection> examine(const RoomObject& room) {
  if (room.walls.empty()) return Objection{"walls", "must hold at least one layer"};
  for (const auto& [key, layers] : {std::pair("walls", &room.walls), std::pair("floor", &room.floor_layers()),
                                    std::pair("ceiling", &room.ceiling_layers())}) {
    if (layers->size() > layers_limit)
      return Objection{key, fmt::format("is past the limit of {} layers", layers_limit)};
  }
  const double walls = 2 * thickness_of(room.walls);
  const double slabs = thickness_of(room.floor_layers()) + thickness_of(room.ceiling_layers());
  if (std::min(room.size.x, room.size.z) - walls < least_length) {
    return Objection{"size", fmt::format("leaves no space between the walls, which take {:g} m", walls)};
  }
  if (room.size.y - slabs < least_length) {
    return Objection{"size",
                     fmt::format("leaves no space between the floor and the ceiling, which take {:g} m", slabs)};
  }
  return std::nullopt;
}

std::optional<Objection> examine(const DuctObject& duct) {
  if (duct.path.size() < 2) return Objection{"path", "must hold at least 2 points"};
  if (duct.path.size() > path_limit)
    return Objection{"path", fmt::format("is past the limit of {} points", path_limit)};
  if (std::min(duct.size.x, duct.size.y) - 2 * duct.thickness < least_length) {
    return Objection{duct.size == DuctObject{}.size ? "thickness" : "size", "leaves no space inside the duct"};
  }
  const double sharpest = direction_at(DuctObject::turn_limit).x - 1e-9;
  glm::dvec3 heading(0);
  for (std::size_t i = 1; i < duct.path.size(); ++i) {
    const glm::dvec3 run = duct.path[i] - duct.path[i - 1];
    if (glm::length(run) < least_length) return Objection{"path", fmt::format("repeats its point {}", i)};
    if (glm::dot(heading, glm::normalize(run)) < sharpest) {
      return Objection{"path",
                       fmt::format("turns past the limit of {} degrees at its point {}", DuctObject::turn_limit, i)};
    }
    heading = glm::normalize(run);
  }
  return std::nullopt;
}

std::optional<Objection> examine(const PrefabObject& prefab) {
  if (const std::string extension = extension_of(prefab.source.path); extension.empty() || extension == ".json")
    return std::nullopt;
  return Objection{"source", R"(must name a level (.level.json); for a mesh or a voxel file, use the type "asset")"};
}

std::optional<Objection> examine(const AssetObject& asset) {
  if (extension_of(asset.source.path) == ".json")
    return Objection{"source", R"(names a level; for that, use the type "prefab")"};
  if (glm::any(glm::equal(asset.scale, glm::dvec3(0)))) return Objection{"scale", "may not be zero"};
  return std::nullopt;
}

std::optional<Objection> examine(const LightObject& light) {
  if (light.kind == LightKind::sun && light.fitting != FittingChoice::none)
    return Objection{"fitting", "must be \"none\" for the sun"};
  return std::nullopt;
}

std::optional<Objection> examine(const VeneerObject& veneer) {
  if (veneer.faces == FaceSet()) return Objection{"faces", "must hold at least one face"};
  return std::nullopt;
}

std::optional<Objection> examine(const StyleObject& style) {
  if (style.size != glm::dvec3(0) && std::min({style.size.x, style.size.y, style.size.z}) < least_length)
    return Objection{"size", "must be above zero on all three axes, or left out"};
  return std::nullopt;
}

std::optional<Objection> examine(const StrokeObject& stroke) {
  if (stroke.path.empty()) return Objection{"path", "must hold at least one point"};
  if (stroke.path.size() > path_limit)
    return Objection{"path", fmt::format("is past the limit of {} points", path_limit)};
  if (stroke.normal && glm::length(*stroke.normal) < least_length) return Objection{"normal", "may not be zero"};
  return std::nullopt;
}

std::optional<Objection> examine(const PatchObject& patch) {
  if (patch.rectangles.empty()) return Objection{"rectangles", "must hold at least one rectangle"};
  if (patch.rectangles.size() > PatchObject::rectangles_limit)
    return Objection{"rectangles", fmt::format("is past the limit of {} rectangles", PatchObject::rectangles_limit)};
  const auto is_flat = [](glm::dvec4 rectangle) { return std::min(rectangle.z, rectangle.w) < least_length; };
  if (std::ranges::any_of(patch.rectangles, is_flat))
    return Objection{"rectangles", "must each have a width and a height above zero"};
  return std::nullopt;
}

std::optional<Objection> examine(const TerrainObject& terrain) {
  for (const auto& [key, entries] :
       {std::pair("layers", terrain.layers.size()), std::pair("plants", terrain.plants.size()),
        std::pair("prefabs", terrain.prefabs.size())}) {
    if (entries > TerrainObject::entries_limit)
      return Objection{key, fmt::format("is past the limit of {} entries", TerrainObject::entries_limit)};
  }
  const std::string too_high = fmt::format("above the terrain's own height of {:g} m", terrain.size.y);
  if (terrain.base > terrain.size.y) return Objection{"base", "is " + too_high};
  if (terrain.water.level > terrain.size.y) return Objection{"water", "has a level " + too_high};
  if (terrain.caves.spacing && terrain.caves.width > *terrain.caves.spacing / 2)
    return Objection{"caves", "must have a spacing of at least twice their width"};
  for (const TerrainPrefab& prefab : terrain.prefabs) {
    if (const glm::dvec2 sites = prefab.sites(terrain.size); sites.x * sites.y > TerrainPrefab::sites_limit) {
      return Objection{"prefabs",
                       fmt::format("has a spacing of {:g} m, which is past the limit of {:g} places for one prefab",
                                   prefab.spacing, TerrainPrefab::sites_limit)};
    }
  }
  return std::nullopt;
}

std::optional<std::string> misfit_of(const DungeonObject& dungeon) {
  if (std::max({dungeon.size.x, dungeon.size.y, dungeon.size.z}) > DungeonObject::side_limit)
    return fmt::format("is past the limit of {} m a side", DungeonObject::side_limit);
  const DungeonGrid grid(dungeon);
  const std::string floors = grid.floors == 1 ? "one floor" : fmt::format("{} floors", grid.floors);
  if (grid.storey < DungeonGrid::lowest_storey) {
    return fmt::format("leaves too little height: it takes {:g} m to hold {}",
                       (DungeonGrid::rim + grid.floors * DungeonGrid::lowest_storey) / 100.0, floors);
  }
  if (std::min(grid.cells.x, grid.cells.y) < grid.fewest_cells()) {
    return fmt::format("leaves too few cells: it takes {:g} m along x and z to hold {}",
                       (2 * DungeonGrid::rim + grid.fewest_cells() * grid.cell) / 100.0, floors);
  }
  if (grid.floors > DungeonObject::floors_limit)
    return fmt::format("makes {}, past the limit of {}", floors, DungeonObject::floors_limit);
  if (const int cells = grid.cells.x * grid.cells.y * grid.floors; cells > DungeonObject::cells_limit)
    return fmt::format("makes {} cells, past the limit of {}", cells, DungeonObject::cells_limit);
  return std::nullopt;
}

std::optional<Objection> examine(const DungeonObject& dungeon) {
  std::optional<std::string> misfit = misfit_of(dungeon);
  if (!misfit) return std::nullopt;
  return Objection{dungeon.size != DungeonObject{}.size ? "size" : "floors", *std::move(misfit)};
}

}  // namespace

std::optional<Objection> objection_to(const LevelObject& object) {
  if (object.mode == Mode::carve && object.is<LightObject, MarkerObject>()) {
    return Objection{"mode", "may not be \"carve\" for a light or a marker"};
  }
  if (object.mode != Mode::add && object.is<DungeonObject>())
    return Objection{"mode", "must be \"add\" for a dungeon, which brings its own rock"};
  return std::visit([](const auto& details) { return examine(details); }, object.details);
}

}  // namespace brickyard
