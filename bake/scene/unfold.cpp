#include "bake/scene/unfold.hpp"

#include <set>

#include "bake/scene/host_finder.hpp"
#include "bake/scene/mesh_placer.hpp"
#include "bake/scene/spawn.hpp"
#include "bake/scene/style_book.hpp"
#include "bake/scene/style_placer.hpp"
#include "bake/scene/terrain_placer.hpp"

namespace brickyard {
namespace {

/// What a group or a prefab hands down to its objects.
struct Inherited {
  Mode mode = Mode::add;
  std::optional<MaterialId> material;
  RuleSet waived;
};

/// One use of one object.
struct Instance {
  const TreeObject& source;
  std::size_t level;
  glm::dmat4 space;  ///< From the object's own space to the root level's.
  Inherited values;
};

/// The faces of voxels that show a turned surface: one if it lies on the grid, and up to three on its steps if not.
void add_leaning_faces(glm::dvec3 normal, FaceSet& faces) {
  constexpr double least_lean = 1e-5;  // More than the rounding of a saved normal.
  for (const Face face : all_faces) {
    if (glm::dot(normal, glm::dvec3(normal_of(face))) > least_lean) faces.insert(face);
  }
}

/// The faces, on the level's axes, that an object's veneer covers.
FaceSet veneer_faces(const LevelObject& object, const glm::dmat3& axes) {
  FaceSet faces;
  if (const auto* veneer = std::get_if<VeneerObject>(&object.details)) {
    for (const Face own : all_faces) {
      if (veneer->faces.contains(own)) add_leaning_faces(axes * glm::dvec3(normal_of(own)), faces);
    }
  } else if (const auto* stroke = std::get_if<StrokeObject>(&object.details)) {
    if (!stroke->normal) return FaceSet::all();
    add_leaning_faces(axes * glm::normalize(*stroke->normal), faces);
  } else {
    add_leaning_faces(axes[2], faces);
  }
  return faces;
}

/// The same box of this size, from the corner at which its axes are right-handed.
glm::dmat4 unmirrored(glm::dmat4 space, double width) {
  if (glm::determinant(glm::dmat3(space)) > 0) return space;
  space[3] += space[0] * width;
  space[0] = -space[0];
  return space;
}

Light light_from(const LightObject& light, const Instance& instance) {
  const glm::dmat4 space = unmirrored(instance.space, 0);
  return {.name = instance.source.label,
          .kind = light.kind,
          .position = space[3],
          .axes = space,
          .color = light.color,
          .intensity = static_cast<float>(light.intensity),
          .range = static_cast<float>(light.range),
          .angle = static_cast<float>(light.angle),
          .size = light.size};
}

Marker marker_from(const MarkerObject& marker, const Instance& instance) {
  const glm::dmat4 space = unmirrored(instance.space, marker.size.x);
  return {instance.source.label, space[3], space, marker.size, marker.properties};
}

Operation operation_of(const Instance& instance) {
  const LevelObject& object = *instance.source.object;
  const bool erases = object.mode == Mode::carve;
  if (object.effect() == Effect::veneer) return erases ? Operation::erase_veneer : Operation::veneer;
  if (object.effect() == Effect::anchor) return erases ? Operation::erase_anchor : Operation::anchor;
  if (instance.values.mode == Mode::add) return Operation::add;
  return instance.values.mode == Mode::carve ? Operation::carve : Operation::paint;
}

class Unfolder {
 public:
  Unfolder(const FoldedScene& folded, Scene& scene) : folded_(folded), scene_(scene) {}

  Result<> add_level(std::size_t level, const glm::dmat4& space, const Inherited& outer) {
    report_lost_textures(level, outer.waived);
    std::vector<Inherited> handed_down;
    std::vector<std::size_t> firsts;
    HostFinder hosts(folded_.tree.levels[level].objects, scene_.fitting_wishes);
    for (const TreeObject& source : folded_.tree.levels[level].objects) {
      Inherited values = source.group ? handed_down[*source.group] : outer;
      if (source.object->mode != Mode::add) values.mode = source.object->mode;
      if (!source.object->material.empty()) values.material = material_named(level, source.object->material);
      values.waived = values.waived.with(source.object->waive);
      if (level == 0) {
        entry_ = static_cast<std::uint32_t>(handed_down.size());
        scene_.objects.push_back({source.label, source.object->read_at, source.object->is<StrokeObject>()});
      }
      handed_down.push_back(values);
      firsts.push_back(scene_.placements.size());
      hosts.begin_object(++instance_);
      BY_CHECK(add_object({source, level, space * source.space, values}));
      if (source.object->is<StyleObject>()) add_style({source, level, space * source.space, values}, firsts);
      BY_CHECK(count_new_triangles());
    }
    hosts.finish(instance_ + 1);
    return {};
  }

 private:
  Result<> count_new_triangles() {
    for (; placements_seen_ < scene_.placements.size(); ++placements_seen_)
      triangles_ += scene_.placements[placements_seen_].mesh->triangles.size();
    return check_triangle_count(triangles_, folded_.tree.levels.front().path);
  }

  /// Each once, and once more if only some of the prefabs that name it waive the rule.
  void report_lost_textures(std::size_t level, const RuleSet& waived) {
    constexpr std::string_view rule = "missing-texture";
    for (const LostTexture& lost : folded_.materials[level].lost_textures) {
      if (!lost_seen_.emplace(lost.identity, waived.contains(rule)).second) continue;
      const RootObject holder = level == 0 ? RootObject{.place = lost.place} : scene_.objects[entry_];
      scene_.findings.push_back({.rule = std::string(rule),
                                 .message = lost.message,
                                 .object = holder.label,
                                 .place = holder.place,
                                 .is_waived = waived.contains(rule)});
    }
  }

  Result<> add_object(const Instance& instance) {
    const ObjectDetails& details = instance.source.object->details;
    if (instance.source.is_left_out) return {};
    if (std::holds_alternative<PrefabObject>(details)) {
      BY_CHECK(add_level(instance.source.source, instance.space, instance.values));
    } else if (std::holds_alternative<DungeonObject>(details)) {
      Inherited values = instance.values;
      if (!values.material) values.material = material_named(instance.level, "stone");
      values.mode = Mode::add;
      BY_CHECK(add_level(instance.source.source, instance.space, values));
    } else if (const auto* asset = std::get_if<AssetObject>(&details)) {
      add_asset(*asset, instance);
    } else if (const auto* light = std::get_if<LightObject>(&details)) {
      scene_.catalog.lights.push_back(light_from(*light, instance));
      scene_.light_entries.push_back(entry_);
      if (light->fitting != FittingChoice::none) wish_for_fitting(light->fitting, instance);
    } else if (const auto* marker = std::get_if<MarkerObject>(&details)) {
      scene_.catalog.markers.push_back(marker_from(*marker, instance));
    }
    for (const ShapePart& part : instance.source.parts) add_part(part, instance);
    if (std::holds_alternative<TerrainObject>(details)) BY_CHECK(add_terrain(instance));
    note_spawns(instance);
    return {};
  }

  /// For the light that was added last.
  void wish_for_fitting(FittingChoice choice, const Instance& instance) {
    scene_.fitting_wishes.push_back({.object = instance.source.label,
                                     .entry = entry_,
                                     .light = static_cast<std::uint32_t>(scene_.catalog.lights.size() - 1),
                                     .position = instance.space[3],
                                     .choice = choice,
                                     .waived = instance.values.waived});
  }

  /// Among the markers that are new, be they the object itself or its asset's.
  void note_spawns(const Instance& instance) {
    for (; markers_seen_ < scene_.catalog.markers.size(); ++markers_seen_) {
      const Marker& marker = scene_.catalog.markers[markers_seen_];
      if (const auto feet = spawn_point(marker))
        scene_.spawns.push_back({marker.name, entry_, *feet, instance.values.waived});
    }
  }

  void add_asset(const AssetObject& asset, const Instance& instance) {
    const std::shared_ptr<Asset>& file = folded_.assets[instance.source.source];
    if (!file) return;
    meshes_.place(*file, folded_.options.applied_to(asset), folded_.materials[instance.level].names,
                  placement_of(instance, folded_.tree.assets[instance.source.source].path),
                  instance.values.material.has_value());
  }

  /// `firsts` has the first placement of each of its level's objects so far.
  void add_style(const Instance& instance, std::span<const std::size_t> firsts) {
    const LevelFile& file = folded_.tree.levels[instance.level];
    const LevelObject& object = *instance.source.object;
    const auto& keys = std::get<StyleObject>(object.details);
    place_style(keys, object.mode == Mode::carve ? nullptr : styles_.rules_of(instance.level, keys.style),
                stylings_of(folded_.materials, meshes_.variants()), placement_of(instance, file.path),
                host_of(file.objects, firsts, scene_.placements), scene_);
  }

  /// Its box is the last placement.
  Result<> add_terrain(const Instance& instance) {
    Placement& box = scene_.placements.back();
    box.material = instance.values.material.value_or(material_named(instance.level, TerrainObject::rock));
    const MaterialNames& names = folded_.materials[instance.level].names;
    for (const ScatteredPrefab& prefab : place_terrain(instance.source, instance.space, names, scene_.catalog, box))
      BY_CHECK(add_level(prefab.level, prefab.space, {.waived = instance.values.waived}));
    return {};
  }

  void add_part(const ShapePart& part, const Instance& instance) {
    if (part.is_cavity && instance.values.mode == Mode::paint) return;
    Placement& placement =
        scene_.placements.emplace_back(placement_of(instance, folded_.tree.levels[instance.level].path));
    placement.mesh = part.mesh;
    placement.transform *= part.transform;
    if (part.is_cavity) placement.operation = Operation::carve;
    if (!part.material.empty()) placement.material = material_named(instance.level, part.material);
    const LevelObject& object = *instance.source.object;
    if (object.effect() == Effect::veneer) placement.faces = veneer_faces(object, instance.space);
    const auto* stroke = std::get_if<StrokeObject>(&object.details);
    const auto* sphere = std::get_if<SphereObject>(&object.details);
    if (stroke || sphere)
      placement.is_thick = 2 * (stroke ? stroke->radius : sphere->radius) >= 3 * scene_.catalog.voxel_size;
    placement.is_painted = placement.operation == Operation::veneer && !object.is<VeneerObject>();
  }

  [[nodiscard]] Placement placement_of(const Instance& instance, const std::filesystem::path& file) const {
    return {.object = instance.source.label,
            .file = file.string(),
            .operation = operation_of(instance),
            .transform = instance.space,
            .material = instance.values.material.value_or(material_named(instance.level, default_material)),
            .entry = entry_,
            .instance = instance_,
            .waived = instance.values.waived};
  }

  [[nodiscard]] MaterialId material_named(std::size_t level, std::string_view name) const {
    return folded_.materials[level].names.find(name)->second;
  }

  const FoldedScene& folded_;
  Scene& scene_;
  MeshPlacer meshes_{scene_};
  StyleBook styles_{folded_.tree, folded_.materials, scene_.catalog.materials};
  std::uint32_t entry_ = 0, instance_ = 0;
  std::size_t markers_seen_ = 0, placements_seen_ = 0;
  std::uint64_t triangles_ = 0;
  std::set<std::pair<std::filesystem::path, bool>> lost_seen_;
};

}  // namespace

Result<> unfold(const FoldedScene& folded, Scene& scene) {
  return Unfolder(folded, scene).add_level(0, glm::dmat4(1), {});
}

}  // namespace brickyard
