#include "bake/scene/shapes.hpp"

#include <algorithm>
#include <cmath>

#include "bake/scene/loft.hpp"
#include "bake/scene/path_tally.hpp"
#include "formats/level/rotation.hpp"

namespace brickyard {
namespace {

template <class... Cases>
struct Overloads : Cases... {
  using Cases::operator()...;
};

Mesh capped(const std::vector<Ring>& rings) {
  Mesh mesh;
  add_capped_loft(mesh, rings);
  return mesh;
}

glm::dmat4 stretch(glm::dvec3 origin, glm::dvec3 scale) {
  return {{scale.x, 0, 0, 0}, {0, scale.y, 0, 0}, {0, 0, scale.z, 0}, {origin, 1}};
}

Ring level_circle(int sides, double radius, double y) {
  Ring ring;
  for (const glm::dvec2 corner : unit_polygon(sides)) ring.emplace_back(radius * corner.y, y, radius * corner.x);
  return ring;
}

Mesh unit_cylinder(int sides) { return capped({level_circle(sides, 1, 0), level_circle(sides, 1, 1)}); }

Mesh unit_sphere(int sides) {
  std::vector<Ring> rings;
  for (int i = 0; i <= sides / 2; ++i) {
    const glm::dvec2 latitude = direction_at(360.0 * i / sides - 90);
    rings.push_back(level_circle(sides, latitude.x, latitude.y));
  }
  return capped(rings);
}

/// An outline in x and y, drawn out from z = 0 to 1.
Mesh prism(const Ring& outline) {
  Ring far = outline;
  for (glm::dvec3& point : far) point.z = 1;
  return capped({outline, far});
}

Mesh unit_ramp(int /*divisions*/) { return prism({{1, 0, 0}, {1, 1, 0}, {0, 0, 0}}); }

Mesh unit_stairs(int steps) {
  Ring outline = {{1, 0, 0}};
  const auto share = [&](int step) { return static_cast<double>(step) / steps; };
  for (int step = steps; step > 0; --step) {
    outline.emplace_back(share(step), share(step), 0);
    outline.emplace_back(share(step - 1), share(step), 0);
  }
  outline.emplace_back(0);
  return prism(outline);
}

int steps_of(const StairsObject& stairs) {
  constexpr double usual_rise = 0.18;
  const double fitting = std::clamp<double>(std::round(stairs.size.y / usual_rise), 1, StairsObject::steps_limit);
  return stairs.steps.value_or(static_cast<int>(fitting));
}

template <class Value>
Hash hash_values(std::span<const Value> values, double more) {
  Hasher hasher;
  hasher.add({reinterpret_cast<const std::uint8_t*>(values.data()), values.size_bytes()});
  hasher.add({reinterpret_cast<const std::uint8_t*>(&more), sizeof more});
  return hasher.hash() + sizeof(Value);
}

}  // namespace

ShapePart box_part(glm::dvec3 low, glm::dvec3 high) {
  static const auto cube =
      std::make_shared<const Mesh>(capped({level_rectangle({0, 0}, {1, 1}, 0), level_rectangle({0, 0}, {1, 1}, 1)}));
  return {cube, stretch(low, high - low)};
}

ShapePart ShapeMaker::scaled(MeshesByDivisions& made, MakeUnit make, int divisions, glm::dvec3 scale) {
  std::shared_ptr<const Mesh>& mesh = made[divisions];
  if (!mesh) mesh = std::make_shared<const Mesh>(make(divisions));
  return {mesh, stretch(glm::dvec3(0), scale)};
}

std::shared_ptr<const Mesh> ShapeMaker::shared(Hash recipe, const std::function<Mesh()>& make) {
  std::shared_ptr<const Mesh> mesh = made_[recipe].lock();
  if (!mesh) made_[recipe] = mesh = std::make_shared<const Mesh>(make());
  return mesh;
}

ShapeParts ShapeMaker::shared(ShapeParts parts) {
  for (ShapePart& part : parts) {
    const Hash content =
        hash_values<glm::vec3>(part.mesh->positions, 0) ^ hash_values<MeshTriangle>(part.mesh->triangles, 0);
    part.mesh = shared(content, [&] { return *part.mesh; });
  }
  return parts;
}

void ShapeMaker::forget_unused() {
  std::erase_if(made_, [](const auto& entry) { return entry.second.expired(); });
}

ShapeParts ShapeMaker::stroke_parts(const StrokeObject& stroke) {
  ShapeParts parts;
  for (std::size_t first = 0; first == 0 || first + 1 < stroke.path.size(); first += stroke_part_segments) {
    const auto piece =
        std::span(stroke.path).subspan(first, std::min(stroke_part_segments + 1, stroke.path.size() - first));
    parts.push_back(
        {shared(hash_values(piece, stroke.radius), [&] { return stroke_mesh(piece, stroke.radius, voxel_size_); }),
         stretch(piece.front(), glm::dvec3(1))});
  }
  return parts;
}

ShapeParts ShapeMaker::parts_of(const ObjectDetails& details) {
  const auto sides = [&](double radius) { return sides_for(radius / voxel_size_); };
  const auto box = [](glm::dvec3 size) { return ShapeParts{box_part(glm::dvec3(0), size)}; };
  const Overloads make{
      [&](const BoxObject& it) { return box(it.size); },
      [&](const VeneerObject& it) { return box(it.size); },
      [&](const AnchorObject& it) { return box(it.size); },
      [&](const TerrainObject& it) { return box(it.size); },
      [&](const RoomObject& it) { return shared(room_parts(it)); },
      [&](const DuctObject& it) { return shared(duct_parts(it, voxel_size_)); },
      [&](const StrokeObject& it) { return stroke_parts(it); },
      [&](const PatchObject& it) {
        return ShapeParts{
            {shared(hash_values<glm::dvec4>(it.rectangles, it.depth), [&] { return patch_mesh(it, voxel_size_); })}};
      },
      [&](const CylinderObject& it) {
        return ShapeParts{scaled(cylinders_, unit_cylinder, sides(it.radius), {it.radius, it.height, it.radius})};
      },
      [&](const SphereObject& it) {
        return ShapeParts{scaled(spheres_, unit_sphere, sides(it.radius), glm::dvec3(it.radius))};
      },
      [&](const RampObject& it) { return ShapeParts{scaled(ramps_, unit_ramp, 1, it.size)}; },
      [&](const StairsObject& it) { return ShapeParts{scaled(stairs_, unit_stairs, steps_of(it), it.size)}; },
      [](const auto& /*no shape*/) { return ShapeParts{}; }};
  return std::visit(make, details);
}

}  // namespace brickyard
