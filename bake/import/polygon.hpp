#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include <glm/glm.hpp>

namespace brickyard {

/// Three places in a polygon's list of corners.
using CornerTriple = std::array<std::uint32_t, 3>;

/// Splits a polygon of three or more finite corners into two triangles fewer than that, wound as it is. It may be
/// concave, have corners in line, and reach holes through slits. Every edge of it is an edge of a triangle, even if it
/// crosses itself, so a closed mesh stays closed.
void triangulate(std::span<const glm::vec3> corners, std::vector<CornerTriple>& triangles);

}  // namespace brickyard
