#include "bake/generate/style/style_sampler.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

namespace brickyard {
namespace {

/// In voxels. A border of a pattern often passes just through a voxel's middle, and rounding must not choose its side.
constexpr double style_nudge = 0x1p-10;

constexpr int bit_around(glm::ivec3 offset) { return 13 + offset.x + 3 * offset.y + 9 * offset.z; }

/// A span that starts at 0 also takes what lies beyond that side of the box.
bool spans(const std::optional<glm::dvec2>& span, double distance) {
  return !span || ((span->x == 0 || distance >= span->x) && distance < span->y);
}

bool is_among(const auto& list, auto item) { return std::ranges::find(list, item) != list.end(); }

}  // namespace

StyleSampler::StyleSampler(const PlacedStyle& style, double voxel_size) : style_(style), voxel_size_(voxel_size) {
  for (auto bound = style.rules->rbegin(); bound != style.rules->rend(); ++bound) {
    const StyleRule& given = bound->given;
    for (std::size_t kind = 0; kind < surfaces_.size(); ++kind) {
      if (!given.surfaces.empty() && !is_among(given.surfaces, static_cast<SurfaceKind>(kind))) continue;
      surfaces_[kind].rules.push_back(rules_.size());
      surfaces_[kind].has_edges |= given.edge.has_value();
    }
    rules_.push_back({&*bound, given.edge ? std::max(1, voxels_in(*given.edge)) : 0});
    for (const StyleField& field : given.fields) rules_.back().fields.emplace_back(field, style.seed, voxel_size);
  }
  for (const Face own : all_faces) {
    const glm::dvec3 direction = glm::dvec3(normal_of(own)) * glm::dmat3(style.to_box);
    const auto lean = [&](glm::ivec3 offset) { return std::round(1e6 * glm::dot(direction, glm::dvec3(offset))); };
    Way& way = ways_[index_of(own)];
    way.nearest = std::ranges::max(all_faces, {}, [&](Face face) { return lean(normal_of(face)); });
    way.open_bit = 1U << bit_around(normal_of(way.nearest));
    std::array<std::pair<double, int>, 27> leans;
    VoxelBox{{-1, -1, -1}, {2, 2, 2}}.for_each(
        [&](VoxelCoord at) { leans[bit_around(at.vec())] = {lean(at.vec()), bit_around(at.vec())}; });
    std::ranges::sort(leans);
    way.front = 0;
    for (std::size_t i = 18; i < leans.size(); ++i) way.front |= 1U << leans[i].second;
  }
}

int StyleSampler::voxels_in(double metres) const {
  return static_cast<int>(std::min<double>(metres / voxel_size_ + (0.5 + style_nudge), style_reach));
}

/// The way with the most air before it. A voxel on an edge, such as a door's, goes with the side of the box that it is on.
Face StyleSampler::way_of(glm::dvec3 centre, std::uint32_t air) const {
  const glm::dvec3 outside = glm::max(-centre, centre - style_.size);
  Face best = Face::pos_y;
  int most = -1;
  for (const Face own : {Face::pos_y, Face::neg_y, Face::pos_x, Face::neg_x, Face::pos_z, Face::neg_z}) {
    const Way& way = ways_[index_of(own)];
    const int score =
        ((air & way.open_bit) != 0 ? 32 : 0) + 2 * std::popcount(air & way.front) + (outside[axis_of(own)] > 0 ? 1 : 0);
    if (score <= most) continue;
    most = score;
    best = own;
  }
  return best;
}

StyleSite StyleSampler::site_at(VoxelCoord voxel, std::uint32_t air) const {
  const double nudge = style_nudge * voxel_size_;
  const glm::dvec3 size = style_.size;
  glm::dvec3 point = style_.to_box * glm::dvec4((glm::dvec3(voxel.vec()) + 0.5) * voxel_size_, 1);
  const Face own = way_of(point + nudge, air);
  const int axis = axis_of(own);
  point[axis] += (is_positive(own) ? 0.5 : -0.5) * voxel_size_;

  const bool is_wall = axis != 1;
  const int first = is_wall ? 2 - axis : size.z > size.x + nudge ? 2 : 0, second = is_wall ? 1 : 2 - first;
  const glm::dvec3 inside = glm::min(point, size - point);
  const double along = point[first] - size[first] / 2, across = is_wall ? point.y : point[second] - size[second] / 2;
  const double within = std::min(inside[first], inside[second]);
  const Way& way = ways_[index_of(own)];
  return {.kind = is_wall ? SurfaceKind::wall : is_positive(own) ? SurfaceKind::floor : SurfaceKind::ceiling,
          .face = way.nearest,
          .may_move = (air & way.open_bit) != 0 && within + nudge > 0,
          .place = {point,
                    {along + nudge, across + nudge, point.y + nudge, size.y - point.y + nudge,
                     (is_wall ? inside[first] : within) + nudge, std::sqrt(along * along + across * across) + nudge},
                    index_of(own)}};
}

std::optional<double> StyleSampler::value_of(const Rule& rule, const StyleSite& site) {
  const StyleRule& given = rule.bound->given;
  if (!spans(given.height, site.place[SurfaceAxis::height]) || !spans(given.top, site.place[SurfaceAxis::top]) ||
      !spans(given.inset, site.place[SurfaceAxis::inset]))
    return std::nullopt;
  if (given.edge && (given.edge_kind == EdgeKind::inner || site.edges.outer > rule.edge_voxels) &&
      (given.edge_kind == EdgeKind::outer || site.edges.inner > rule.edge_voxels))
    return std::nullopt;
  std::optional<double> value = 0;
  for (auto field = rule.fields.begin(); value && field != rule.fields.end(); ++field) value = field->at(site.place);
  return value;
}

/// From the last rule to the first, so that one whose work would be painted over is never evaluated.
Dressing StyleSampler::dressing_at(const StyleSite& site, MaterialId material) const {
  Dressing dressing;
  bool has_relief = !site.may_move;
  const bool is_spared = is_among(style_.spared, material);
  for (const std::size_t index : surfaces_[static_cast<int>(site.kind)].rules) {
    const BoundRule& bound = *rules_[index].bound;
    const StyleRule& given = bound.given;
    LookChange& look = given.veneer ? dressing.veneer : dressing.look;
    const bool shows = !given.veneer || !dressing.look.color;
    const bool paints = shows && ((bound.material && !look.material) || (!bound.colors.empty() && !look.color));
    const bool moves = !has_relief && (given.add || given.carve);
    if ((!paints && !moves) || (bound.materials.empty() ? is_spared : !is_among(bound.materials, material))) continue;
    const std::optional<double> value = value_of(rules_[index], site);
    if (!value) continue;
    if (paints && !look.material) look.material = bound.material;
    if (paints && !look.color) {
      const auto count = static_cast<double>(bound.colors.size());
      look.color = bound.colors[static_cast<std::size_t>(std::min(*value * count, count - 1))];
    }
    if (!moves) continue;
    const glm::dvec2 depths = given.add ? *given.add : *given.carve;
    dressing.relief = (given.add ? 1 : -1) * voxels_in(depths.x + (depths.y - depths.x) * *value);
    has_relief = true;
  }
  return dressing;
}

}  // namespace brickyard
