#include "runtime/debris/resampler.hpp"

#include <algorithm>

#include "formats/voxel/forms.hpp"

namespace brickyard {
namespace {

/// No centre of a brick's voxels, however it is turned, draws on a voxel this far from the brick's middle.
constexpr double brick_reach = 7;

template <class Value>
BrickMask& cells_with(std::vector<std::pair<Value, BrickMask>>& groups, const Value& value) {
  const auto found = std::ranges::find(groups, value, &std::pair<Value, BrickMask>::first);
  return found != groups.end() ? found->second : groups.emplace_back(value, BrickMask{}).second;
}

}  // namespace

Resampler::Resampler(const Debris& debris, const MaterialTable& materials, const Pose& pose)
    : grid_(debris.grid()), pose_(pose), steps_(glm::transpose(pose.axes)) {
  margin_ = (glm::abs(steps_[0]) + glm::abs(steps_[1]) + glm::abs(steps_[2]) - 1.0) / 2.0;
  for (const ChunkCoord at : grid_.resident()) {
    const Chunk* chunk = grid_.find(at).chunk;
    chunk->filled().for_each([&](int slot) {
      sources_[regrid<3>(at) + offset_of(slot)] = {chunk, chunk->occupancy(slot),
                                                   firm_cells(chunk->brick(slot), materials)};
    });
  }
  for (auto& [at, brick] : sources_) {
    brick.thin.fill(brick.solid);
    for (const Face face : all_faces) {
      const auto next = sources_.find(at + normal_of(face));
      brick.thin[axis_of(face)] -= brick.solid.beyond(face, next == sources_.end() ? BrickMask{} : next->second.solid);
    }
    brick.any_thin = (brick.thin[0] | brick.thin[1] | brick.thin[2]).any();
  }
}

Resampler::Window Resampler::window(BrickCoord at) const {
  const glm::dvec3 first = pose_.to_piece(glm::dvec3(first_voxel(at).vec() + glm::ivec3(0, lowered_, 0)) + 0.5);
  const glm::dvec3 middle = first + steps_ * glm::dvec3(3.5);
  Window window{.corner = brick_of(VoxelCoord::of(glm::floor(middle - brick_reach)))};
  window.first = first - glm::dvec3(first_voxel(window.corner).vec());
  const BrickCoord last = brick_of(VoxelCoord::of(glm::floor(middle + brick_reach)));
  BrickBox{window.corner, last + glm::ivec3(1)}.for_each([&](BrickCoord own) {
    const auto found = sources_.find(own);
    if (found == sources_.end()) return;
    const glm::ivec3 offset = own - window.corner;
    window.bricks[offset.x + 3 * offset.y + 9 * offset.z] = &found->second;
    window.any = true;
    window.any_thin = window.any_thin || found->second.any_thin;
  });
  return window;
}

glm::dvec3 Resampler::centre(const Window& window, int cell) const {
  return window.first + steps_ * glm::dvec3(offset_of(cell));
}

std::optional<glm::ivec3> Resampler::source(const Window& window, glm::dvec3 centre) const {
  const glm::ivec3 holder(centre);
  if (const SourceBrick* brick = window.brick(holder); brick && brick->solid.test(index_of(holder))) return holder;
  if (!window.any_thin) return std::nullopt;
  const glm::ivec3 lean = glm::ivec3(centre - margin_) + glm::ivec3(centre + margin_) - 2 * holder;
  const int leaning = (lean.x != 0 ? 1 : 0) | (lean.y != 0 ? 2 : 0) | (lean.z != 0 ? 4 : 0);
  for (int axes = leaning; axes != 0; axes = (axes - 1) & leaning) {
    const glm::ivec3 next = holder + lean * glm::ivec3(axes & 1, axes >> 1 & 1, axes >> 2);
    const SourceBrick* brick = window.brick(next);
    const auto fits = [&](int axis) { return (axes >> axis & 1) == 0 || brick->thin[axis].test(index_of(next)); };
    if (brick && fits(0) && fits(1) && fits(2)) return next;
  }
  return std::nullopt;
}

Resampler::Voxels Resampler::voxels() const {
  std::vector<BrickCoord> reached;
  for (const auto& [at, brick] : sources_) {
    const VoxelBox around = pose_.around(brick.solid.bounds(at), 1).grown(0.75).voxels(1);
    bricks_in(around.moved({0, -lowered_, 0})).for_each([&](BrickCoord own) { reached.push_back(own); });
  }
  std::ranges::sort(reached);
  reached.erase(std::unique(reached.begin(), reached.end()), reached.end());
  Voxels voxels;
  for (const BrickCoord at : reached) {
    const Window own = window(at);
    BrickMask firm, soft;
    for (int cell = 0; own.any && cell < brick_voxels; ++cell) {
      const std::optional<glm::ivec3> from = source(own, centre(own, cell));
      if (from) (own.brick(*from)->firm.test(index_of(*from)) ? firm : soft).set(cell);
    }
    voxels.firm.add(at, firm);
    voxels.soft.add(at, soft);
  }
  return voxels;
}

/// The face of a source voxel that a face of the world shows: the one beyond which the next centre lies farthest.
/// `offset` is from the source's centre.
std::optional<Face> Resampler::face_towards(glm::dvec3 offset, Face outward) const {
  const glm::dvec3 step = steps_[axis_of(outward)] * (is_positive(outward) ? 1.0 : -1.0), next = offset + step;
  std::optional<Face> shown;
  double farthest = 0.5;
  for (int axis = 0; axis < 3; ++axis) {
    if (next[axis] * step[axis] <= 0 || std::abs(next[axis]) < farthest) continue;
    farthest = std::abs(next[axis]);
    shown = face_of(axis, next[axis] > 0);
  }
  return shown;
}

void Resampler::paint(Chunk& chunk, BrickCoord at, const BrickMask& cells) const {
  const Window own = window(at);
  std::vector<std::uint64_t> looks;
  CellIndices indices{};
  BrickDamage damage{};
  std::vector<std::pair<CrackPlane, BrickMask>> planes;
  std::vector<std::pair<std::pair<Face, Look>, BrickMask>> veneers;
  cells.for_each([&](int cell) {
    const glm::dvec3 place = centre(own, cell);
    const glm::ivec3 from = *source(own, place);
    const Chunk& origin = *own.brick(from)->chunk;
    const ChunkVoxel voxel = ChunkVoxel::of(first_voxel(own.corner) + from);
    const Brick& brick = origin.brick(voxel.slot);
    const std::uint64_t look = brick.looks().keys.at(voxel.cell);
    indices[cell] = static_cast<std::uint16_t>(std::ranges::find(looks, look) - looks.begin());
    if (indices[cell] == looks.size()) looks.push_back(look);
    damage[cell] = brick.damage(voxel.cell);
    if (const CrackPlane plane = brick.planes()[voxel.cell]) cells_with(planes, plane).set(cell);
    for (const VeneerPatch& patch : origin.veneers().patches(voxel.slot)) {
      if (!patch.cells.test(voxel.cell)) continue;
      for (const Face face : all_faces) {
        if (face_towards(place - glm::dvec3(from) - 0.5, face) == patch.face) {
          cells_with(veneers, {face, patch.look}).set(cell);
        }
      }
    }
  });

  const int slot = slot_of(at);
  chunk.fill(slot, cells, from_key<Look>(looks.front()));
  Brick& brick = chunk.edit(slot);
  if (looks.size() > 1) brick.paint(cells, looks, indices);
  cells_of_at_least(damage, 1).for_each([&](int cell) { brick.set_damage(cell, damage[cell]); });
  for (const auto& [plane, flat] : planes) {
    brick.set_plane(flat, CrackPlane::nearest(glm::round(pose_.axes * glm::dvec3(plane.direction()) * 1024.0)));
  }
  for (const auto& [veneer, covered] : veneers) {
    chunk.put_veneer({static_cast<std::uint16_t>(slot), veneer.first, veneer.second, covered});
  }
}

}  // namespace brickyard
