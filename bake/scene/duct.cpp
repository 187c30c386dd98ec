#include <algorithm>

#include "bake/scene/loft.hpp"
#include "bake/scene/path_tally.hpp"
#include "bake/scene/shapes.hpp"

namespace brickyard {
namespace {

/// A place on the path, with the vectors along which a cross-section's x and y lie there.
struct Station {
  glm::dvec3 centre, across, up;
};

/// From the path's first point, so that floats hold them well. At a bend the section lies in the mitre's plane.
std::vector<Station> stations_of(const std::vector<glm::dvec3>& path) {
  glm::dvec3 heading = glm::normalize(path[1] - path[0]);
  const glm::dvec3 level(heading.z, 0, -heading.x);
  glm::dvec3 across = glm::length(level) > 1e-9 ? glm::normalize(level) : glm::dvec3(1, 0, 0);
  glm::dvec3 up = glm::cross(heading, across);

  std::vector<Station> stations;
  for (std::size_t i = 0; i < path.size(); ++i) {
    const glm::dvec3 onward = i + 1 < path.size() ? glm::normalize(path[i + 1] - path[i]) : heading;
    const glm::dvec3 mitre = heading + onward;
    const auto slide = [&](glm::dvec3 offset, glm::dvec3 along) {
      return offset - along * (glm::dot(offset, mitre) / glm::dot(along, mitre));
    };
    stations.push_back({path[i] - path[0], slide(across, heading), slide(up, heading)});
    across = slide(across, mitre) * 2.0 - across;
    up = slide(up, mitre) * 2.0 - up;
    heading = onward;
  }
  return stations;
}

/// Anticlockwise, within ±1.
std::vector<glm::dvec2> section_of(const DuctObject& duct, double voxel_size) {
  constexpr int most_sides = 128;
  if (!duct.round) return {{1, 1}, {-1, 1}, {-1, -1}, {1, -1}};
  return unit_polygon(std::min(most_sides, sides_for(std::max(duct.size.x, duct.size.y) / 2 / voxel_size)));
}

std::vector<Ring> rings_along(const std::vector<Station>& stations, const std::vector<glm::dvec2>& section,
                              glm::dvec2 reach) {
  std::vector<Ring> rings;
  for (const Station& station : stations) {
    Ring& ring = rings.emplace_back();
    for (const glm::dvec2 corner : section) {
      ring.push_back(station.centre + station.across * (corner.x * reach.x) + station.up * (corner.y * reach.y));
    }
  }
  return rings;
}

}  // namespace

ShapeTally tally_of(const DuctObject& duct, double voxel_size) {
  const std::uint64_t sides = section_of(duct, voxel_size).size(), stations = duct.path.size();
  const std::uint64_t bore = 2 * sides * (stations - 1) + 2 * (sides - 2), wall = 4 * sides * stations;
  return {2, bore + wall};
}

ShapeParts duct_parts(const DuctObject& duct, double voxel_size) {
  const std::vector<Station> stations = stations_of(duct.path);
  const std::vector<glm::dvec2> section = section_of(duct, voxel_size);
  const std::vector<Ring> inside = rings_along(stations, section, duct.size / 2.0 - duct.thickness);
  std::vector<Ring> there_and_back = rings_along(stations, section, duct.size / 2.0);
  there_and_back.insert(there_and_back.end(), inside.rbegin(), inside.rend());

  const auto bore = std::make_shared<Mesh>(), wall = std::make_shared<Mesh>();
  add_capped_loft(*bore, inside);
  add_looped_loft(*wall, there_and_back);
  glm::dmat4 transform(1);
  transform[3] = {duct.path.front(), 1};
  return {{.mesh = bore, .transform = transform, .is_cavity = true}, {.mesh = wall, .transform = transform}};
}

}  // namespace brickyard
