#include "runtime/damage/crack.hpp"

#include <algorithm>

#include "runtime/surface/flatness.hpp"

namespace brickyard {
namespace {

/// The damage of a picture's deepest pixel, from a bullet that can remove the voxel. Two such cracks remove it.
constexpr int deepest_damage = 150;
/// Whatever the picture, the eight voxels around the hole are cracked this deep.
constexpr int ring_depth = 96;

std::int64_t inner(glm::i64vec3 a, glm::i64vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }

/// Two unit vectors in a plane, at right angles, turned and mirrored at random.
std::array<glm::dvec3, 2> random_axes(CrackPlane plane, Noise& noise) {
  const glm::dvec3 normal = plane.normal();
  glm::dvec3 lean(0);
  lean[(plane.axis() + 1) % 3] = noise.between(-64, 63) + 0.5;
  lean[(plane.axis() + 2) % 3] = noise.between(-64, 63) + 0.5;
  const glm::dvec3 first = glm::normalize(glm::cross(normal, lean));
  return {first, glm::cross(normal, first) * (noise.between(0, 1) == 0 ? 1.0 : -1.0)};
}

}  // namespace

/// The voxel that shows the surface in one column along the plane's axis. It is within a step of the plane and has
/// air before it, so a crack never reaches into a wall or through it.
std::optional<VoxelCoord> Cracks::voxel_on(const Surface& surface, int u, int v) {
  const int axis = surface.plane.axis(), u_axis = (axis + 1) % 3, v_axis = (axis + 2) % 3;
  const glm::ivec3 normal = surface.plane.direction(), out = normal_of(surface.side);
  VoxelCoord at = surface.origin;
  at[u_axis] += u;
  at[v_axis] += v;
  static_assert(CrackPlane::steps == 1 << 4);
  at[axis] += (CrackPlane::steps / 2 - u * normal[u_axis] - v * normal[v_axis]) >> 4;
  if (!draft_.firm(at)) return draft_.firm(at - out) ? std::optional(at - out) : std::nullopt;
  if (!draft_.firm(at + out)) return at;
  return draft_.firm(at + 2 * out) ? std::nullopt : std::optional(at + out);
}

Cracks::Surface Cracks::surface_at(const Crossing& crossing) {
  const auto facing = [&](CrackPlane plane) -> std::optional<Surface> {
    const std::int64_t lean = plane ? inner(plane.direction(), crossing.outwards) : 0;
    if (lean == 0) return std::nullopt;
    const Surface surface{crossing.voxel, plane, face_of(plane.axis(), lean > 0)};
    return voxel_on(surface, 0, 0) ? std::optional(surface) : std::nullopt;
  };
  if (const auto baked = facing(draft_.brick(brick_of(crossing.voxel)).planes()[cell_of(crossing.voxel)]))
    return *baked;
  const auto fit = face_plane(crossing.voxel, crossing.face, [&](VoxelCoord at) { return draft_.firm(at); });
  if (const auto found = facing(fit ? fit->plane : CrackPlane{})) return *found;
  return {crossing.voxel, CrackPlane::across(axis_of(crossing.face)), crossing.face};
}

void Cracks::stamp(const Surface& surface, Power power) {
  const int picture = noise_.between(0, stamps_.count() - 1), reach = stamps_.radius() * 3 / 2;
  const std::array<glm::dvec3, 2> axes = random_axes(surface.plane, noise_);
  const int axis = surface.plane.axis(), u_axis = (axis + 1) % 3, v_axis = (axis + 2) % 3;
  const glm::dvec3 slope = glm::dvec3(surface.plane.direction()) / double{CrackPlane::steps};
  // How far a step of one column moves across the picture.
  const auto stride = [&](int along) {
    return glm::dvec2(axes[0][along], axes[1][along]) - glm::dvec2(axes[0][axis], axes[1][axis]) * slope[along];
  };
  const glm::dmat2 to_picture(stride(u_axis), stride(v_axis));
  for (int v = -reach; v <= reach; ++v) {
    for (int u = -reach; u <= reach; ++u) {
      const int least = std::max(std::abs(u), std::abs(v)) <= 1 ? ring_depth : 0;
      const int depth = std::max(least, stamps_.depth(picture, glm::floor(to_picture * glm::dvec2(u, v) + 0.5)));
      const std::optional<VoxelCoord> at = depth > 0 ? voxel_on(surface, u, v) : std::nullopt;
      if (!at) continue;
      const Power strength = strengths_[draft_.brick(brick_of(*at)).looks()[cell_of(*at)].material];
      if (strength == Strengths::indestructible) continue;
      int& damage = damage_[*at];
      damage = std::max(damage, static_cast<int>(std::min(power, strength) * deepest_damage * depth / 255 / strength));
    }
  }
}

void Cracks::add(const Crossing& crossing) {
  if (stamps_.count() == 0) return;
  const Surface surface = surface_at(crossing);
  const auto same = [&](const Surface& earlier) {
    const glm::ivec3 apart = surface.origin - earlier.origin, normal = earlier.plane.direction();
    return earlier.side == surface.side &&
           inner(apart, apart) <= std::int64_t{4} * stamps_.radius() * stamps_.radius() &&
           std::abs(inner(apart, normal)) <= CrackPlane::steps * 3 / 2;
  };
  if (std::ranges::any_of(cracked_, same)) return;
  cracked_.push_back(surface);
  stamp(surface, crossing.power);
}

}  // namespace brickyard
