#pragma once

#include <functional>
#include <map>
#include <memory>
#include <span>
#include <string_view>
#include <unordered_map>
#include <vector>

#include <glm/glm.hpp>

#include "bake/import/mesh.hpp"
#include "formats/io/hash.hpp"
#include "formats/level/object.hpp"

namespace brickyard {

/// One closed mesh of a shape.
struct ShapePart {
  std::shared_ptr<const Mesh> mesh;
  glm::dmat4 transform{1};    ///< From the mesh's space to the object's.
  std::string_view material;  ///< Empty for the object's. It lasts as long as the object.
  bool is_cavity = false;     ///< The air within a room or a duct.
};

/// Later ones win.
using ShapeParts = std::vector<ShapePart>;

/// The box between two corners, as the one shared unit cube. Its corners keep a double's precision.
[[nodiscard]] ShapePart box_part(glm::dvec3 low, glm::dvec3 high);

[[nodiscard]] ShapeParts room_parts(const RoomObject& room);
[[nodiscard]] ShapeParts duct_parts(const DuctObject& duct, double voxel_size);
/// What a ball sweeps along a path, from the path's first point.
[[nodiscard]] Mesh stroke_mesh(std::span<const glm::dvec3> path, double radius, double voxel_size);
[[nodiscard]] Mesh patch_mesh(const PatchObject& patch, double voxel_size);

/// Turns objects into meshes. Shapes that differ only in size share one, and a shape that is asked for again gets the
/// same mesh while anyone holds it, so a mesh's address tells whether a shape has changed.
class ShapeMaker {
 public:
  /// `voxel_size` decides how finely curves are divided.
  explicit ShapeMaker(double voxel_size) : voxel_size_(voxel_size) {}

  [[nodiscard]] double voxel_size() const { return voxel_size_; }
  /// Gives back what it remembers of meshes that nobody holds.
  void forget_unused();
  /// None for an asset, a group, a prefab, a light or a marker.
  [[nodiscard]] ShapeParts parts_of(const ObjectDetails& details);

 private:
  using MakeUnit = Mesh (*)(int divisions);
  using MeshesByDivisions = std::map<int, std::shared_ptr<const Mesh>>;
  static ShapePart scaled(MeshesByDivisions& made, MakeUnit make, int divisions, glm::dvec3 scale);
  std::shared_ptr<const Mesh> shared(Hash recipe, const std::function<Mesh()>& make);
  ShapeParts shared(ShapeParts parts);
  ShapeParts stroke_parts(const StrokeObject& stroke);

  double voxel_size_;
  std::unordered_map<Hash, std::weak_ptr<const Mesh>> made_;
  MeshesByDivisions cylinders_, spheres_, ramps_, stairs_;
};

}  // namespace brickyard
