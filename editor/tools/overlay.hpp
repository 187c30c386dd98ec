#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "editor/live/bounds.hpp"

namespace brickyard::editor {

/// What a mark means. The window gives each a colour.
enum class Ink : std::uint8_t {
  x,
  y,
  z,
  hot,
  selected,
  hovered,
  adding,
  removing,
  grid,
  major_grid,
  figure,
  light,
  marker
};

/// What becomes of a mark where voxels are in front of it.
enum class Behind : std::uint8_t { shows, fades, vanishes };

/// What is drawn over the voxels. Points are in the level's space, and widths in pixels.
struct Overlay {
  enum class Symbol : std::uint8_t { square, arrow, dot, light, marker };

  struct Line {
    glm::dvec3 from, to;
    Ink ink;
    Behind behind = Behind::shows;
    double width = 1.5;
  };
  struct Area {
    std::vector<glm::dvec3> corners;
    Ink ink;
  };
  struct Sign {
    glm::dvec3 at;
    Symbol symbol;
    Ink ink;
    Behind behind = Behind::shows;
    glm::dvec3 from{0};  ///< An arrow points away from it.
  };

  std::vector<Line> lines;
  std::vector<Area> areas;  ///< Those of one plane follow each other.
  std::vector<Sign> signs;
  std::string readout;  ///< Beside the cursor.
  std::optional<std::pair<glm::dvec2, glm::dvec2>> marquee;

  void add_box(const Bounds& box, const glm::dmat4& space, Ink ink, Behind behind = Behind::fades, double width = 1.5);
  void add_circle(glm::dvec3 centre, glm::dvec3 normal, double radius, Ink ink, double width = 1.5);
  /// Tints a rectangle at z = 0 of a space.
  void add_rectangle(glm::dvec2 low, glm::dvec2 high, const glm::dmat4& space, Ink ink);
};

/// The points of a circle, with the first again at the end.
[[nodiscard]] std::vector<glm::dvec3> circle_points(glm::dvec3 centre, glm::dvec3 normal, double radius);

/// Such as "4 × 2.5 m".
[[nodiscard]] std::string lengths_text(std::initializer_list<double> metres);

}  // namespace brickyard::editor
