#include "bake/voxelize/parts.hpp"

#include <algorithm>
#include <climits>

#include "bake/voxelize/closure.hpp"
#include "bake/voxelize/leaks.hpp"

namespace brickyard {
namespace {

struct Part {
  std::vector<Triangle> triangles;
  bool open = false;
  double volume = 0;  ///< In subvoxels; negative if it faces inward.
  double area = 0;    ///< Summed over the three axes' shadows.
  GridPoint low{INT_MAX}, high{INT_MIN};

  /// Thinner on average than snapping can tell from nothing.
  [[nodiscard]] bool flat() const { return std::abs(volume) < area / 4; }
};

std::vector<Part> gather(SnappedMesh& mesh, Groups& groups, const std::vector<bool>& open) {
  std::vector<Part> parts;
  std::vector<std::uint32_t> number(mesh.triangles.size()), sizes;
  for (std::uint32_t index = 0; index < mesh.triangles.size(); ++index) {
    const std::uint32_t name = groups.find(index);
    if (name == index) {
      parts.push_back({.open = open[name]});
      sizes.push_back(0);
    }
    ++sizes[number[index] = name == index ? static_cast<std::uint32_t>(parts.size() - 1) : number[name]];
  }
  if (parts.size() == 1) {
    parts[0].triangles = std::move(mesh.triangles);
    return parts;
  }
  for (std::size_t part = 0; part < parts.size(); ++part) parts[part].triangles.reserve(sizes[part]);
  for (std::size_t index = 0; index < number.size(); ++index)
    parts[number[index]].triangles.push_back(mesh.triangles[index]);
  return parts;
}

void measure(Part& part, const std::vector<GridPoint>& points) {
  const GridPoint origin = points[part.triangles[0].corners[0]];
  for (const Triangle& triangle : part.triangles) {
    const glm::dvec3 normal = area_normal(points, triangle);
    part.volume += glm::dot(normal, glm::dvec3(points[triangle.corners[0]] - origin)) / 6;
    part.area += (std::abs(normal.x) + std::abs(normal.y) + std::abs(normal.z)) / 2;
    for (const std::uint32_t corner : triangle.corners) {
      part.low = glm::min(part.low, points[corner]);
      part.high = glm::max(part.high, points[corner]);
    }
  }
}

/// A point just inside an inward part, off any line that a modeller would draw.
glm::dvec3 point_within(const Part& part, const std::vector<GridPoint>& points) {
  const Triangle& largest = *std::ranges::max_element(
      part.triangles, {}, [&](const Triangle& triangle) { return glm::length(area_normal(points, triangle)); });
  const auto corner = [&](int i) { return glm::dvec3(points[largest.corners[i]]); };
  return 0.31830989 * corner(0) + 0.36787944 * corner(1) + 0.31381067 * corner(2) +
         0.25 * glm::normalize(area_normal(points, largest));
}

bool surrounds(const Part& part, const std::vector<GridPoint>& points, const glm::dvec3& at) {
  if (glm::any(glm::lessThan(at, glm::dvec3(part.low))) || glm::any(glm::greaterThan(at, glm::dvec3(part.high))))
    return false;
  int winding = 0;
  for (const Triangle& triangle : part.triangles) {
    const glm::dvec3 a = glm::dvec3(points[triangle.corners[0]]) - at, b = glm::dvec3(points[triangle.corners[1]]) - at,
                     c = glm::dvec3(points[triangle.corners[2]]) - at;
    const double ab = a.x * b.y - a.y * b.x, bc = b.x * c.y - b.y * c.x, ca = c.x * a.y - c.y * a.x;
    const double height = ab * c.z + bc * a.z + ca * b.z;
    if (ab > 0 && bc > 0 && ca > 0 && height > 0) ++winding;
    if (ab < 0 && bc < 0 && ca < 0 && height < 0) --winding;
  }
  return winding > 0;
}

/// The least outward part around an inward one, or null. Furniture in a room is no such thing: it is smaller.
Part* find_host(const Part& cavity, std::span<Part* const> outward, const std::vector<GridPoint>& points) {
  const glm::dvec3 at = point_within(cavity, points);
  Part* host = nullptr;
  for (Part* part : outward) {
    const bool better = part->volume > -cavity.volume && (host == nullptr || part->volume < host->volume);
    if (better && surrounds(*part, points, at)) host = part;
  }
  return host;
}

void add_sheets(const Part& part, const std::vector<GridPoint>& points, std::vector<Triangle>& sheets) {
  const bool two_sided = !part.open && part.flat() && std::ranges::none_of(part.triangles, [](const Triangle& t) {
    return t.source == Triangle::no_source;
  });
  for (Triangle triangle : part.triangles) {
    if (triangle.source == Triangle::no_source) continue;
    // Both sides are made to face one way, so that on a grid plane they take one layer.
    if (const glm::dvec3 normal = area_normal(points, triangle); two_sided && normal[dominant_axis(normal)] < 0)
      triangle.flip();
    sheets.push_back(triangle);
  }
}

/// Caps every hole. The answer is by the patch's name, and marks those that stay open because they leak.
std::vector<bool> close_parts(EdgeMatching& matching, SnappedMesh& mesh, Parts& parts) {
  Leaks leaks = find_leaks(matching, mesh);
  cap_holes(matching, mesh);
  std::vector<bool> open(mesh.triangles.size());
  for (const std::uint32_t triangle : leaks.triangles) open[matching.patches.find(triangle)] = true;
  parts.plugs = std::move(leaks.plugs);
  parts.closing_radius = leaks.radius;
  return open;
}

}  // namespace

Parts find_parts(SnappedMesh& mesh, Fill fill) {
  Parts result;
  if (fill == Fill::shell) {
    result.sheets = std::move(mesh.triangles);
    return result;
  }
  weld(mesh);
  EdgeMatching matching = match_edges(mesh);
  const std::vector<bool> open =
      fill == Fill::solid ? close_parts(matching, mesh, result) : peel_open_patches(matching, mesh.triangles.size());
  for_each_edge(matching.rest, [&](std::span<const HalfEdge> edge) {
    if (!result.open_at && imbalance(edge) != 0) result.open_at = mesh.points[edge[0].low];
  });

  std::vector<Part> parts = gather(mesh, matching.patches, open);
  std::vector<Part*> outward, inward;
  for (Part& part : parts) {
    if (part.open && fill == Fill::solid) {
      std::ranges::copy_if(part.triangles, std::back_inserter(result.skin),
                           [](const Triangle& it) { return it.source != Triangle::no_source; });
      continue;
    }
    if (!part.open) measure(part, mesh.points);
    if (part.open || part.flat()) {
      result.open_parts += part.open ? 1 : 0;
      add_sheets(part, mesh.points, result.sheets);
      continue;
    }
    if (fill == Fill::solid && part.volume < 0) {
      std::ranges::for_each(part.triangles, &Triangle::flip);
      part.volume = -part.volume;
    }
    (part.volume > 0 ? outward : inward).push_back(&part);
  }
  std::vector<Part*> hosts;
  hosts.reserve(inward.size());
  for (const Part* part : inward) hosts.push_back(find_host(*part, outward, mesh.points));
  for (std::size_t i = 0; i < inward.size(); ++i) {
    if (hosts[i] == nullptr) {
      add_sheets(*inward[i], mesh.points, result.sheets);
    } else {
      hosts[i]->triangles.insert(hosts[i]->triangles.end(), inward[i]->triangles.begin(), inward[i]->triangles.end());
      hosts[i]->volume += inward[i]->volume;
    }
  }
  for (Part* part : outward) {
    result.solids.push_back({std::move(part->triangles), part->volume / (subvoxels * subvoxels * subvoxels)});
  }
  return result;
}

}  // namespace brickyard
