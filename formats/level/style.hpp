#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <glm/glm.hpp>

#include "formats/voxel/look.hpp"

// Lengths are metres in the style object's own space. docs/styles.md describes each key.

namespace brickyard {

inline constexpr std::array<std::string_view, 7> room_styles = {"crypt",  "temple",    "library", "forge",
                                                                "cavern", "overgrown", "ice"};
inline constexpr std::array<std::string_view, 2> corridor_styles = {"brickwork", "mine"};
inline constexpr auto built_in_styles = [] {
  std::array<std::string_view, room_styles.size() + corridor_styles.size()> all;
  for (std::size_t i = 0; i < all.size(); ++i)
    all[i] = i < room_styles.size() ? room_styles[i] : corridor_styles[i - room_styles.size()];
  return all;
}();

/// An index into `built_in_styles`.
enum class BuiltInStyle : std::uint8_t {};

/// It restyles the surfaces in and on a box, which for a room is the air within it.
struct StyleObject {
  std::string style{room_styles.front()};
  glm::dvec3 size{0};  ///< With none, it covers the object that it is on.
  int seed = 0;
  bool operator==(const StyleObject&) const = default;
};

enum class SurfaceKind : std::uint8_t { floor, wall, ceiling };
enum class EdgeKind : std::uint8_t { any, outer, inner };

/// The distances by which a place on a surface is known.
enum class SurfaceAxis : std::uint8_t {
  along,   ///< From the box's middle: along a wall, or along the longer side of a floor or a ceiling.
  across,  ///< Up a wall from the box's bottom, or else along the shorter side from the middle.
  height,  ///< Above the box's bottom.
  top,     ///< Below the box's top.
  inset,   ///< From the nearer end of a wall, or else from the nearest side of the box.
  radius,  ///< From where `along` and `across` are 0.
};

struct NoiseField {
  static constexpr int octaves_limit = 6;

  glm::dvec3 size{1};
  int octaves = 1;
  bool operator==(const NoiseField&) const = default;
};

struct BandsField {
  SurfaceAxis axis = SurfaceAxis::along;
  double every = 1, width = 0.1;
  double offset = 0;  ///< Of the middle of one band.
  bool operator==(const BandsField&) const = default;
};

struct TilesField {
  glm::dvec2 size{0.5};  ///< With the gap.
  double gap = 0;
  double stagger = 0;  ///< The share of a tile by which each row is shifted against the last.
  double scatter = 0;  ///< How much the tiles of a row differ in length.
  bool checker = false;
  bool operator==(const TilesField&) const = default;
};

/// Irregular polygons.
struct CellsField {
  double size = 0.5, gap = 0;
  bool operator==(const CellsField&) const = default;
};

struct GradientField {
  SurfaceAxis axis = SurfaceAxis::height;
  double from = 0, to = 1;
  bool operator==(const GradientField&) const = default;
};

/// A value from 0 to 1 for each place, or none in a gap. It has exactly one of its five patterns.
struct StyleField {
  std::optional<NoiseField> noise;
  std::optional<BandsField> bands;
  std::optional<TilesField> tiles;
  std::optional<CellsField> cells;
  std::optional<GradientField> gradient;
  glm::dvec2 range{0, 1};  ///< Other values count as gaps, and these are spread from 0 to 1 again.
  double warp = 0, warp_size = 1;
  int seed = 0;
  bool operator==(const StyleField&) const = default;
};

/// Where it applies, how it varies, and what it writes.
struct StyleRule {
  static constexpr std::size_t fields_limit = 4, colors_limit = 16;

  std::vector<SurfaceKind> surfaces;  ///< Empty for all.
  std::optional<glm::dvec2> height, top, inset;
  std::optional<double> edge;
  EdgeKind edge_kind = EdgeKind::any;
  std::vector<std::string> materials;

  std::vector<StyleField> fields;  ///< The rule holds where none has a gap, and the last gives its value.

  std::string material;
  std::vector<Color> colors;
  bool veneer = false;
  std::optional<glm::dvec2> carve, add;  ///< The depths for the values 0 and 1.
  bool operator==(const StyleRule&) const = default;
};

struct StyleDefinition {
  static constexpr std::size_t rules_limit = 64;

  std::optional<BuiltInStyle> base;  ///< Its rules come first.
  std::vector<StyleRule> rules;      ///< Later ones win.
  bool operator==(const StyleDefinition&) const = default;
};

using StyleDefinitions = std::map<std::string, StyleDefinition>;

}  // namespace brickyard
