#pragma once

#include <array>
#include <string_view>
#include <tuple>

#include "formats/json/reader.hpp"
#include "formats/level/level.hpp"

// The keys of a level file, in the order in which they are written. Reading and writing both follow these tables.

namespace brickyard {

/// What a key's value may be, beyond its type.
struct KeyRule {
  NumberRange range;
  bool required = false;        ///< It must be given, and is written even with its default value.
  bool names_material = false;  ///< Its text is the name of a material.
  bool one_for_all = false;     ///< One number may stand for a list of equal ones.
  bool names_style = false;     ///< Its text is the name of a style.
  std::string_view for_none;    ///< What to tell someone who gives it `false` or `null` to switch it off.
};

template <class Record, class Value>
struct Key {
  std::string_view name;
  Value Record::* member;
  KeyRule rule;

  constexpr Key(std::string_view key, Value Record::* field, KeyRule allowed = {})
      : name(key), member(field), rule(allowed) {}
};

namespace key_rules {

inline constexpr double metres_limit = 1e8;
inline constexpr NumberRange lengths = NumberRange::positive(metres_limit);

inline constexpr KeyRule required{.required = true};
inline constexpr KeyRule material{.names_material = true};
inline constexpr KeyRule coordinate{{-metres_limit, metres_limit}};
inline constexpr KeyRule required_coordinate{.range = coordinate.range, .required = true};
inline constexpr KeyRule length{lengths};
inline constexpr KeyRule required_length{.range = lengths, .required = true};
inline constexpr KeyRule share{{0, 1}};
inline constexpr KeyRule amount{{0, 1e9}};
inline constexpr KeyRule positive_amount{NumberRange::positive(1e9)};
inline constexpr KeyRule count{{.least = 0}};
inline constexpr KeyRule fire_rate{{0.1, 60}};
inline constexpr KeyRule spread{{0, 90}};
inline constexpr KeyRule fuse{{0, 60}};
inline constexpr KeyRule blast_radius{NumberRange::positive(100)};
inline constexpr KeyRule seed{{0, 2147483647}};
inline constexpr KeyRule height{{0, metres_limit}};
inline constexpr KeyRule feature_size{{0.01, metres_limit}};
inline constexpr KeyRule list{.for_none = "write []"};
inline constexpr KeyRule styles{.names_style = true, .for_none = list.for_none};
inline constexpr KeyRule voxel_size{{0.0001, 1000}};

}  // namespace key_rules

inline constexpr std::array<std::string_view, 3> mode_names = {"add", "carve", "paint"};
inline constexpr std::array<std::string_view, 3> fill_names = {"auto", "shell", "solid"};
inline constexpr std::array<std::string_view, 3> form_names = {"cube", "billboard", "fluid"};
inline constexpr std::array<std::string_view, 4> styling_names = {"auto", "full", "color", "none"};
inline constexpr std::array<std::string_view, 4> light_kind_names = {"point", "spot", "area", "sun"};
inline constexpr std::array<std::string_view, 3> fitting_names = {"none", "host", "nearest"};
inline constexpr std::array<std::string_view, 3> effect_names = {"voxels", "veneer", "anchor"};
inline constexpr std::array<std::string_view, 3> floating_policy_names = {"keep", "remove", "anchor"};

constexpr Names choices_of(CheckRule /*any*/) { return rule_ids; }
constexpr Names choices_of(FloatingPolicy /*any*/) { return floating_policy_names; }
constexpr Names choices_of(Effect /*any*/) { return effect_names; }
constexpr Names choices_of(Mode /*any*/) { return mode_names; }
constexpr Names choices_of(Fill /*any*/) { return fill_names; }
constexpr Names choices_of(Units /*any*/) { return units_names; }
constexpr Names choices_of(UpAxis /*any*/) { return up_axis_names; }
constexpr Names choices_of(Form /*any*/) { return form_names; }
constexpr Names choices_of(Styling /*any*/) { return styling_names; }
constexpr Names choices_of(FittingChoice /*any*/) { return fitting_names; }
constexpr Names choices_of(LightKind /*any*/) { return light_kind_names; }

/// A tuple of Key for each type that is written as a JSON object.
template <class Record>
inline constexpr auto keys_of = nullptr;

template <class Type>
concept HasKeys = !std::is_null_pointer_v<decltype(keys_of<Type>)>;

template <HasKeys Record>
void for_each_key(const auto& visit) {
  std::apply([&](const auto&... key) { (visit(key), ...); }, keys_of<Record>);
}

// clang-format off
template <> inline constexpr auto keys_of<LevelObject> = std::tuple{
    Key("id", &LevelObject::id),
    Key("name", &LevelObject::name),
    Key("on", &LevelObject::on),
    Key("mode", &LevelObject::mode),
    Key("position", &LevelObject::position, key_rules::coordinate),
    Key("rotation", &LevelObject::rotation),
    Key("mirror", &LevelObject::mirror),
    Key("waive", &LevelObject::waive)};

/// It follows the keys of the object's type, if that type takes a material.
inline constexpr Key object_material_key("material", &LevelObject::material, key_rules::material);

template <> inline constexpr auto keys_of<BoxObject> = std::tuple{
    Key("size", &BoxObject::size, key_rules::required_length)};

template <> inline constexpr auto keys_of<Layer> = std::tuple{
    Key("thickness", &Layer::thickness, key_rules::required_length),
    Key("material", &Layer::material, key_rules::material)};

template <> inline constexpr auto keys_of<RoomObject> = std::tuple{
    Key("size", &RoomObject::size, key_rules::required_length),
    Key("walls", &RoomObject::walls),
    Key("floor", &RoomObject::floor, key_rules::list),
    Key("ceiling", &RoomObject::ceiling, key_rules::list)};

template <> inline constexpr auto keys_of<CylinderObject> = std::tuple{
    Key("radius", &CylinderObject::radius, key_rules::required_length),
    Key("height", &CylinderObject::height, key_rules::required_length)};

template <> inline constexpr auto keys_of<SphereObject> = std::tuple{
    Key("radius", &SphereObject::radius, key_rules::required_length)};

template <> inline constexpr auto keys_of<RampObject> = std::tuple{
    Key("size", &RampObject::size, key_rules::required_length)};

template <> inline constexpr auto keys_of<StairsObject> = std::tuple{
    Key("size", &StairsObject::size, key_rules::required_length),
    Key("steps", &StairsObject::steps, {NumberRange::positive(StairsObject::steps_limit)})};

template <> inline constexpr auto keys_of<DuctObject> = std::tuple{
    Key("path", &DuctObject::path, key_rules::required_coordinate),
    Key("size", &DuctObject::size, {.range = key_rules::lengths, .one_for_all = true}),
    Key("thickness", &DuctObject::thickness, key_rules::length),
    Key("round", &DuctObject::round)};

template <> inline constexpr auto keys_of<AssetObject> = std::tuple{
    Key("source", &AssetObject::source, key_rules::required),
    Key("units", &AssetObject::units),
    Key("up", &AssetObject::up),
    Key("scale", &AssetObject::scale, {.range = {-1e6, 1e6}, .one_for_all = true}),
    Key("fill", &AssetObject::fill),
    Key("loose", &AssetObject::loose),
    Key("colors", &AssetObject::colors, {NumberRange::positive(colors_limit)}),
    Key("materials", &AssetObject::materials, key_rules::material)};

/// A group's `objects` come after all its other keys.
template <> inline constexpr auto keys_of<GroupObject> = std::tuple{};

template <> inline constexpr auto keys_of<PrefabObject> = std::tuple{
    Key("source", &PrefabObject::source, key_rules::required)};

template <> inline constexpr auto keys_of<VeneerObject> = std::tuple{
    Key("size", &VeneerObject::size, key_rules::required_length),
    Key("faces", &VeneerObject::faces)};

template <> inline constexpr auto keys_of<AnchorObject> = std::tuple{
    Key("size", &AnchorObject::size, key_rules::required_length)};

template <> inline constexpr auto keys_of<StrokeObject> = std::tuple{
    Key("effect", &StrokeObject::effect),
    Key("radius", &StrokeObject::radius, key_rules::required_length),
    Key("normal", &StrokeObject::normal, key_rules::coordinate),
    Key("path", &StrokeObject::path, key_rules::required_coordinate)};

template <> inline constexpr auto keys_of<PatchObject> = std::tuple{
    Key("depth", &PatchObject::depth, key_rules::length),
    Key("rectangles", &PatchObject::rectangles, key_rules::required_coordinate)};

template <> inline constexpr auto keys_of<DungeonObject> = std::tuple{
    Key("size", &DungeonObject::size, key_rules::length),
    Key("seed", &DungeonObject::seed, key_rules::seed),
    Key("floors", &DungeonObject::floors, {{1, DungeonObject::floors_limit}}),
    Key("cell", &DungeonObject::cell, {{8, 16}}),
    Key("density", &DungeonObject::density, key_rules::share),
    Key("loops", &DungeonObject::loops, key_rules::share),
    Key("secrets", &DungeonObject::secrets, {{0, DungeonObject::cells_limit}}),
    Key("lights", &DungeonObject::lights),
    Key("room_styles", &DungeonObject::room_styles, key_rules::styles),
    Key("corridor_styles", &DungeonObject::corridor_styles, key_rules::styles)};

template <> inline constexpr auto keys_of<LightObject> = std::tuple{
    Key("kind", &LightObject::kind),
    Key("color", &LightObject::color),
    Key("intensity", &LightObject::intensity, key_rules::amount),
    Key("range", &LightObject::range, key_rules::length),
    Key("angle", &LightObject::angle, {NumberRange::positive(180)}),
    Key("size", &LightObject::size, {.range = {0, key_rules::metres_limit}, .one_for_all = true}),
    Key("fitting", &LightObject::fitting)};

template <> inline constexpr auto keys_of<MarkerObject> = std::tuple{
    Key("size", &MarkerObject::size, {{0, key_rules::metres_limit}}),
    Key("properties", &MarkerObject::properties)};

template <> inline constexpr auto keys_of<StyleObject> = std::tuple{
    Key("style", &StyleObject::style, {.required = true, .names_style = true}),
    Key("size", &StyleObject::size, {{0, key_rules::metres_limit}}),
    Key("seed", &StyleObject::seed, key_rules::seed)};

template <> inline constexpr auto keys_of<TerrainWater> = std::tuple{
    Key("level", &TerrainWater::level, key_rules::height),
    Key("bank", &TerrainWater::bank, key_rules::height),
    Key("material", &TerrainWater::material, key_rules::material),
    Key("bed", &TerrainWater::bed, key_rules::material)};

template <> inline constexpr auto keys_of<TerrainShore> = std::tuple{
    Key("height", &TerrainShore::height, key_rules::height),
    Key("material", &TerrainShore::material, key_rules::material)};

template <> inline constexpr auto keys_of<TerrainCliffs> = std::tuple{
    Key("slope", &TerrainCliffs::slope, {{0, 1000}}),
    Key("material", &TerrainCliffs::material, key_rules::material)};

template <> inline constexpr auto keys_of<TerrainSnow> = std::tuple{
    Key("level", &TerrainSnow::level, key_rules::height),
    Key("material", &TerrainSnow::material, key_rules::material)};

template <> inline constexpr auto keys_of<TerrainCaves> = std::tuple{
    Key("width", &TerrainCaves::width, key_rules::height),
    Key("spacing", &TerrainCaves::spacing, key_rules::feature_size),
    Key("openings", &TerrainCaves::openings, key_rules::share)};

template <> inline constexpr auto keys_of<TerrainPlant> = std::tuple{
    Key("material", &TerrainPlant::material, key_rules::material),
    Key("ground", &TerrainPlant::ground, key_rules::material),
    Key("cover", &TerrainPlant::cover, key_rules::share),
    Key("height", &TerrainPlant::height, key_rules::length)};

template <> inline constexpr auto keys_of<TerrainPrefab> = std::tuple{
    Key("source", &TerrainPrefab::source, key_rules::required),
    Key("ground", &TerrainPrefab::ground, key_rules::material),
    Key("spacing", &TerrainPrefab::spacing, key_rules::feature_size)};

template <> inline constexpr auto keys_of<TerrainObject> = std::tuple{
    Key("seed", &TerrainObject::seed, key_rules::seed),
    Key("size", &TerrainObject::size, key_rules::feature_size),
    Key("height_map", &TerrainObject::height_map),
    Key("base", &TerrainObject::base, key_rules::height),
    Key("wavelength", &TerrainObject::wavelength, key_rules::feature_size),
    Key("octaves", &TerrainObject::octaves, {{1, 12}}),
    Key("roughness", &TerrainObject::roughness, key_rules::share),
    Key("layers", &TerrainObject::layers, key_rules::list),
    Key("water", &TerrainObject::water, {.for_none = R"(write { "level": 0 })"}),
    Key("shore", &TerrainObject::shore, {.for_none = R"(write { "height": 0 })"}),
    Key("cliffs", &TerrainObject::cliffs, {.for_none = R"(write { "slope": 1000 })"}),
    Key("snow", &TerrainObject::snow, {.for_none = R"(give it the terrain's height as its "level")"}),
    Key("caves", &TerrainObject::caves, {.for_none = R"(write { "width": 0 })"}),
    Key("plants", &TerrainObject::plants, key_rules::list),
    Key("prefabs", &TerrainObject::prefabs)};

template <> inline constexpr auto keys_of<SoundNames> = std::tuple{
    Key("step", &SoundNames::step),
    Key("hit", &SoundNames::hit),
    Key("break", &SoundNames::breaking)};

template <> inline constexpr auto keys_of<TextureFiles> = std::tuple{
    Key("top", &TextureFiles::top),
    Key("side", &TextureFiles::side),
    Key("bottom", &TextureFiles::bottom)};

template <> inline constexpr auto keys_of<MaterialDefinition> = std::tuple{
    Key("base", &MaterialDefinition::base, key_rules::material),
    Key("color", &MaterialDefinition::color),
    Key("strength", &MaterialDefinition::strength, key_rules::positive_amount),
    Key("density", &MaterialDefinition::density, key_rules::positive_amount),
    Key("indestructible", &MaterialDefinition::indestructible),
    Key("anchor", &MaterialDefinition::anchor),
    Key("blocks_blast", &MaterialDefinition::blocks_blast),
    Key("falls", &MaterialDefinition::falls),
    Key("form", &MaterialDefinition::form),
    Key("styling", &MaterialDefinition::styling),
    Key("sound", &MaterialDefinition::sound),
    Key("sounds", &MaterialDefinition::sounds),
    Key("roughness", &MaterialDefinition::roughness, key_rules::share),
    Key("metalness", &MaterialDefinition::metalness, key_rules::share),
    Key("emission", &MaterialDefinition::emission, key_rules::amount),
    Key("opacity", &MaterialDefinition::opacity, key_rules::share),
    Key("refractive_index", &MaterialDefinition::refractive_index, {{1, 5}}),
    Key("texture", &MaterialDefinition::texture),
    Key("textures", &MaterialDefinition::textures)};

template <> inline constexpr auto keys_of<Rifle> = std::tuple{
    Key("power", &Rifle::power, key_rules::amount),
    Key("rate", &Rifle::rate, key_rules::fire_rate),
    Key("spread", &Rifle::spread, key_rules::spread)};

template <> inline constexpr auto keys_of<Shotgun> = std::tuple{
    Key("power", &Shotgun::power, key_rules::amount),
    Key("rate", &Shotgun::rate, key_rules::fire_rate),
    Key("spread", &Shotgun::spread, key_rules::spread),
    Key("pellets", &Shotgun::pellets, {{1, Shotgun::pellets_limit}})};

template <> inline constexpr auto keys_of<Grenade> = std::tuple{
    Key("power", &Grenade::power, key_rules::amount),
    Key("radius", &Grenade::radius, key_rules::blast_radius),
    Key("fuse", &Grenade::fuse, key_rules::fuse),
    Key("speed", &Grenade::speed, {{0, 100}})};

template <> inline constexpr auto keys_of<BreachingCharge> = std::tuple{
    Key("power", &BreachingCharge::power, key_rules::amount),
    Key("radius", &BreachingCharge::radius, key_rules::blast_radius),
    Key("fuse", &BreachingCharge::fuse, key_rules::fuse),
    Key("length", &BreachingCharge::length, {{0, 10}})};

template <> inline constexpr auto keys_of<Weapons> = std::tuple{
    Key("rifle", &Weapons::rifle),
    Key("shotgun", &Weapons::shotgun),
    Key("grenade", &Weapons::grenade),
    Key("charge", &Weapons::charge)};

template <> inline constexpr auto keys_of<Budgets> = std::tuple{
    Key("package_bytes", &Budgets::package_bytes, key_rules::count),
    Key("voxels", &Budgets::voxels, key_rules::count),
    Key("resident_bytes", &Budgets::resident_bytes, key_rules::count),
    Key("view_distance", &Budgets::view_distance, key_rules::length),
    Key("chunk_quads", &Budgets::chunk_quads, key_rules::count)};

template <> inline constexpr auto keys_of<Checks> = std::tuple{
    Key("waive", &Checks::waive),
    Key("raise", &Checks::raise),
    Key("floating", &Checks::floating)};
// clang-format on

}  // namespace brickyard
