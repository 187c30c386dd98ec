#include "formats/level/rotation.hpp"

#include <cmath>

namespace brickyard {

glm::dvec2 direction_at(double degrees) {
  int quarters = 0;
  const double rest = glm::radians(std::remquo(degrees, 90.0, &quarters));
  // By their series, since the C library's sine and cosine differ in the last bit from one platform to another.
  glm::dvec2 direction(1);
  for (int power = 18; power > 0; power -= 2)
    direction = 1.0 - direction * (rest * rest) / glm::dvec2(power * (power - 1), power * (power + 1));
  direction.y *= rest;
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

glm::dvec3 rotation_angles(const glm::dmat3& rotation) {
  const auto angle = [](double sine, double cosine) {
    const double degrees = std::round(glm::degrees(std::atan2(sine, cosine)) * 1e6) / 1e6;
    return degrees == -180 ? 180 : degrees;
  };
  const double level = std::hypot(rotation[0].x, rotation[0].y);
  if (level < 1e-9) return {angle(-rotation[2].y, rotation[1].y), angle(-rotation[0].z, 0), 0};
  const auto answer = [&](double sign) {
    return glm::dvec3(angle(sign * rotation[1].z, sign * rotation[2].z), angle(-rotation[0].z, sign * level),
                      angle(sign * rotation[0].y, sign * rotation[0].x));
  };
  const glm::dvec3 first = answer(1), second = answer(-1);
  return std::abs(first.x) + std::abs(first.z) <= std::abs(second.x) + std::abs(second.z) ? first : second;
}

}  // namespace brickyard
