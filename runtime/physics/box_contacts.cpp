#include "runtime/physics/box_contacts.hpp"

#include <algorithm>
#include <cmath>

#include "runtime/debris/posed_piece.hpp"

namespace brickyard::physics {
namespace {

/// A part that overlaps a box by more has it in a hollow, and only the piece's voxels can tell what touches.
constexpr double deep_overlap = 0.75;
/// The most overlap that a probe reports, so that nothing is thrown out.
constexpr double probe_depth = 0.25;
constexpr int probe_stride = 3;
/// How far a part is pushed into a box to find where they meet.
constexpr double clip_depth = 0.5;
/// By how much an oblique direction must part them better than an axis does.
constexpr double axis_bias = 0.02;

VoxelCoord voxel_at(glm::dvec3 point) { return VoxelCoord::of(glm::floor(point)); }

std::array<HalfSpace, 6> faces_of(const VoxelBox& box) {
  std::array<HalfSpace, 6> faces;
  for (const Face face : all_faces) {
    const int axis = axis_of(face);
    faces[index_of(face)] = {normal_of(face), static_cast<double>(is_positive(face) ? box.max[axis] : -box.min[axis])};
  }
  return faces;
}

/// A bit for each side of a box that a point is beyond.
unsigned sides_passed(glm::dvec3 low, glm::dvec3 high, glm::dvec3 point) {
  unsigned sides = 0;
  for (int axis = 0; axis < 3; ++axis) sides = sides << 2 | (point[axis] < low[axis]) << 1 | (point[axis] > high[axis]);
  return sides;
}

bool holds(std::span<const HalfSpace> shape, glm::dvec3 point) {
  return std::ranges::all_of(shape, [&](const HalfSpace& side) { return glm::dot(side.normal, point) <= side.offset; });
}

/// Visits the points at which a segment enters and leaves a convex shape.
template <class Visit>
void for_each_crossing(std::span<const HalfSpace> shape, glm::dvec3 from, glm::dvec3 to, Visit&& visit) {
  double first = 0, last = 1;
  for (const HalfSpace& side : shape) {
    const double start = glm::dot(side.normal, from) - side.offset, end = glm::dot(side.normal, to) - side.offset;
    if (start > 0 && end > 0) return;
    if (start > 0) first = std::max(first, start / (start - end));
    if (end > 0) last = std::min(last, start / (start - end));
  }
  if (first > last) return;
  if (first > 0) visit(glm::mix(from, to, first));
  if (last < 1) visit(glm::mix(from, to, last));
}

/// How far it is from a point in a convex shape to the way out.
double way_out(std::span<const HalfSpace> shape, glm::dvec3 from, glm::dvec3 direction) {
  double way = HUGE_VAL;
  for (const HalfSpace& side : shape) {
    const double rate = glm::dot(side.normal, direction);
    if (rate > 1e-3) way = std::min(way, (side.offset - glm::dot(side.normal, from)) / rate);
  }
  return std::max(way, 0.0);
}

}  // namespace

/// A part and a box, with the direction that parts them best.
struct BoxContacts::Meeting {
  const Polytope& part;
  const VoxelBox& box;
  glm::dvec3 normal{0};
  double separation = -HUGE_VAL;
  bool square = false;  // The normal is an axis.
};

bool near_voxels(const Debris& debris, glm::dvec3 point) {
  bool found = false;
  VoxelBox{voxel_at(point - 0.6), voxel_at(point + 1.6)}.for_each(
      [&](VoxelCoord at) { found = found || debris.solid(at); });
  return found;
}

bool BoxContacts::open(VoxelCoord at) const {
  const Chunk* chunk = world_.find(chunk_of(at)).chunk;
  if (!chunk || !chunk->solid(ChunkVoxel::of(at))) return true;
  return materials_[chunk->brick(slot_of(at)).looks()[cell_of(at)].material].form != Form::cube;
}

bool BoxContacts::exposed(const VoxelBox& box, glm::dvec3 point, Face face) const {
  VoxelCoord beyond = VoxelCoord::of(glm::clamp(voxel_at(point).vec(), box.min.vec(), box.max.vec() - 1));
  beyond[axis_of(face)] = is_positive(face) ? box.max[axis_of(face)] : box.min[axis_of(face)] - 1;
  return open(beyond);
}

/// False if the point is on a hull where the piece has no voxels.
bool BoxContacts::offer(const Meeting& meeting, glm::dvec3 point, double gap) {
  for (int axis = 0; axis < 3; ++axis) {
    const Face face = face_of(axis, meeting.normal[axis] > 0);
    if (std::abs(meeting.normal[axis]) > 0.1 && !exposed(meeting.box, point - meeting.normal * gap, face)) return true;
  }
  if (meeting.part.is_hull && !near_voxels(debris_, pose_.to_piece(point))) return false;
  contacts_.push_back({point, meeting.normal, gap});
  return true;
}

/// Offers the corners of what the two would share if they were pushed a little into each other. False if any is false.
bool BoxContacts::clip(const Meeting& meeting) {
  const Polytope& part = meeting.part;
  const glm::dvec3 normal = meeting.normal;
  const std::array<HalfSpace, 6> box = faces_of(meeting.box);
  const double pushed = std::max(meeting.separation, 0.0) + clip_depth;
  bool real = true;
  const auto offer_shared = [&](glm::dvec3 in_box) {
    const glm::dvec3 in_part = in_box + normal * pushed;
    const double depth = way_out(part.faces, in_part, -normal);
    real = offer(meeting, in_part - normal * depth, pushed - depth - way_out(box, in_box, normal)) && real;
  };
  // They share nothing outside a slab between the part's lowest point along the normal and the box's highest.
  const glm::dvec3 low = meeting.box.min.vec(), size = meeting.box.size();
  const double top = glm::dot(normal, low) + glm::dot(glm::max(normal, 0.0), size);
  const auto height = [&](glm::dvec3 point) { return glm::dot(normal, point) - top; };
  passed_.clear();
  for (const glm::dvec3& vertex : part.vertices) {
    const double gap = height(vertex);
    if (passed_.emplace_back(sides_passed(low, low + size, vertex - normal * pushed)) == 0) {
      offer_shared(vertex - normal * pushed);
    } else if (meeting.square && gap > pushed && gap < reach_ &&
               meeting.box.contains(voxel_at(vertex - normal * (gap + 0.5)))) {
      offer(meeting, vertex, gap);  // The far end of a plank comes down within the tick in which the near end lands.
    }
  }
  for (const Polytope::Edge& edge : part.edges) {
    if ((passed_[edge.from] & passed_[edge.to]) != 0 || passed_[edge.from] == passed_[edge.to]) continue;
    const glm::dvec3 from = part.vertices[edge.from], to = part.vertices[edge.to];
    if (std::min(height(from), height(to)) > pushed) continue;
    for_each_crossing(box, from - normal * pushed, to - normal * pushed, offer_shared);
  }
  for (int corner = 0; corner < 8; ++corner) {
    const glm::dvec3 from = low + size * glm::dvec3(corner & 1, corner >> 1 & 1, corner >> 2) + normal * pushed;
    if (height(from) >= meeting.separation && holds(part.faces, from)) offer_shared(from - normal * pushed);
    for (int axis = 0; axis < 3; ++axis) {
      glm::dvec3 to = from;
      to[axis] += size[axis];
      if ((corner >> axis & 1) != 0 || std::max(height(from), height(to)) < meeting.separation) continue;
      for_each_crossing(part.faces, from, to, [&](glm::dvec3 in_part) { offer_shared(in_part - normal * pushed); });
    }
  }
  return real;
}

void BoxContacts::probe(VoxelCoord voxel, Face face) {
  const glm::dvec3 normal = normal_of(face), start = glm::dvec3(voxel.vec()) + 0.5 + normal * (0.5 - probe_depth);
  const Ray ray{pose_.to_piece(start), normal * pose_.axes, reach_ + probe_depth};
  bool promising = false;
  for (int step = 0; step <= ray.range && !promising; ++step) {
    promising = debris_.solid(voxel_at(ray.origin + ray.direction * (step + 0.5)));
  }
  if (!promising || !open(voxel + normal_of(face))) return;
  if (const std::optional<PieceHit> hit = cast_ray(debris_, ray)) {
    contacts_.push_back({start + normal * hit->distance, normal, hit->distance - probe_depth});
  }
}

/// Looks for the piece's voxels from a lattice on the faces of a box.
void BoxContacts::probe(const VoxelBox& box, const VoxelBox& near) {
  const VoxelBox within = box.intersection(near);
  const auto next = [&](int at, int axis) { return at + std::clamp(within.max[axis] - 1 - at, 1, probe_stride); };
  for (const Face face : all_faces) {
    const int axis = axis_of(face), u = (axis + 1) % 3, v = (axis + 2) % 3;
    VoxelCoord at;
    at[axis] = is_positive(face) ? box.max[axis] - 1 : box.min[axis];
    if (at[axis] < within.min[axis] || at[axis] >= within.max[axis]) continue;
    for (at[u] = within.min[u]; at[u] < within.max[u]; at[u] = next(at[u], u)) {
      for (at[v] = within.min[v]; at[v] < within.max[v]; at[v] = next(at[v], v)) probe(at, face);
    }
  }
}

/// A thin leg may pass between probes, so the top of a box also stops the part's vertices.
void BoxContacts::catch_vertices(const Polytope& part, const VoxelBox& box) {
  const Meeting from_above{part, box, {0, 1, 0}};
  for (const glm::dvec3& vertex : part.vertices) {
    const double gap = vertex.y - box.max.y;
    if (gap > -2 && gap < reach_ && box.contains(voxel_at({vertex.x, box.min.y, vertex.z}))) {
      offer(from_above, vertex, std::max(gap, -probe_depth));
    }
  }
}

void BoxContacts::add(const Polytope& part, std::span<const VoxelBox> boxes) {
  if (boxes.empty()) return;
  const Polytope placed = part.placed(pose_);
  const std::vector<HalfSpace> sides = placed.separators();
  const Extents extents{-glm::dvec3(sides[1].offset, sides[3].offset, sides[5].offset),
                        glm::dvec3(sides[0].offset, sides[2].offset, sides[4].offset)};
  const VoxelBox near = extents.grown(reach_).voxels(1);
  for (const VoxelBox& box : boxes) {
    if (box.intersection(near).empty()) continue;
    const glm::dvec3 half = glm::dvec3(box.size()) / 2.0, middle = glm::dvec3(box.min.vec()) + half;
    Meeting meeting{placed, box};
    for (std::size_t index = 0; index < sides.size() && meeting.separation < reach_; ++index) {
      const auto& [normal, offset] = sides[index];
      const double separation = glm::dot(normal, middle) - glm::dot(glm::abs(normal), half) - offset;
      const bool square = index < all_faces.size();
      if (separation <= meeting.separation + (meeting.square && !square ? axis_bias : 0)) continue;
      meeting.normal = -normal;
      meeting.separation = separation;
      meeting.square = square;
    }
    if (meeting.separation >= reach_ || (meeting.separation > -deep_overlap && clip(meeting))) continue;
    probe(box, near);
    catch_vertices(placed, box);
  }
}

std::vector<WorldContact> BoxContacts::thinned() const {
  constexpr int directions = 27, tilts = 17;
  constexpr std::array<glm::dvec2, 8> compass = {
      {{1, 0.1}, {0.7, 0.7}, {-0.1, 1}, {-0.7, 0.7}, {-1, -0.1}, {-0.7, -0.7}, {0.1, -1}, {0.7, -0.7}}};
  const double radius = glm::length(glm::dvec3(debris_.bounds.size())) / 2;
  // Of each direction, keep the contact that is met first: straight on, and under a slight and a strong tilt each way.
  struct First {
    double gap = HUGE_VAL;
    const WorldContact* contact = nullptr;
  };
  std::array<std::array<First, tilts>, directions> firsts{};
  for (const WorldContact& contact : contacts_) {
    const glm::ivec3 rough = glm::ivec3(contact.normal * 1.3 + 1.5) - 1;
    const int axis = rough.y != 0 ? 1 : rough.x != 0 ? 0 : 2;
    const glm::dvec2 place = glm::dvec2(contact.point[(axis + 1) % 3], contact.point[(axis + 2) % 3]) / radius;
    auto& own = firsts[13 + rough.x + 3 * rough.y + 9 * rough.z];
    const auto enter = [&](std::size_t tilt, double lift) {
      if (contact.gap + lift < own[tilt].gap) own[tilt] = {contact.gap + lift, &contact};
    };
    enter(tilts - 1, 0);
    for (std::size_t way = 0; way < compass.size(); ++way) {
      enter(way, 0.1 * glm::dot(compass[way], place));
      enter(way + compass.size(), 2 * reach_ * glm::dot(compass[way], place));
    }
  }
  std::vector<WorldContact> kept;
  for (const auto& own : firsts) {
    for (const First& first : std::span(own).first(own.back().contact ? tilts : 0)) {
      const auto repeats = [&](const WorldContact& other) {
        return glm::dot(other.point - first.contact->point, other.point - first.contact->point) < 0.01 &&
               glm::dot(other.normal, first.contact->normal) > 0.99;
      };
      if (std::ranges::none_of(kept, repeats)) kept.push_back(*first.contact);
    }
  }
  return kept;
}

}  // namespace brickyard::physics
