#include "tests/runtime/character/plain_overlap.hpp"

namespace brickyard::test {
namespace {

/// Calls `meets(pose, low, high)` with each blocking voxel near a box, in its grid's metres, until one is true.
bool any_voxel_near(const Obstacles& obstacles, glm::dvec3 centre, glm::dvec3 half, const auto& meets) {
  const double size = obstacles.catalog.voxel_size;
  const auto blocks = [&](const std::optional<Voxel>& voxel) {
    return voxel && obstacles.catalog.materials[voxel->look.material].form == Form::cube;
  };
  bool found = false;
  const auto search = [&](const Pose& pose, const VoxelBox& bounds, const auto& is_blocking) {
    const glm::dvec3 middle = pose.to_piece(centre) / size;
    const glm::dvec3 reach = (pose == Pose{} ? half : glm::dvec3(glm::length(half))) / size + 1.0;
    const VoxelBox near{VoxelCoord::of(glm::floor(middle - reach)), VoxelCoord::of(glm::ceil(middle + reach))};
    near.intersection(bounds).for_each([&](VoxelCoord at) {
      found = found || (is_blocking(at) && meets(pose, glm::dvec3(at.vec()) * size, glm::dvec3(at.vec() + 1) * size));
    });
  };
  search({}, obstacles.world.bounds(), [&](VoxelCoord at) {
    return blocks(obstacles.world.voxel(at)) || obstacles.world.find(chunk_of(at)).presence == Presence::not_resident;
  });
  for (const PosedPiece& piece : obstacles.pieces) {
    search(piece.pose, piece.debris->bounds, [&](VoxelCoord at) { return blocks(piece.debris->voxel(at)); });
  }
  return found;
}

using Corners = std::array<glm::dvec3, 8>;

Corners corners_of(glm::dvec3 low, glm::dvec3 high) {
  Corners corners;
  for (int i = 0; i < 8; ++i) corners[i] = glm::mix(low, high, glm::dvec3(i & 1, i >> 1 & 1, i >> 2));
  return corners;
}

/// Whether any edge of a box, whose corners are given in the space of the box from `low` to `high`, enters that.
bool edge_enters(const Corners& corners, glm::dvec3 low, glm::dvec3 high) {
  for (int edge = 0; edge < 24; ++edge) {
    const glm::dvec3 from = corners[edge / 3], along = corners[edge / 3 | 1 << edge % 3] - from;
    double first = 0, last = 1;
    for (int axis = 0; axis < 3; ++axis) {
      const double a = (low[axis] - from[axis]) / along[axis], b = (high[axis] - from[axis]) / along[axis];
      first = std::max(first, std::min(a, b));
      last = std::min(last, std::max(a, b));
    }
    if (first < last) return true;
  }
  return false;
}

}  // namespace

bool plainly_overlaps(const Obstacles& obstacles, const UprightBox& box, double margin) {
  const glm::dvec3 half = box.half_size + margin, least = box.centre - half, most = box.centre + half;
  return any_voxel_near(obstacles, box.centre, half, [&](const Pose& pose, glm::dvec3 low, glm::dvec3 high) {
    Corners voxel = corners_of(low, high), own = corners_of(least, most);
    for (glm::dvec3& corner : voxel) corner = pose.to_world(corner);
    for (glm::dvec3& corner : own) corner = pose.to_piece(corner);
    return edge_enters(voxel, least, most) || edge_enters(own, low, high);
  });
}

bool plainly_overlaps(const Obstacles& obstacles, const Capsule& capsule, double margin) {
  const double radius = capsule.radius + margin;
  const auto meets = [&](const Pose& pose, glm::dvec3 low, glm::dvec3 high) {
    const auto distance = [&](double share) {
      const glm::dvec3 point = pose.to_piece(glm::mix(capsule.from, capsule.to, share));
      return glm::distance(point, glm::clamp(point, low, high));
    };
    double first = 0, last = 1;
    for (int round = 0; round < 40; ++round) {
      const double one = glm::mix(first, last, 1 / 3.0), other = glm::mix(first, last, 2 / 3.0);
      distance(one) < distance(other) ? last = other : first = one;
    }
    return distance(first) < radius;
  };
  return any_voxel_near(obstacles, (capsule.from + capsule.to) / 2.0,
                        glm::abs(capsule.to - capsule.from) / 2.0 + radius, meets);
}

glm::dmat3 random_rotation(Dice& dice) {
  const glm::dvec3 x = glm::normalize(dice.vector(-1, 1)), y = glm::normalize(glm::cross(x, dice.vector(-1, 1)));
  return {x, y, glm::cross(x, y)};
}

}  // namespace brickyard::test
