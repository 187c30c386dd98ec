#pragma once

#include <vector>

#include <glm/glm.hpp>

#include "bake/import/mesh.hpp"

// Every shape is a skin over a series of rings. The rings of a series have the same number of points, and run
// anticlockwise for someone whom the series comes towards; the other way round gives a hollow.

namespace brickyard {

using Ring = std::vector<glm::dvec3>;

/// Adds a closed part whose first and last rings are capped. A cap's first point must see all its other points.
void add_capped_loft(Mesh& mesh, const std::vector<Ring>& rings);

/// Adds a closed part whose last ring joins its first, such as the outside and then the inside of a tube.
void add_looped_loft(Mesh& mesh, const std::vector<Ring>& rings);

/// The level rectangle at height `y` between two corners (x, z), for a series that rises.
[[nodiscard]] Ring level_rectangle(glm::dvec2 low, glm::dvec2 high, double y);

/// The corners of a regular polygon within the unit circle, anticlockwise.
[[nodiscard]] std::vector<glm::dvec2> unit_polygon(int sides);

/// How many sides keep a circle true to a small part of a voxel: a power of two.
[[nodiscard]] int sides_for(double radius_in_voxels);

}  // namespace brickyard
