#include "bake/generate/style/surface_shape.hpp"

namespace brickyard {

std::uint32_t air_around(const WorkGrid& solid, WorkCoord at) {
  std::uint32_t bits = 0;
  for (int z = 0; z < 3; ++z) {
    for (int y = 0; y < 3; ++y) bits |= (~solid.eight_from(at + glm::ivec3(-1, y - 1, z - 1)) & 7) << (3 * y + 9 * z);
  }
  return bits;
}

bool is_buried(const WorkGrid& solid, WorkCoord at) {
  return solid.test(at) && std::ranges::all_of(all_faces, [&](Face face) { return solid.test(at + normal_of(face)); });
}

SurfaceShape::SurfaceShape(const WorkGrid& solid, WorkCoord at, Face face)
    : solid_(solid), at_(at), out_(normal_of(face)) {
  const glm::ivec3 u(out_.y, out_.z, out_.x), v(out_.z, out_.x, out_.y);
  sideways_ = {u, -u, v, -v};
}

EdgeDistances SurfaceShape::edges(int within) const {
  EdgeDistances nearest;
  for (const glm::ivec3& step : sideways_) {
    WorkCoord other = at_;
    for (int distance = 1; distance <= within; ++distance) {
      other = other + step;
      if (solid_.test(other + out_)) {
        if (solid_.test(other + 2 * out_)) nearest.inner = std::min(nearest.inner, distance);
        break;
      }
      if (solid_.test(other)) continue;
      if (!solid_.test(other - out_)) nearest.outer = std::min(nearest.outer, distance);
      break;
    }
  }
  return nearest;
}

/// The layers count outward from the voxel's own.
bool SurfaceShape::layers_are(bool solid, int radius, int first, int last) const {
  const glm::ivec3 aside = (1 - glm::abs(out_)) * radius;
  const WorkCoord low = at_ + glm::min(first * out_, last * out_) - aside;
  const WorkCoord high = at_ + glm::max(first * out_, last * out_) + aside;
  const unsigned row = (2U << (high.x - low.x)) - 1;
  for (int y = low.y; y <= high.y; ++y) {
    for (int z = low.z; z <= high.z; ++z) {
      if ((solid_.eight_from({low.x, y, z}) & row) != (solid ? row : 0)) return false;
    }
  }
  return true;
}

bool SurfaceShape::is_level() const { return layers_are(true, 2, 0, 0) && layers_are(false, 2, 1, 1); }

/// A voxel may go if the one behind it is buried, and so is the one behind each of its neighbours. No first cut takes a
/// buried voxel, so every way that led through this one still leads behind it. The second cut repeats that, in a block
/// so large that no cut from another side reaches the voxels that it counts on.
int SurfaceShape::carvable(int wanted) const {
  if (wanted >= style_carve_limit && layers_are(true, 3, -4, 0)) return style_carve_limit;
  const auto is_held = [&](glm::ivec3 step) {
    return !solid_.test(at_ + step) || is_buried(solid_, at_ + step - out_);
  };
  return is_buried(solid_, at_ - out_) && std::ranges::all_of(sideways_, is_held) ? 1 : 0;
}

int SurfaceShape::addable(int wanted) const {
  wanted = std::min(wanted, style_add_limit);
  for (int distance = 1; distance <= wanted + style_reach; ++distance) {
    const WorkCoord ahead = at_ + distance * out_;
    if (whole_work_box.contains(ahead) && solid_.test(ahead)) return std::max(0, distance - 1 - style_reach);
  }
  return wanted;
}

}  // namespace brickyard
