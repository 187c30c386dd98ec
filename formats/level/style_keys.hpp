#pragma once

#include "formats/level/keys.hpp"

// The keys of a style's definition.

namespace brickyard {

inline constexpr std::array<std::string_view, 3> surface_kind_names = {"floor", "wall", "ceiling"};
inline constexpr std::array<std::string_view, 3> edge_kind_names = {"any", "outer", "inner"};
inline constexpr std::array<std::string_view, 6> surface_axis_names = {"along", "across", "height",
                                                                       "top",   "inset",  "radius"};

constexpr Names choices_of(BuiltInStyle /*any*/) { return built_in_styles; }
constexpr Names choices_of(SurfaceKind /*any*/) { return surface_kind_names; }
constexpr Names choices_of(EdgeKind /*any*/) { return edge_kind_names; }
constexpr Names choices_of(SurfaceAxis /*any*/) { return surface_axis_names; }

namespace key_rules {

inline constexpr KeyRule pattern_size{.range = {0.001, metres_limit}, .required = true, .one_for_all = true};
inline constexpr KeyRule pattern_length{.range = {0, metres_limit}, .one_for_all = true};

}  // namespace key_rules

// clang-format off
template <> inline constexpr auto keys_of<NoiseField> = std::tuple{
    Key("size", &NoiseField::size, key_rules::pattern_size),
    Key("octaves", &NoiseField::octaves, {{1, NoiseField::octaves_limit}})};

template <> inline constexpr auto keys_of<BandsField> = std::tuple{
    Key("axis", &BandsField::axis),
    Key("every", &BandsField::every, key_rules::pattern_size),
    Key("width", &BandsField::width, key_rules::pattern_size),
    Key("offset", &BandsField::offset, key_rules::coordinate)};

template <> inline constexpr auto keys_of<TilesField> = std::tuple{
    Key("size", &TilesField::size, key_rules::pattern_size),
    Key("gap", &TilesField::gap, key_rules::pattern_length),
    Key("stagger", &TilesField::stagger, key_rules::share),
    Key("scatter", &TilesField::scatter, key_rules::share),
    Key("checker", &TilesField::checker)};

template <> inline constexpr auto keys_of<CellsField> = std::tuple{
    Key("size", &CellsField::size, key_rules::pattern_size),
    Key("gap", &CellsField::gap, key_rules::pattern_length)};

template <> inline constexpr auto keys_of<GradientField> = std::tuple{
    Key("axis", &GradientField::axis),
    Key("from", &GradientField::from, key_rules::required_coordinate),
    Key("to", &GradientField::to, key_rules::required_coordinate)};

template <> inline constexpr auto keys_of<StyleField> = std::tuple{
    Key("noise", &StyleField::noise),
    Key("bands", &StyleField::bands),
    Key("tiles", &StyleField::tiles),
    Key("cells", &StyleField::cells),
    Key("gradient", &StyleField::gradient),
    Key("range", &StyleField::range, key_rules::share),
    Key("warp", &StyleField::warp, key_rules::pattern_length),
    Key("warp_size", &StyleField::warp_size, {key_rules::pattern_size.range}),
    Key("seed", &StyleField::seed, key_rules::seed)};

template <> inline constexpr auto keys_of<StyleRule> = std::tuple{
    Key("surfaces", &StyleRule::surfaces),
    Key("height", &StyleRule::height, key_rules::coordinate),
    Key("top", &StyleRule::top, key_rules::coordinate),
    Key("inset", &StyleRule::inset, key_rules::coordinate),
    Key("edge", &StyleRule::edge, key_rules::length),
    Key("edge_kind", &StyleRule::edge_kind),
    Key("materials", &StyleRule::materials, key_rules::material),
    Key("fields", &StyleRule::fields),
    Key("material", &StyleRule::material, key_rules::material),
    Key("colors", &StyleRule::colors),
    Key("veneer", &StyleRule::veneer),
    Key("carve", &StyleRule::carve, key_rules::pattern_length),
    Key("add", &StyleRule::add, key_rules::pattern_length)};

inline constexpr Key style_base_key("base", &StyleDefinition::base);

template <> inline constexpr auto keys_of<StyleDefinition> = std::tuple{
    style_base_key,
    Key("rules", &StyleDefinition::rules, key_rules::required)};
// clang-format on

}  // namespace brickyard
