#include "bake/generate/style/style_sampler.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

namespace brickyard {
namespace {

/// In voxels. A border of a pattern often passes just through a voxel's middle, and rounding must not choose its side.
constexpr double style_nudge = 0x1p-10;

constexpr int bit_around(glm::ivec3 offset) { return 13 + offset.x + 3 * offset.y + 9 * offset.z; }

bool is_among(const auto& list, auto item) { return std::ranges::find(list, item) != list.end(); }

}  // namespace

StyleSampler::StyleSampler(const PlacedStyle& style, double voxel_size)
    : style_(style), voxel_size_(voxel_size), sieve_(voxel_size) {
  for (auto bound = style.rules->rbegin(); bound != style.rules->rend(); ++bound) add_rule(*bound);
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

void StyleSampler::add_rule(const BoundRule& bound) {
  const StyleRule& given = bound.given;
  const std::size_t index = rules_.size(), first_field = fields_.size();
  sieve_.add_span(index, SurfaceAxis::height, given.height);
  sieve_.add_span(index, SurfaceAxis::top, given.top);
  sieve_.add_span(index, SurfaceAxis::inset, given.inset);
  const glm::dvec2 depths = given.add.value_or(given.carve.value_or(glm::dvec2(0)));
  const bool varies = bound.colors.size() > 1 || depths.x != depths.y;
  for (const StyleField& field : given.fields) {
    const FieldSampler sampler(field, style_.seed, voxel_size_);
    if (sieve_.add_field(index, sampler) && !(varies && &field == &given.fields.back())) continue;
    const auto twin =
        std::ranges::find_if(fields_, [&](const Field& it) { return it.sampler.has_pattern_of(sampler); });
    fields_.push_back({sampler, static_cast<std::size_t>(twin - fields_.begin())});
  }
  rules_.push_back({&bound, given.edge ? std::max(1, voxels_in(*given.edge)) : 0, first_field, fields_.size()});

  const RuleBits bit = RuleBits{1} << index;
  if (given.veneer) veneers_ |= bit;
  if (bound.material) materials_ |= bit;
  if (!bound.colors.empty()) colors_ |= bit;
  if (given.add || given.carve) reliefs_ |= bit;
  for (std::size_t kind = 0; kind < surfaces_.size(); ++kind) {
    if (!given.surfaces.empty() && !is_among(given.surfaces, static_cast<SurfaceKind>(kind))) continue;
    surfaces_[kind].rules |= bit;
    surfaces_[kind].edge_reach = std::max(surfaces_[kind].edge_reach, rules_.back().edge_voxels);
  }
}

RuleBits StyleSampler::rules_for(MaterialId material) {
  if (last_material_ && last_material_->first == material) return last_material_->second;
  RuleBits found = 0;
  for (std::size_t index = 0; index < rules_.size(); ++index) {
    const std::vector<MaterialId>& asked = rules_[index].bound->materials;
    if (asked.empty() ? !is_among(style_.spared, material) : is_among(asked, material)) found |= RuleBits{1} << index;
  }
  return last_material_.emplace(material, found).second;
}

int StyleSampler::voxels_in(double metres) const {
  return static_cast<int>(std::min<double>(metres / voxel_size_ + (0.5 + style_nudge), style_reach));
}

/// The way with the most air before it. A voxel on an edge, such as a door's, goes with the side of the box that it is
/// on.
Face StyleSampler::way_of(glm::dvec3 centre, std::uint32_t air) const {
  for (const Face own : all_faces) {
    if (air == ways_[index_of(own)].front) return own;
  }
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
  const bool is_underside = own == Face::neg_y && point.y < voxel_size_;  // What it stands on, anchors and all.
  return {.kind = is_wall            ? SurfaceKind::wall
                  : is_positive(own) ? SurfaceKind::floor
                                     : SurfaceKind::ceiling,
          .face = way.nearest,
          .may_move = (air & way.open_bit) != 0 && within + nudge > 0 && !is_underside,
          .place = {point,
                    {along + nudge, across + nudge, point.y + nudge, size.y - point.y + nudge,
                     (is_wall ? inside[first] : within) + nudge, std::sqrt(along * along + across * across) + nudge},
                    index_of(own)}};
}

double StyleSampler::value_of(const Rule& rule, const StyleSite& site) {
  const EdgeKind edge = rule.bound->given.edge_kind;
  if (rule.edge_voxels != 0 && (edge == EdgeKind::inner || site.edges.outer > rule.edge_voxels) &&
      (edge == EdgeKind::outer || site.edges.inner > rule.edge_voxels))
    return field_gap;
  double value = 0;
  for (std::size_t index = rule.first_field; value != field_gap && index != rule.end_field; ++index) {
    Field& twin = fields_[fields_[index].twin];
    if (std::exchange(twin.site, sites_) != sites_) twin.value = twin.sampler.pattern_at(site.place);
    value = fields_[index].sampler.in_range(twin.value);
  }
  return value;
}

/// From the last rule to the first, so that one whose work would be painted over is never evaluated.
Dressing StyleSampler::dressing_at(const StyleSite& site, MaterialId material) {
  ++sites_;
  Dressing dressing;
  const bool is_kept = is_among(style_.color_only, material);
  // The rules that could still give each of these.
  RuleBits materials = materials_, colors = colors_, reliefs = site.may_move && !is_kept ? reliefs_ : 0;
  RuleBits left = surfaces_[static_cast<int>(site.kind)].rules & rules_for(material) & sieve_.at(site.place);
  for (; (left &= materials | colors | reliefs) != 0; left &= left - 1) {
    const RuleBits bit = left & -left;
    const auto low = static_cast<std::uint64_t>(bit), high = static_cast<std::uint64_t>(bit >> 64);
    const Rule& rule = rules_[low != 0 ? std::countr_zero(low) : 64 + std::countr_zero(high)];
    const double value = value_of(rule, site);
    if (value == field_gap) continue;
    const BoundRule& bound = *rule.bound;
    LookChange& look = bound.given.veneer ? dressing.veneer : dressing.look;
    const RuleBits others = bound.given.veneer ? ~veneers_ : veneers_;
    if ((materials & bit) != 0) {
      look.material = bound.material;
      materials &= others;
    }
    if ((colors & bit) != 0) {
      const auto count = static_cast<double>(std::ssize(bound.colors));
      look.color = bound.colors[static_cast<int>(std::min(value * count, count - 1))];
      // A voxel's new colour hides earlier veneers too.
      colors &= bound.given.veneer ? others : 0;
      if (!bound.given.veneer) materials &= ~veneers_;
    }
    if ((reliefs & bit) == 0) continue;
    const glm::dvec2 depths = bound.given.add ? *bound.given.add : *bound.given.carve;
    dressing.relief = (bound.given.add ? 1 : -1) * voxels_in(depths.x + (depths.y - depths.x) * value);
    reliefs = 0;
  }
  if (is_kept) dressing.look.material.reset();
  return dressing;
}

}  // namespace brickyard
