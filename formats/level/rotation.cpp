#include "formats/level/rotation.hpp"

#include <cmath>

namespace brickyard {

glm::dvec2 direction_at(double degrees) {
  int quarters = 0;
  const double rest = glm::radians(std::remquo(degrees, 90.0, &quarters));
  glm::dvec2 direction(std::cos(rest), std::sin(rest));
  for (int turn = 0; turn < (quarters & 3); ++turn) direction = {0 - direction.y, direction.x};
  return direction;
}

glm::dmat3 rotation_matrix(glm::dvec3 degrees) {
  glm::dmat3 matrix(1);
  for (int axis = 0; axis < 3; ++axis) {
    const glm::dvec2 direction = direction_at(degrees[axis]);
    const int u = (axis + 1) % 3, v = (axis + 2) % 3;
    glm::dmat3 turn(1);
    turn[u][u] = turn[v][v] = direction.x;
    turn[u][v] = direction.y;
    turn[v][u] = -direction.y;
    matrix = turn * matrix;
  }
  return matrix;
}

}  // namespace brickyard
